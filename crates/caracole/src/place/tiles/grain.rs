//! How the cells of a tile are laid out in memory.

use crate::board::{Board, Cell, Offset};

/// A tile is 32 cells a side: small enough for a lone piece far out, large enough that most leaps stay inside.
pub(super) const SHIFT: u32 = 5;
pub(super) const SIDE: i64 = 1 << SHIFT;
pub(super) const AREA: usize = (SIDE * SIDE) as usize;

/// The direction in which a tile's words follow one another, a *strand* of [`SIDE`] at a time. It is that of the
/// board's lines, so that a window lies in a few strands. A slanting strand that leaves the tile comes in again below
/// or above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Grain {
    #[default]
    Level,
    Upright,
    Rising,
    Falling,
}

impl Grain {
    pub(super) const ALL: [Self; 4] = [Self::Level, Self::Upright, Self::Rising, Self::Falling];

    /// For a step to a neighbour, either way.
    #[inline(always)]
    pub(super) fn along(step: Offset) -> Self {
        match step {
            Offset { dy: 0, .. } => Self::Level,
            Offset { dx: 0, .. } => Self::Upright,
            Offset { dx, dy } if dx == dy => Self::Rising,
            _ => Self::Falling,
        }
    }

    /// That of the tile with this least cell. A board without lines has only level tiles.
    pub(super) fn of_tile(board: &Board, corner: Cell) -> Self {
        let middle = corner + Offset::new(SIDE / 2, SIDE / 2);
        let step = |lines: crate::board::Lines| Some(lines.span(lines.line_of(board.index(middle)? as u64).0).step);
        board.lines().and_then(step).map_or(Self::Level, Self::along)
    }

    /// Whether some tile of a board may have it.
    pub(super) fn occurs_on(self, board: &Board) -> bool {
        let mut sides = board.lines().into_iter().flat_map(|lines| lines.sides(1).chain(lines.sides(2)));
        self == Self::Level || sides.any(|side| Self::along(side.step) == self)
    }

    #[inline(always)]
    pub(super) fn step(self) -> Offset {
        const STEPS: [Offset; 4] = [Offset::new(1, 0), Offset::new(0, 1), Offset::new(1, 1), Offset::new(1, -1)];
        STEPS[self as usize]
    }

    /// How many strands an offset crosses, and how far along them it goes.
    #[inline(always)]
    pub(super) fn split(self, Offset { dx, dy }: Offset) -> (i64, i64) {
        if self == Self::Upright { (dx, dy) } else { (dy - dx * self.step().dy, dx) }
    }

    /// The number of a cell's word in its tile.
    #[inline(always)]
    pub(super) fn word_of(self, cell: Cell) -> usize {
        let (strand, along) = self.split(cell - Cell::ORIGIN);
        ((strand & (SIDE - 1)) * SIDE + (along & (SIDE - 1))) as usize
    }

    /// Where a word's cell lies from the tile's least cell.
    pub(super) fn offset_of(self, word: usize) -> Offset {
        let (strand, along) = (word as i64 / SIDE, word as i64 % SIDE);
        match self {
            Self::Upright => Offset::new(strand, along),
            _ => Offset::new(along, (strand + along * self.step().dy) & (SIDE - 1)),
        }
    }

    /// How many cells lie in one tile, going along the grain from this one.
    #[inline(always)]
    pub(super) fn room(self, cell: Cell) -> i64 {
        let Offset { dx, dy } = self.step();
        let passed = |at: i64, way: i64| (at ^ way >> 1) & (SIDE - 1) & -(way & 1);
        SIDE - passed(cell.x, dx).max(passed(cell.y, dy))
    }
}
