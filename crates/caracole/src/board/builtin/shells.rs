//! The quadrant by L-shaped rings, back and forth.

use crate::board::lines::{Lined, Lines, Region, Side};
use crate::board::{Cell, Grid};

pub(in crate::board) const SHELLS: Lined = Lined {
    formula: |x, y, k| k * k + k + if k % 2 == 1 { y - x } else { x - y },
    ring: Cell::chebyshev,
    region: Region::Quadrant,
    lines: Lines::alternating(
        &[Side::from((1, 0), (0, 1), 1), Side::after((1, 1), (-1, 0), 1)],
        &[Side::from((0, 1), (1, 0), 1), Side::after((1, 1), (0, -1), 1)],
    ),
    grid: Grid::Square,
    downwards: false,
};
