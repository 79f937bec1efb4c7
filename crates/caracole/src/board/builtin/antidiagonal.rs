//! The quadrant by antidiagonals, each from the x axis to the y axis.

use crate::board::Grid;
use crate::board::lines::{Lined, Lines, Region, Side, manhattan};

pub(in crate::board) const ANTIDIAGONAL: Lined = Lined {
    formula: |_, y, k| k * (k + 1) / 2 + y,
    ring: manhattan,
    region: Region::Quadrant,
    lines: Lines::new(&[Side::from((1, 0), (-1, 1), 1)]),
    grid: Grid::Square,
    downwards: true,
};
