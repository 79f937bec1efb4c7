//! Square spirals with two or four arms, which take labels in turn.

use super::SPIRAL;
use crate::board::{Cell, Numbering};

/// Each arm runs along an equal part of a ring of the plain spiral, and along the next part of the next ring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arms(pub u128);

impl Arms {
    /// The first index of a ring, the cells of one arm on it, and how many parts the arms have moved round.
    fn layout(self, ring: u64) -> (u128, u128, u128) {
        (SPIRAL.cells_within(ring - 1), 8 * u128::from(ring) / self.0, u128::from(ring - 1) % self.0)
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
