//! An army on its line.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::geometry::Track;
use super::leapers::Time;
use super::overlap::Overlap;
use super::row::{BLOCK, Row, blocks_meeting, first_cells, groups_meeting};
use crate::bits::{below, ones};

/// The line of an army so far ahead that it can no longer touch the result.
pub(super) const RETIRED: u64 = u64::MAX / 4;

#[derive(Debug, Default)]
pub(super) struct Army {
    /// Its number, and the same as a set of armies.
    pub number: usize,
    pub bit: u64,
    pub track: Track,
    /// Before the cursor, its pieces. From the cursor on, its candidates.
    /// So a piece is placed by moving the cursor past it.
    pub row: Row,
    /// It lags, until somebody needs to know where the army is and calls [`catch_up`](Self::catch_up).
    pub cursor: i64,
    /// Its pieces before the cursor, on all lines.
    pub placed: u64,
    /// Its pieces on earlier lines.
    pub placed_earlier: u64,
    /// Its candidates from the cursor on.
    pub left: u64,
    /// Its nearest stop, and how many pieces it will have placed when it gets there.
    pub next_stop: (i64, u64),
    /// The armies that it bars, as bits, and those that bar it.
    pub targets: u64,
    pub attackers: u64,
    /// The armies that it may hit round a corner.
    pub crossed: u64,
    /// The armies on parallel lines that it touches or is touched by. Itself, if it bars its own line.
    pub parallel: u64,
    /// The armies for which it has a stop.
    pub waits_for: u64,
    /// The armies that it is close to. Close armies have no stops for each other, but strike with each piece at once.
    pub close: u64,
    /// Those that it was close to when one of the two left its line.
    pub companions: u64,
    pub forecast: Forecast,
}

/// The turns that a cluster has decided ahead of the clock.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forecast {
    /// The armies that decided them together.
    pub members: u64,
    /// When the last of them will have been played.
    pub until: Time,
    /// This army's pieces of those turns lie before this position.
    pub end: i64,
    pub ending: Ending,
    /// No other is worth making before this time.
    pub retry: Time,
}

/// Why a forecast ends where it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ending {
    /// Its time was up, or a member came to a stop.
    #[default]
    Interrupted,
    /// Some members fell behind the others.
    Scattered,
    /// The members no longer contested any cell.
    Peaceful,
}

impl Army {
    #[inline(always)]
    pub(super) fn is_retired(&self) -> bool {
        self.track.line == RETIRED
    }

    /// Moves the cursor on past the pieces that it has placed by now.
    #[inline(always)]
    pub(super) fn catch_up<S: Simd>(&mut self, simd: S, now: Time) {
        let placed = now.pieces_of(self.number);
        let count = placed - self.placed;
        if count > 0 {
            let (stop, placed_at_stop) = self.next_stop;
            self.cursor = if placed == placed_at_stop {
                stop
            } else {
                self.row.past_ones(simd, self.cursor, count, self.track.len)
            };
            self.placed = placed;
            self.left -= count;
        }
    }

    /// Puts the cursor on the next candidate, or at the end of the line.
    #[inline(always)]
    pub(super) fn seek(&mut self) {
        self.cursor = if self.left == 0 { self.track.len } else { self.row.next_one(self.cursor) };
    }

    /// Clears the candidates among some of the 64 cells from any position on, and returns them.
    #[inline(always)]
    pub(super) fn lose(&mut self, position: i64, cells: u64) -> u64 {
        let lost = self.row.take_from(position, cells & !below(self.cursor - position));
        self.left -= u64::from(lost.count_ones());
        lost
    }

    /// Makes a position its next stop.
    #[inline(always)]
    pub(super) fn head_for<S: Simd>(&mut self, simd: S, stop: i64) {
        let len = self.track.len;
        let count = match stop {
            _ if stop >= len => self.left,
            _ if stop <= self.cursor => 0,
            _ if stop - self.cursor <= len - stop => self.row.count(simd, self.cursor, stop),
            _ => self.left - self.row.count(simd, stop, len),
        };
        self.next_stop = (stop.clamp(self.cursor, len), self.placed + count);
    }

    /// The first candidate from `from` on over which another row has a 1, by any of some ascending offsets; or else
    /// the end of the line.
    #[inline(always)]
    pub(super) fn first_under<S: Simd>(&self, simd: S, other: &Row, offsets: &[i64], opposed: bool, from: i64) -> i64 {
        let len = self.track.len;
        let (Some(&least), Some(&most), true) = (offsets.first(), offsets.last(), from < len) else { return len };
        // Armies that contest cells at all mostly do so at once.
        let mut over = 0;
        for &offset in offsets {
            over |= Overlap { offset, opposed }.word(other, from);
        }
        let contested = over & self.row.word_from(from);
        if contested != 0 {
            return from + i64::from(contested.trailing_zeros());
        }
        let from = from + 64;
        if from >= len {
            return len;
        }
        let own = self.row.blocks();
        for group in groups_meeting(from, len) {
            let known = Overlap { offset: least, opposed }.summary(other, group, most - least);
            let shared = self.row.summaries[group].marked & known.marked & blocks_meeting(group, from, len);
            for block in ones(shared).map(|block| 64 * group + block) {
                let mut over = u64x8::splat(simd, 0);
                for &offset in offsets {
                    over |= Overlap { offset, opposed }.lay(other).block(simd, block);
                }
                let mut contested = over & u64x8::from_slice(simd, &own[block]);
                let position = block as i64 * BLOCK;
                if position < from {
                    contested &= !first_cells(simd, from - position);
                }
                let words = contested.simd_ne(u64x8::splat(simd, 0)).to_bitmask();
                if words != 0 {
                    let word = words.trailing_zeros() as usize % 8;
                    return position + 64 * word as i64 + i64::from(contested[word].trailing_zeros());
                }
            }
        }
        len
    }
}
