//! The shapes that the rings of a user's board can have.

use std::ops::Range;

use crate::Result;
use crate::board::lines::manhattan;
use crate::board::{Cell, Grid, Offset};

/// Cells at equal steps along a straight line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub start: Cell,
    pub step: Offset,
    pub len: u64,
}

impl Segment {
    fn in_row(y: i64, columns: Range<i64>) -> Self {
        Self { start: Cell::new(columns.start, y), step: Offset::new(1, 0), len: columns.end.abs_diff(columns.start) }
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.len as i64).map(move |steps| self.start + self.step * steps)
    }

    pub(super) fn last(self) -> Cell {
        self.start + self.step * (self.len as i64 - 1)
    }

    pub(super) fn split_at(self, len: u64) -> (Self, Self) {
        (Self { len, ..self }, Self { start: self.start + self.step * len as i64, len: self.len - len, ..self })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rings {
    Square,
    Diamond,
    Circle,
    Hexagon,
}

impl Rings {
    /// The shapes on a grid, the usual one first.
    pub(super) fn on(grid: Grid) -> &'static [(&'static str, Self)] {
        match grid {
            Grid::Square => &[("square", Self::Square), ("diamond", Self::Diamond), ("circle", Self::Circle)],
            Grid::Hex => &[("hexagon", Self::Hexagon)],
        }
    }

    pub(super) fn grid(self) -> Grid {
        if self == Self::Hexagon { Grid::Hex } else { Grid::Square }
    }

    /// The ring of a cell. It is never less than either coordinate.
    pub(super) fn of(self, cell: Cell) -> u64 {
        match self {
            Self::Square => cell.chebyshev(),
            Self::Diamond => manhattan(cell),
            Self::Circle => (i128::from(cell.x).pow(2) + i128::from(cell.y).pow(2)).isqrt() as u64,
            Self::Hexagon => cell.chebyshev().max((cell.x + cell.y).unsigned_abs()),
        }
    }

    /// Hands on the segments that make up one ring: its sides, or for a circle the parts of each row.
    pub(super) fn each_segment(self, ring: u64, mut take: impl FnMut(Segment) -> Result<()>) -> Result<()> {
        let ring = ring as i64;
        let corners: &[(i64, i64)] = match self {
            _ if ring == 0 => return take(Segment::in_row(0, 0..1)),
            Self::Square => &[(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)],
            Self::Diamond => &[(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)],
            Self::Hexagon => &[(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)],
            Self::Circle => {
                for y in -ring..ring + 1 {
                    let outer = self.row(ring, y);
                    let inner = if y.abs() < ring { self.row(ring - 1, y) } else { outer.end..outer.end };
                    for columns in [outer.start..inner.start, inner.end..outer.end] {
                        take(Segment::in_row(y, columns))?;
                    }
                }
                return Ok(());
            }
        };
        corners.array_windows().try_for_each(|&[(x, y), (next_x, next_y)]| {
            let side = Offset::new(next_x - x, next_y - y);
            let step = Offset::new(side.dx.signum(), side.dy.signum());
            take(Segment { start: Cell::new(x * ring, y * ring), step, len: side.reach() * ring as u64 })
        })
    }

    /// About how many segments a ring has.
    pub(super) fn segments_on(self, ring: u64) -> u64 {
        if self == Self::Circle { 4 * ring } else { 4 }
    }

    /// The rows that make up rings 0 to `radius`.
    pub(super) fn rows(self, radius: u64) -> impl Iterator<Item = Segment> {
        let radius = radius as i64;
        (-radius..radius + 1).map(move |y| Segment::in_row(y, self.row(radius, y)))
    }

    /// The columns in which row `y` lies on rings 0 to `radius`.
    #[inline(always)]
    fn row(self, radius: i64, y: i64) -> Range<i64> {
        let half = match self {
            Self::Square => radius,
            Self::Diamond => radius - y.abs(),
            // Below 2^52 the floating root rounds down to the exact one, and it is much the quicker.
            Self::Circle => (((radius + 1).pow(2) - 1 - y * y) as f64).sqrt() as i64,
            Self::Hexagon => return -radius - y.min(0)..radius - y.max(0) + 1,
        };
        -half..half + 1
    }
}
