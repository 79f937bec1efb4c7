//! The half-plane by V-shaped rings, back and forth.

use crate::board::Grid;
use crate::board::lines::{Lined, Lines, Region, Side, manhattan};

pub(in crate::board) const HALF_ZIGZAG: Lined = Lined {
    formula: |x, _, k| k * k + if k % 2 == 1 { k - x } else { k + x },
    ring: manhattan,
    region: Region::HalfPlane,
    lines: Lines::alternating(
        &[Side::from((1, 0), (-1, 1), 1), Side::after((0, 1), (-1, -1), 1)],
        &[Side::from((-1, 0), (1, 1), 1), Side::after((0, 1), (1, -1), 1)],
    ),
    grid: Grid::Square,
    downwards: true,
};
