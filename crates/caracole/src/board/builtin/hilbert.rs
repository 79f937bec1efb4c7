//! The quadrant along the Hilbert curve.
//!
//! The first 4^(m+1) cells are the first 4^m, then two transposed copies, then a half-turned one.

use crate::board::lines::Region;
use crate::board::{Cell, Numbering, Rect};

#[derive(Clone, Copy, Debug)]
pub(super) struct Hilbert;

/// Where each copy at a level lies, in units of its side.
fn copies(level: u32) -> [(i64, i64); 4] {
    if level.is_multiple_of(2) { [(0, 0), (1, 0), (1, 1), (0, 1)] } else { [(0, 0), (0, 1), (1, 1), (1, 0)] }
}

/// From the first block of a level into one of its copies, or back: each map is its own inverse.
fn oriented(Cell { x, y }: Cell, copy: usize, level: u32) -> Cell {
    let last = (1 << level) - 1;
    match copy {
        0 => Cell::new(x, y),
        3 => Cell::new(last - x, last - y),
        _ => Cell::new(y, x),
    }
}

impl Numbering for Hilbert {
    fn index(&self, mut cell: Cell) -> Option<u128> {
        if !Region::Quadrant.contains(cell) {
            return None;
        }
        let mut index = 0;
        for level in (0..u64::BITS - cell.chebyshev().leading_zeros()).rev() {
            let copy = copies(level).iter().position(|&at| at == (cell.x >> level, cell.y >> level))?;
            cell = oriented(Cell::new(cell.x % (1 << level), cell.y % (1 << level)), copy, level);
            index = 4 * index + copy as u128;
        }
        Some(index)
    }

    fn cell(&self, index: u128) -> Option<Cell> {
        let levels = (u128::BITS - index.leading_zeros()).div_ceil(2);
        let nested = |inner, level| {
            let copy = (index >> (2 * level)) as usize % 4;
            let (cell, (column, row)) = (oriented(inner, copy, level), copies(level)[copy]);
            Cell::new(cell.x + (column << level), cell.y + (row << level))
        };
        (levels <= 61).then(|| (0..levels).fold(Cell::ORIGIN, nested))
    }

    fn ring(&self, cell: Cell) -> u64 {
        cell.chebyshev()
    }

    fn cells_within(&self, radius: u64) -> u128 {
        u128::from(radius + 1).pow(2)
    }

    /// Descends into the last quarter that meets the square, level by level.
    fn end_within(&self, radius: u64) -> u128 {
        let meets_square =
            |index: u128, level: u32| self.cell(index).is_some_and(|cell| cell.chebyshev() >> level << level <= radius);
        let levels = u64::BITS - radius.leading_zeros();
        let descend = |start: u128, level: u32| {
            let mut quarters = (0..4).rev().map(|copy| start + (copy << (2 * level)));
            quarters.find(|&index| meets_square(index, level)).unwrap_or(start)
        };
        (0..levels).rev().fold(0, descend) + 1
    }

    /// Each bit pair of the count stands for up to three whole squares.
    fn radius_holding(&self, cells: u64) -> u64 {
        let squares = (0..32).flat_map(|level| {
            let (size, count) = (1_u128 << (2 * level), u128::from(cells));
            (0..count / size % 4).map(move |square| (count - count % (4 * size) + square * size, level))
        });
        let furthest = |(index, level): (u128, u32)| Some(self.cell(index)?.chebyshev() | ((1 << level) - 1));
        squares.filter_map(furthest).max().unwrap_or(0)
    }

    fn bounds(&self, radius: u64) -> Rect {
        Region::Quadrant.bounds(radius)
    }
}
