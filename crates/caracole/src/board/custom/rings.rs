//! The shapes that the rings of a user's board can have.

use std::ops::Range;

use crate::board::lines::manhattan;
use crate::board::{Cell, Grid};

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

    /// The cells of one ring, row by row.
    pub(super) fn cells(self, ring: u64) -> impl Iterator<Item = Cell> {
        let ring = ring as i64;
        (-ring..=ring).flat_map(move |y| {
            let outer = self.row(ring, y);
            let inner = if y.abs() < ring { self.row(ring - 1, y) } else { outer.end..outer.end };
            (outer.start..inner.start).chain(inner.end..outer.end).map(move |x| Cell::new(x, y))
        })
    }

    /// The columns in which row `y` lies on rings 0 to `radius`.
    fn row(self, radius: i64, y: i64) -> Range<i64> {
        let half = match self {
            Self::Square => radius,
            Self::Diamond => radius - y.abs(),
            Self::Circle => ((radius + 1).pow(2) - 1 - y * y).isqrt(),
            Self::Hexagon => return -radius - y.min(0)..radius - y.max(0) + 1,
        };
        -half..half + 1
    }
}
