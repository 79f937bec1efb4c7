//! Boards whose rings are a few straight lines.

use super::{Cell, Grid, Label, MAX_COORDINATE, Numbering, Offset, Rect, Symmetry};

/// Cells in a straight line on one ring, with consecutive labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The first cell.
    pub start: Cell,
    /// From each cell to the next.
    pub step: Offset,
    /// How many cells there are.
    pub len: usize,
    /// The label of the first cell.
    pub label: Label,
    /// The ring that holds them.
    pub ring: u64,
}

impl Span {
    /// The cell `position` steps from the start.
    pub fn cell(&self, position: usize) -> Cell {
        self.start + self.step * position as i64
    }
}

/// One side of every ring r: it opens at `corner * r + shift`, and holds `growth * r + extra` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    pub corner: Offset,
    pub shift: Offset,
    pub step: Offset,
    pub growth: u64,
    pub extra: u64,
}

impl Side {
    /// A side that opens one step past the corner that closed the side before it.
    pub(crate) const fn after(corner: (i64, i64), step: (i64, i64), growth: u64) -> Self {
        let step = Offset::new(step.0, step.1);
        Self { corner: Offset::new(corner.0, corner.1), shift: step, step, growth, extra: 0 }
    }

    /// A side that holds both of its corners.
    pub(crate) const fn from(corner: (i64, i64), step: (i64, i64), growth: u64) -> Self {
        Self { shift: Offset::new(0, 0), extra: 1, ..Self::after(corner, step, growth) }
    }

    pub(crate) fn start(&self, ring: u64) -> Cell {
        Cell::ORIGIN + self.corner * ring as i64 + self.shift
    }

    pub(crate) fn len(&self, ring: u64) -> u64 {
        self.growth * ring + self.extra
    }
}

/// The lines of a board in label order. Line 0 is the origin; then come the sides of each ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    odd: &'static [Side],
    even: &'static [Side],
    symmetry: Symmetry,
}

impl Lines {
    pub(crate) const fn new(sides: &'static [Side]) -> Self {
        Self::alternating(sides, sides)
    }

    /// Rings that run back and forth.
    pub(crate) const fn alternating(odd: &'static [Side], even: &'static [Side]) -> Self {
        Self { odd, even, symmetry: Symmetry::IDENTITY }
    }

    pub(crate) fn turned(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    pub(crate) fn sides_per_ring(&self) -> u64 {
        self.odd.len() as u64
    }

    /// The sides of a ring other than ring 0.
    pub(crate) fn sides(&self, ring: u64) -> impl Iterator<Item = Side> + use<> {
        let symmetry = self.symmetry;
        let sides = if ring % 2 == 1 { self.odd } else { self.even };
        sides.iter().map(move |side| Side {
            corner: symmetry.offset(side.corner),
            shift: symmetry.offset(side.shift),
            step: symmetry.offset(side.step),
            ..*side
        })
    }

    /// Ring r holds `growth * r + extra` cells.
    fn ring_size(&self) -> (u128, u128) {
        let sum = |part: fn(&Side) -> u64| u128::from(self.odd.iter().map(part).sum::<u64>());
        (sum(|side| side.growth), sum(|side| side.extra))
    }

    pub(crate) fn cells_within(&self, radius: u64) -> u128 {
        let ((growth, extra), radius) = (self.ring_size(), u128::from(radius));
        1 + growth * (radius * (radius + 1) / 2) + extra * radius
    }

    /// The line with this number. Its `label` is counted from 0.
    pub(crate) fn span(&self, line: u64) -> Span {
        if line == 0 {
            return Span { start: Cell::ORIGIN, step: Offset::new(1, 0), len: 1, label: 0, ring: 0 };
        }
        let (ring, earlier) = ((line - 1) / self.sides_per_ring() + 1, ((line - 1) % self.sides_per_ring()) as usize);
        let before: u64 = self.sides(ring).take(earlier).map(|side| side.len(ring)).sum();
        let side = self.sides(ring).nth(earlier).expect("a remainder is below its divisor");
        let label = self.cells_within(ring - 1) + u128::from(before);
        Span { start: side.start(ring), step: side.step, len: side.len(ring) as usize, label, ring }
    }

    /// The ring of an index other than 0.
    fn ring_of(&self, index: u128) -> u64 {
        let mut ring = ((index / self.ring_size().0 * 2).isqrt() as u64).saturating_sub(2).max(1);
        while self.cells_within(ring) <= index {
            ring += 1;
        }
        ring
    }

    /// The side of its ring that holds an index other than 0, and the position along that side.
    fn locate(&self, index: u128, ring: u64) -> (usize, u64) {
        let mut position = index - self.cells_within(ring - 1);
        for (number, side) in if ring % 2 == 1 { self.odd } else { self.even }.iter().enumerate() {
            match position.checked_sub(side.len(ring).into()) {
                Some(rest) => position = rest,
                None => return (number, position as u64),
            }
        }
        unreachable!("the sides add up to the ring")
    }

    /// The line that holds an index, and the position along it.
    pub(crate) fn line_of(&self, index: u64) -> (u64, u64) {
        self.line_on_ring(index, self.ring_of(index.into()))
    }

    /// [`line_of`](Self::line_of), for a caller that knows the ring.
    pub(crate) fn line_on_ring(&self, index: u64, ring: u64) -> (u64, u64) {
        if index == 0 {
            return (0, 0);
        }
        let (side, position) = self.locate(index.into(), ring);
        ((ring - 1) * self.sides_per_ring() + side as u64 + 1, position)
    }

    pub(crate) fn cell(&self, index: u128) -> Option<Cell> {
        if index == 0 {
            return Some(Cell::ORIGIN);
        }
        if index >= self.cells_within(2 * MAX_COORDINATE) {
            return None;
        }
        let ring = self.ring_of(index);
        let (side, position) = self.locate(index, ring);
        self.sides(ring).nth(side).map(|side| side.start(ring) + side.step * position as i64)
    }
}

/// A built-in board made of lines: a formula one way, and its sides the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lined {
    /// The index of a cell (x, y) of the board on ring k, given as (x, y, k).
    pub formula: fn(i128, i128, i128) -> i128,
    pub ring: fn(Cell) -> u64,
    pub region: Region,
    pub lines: Lines,
    pub grid: Grid,
    pub downwards: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Region {
    Plane,
    HalfPlane,
    Quadrant,
    Wedge,
}

impl Region {
    pub(super) fn contains(self, cell: Cell) -> bool {
        match self {
            Self::Plane => true,
            Self::HalfPlane => cell.y >= 0,
            Self::Quadrant => cell.x >= 0 && cell.y >= 0,
            Self::Wedge => cell.y >= cell.x.abs(),
        }
    }

    pub(super) fn bounds(self, radius: u64) -> Rect {
        let square = Rect::centred(radius);
        match self {
            Self::Plane => square,
            Self::HalfPlane | Self::Wedge => Rect { min: Cell::new(square.min.x, 0), ..square },
            Self::Quadrant => Rect { min: Cell::ORIGIN, ..square },
        }
    }
}

pub(super) fn manhattan(cell: Cell) -> u64 {
    cell.x.unsigned_abs() + cell.y.unsigned_abs()
}

impl Numbering for Lined {
    fn index(&self, cell: Cell) -> Option<u128> {
        let index = || (self.formula)(cell.x.into(), cell.y.into(), (self.ring)(cell).into()) as u128;
        self.region.contains(cell).then(index)
    }

    fn cell(&self, index: u128) -> Option<Cell> {
        self.lines.cell(index)
    }

    fn ring(&self, cell: Cell) -> u64 {
        (self.ring)(cell)
    }

    fn cells_within(&self, radius: u64) -> u128 {
        self.lines.cells_within(radius)
    }

    fn bounds(&self, radius: u64) -> Rect {
        self.region.bounds(radius)
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn is_drawn_downwards(&self) -> bool {
        self.downwards
    }

    fn lines(&self) -> Option<Lines> {
        Some(self.lines)
    }
}
