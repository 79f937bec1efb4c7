//! The spiral of hexagons. Ring k opens at (k, 1-k) and runs clockwise.

use crate::board::Grid;
use crate::board::lines::{Lined, Lines, Region, Side};

pub(in crate::board) const HEX: Lined = Lined {
    formula: |q, r, k| {
        3 * k * (k - 1)
            + if r == -k {
                5 * k + q
            } else if q == k || q + r == k {
                k + r
            } else if r == k {
                2 * k - q
            } else {
                4 * k - r
            }
    },
    ring: |cell| cell.chebyshev().max((cell.x + cell.y).unsigned_abs()),
    region: Region::Plane,
    lines: Lines::new(&[
        Side::after((1, -1), (0, 1), 1),
        Side::after((1, 0), (-1, 1), 1),
        Side::after((0, 1), (-1, 0), 1),
        Side::after((-1, 1), (0, -1), 1),
        Side::after((-1, 0), (1, -1), 1),
        Side::after((0, -1), (1, 0), 1),
    ]),
    grid: Grid::Hex,
    downwards: true,
};
