//! The half-plane by halves of square rings, each anticlockwise.

use crate::board::lines::{Lined, Lines, Region, Side};
use crate::board::{Cell, Grid};

pub(in crate::board) const HALF_RINGS: Lined = Lined {
    formula: |x, y, k| {
        2 * k * k - k
            + if x == k {
                y
            } else if y == k {
                2 * k - x
            } else {
                4 * k - y
            }
    },
    ring: Cell::chebyshev,
    region: Region::HalfPlane,
    lines: Lines::new(&[
        Side::from((1, 0), (0, 1), 1),
        Side::after((1, 1), (-1, 0), 2),
        Side::after((-1, 1), (0, -1), 1),
    ]),
    grid: Grid::Square,
    downwards: false,
};
