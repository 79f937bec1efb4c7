//! The quadrant by antidiagonals, back and forth.

use crate::board::Grid;
use crate::board::lines::{Lined, Lines, Region, Side, manhattan};

pub(in crate::board) const ZIGZAG: Lined = Lined {
    formula: |x, y, k| k * (k + 1) / 2 + if k % 2 == 1 { x } else { y },
    ring: manhattan,
    region: Region::Quadrant,
    lines: Lines::alternating(&[Side::from((0, 1), (1, -1), 1)], &[Side::from((1, 0), (-1, 1), 1)]),
    grid: Grid::Square,
    downwards: true,
};
