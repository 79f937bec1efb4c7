//! Cells, the steps between them, and the two grids.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::bad_input;
use crate::text::quoted;
use crate::{Error, Result, number};

/// A place on the grid. On the hexagonal grid `x` and `y` are the axial coordinates q and r.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    /// Grows to the right.
    pub x: i64,
    /// Grows forward: up on most boards.
    pub y: i64,
}

/// The way from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Offset {
    /// The change in x.
    pub dx: i64,
    /// The change in y.
    pub dy: i64,
}

impl Cell {
    /// The cell that carries the first label of every built-in board.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell at (x, y).
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(crate) fn chebyshev(self) -> u64 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }
}

impl Offset {
    /// The offset (dx, dy).
    pub const fn new(dx: i64, dy: i64) -> Self {
        Self { dx, dy }
    }

    /// The longer of its two legs.
    pub fn reach(self) -> u64 {
        self.dx.unsigned_abs().max(self.dy.unsigned_abs())
    }

    /// Whether this is `step` repeated once or more.
    pub(crate) fn repeats(self, step: Self) -> bool {
        let times = if step.dx != 0 { self.dx / step.dx } else { self.dy / step.dy };
        times > 0 && step.dx.checked_mul(times) == Some(self.dx) && step.dy.checked_mul(times) == Some(self.dy)
    }
}

impl Add<Offset> for Cell {
    type Output = Self;
    fn add(self, offset: Offset) -> Self {
        Self::new(self.x + offset.dx, self.y + offset.dy)
    }
}

impl Sub<Offset> for Cell {
    type Output = Self;
    fn sub(self, offset: Offset) -> Self {
        self + -offset
    }
}

impl Sub for Cell {
    type Output = Offset;
    fn sub(self, other: Self) -> Offset {
        Offset::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Offset {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i64> for Offset {
    type Output = Self;
    fn mul(self, times: i64) -> Self {
        Self::new(self.dx * times, self.dy * times)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (Cell::ORIGIN + *self).fmt(f)
    }
}

impl FromStr for Cell {
    type Err = Error;

    /// Reads `-3,5` or `(-3, 5)`.
    fn from_str(text: &str) -> Result<Self> {
        let trimmed = text.trim();
        let bare = trimmed.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(trimmed);
        match bare.split_once(',') {
            Some((x, y)) if !y.contains(',') => Ok(Self::new(number::parse(x)?, number::parse(y)?)),
            _ => Err(bad_input!("{} is not a pair of numbers; write X,Y with one comma, like -3,5", quoted(text))),
        }
    }
}

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The corner of least x and y.
    pub min: Cell,
    /// The corner of greatest x and y.
    pub max: Cell,
}

impl Rect {
    /// The rectangle with these opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self { min: Cell::new(a.x.min(b.x), a.y.min(b.y)), max: Cell::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The square around the origin that reaches `radius` cells each way.
    pub(crate) fn centred(radius: u64) -> Self {
        let radius = radius as i64;
        Self::between(Cell::new(-radius, -radius), Cell::new(radius, radius))
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.max.x.abs_diff(self.min.x).saturating_add(1)
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.max.y.abs_diff(self.min.y).saturating_add(1)
    }

    /// Whether `cell` lies inside.
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// The number of cells.
    pub fn area(self) -> u128 {
        u128::from(self.width()) * u128::from(self.height())
    }

    /// The cells that lie in both, if any do.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let min = Cell::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Cell::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let min = Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Self { min, max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)) }
    }

    /// The four corner cells.
    pub fn corners(self) -> [Cell; 4] {
        [self.min, Cell::new(self.max.x, self.min.y), self.max, Cell::new(self.min.x, self.max.y)]
    }
}

/// The shape of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// Squares.
    Square,
    /// Hexagons in axial coordinates: (1,0) is east and (0,1) south-east.
    Hex,
}

impl Grid {
    /// Every rotation and reflection of the grid about the origin, the identity first.
    #[doc(hidden)]
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        [false, true].into_iter().flat_map(move |mirror| (0..self.turns()).map(move |n| self.symmetry(n, mirror)))
    }

    /// How many least rotations make a full turn.
    pub(crate) fn turns(self) -> u32 {
        match self {
            Self::Square => 4,
            Self::Hex => 6,
        }
    }

    /// The reflection in the x axis, if asked for, and then rotations from +x towards +y.
    pub(crate) fn symmetry(self, turns: u32, mirror: bool) -> Symmetry {
        let skew = i64::from(self == Self::Hex);
        let turn = Symmetry { x: Offset::new(0, 1), y: Offset::new(-1, skew) };
        let start =
            if mirror { Symmetry { y: Offset::new(skew, -1), ..Symmetry::IDENTITY } } else { Symmetry::IDENTITY };
        (0..turns).fold(start, |so_far, _| Symmetry { x: turn.offset(so_far.x), y: turn.offset(so_far.y) })
    }
}

/// A rotation or reflection of a grid about the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    x: Offset,
    y: Offset,
}

impl Symmetry {
    pub(crate) const IDENTITY: Self = Self { x: Offset::new(1, 0), y: Offset::new(0, 1) };

    /// The image of an offset.
    pub fn offset(self, offset: Offset) -> Offset {
        Cell::ORIGIN + self.x * offset.dx + self.y * offset.dy - Cell::ORIGIN
    }

    /// The image of a cell.
    pub fn cell(self, cell: Cell) -> Cell {
        Cell::ORIGIN + self.offset(cell - Cell::ORIGIN)
    }

    /// The image of a rectangle of the square grid.
    pub(crate) fn rect(self, rect: Rect) -> Rect {
        Rect::between(self.cell(rect.min), self.cell(rect.max))
    }

    pub(crate) fn inverse(self) -> Self {
        let sign = self.x.dx * self.y.dy - self.y.dx * self.x.dy;
        Self { x: Offset::new(self.y.dy, -self.x.dy) * sign, y: Offset::new(-self.y.dx, self.x.dx) * sign }
    }
}
