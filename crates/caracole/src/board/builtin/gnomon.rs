//! The quadrant by L-shaped rings, each from the x axis to the y axis.

use crate::board::lines::{Lined, Lines, Region, Side};
use crate::board::{Cell, Grid};

pub(in crate::board) const GNOMON: Lined = Lined {
    formula: |x, y, k| k * k + if x == k { y } else { 2 * k - x },
    ring: Cell::chebyshev,
    region: Region::Quadrant,
    lines: Lines::new(&[Side::from((1, 0), (0, 1), 1), Side::after((1, 1), (-1, 0), 1)]),
    grid: Grid::Square,
    downwards: false,
};
