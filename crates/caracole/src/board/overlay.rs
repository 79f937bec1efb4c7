//! Second numberings laid over the spiral. They repeat numbers, so they rank cells but cannot name them.

use super::builtin::SPIRAL;
use super::{Cell, Numbering};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlay {
    Domino,
    Digits,
}

impl Overlay {
    pub(crate) fn number(self, cell: Cell) -> Option<u128> {
        match self {
            Self::Domino => {
                let left = cell.x - (cell.x + cell.y).rem_euclid(2);
                SPIRAL.index(Cell::new((left + cell.y) / 2, (cell.y - left) / 2))
            }
            Self::Digits => SPIRAL.index(cell).map(digit),
        }
    }
}

/// The character at `place` in 0123456789101112...
fn digit(place: u128) -> u128 {
    let Some(mut place) = place.checked_sub(1) else { return 0 };
    let (mut width, mut lowest) = (1, 1);
    while place / width >= 9 * lowest {
        place -= 9 * lowest * width;
        (width, lowest) = (width + 1, lowest * 10);
    }
    (lowest + place / width) / 10_u128.pow((width - 1 - place % width) as u32) % 10
}
