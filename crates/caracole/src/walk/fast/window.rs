//! The inner loop for leapers within reach 3: the whole neighbourhood is one word, and no branch picks the move.
//!
//! A long walk is chaotic, so a processor cannot guess which move is open. Masks find it instead.

use std::hint::select_unpredictable;

use super::pages::{BLOCKS_ACROSS, Bitmap, SIDE};
use crate::board::{Offset, Rect};

/// The window is 8 by 8 cells, with the piece this far from its left and bottom edges.
pub(super) const REACH: i64 = 3;

/// A window overlaps four blocks: lower left, upper left, lower right and upper right. These are the cells of each
/// that it covers, for each cell of the first that its corner may be on.
static COVERED: [[u64; 64]; 4] = {
    let (mut masks, mut bit) = ([[0; 64]; 4], 0);
    while bit < 64 {
        let (right, upper) = ((0xff << (bit % 8) & 0xff) * 0x0101_0101_0101_0101, !0 << (bit / 8 * 8));
        (masks[0][bit], masks[1][bit]) = (right & upper, right & !upper);
        (masks[2][bit], masks[3][bit]) = (!right & upper, !right & !upper);
        bit += 1;
    }
    masks
};

/// A piece's moves as bits of the window, in their order on one side of the board.
pub(super) struct Order {
    moves: u64,
    /// The moves fall into runs, within each of which a lower bit is a better move. Mask i holds the runs whose
    /// number has a 0 in binary place i, counted from the highest. So the masks in turn narrow down to the best run.
    halves: Vec<u64>,
}

impl Order {
    /// The leaps come best first, in the axes of the page.
    pub(super) fn new(leaps: impl Iterator<Item = Offset>) -> Self {
        let bits: Vec<u64> = leaps.map(bit).collect();
        let runs: Vec<u64> = bits.chunk_by(|a, b| a < b).map(|run| run.iter().sum()).collect();
        let half =
            |place| runs.iter().enumerate().filter(|(number, _)| number >> place & 1 == 0).map(|(_, run)| run).sum();
        Self { moves: runs.iter().sum(), halves: (0..runs.len().next_power_of_two().ilog2()).rev().map(half).collect() }
    }

    /// Moves the piece at `place` until it is trapped, has made `most` moves, has left `area`, or
    /// is so near the edge of the page that the window does not fit. Returns how many moves it made.
    #[inline]
    pub(super) fn run(
        &self,
        bitmap: &mut Bitmap,
        place: &mut Offset,
        area: Rect,
        most: u32,
        land: impl FnMut(Offset),
    ) -> u32 {
        match self.halves.len() {
            0 => self.run_with::<0>(bitmap, place, area, most, land),
            1..=3 => self.run_with::<3>(bitmap, place, area, most, land),
            4 => self.run_with::<4>(bitmap, place, area, most, land),
            _ => self.run_with::<6>(bitmap, place, area, most, land),
        }
    }

    #[inline(never)]
    fn run_with<const HALVES: usize>(
        &self,
        bitmap: &mut Bitmap,
        place: &mut Offset,
        area: Rect,
        most: u32,
        mut land: impl FnMut(Offset),
    ) -> u32 {
        let halves: [u64; HALVES] = std::array::from_fn(|half| self.halves.get(half).copied().unwrap_or(0));
        // From here on the place is that of the window's lower left corner.
        let last = SIDE - 1 - 2 * REACH;
        let (least_left, least_bottom) = ((area.min.x - REACH).max(0), (area.min.y - REACH).max(0));
        let width = (area.max.x - REACH).min(last) - least_left;
        let height = (area.max.y - REACH).min(last) - least_bottom;
        // Rows are counted in eights, as the bits of a block count them.
        let (mut left, mut bottom) = (place.dx - REACH, 8 * (place.dy - REACH));
        let mut left_to_make = most;
        let is_inside = |left: i64, bottom: i64| {
            (left - least_left) as u64 <= width as u64 && (bottom - 8 * least_bottom) as u64 <= 8 * height as u64
        };
        while left_to_make > 0 && is_inside(left, bottom) {
            let mut open = self.moves & !window(bitmap, left, bottom);
            // The piece's own cell is no candidate. Closing it only now keeps the store off the path to the next move.
            close_piece(bitmap, left, bottom);
            if open == 0 {
                break;
            }
            for half in halves {
                open = select_unpredictable(open & half != 0, open & half, open);
            }
            let best = i64::from(open.trailing_zeros());
            (left, bottom) = (left - REACH + (best & 7), bottom - 8 * REACH + (best & 56));
            left_to_make -= 1;
            land(Offset::new(left + REACH, bottom / 8 + REACH));
        }
        close_piece(bitmap, left, bottom);
        *place = Offset::new(left + REACH, bottom / 8 + REACH);
        most - left_to_make
    }
}

/// The bit of a leap in the window.
pub(super) fn bit(leap: Offset) -> u64 {
    1 << (8 * (leap.dy + REACH) + leap.dx + REACH)
}

/// Whether the window round a place lies on the page.
#[inline(always)]
pub(super) fn fits(place: Offset) -> bool {
    [place.dx, place.dy].iter().all(|along| (REACH..SIDE - REACH).contains(along))
}

/// The block and the bit of a column, and of a row that is counted in eights.
#[inline(always)]
fn locate(column: i64, row: i64) -> (usize, u32) {
    let block = (row as usize / 64 % BLOCKS_ACROSS * BLOCKS_ACROSS) + column as usize / 8 % BLOCKS_ACROSS;
    (block, (row & 56 | column & 7) as u32)
}

#[inline(always)]
fn close_piece(bitmap: &mut Bitmap, left: i64, bottom: i64) {
    let (block, bit) = locate(left + REACH, bottom + 8 * REACH);
    bitmap[block] |= 1 << bit;
}

/// The closed cells of the window. Its last row and column may hold anything.
#[inline(always)]
pub(super) fn window(bitmap: &Bitmap, left: i64, bottom: i64) -> u64 {
    let (block, bit) = locate(left, bottom);
    let part = |block: usize, part: usize| bitmap[block] & COVERED[part][bit as usize];
    let on_the_left = part(block, 0) | part(block + BLOCKS_ACROSS, 1);
    let on_the_right = part(block + 1, 2) | part(block + 1 + BLOCKS_ACROSS, 3);
    on_the_left.rotate_right(bit) | on_the_right.rotate_right(bit + 56)
}
