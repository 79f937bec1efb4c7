//! Square spirals with two or four arms, which take labels in turn.

use super::SPIRAL;
use crate::board::{Cell, Numbering, Offset, Rect};
use crate::number::last_where;

/// Each arm runs along an equal part of a ring of the plain spiral, and along the next part of the next ring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arms(pub u128);

impl Arms {
    /// The first index of a ring, the cells of one arm on it, and how many parts the arms have moved round.
    fn layout(self, ring: u64) -> (u128, u128, u128) {
        (SPIRAL.cells_within(ring - 1), 8 * u128::from(ring) / self.0, u128::from(ring - 1) % self.0)
    }

    /// The straight run that an arm makes from an index: its first cell, its step, and how many cells it has.
    fn run_from(self, index: u64) -> (Cell, Offset, u64) {
        let (arms, ring) = (self.0 as u64, index.isqrt().div_ceil(2));
        if ring == 0 {
            return (Cell::ORIGIN, Offset::new(0, 0), 1);
        }
        let along = index - (2 * ring - 1).pow(2);
        let round = (along + ring - 1) % arms * (8 * ring / arms) + along / arms;
        let side = SPIRAL.lines.sides(ring).nth((round / (2 * ring)) as usize).expect("a ring has four sides");
        let position = round % (2 * ring);
        (side.start(ring) + side.step * position as i64, side.step, 2 * ring - position)
    }
}

impl Numbering for Arms {
    fn index(&self, cell: Cell) -> Option<u128> {
        if cell == Cell::ORIGIN {
            return Some(0);
        }
        let (first, part, moved) = self.layout(self.ring(cell));
        let along = SPIRAL.index(cell)? - first;
        Some(first + along % part * self.0 + (along / part + self.0 - moved) % self.0)
    }

    fn cell(&self, index: u128) -> Option<Cell> {
        if index == 0 {
            return Some(Cell::ORIGIN);
        }
        let (first, part, moved) = self.layout(self.ring(SPIRAL.cell(index)?));
        let along = index - first;
        SPIRAL.cell(first + (along + moved) % self.0 * part + along / self.0)
    }

    fn cells(&self, first: u64, out: &mut [Cell]) -> usize {
        let arms = self.0 as usize;
        for mut at in 0..arms {
            while at < out.len() {
                let (mut cell, step, len) = self.run_from(first + at as u64);
                for out in out[at..].iter_mut().step_by(arms).take(len as usize) {
                    *out = cell;
                    cell = cell + step;
                }
                at += arms * len as usize;
            }
        }
        out.len()
    }

    fn skip(&self, first: u64, is_closed: &dyn Fn(Rect) -> bool) -> u64 {
        let arms = self.0 as u64;
        let closed = (first..first + arms).try_fold(u64::MAX, |most, index| {
            let (start, step, len) = self.run_from(index);
            let are_closed = |cells: u64| is_closed(Rect::between(start, start + step * (cells as i64 - 1)));
            are_closed(len.min(16)).then(|| last_where(len.min(most), are_closed))
        });
        first + arms * closed.unwrap_or(0)
    }

    fn ring(&self, cell: Cell) -> u64 {
        cell.chebyshev()
    }

    fn arms(&self) -> u128 {
        self.0
    }

    fn cells_within(&self, radius: u64) -> u128 {
        SPIRAL.cells_within(radius)
    }
}
