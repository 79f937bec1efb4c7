//! The wedge y >= |x|, row by row from its tip.

use crate::board::lines::{Lined, Lines, Region, Side};
use crate::board::{Cell, Grid};

const EASTWARDS: &[Side] = &[Side::from((-1, 1), (1, 0), 2)];
const WESTWARDS: &[Side] = &[Side::from((1, 1), (-1, 0), 2)];

pub(super) const WEDGE: Lined = Lined {
    formula: |x, _, k| k * k + k + x,
    ring: Cell::chebyshev,
    region: Region::Wedge,
    lines: Lines::new(EASTWARDS),
    grid: Grid::Square,
    downwards: false,
};

pub(super) const FOLDED_WEDGE: Lined = Lined {
    formula: |x, _, k| k * k + k + if k % 2 == 1 { x } else { -x },
    lines: Lines::alternating(EASTWARDS, WESTWARDS),
    ..WEDGE
};
