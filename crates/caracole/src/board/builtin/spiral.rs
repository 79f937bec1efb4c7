//! The square spiral: east first, then anticlockwise.

use crate::board::lines::{Lined, Lines, Region, Side};
use crate::board::{Cell, Grid};

pub(in crate::board) const SPIRAL: Lined = Lined {
    formula: |x, y, k| {
        let before = 4 * k * (k - 1);
        before
            + if y == -k {
                7 * k + x
            } else if x == -k {
                5 * k - y
            } else if y == k {
                3 * k - x
            } else {
                k + y
            }
    },
    ring: Cell::chebyshev,
    region: Region::Plane,
    lines: Lines::new(&[
        Side::after((1, -1), (0, 1), 2),
        Side::after((1, 1), (-1, 0), 2),
        Side::after((-1, 1), (0, -1), 2),
        Side::after((-1, -1), (1, 0), 2),
    ]),
    grid: Grid::Square,
    downwards: false,
};
