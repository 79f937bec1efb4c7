//! The spiral of diamonds. Ring k opens at (1, 1-k) and closes at (0, -k).

use crate::board::Grid;
use crate::board::lines::{Lined, Lines, Region, Side, manhattan};

pub(in crate::board) const DIAMOND: Lined = Lined {
    formula: |x, y, k| 2 * k * (k - 1) + if x > 0 { k + y } else { 3 * k - y },
    ring: manhattan,
    region: Region::Plane,
    lines: Lines::new(&[
        Side::after((0, -1), (1, 1), 1),
        Side::after((1, 0), (-1, 1), 1),
        Side::after((0, 1), (-1, -1), 1),
        Side::after((-1, 0), (1, -1), 1),
    ]),
    grid: Grid::Square,
    downwards: false,
};
