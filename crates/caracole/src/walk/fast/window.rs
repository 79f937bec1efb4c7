//! The inner loop for leapers within reach 3: the whole neighbourhood is one word, and no branch picks the move.
//!
//! A long walk is chaotic, so a processor cannot guess which move is open. Masks find it instead.

use std::hint::select_unpredictable;

use super::pages::{self, BLOCKS, BLOCKS_ACROSS, Bitmap};
use super::zone::Wedge;
use crate::board::{Offset, Rect};

/// The window is 8 by 8 cells, with the piece this far from its left and bottom edges.
pub(super) const REACH: i64 = 3;

/// For each number of columns, the first so many of every row.
const LEFT_COLUMNS: [u64; 9] = {
    let (mut masks, mut columns) = ([0; 9], 0);
    while columns <= 8 {
        masks[columns] = ((1 << columns) - 1) * 0x0101_0101_0101_0101;
        columns += 1;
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
    pub fn new(leaps: &[Offset], wedge: &Wedge) -> Self {
        let mut leaps = leaps.to_vec();
        leaps.sort_by_key(|&leap| wedge.rank(leap));
        let bits: Vec<u64> = leaps.iter().map(|leap| 1 << (8 * (leap.dy + REACH) + leap.dx + REACH)).collect();
        let runs: Vec<u64> = bits.chunk_by(|a, b| a < b).map(|run| run.iter().sum()).collect();
        let half =
            |place| runs.iter().enumerate().filter(|(number, _)| number >> place & 1 == 0).map(|(_, run)| run).sum();
        Self { moves: runs.iter().sum(), halves: (0..runs.len().next_power_of_two().ilog2()).rev().map(half).collect() }
    }

    /// Moves the piece at `place` on its page until it leaves `within`, is trapped or has made `most` moves.
    /// Returns how many it made. `within` lies at least [`REACH`] inside the page.
    #[inline]
    pub fn run(
        &self,
        bitmap: &mut Bitmap,
        place: &mut Offset,
        within: Rect,
        most: u32,
        land: impl FnMut(Offset),
    ) -> u32 {
        match self.halves.len() {
            0 => self.run_with::<0>(bitmap, place, within, most, land),
            1 => self.run_with::<1>(bitmap, place, within, most, land),
            2 => self.run_with::<2>(bitmap, place, within, most, land),
            3 => self.run_with::<3>(bitmap, place, within, most, land),
            4 => self.run_with::<4>(bitmap, place, within, most, land),
            _ => self.run_with::<6>(bitmap, place, within, most, land),
        }
    }

    #[inline(never)]
    fn run_with<const HALVES: usize>(
        &self,
        bitmap: &mut Bitmap,
        place: &mut Offset,
        within: Rect,
        most: u32,
        mut land: impl FnMut(Offset),
    ) -> u32 {
        let halves: [u64; HALVES] = std::array::from_fn(|half| self.halves.get(half).copied().unwrap_or(0));
        let centre = |left: i64, bottom: i64| Offset::new(left + REACH, bottom + REACH);
        let (mut left, mut bottom, mut made) = (place.dx - REACH, place.dy - REACH, 0);
        while made < most && within.contains(crate::board::Cell::ORIGIN + centre(left, bottom)) {
            let mut open = self.moves & !window(bitmap, left as usize, bottom as usize);
            // The piece's own cell is no candidate. Closing it only now keeps the store off the path to the next move.
            pages::set(bitmap, pages::bit(centre(left, bottom)));
            if open == 0 {
                break;
            }
            for half in halves {
                open = select_unpredictable(open & half != 0, open & half, open);
            }
            let best = i64::from(open.trailing_zeros());
            (left, bottom, made) = (left - REACH + (best & 7), bottom - REACH + (best >> 3), made + 1);
            land(centre(left, bottom));
        }
        *place = centre(left, bottom);
        pages::set(bitmap, pages::bit(*place));
        made
    }
}

/// The closed cells of the window with this corner. Its last row and column may hold anything.
#[inline(always)]
fn window(bitmap: &Bitmap, left: usize, bottom: usize) -> u64 {
    let block = bottom / 8 * BLOCKS_ACROSS + left / 8;
    let (columns, rows) = (left % 8, bottom % 8);
    let strip = |block: usize| {
        let both = u128::from(bitmap[(block + BLOCKS_ACROSS) % BLOCKS]) << 64 | u128::from(bitmap[block % BLOCKS]);
        (both >> (8 * rows)) as u64
    };
    let from_left = LEFT_COLUMNS[8 - columns];
    (strip(block) >> columns) & from_left | (strip(block + 1) << (8 - columns)) & !from_left
}
