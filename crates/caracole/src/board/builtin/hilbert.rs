//! The quadrant along the Hilbert curve.
//!
//! The first 4^(m+1) cells are the first 4^m, then two transposed copies, then a half-turned one.

use std::sync::LazyLock;

use crate::board::lines::Region;
use crate::board::{Cell, Numbering, Offset, Rect};

#[derive(Clone, Copy, Debug)]
pub(super) struct Hilbert;

/// Where each copy at a level lies, in units of its side.
fn copies(level: u32) -> [(i64, i64); 4] {
    const COPIES: [[(i64, i64); 4]; 2] = [[(0, 0), (1, 0), (1, 1), (0, 1)], [(0, 0), (0, 1), (1, 1), (1, 0)]];
    COPIES[level as usize % 2]
}

/// From the first block of a level into one of its copies.
fn oriented(Cell { x, y }: Cell, copy: usize, level: u32) -> Cell {
    let last = (1 << level) - 1;
    match copy {
        0 => Cell::new(x, y),
        3 => Cell::new(last - x, last - y),
        _ => Cell::new(y, x),
    }
}

/// The first 64 cells: as they are, transposed, half-turned, and both. Every later block of 64 is one of these, moved.
static BLOCKS: LazyLock<[[Offset; 64]; 4]> = LazyLock::new(|| {
    let first: [Cell; 64] = std::array::from_fn(|index| Hilbert.cell(index as u128).expect("a low index"));
    [(1, 0), (0, 1), (-1, 0), (0, -1)]
        .map(|(a, b)| first.map(|Cell { x, y }| Offset::new(a * x + b * y, a * y + b * x)))
});
const BLOCK_LEVEL: u32 = 3;

/// From the first block of a level into one of its copies, where that lies.
fn nested(inner: Cell, copy: usize, level: u32) -> Cell {
    let (cell, (column, row)) = (oriented(inner, copy, level), copies(level)[copy]);
    Cell::new(cell.x + (column << level), cell.y + (row << level))
}

/// The first cell and the shape of the block of 64 that holds an index. It takes no branch on the index's digits.
fn block_of(index: u64) -> (Cell, usize) {
    let (mut x, mut y, mut shape) = (0, 0, 0);
    for level in (BLOCK_LEVEL..(u64::BITS - index.leading_zeros()).div_ceil(2)).rev() {
        let copy = (index >> (2 * level)) as usize % 4;
        let (column, row) = copies(level + shape as u32 % 2)[copy];
        (x, y) = (2 * x + (column ^ (shape as i64 / 2)), 2 * y + (row ^ (shape as i64 / 2)));
        shape ^= copy.div_ceil(2);
    }
    let far_side = ((1 << BLOCK_LEVEL) - 1) * (shape as i64 / 2);
    (Cell::new((x << BLOCK_LEVEL) + far_side, (y << BLOCK_LEVEL) + far_side), shape)
}

impl Numbering for Hilbert {
    fn cells(&self, first: u64, out: &mut [Cell]) -> usize {
        let mut done = 0;
        while done < out.len() {
            let index = first + done as u64;
            let (start, shape) = block_of(index);
            let block = &BLOCKS[shape][index as usize % 64..];
            out[done..].iter_mut().zip(block).for_each(|(out, &offset)| *out = start + offset);
            done += block.len();
        }
        out.len()
    }

    /// Passes the largest closed square that opens at the index, for as long as there is one.
    fn skip(&self, mut first: u64, is_closed: &dyn Fn(Rect) -> bool) -> u64 {
        loop {
            let (Cell { x, y }, _) = block_of(first);
            let square = |last: i64| Rect { min: Cell::new(x & !last, y & !last), max: Cell::new(x | last, y | last) };
            let levels = BLOCK_LEVEL..=first.trailing_zeros().min(60) / 2;
            match levels.take_while(|level| is_closed(square((1 << level) - 1))).last() {
                Some(level) => first += 1 << (2 * level),
                None => return first,
            }
        }
    }

    /// Covers it with a few squares of the curve.
    fn end_in(&self, rect: Rect) -> Option<u128> {
        let level = rect.width().max(rect.height()).ilog2();
        let squares = |min: i64, max: i64| min >> level..=max >> level;
        let corners = squares(rect.min.x, rect.max.x)
            .flat_map(|x| squares(rect.min.y, rect.max.y).map(move |y| Cell::new(x << level, y << level)));
        Some(
            corners
                .filter_map(|corner| self.index(corner))
                .max()
                .map_or(0, |index| ((index >> (2 * level)) + 1) << (2 * level)),
        )
    }

    fn index(&self, cell: Cell) -> Option<u128> {
        if !Region::Quadrant.contains(cell) {
            return None;
        }
        let (mut index, mut shape) = (0, 0);
        for level in (0..u64::BITS - cell.chebyshev().leading_zeros()).rev() {
            let [x, y] = [cell.x, cell.y].map(|coordinate| (coordinate >> level ^ shape >> 1) & 1);
            let (along, across) = if (i64::from(level) + shape) % 2 == 0 { (x, y) } else { (y, x) };
            let copy = 2 * across + (along ^ across);
            shape ^= (copy + 1) / 2;
            index = 4 * index + copy as u128;
        }
        Some(index)
    }

    fn cell(&self, index: u128) -> Option<Cell> {
        let levels = (u128::BITS - index.leading_zeros()).div_ceil(2);
        let outwards = |inner, level| nested(inner, (index >> (2 * level)) as usize % 4, level);
        (levels <= 61).then(|| (0..levels).fold(Cell::ORIGIN, outwards))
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
