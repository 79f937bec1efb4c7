//! An army on its line.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u64x8};

use super::geometry::{End, Link};
use super::row::{BLOCK, Row, below, first_cells, ones};

/// The line of an army so far ahead that it can no longer touch the result.
pub(super) const RETIRED: u64 = u64::MAX / 4;

#[derive(Debug, Default)]
pub(super) struct Army {
    pub line: u64,
    pub class: usize,
    pub len: i64,
    /// Before the cursor, its pieces. From the cursor on, its *candidates*: the cells still open to it.
    /// So a piece is placed by moving the cursor past it.
    pub row: Row,
    pub cursor: i64,
    /// Pieces that are placed but that the cursor has not been moved past, since nobody is near enough to care.
    pub owed: u64,
    /// Candidates left on the line.
    pub left: u64,
    /// The round in which it entered the line.
    pub entered: u64,
    /// A position, and how many candidates lie from there on, if that is known.
    reserve: Option<(i64, u64)>,
    /// The armies that it bars, as bits.
    pub targets: u32,
    /// Armies on parallel lines within a leap, whichever way the leap goes. Itself, if it bars its own line.
    pub parallel: u32,
    /// Armies within a leap round a corner.
    pub cornered: u32,
}

impl Army {
    /// An army that is on no line yet.
    pub(super) fn new(targets: u32) -> Self {
        Self { targets, line: RETIRED, ..Self::default() }
    }

    /// The cursor, measured from the middle of the line: comparable between parallel lines.
    #[inline(always)]
    pub(super) fn along(&self) -> i64 {
        self.cursor - self.len / 2
    }

    #[inline(always)]
    pub(super) fn is_in_zone(&self, end: End, zone: i64) -> bool {
        end.measure(self.len, self.cursor) < zone
    }

    #[inline(always)]
    pub(super) fn is_clear_of_ends(&self, zone: i64) -> bool {
        self.line != RETIRED && !self.is_in_zone(End::Head, zone) && !self.is_in_zone(End::Tail, zone)
    }

    /// Moves the cursor past the pieces that it owes.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(&mut self, simd: S) {
        if self.owed > 0 {
            self.cursor =
                if self.left == 0 { self.len } else { self.row.past_ones(simd, self.cursor, self.owed, self.len) };
            self.owed = 0;
        }
    }

    /// How many candidates lie before a position.
    #[inline(always)]
    pub(super) fn candidates_before<S: Simd>(&mut self, simd: S, limit: i64) -> u64 {
        match self.reserve {
            _ if limit >= self.len => self.left,
            _ if limit <= self.cursor => 0,
            Some((position, reserve)) if position == limit => self.left - reserve,
            _ => {
                let count = self.row.count(simd, self.cursor, limit) - self.owed;
                self.reserve = Some((limit, self.left - count));
                count
            }
        }
    }

    /// Notes that candidates in `from..to` were cleared from the row.
    #[inline(always)]
    pub(super) fn lose(&mut self, count: u64, from: i64, to: i64) {
        self.left -= count;
        self.reserve = None;
        self.row.break_solid(from, to);
    }

    /// Notes how many candidates are left, after they were kept elsewhere.
    #[inline(always)]
    pub(super) fn recount(&mut self, left: u64) {
        (self.left, self.reserve) = (left, None);
    }

    /// Takes the candidates off a new line.
    #[inline(always)]
    pub(super) fn begin(&mut self, row: Row, candidates: u64, round: u64) {
        (self.row, self.left, self.entered) = (row, candidates, round);
        (self.cursor, self.owed, self.reserve) = (0, 0, None);
    }

    /// Clears the candidates among some of the 64 cells from a position on.
    #[inline(always)]
    pub(super) fn bar(&mut self, position: i64, bits: u64) {
        if position + 64 > self.cursor && position < self.len {
            let lost = self.row.window(position) & bits & !below(self.cursor - position);
            if lost != 0 {
                self.row.flip(position, lost);
                self.lose(lost.count_ones().into(), position, position + 64);
            }
        }
    }

    /// Clears the candidates that one piece hits. `source_len` is the length of the piece's line.
    #[inline(always)]
    pub(super) fn bar_by_piece(&mut self, link: &Link, position: i64, source_len: i64) {
        let position = link.origin(position, source_len);
        for &(shift, bits) in &link.patterns {
            self.bar(position + shift, bits);
        }
    }

    /// Clears the candidates that an attacker's pieces from position `from` on hit. None lies before `calm`.
    #[inline(always)]
    pub(super) fn bar_by_pieces<S: Simd>(&mut self, simd: S, attacker: &Self, link: &Link, from: i64, calm: i64) {
        let (Some(least), Some(most)) = (link.shifts.first(), link.shifts.last()) else { return };
        if link.opposed {
            return self.bar_head_on(attacker, link, from);
        }
        let (start, end) = ((from + least).max(self.cursor).max(calm), (attacker.cursor + most).min(self.len));
        if start >= end {
            return;
        }
        let mut lost = u64x8::splat(simd, 0);
        for group in groups(start, end) {
            let blocks = self.shared_blocks(attacker, group, start, end);
            for block in ones(blocks).map(|block| 64 * group + block) {
                let (position, pieces) = (block as i64 * BLOCK, attacker.row.around(block));
                let mut hits = u64x8::splat(simd, 0);
                for &shift in &link.shifts {
                    hits |= pieces.shifted(simd, shift) & first_cells(simd, attacker.cursor + shift - position);
                }
                let cells = self.row.block(simd, block);
                hits &= cells & !first_cells(simd, start - position);
                lost += hits.count_ones();
                self.row.set_block(block, cells ^ hits);
            }
            self.row.summaries[group].solid &= !blocks;
        }
        let lost = lost.reduce_sum();
        self.left -= lost;
        self.reserve = self.reserve.filter(|_| lost == 0);
    }

    #[inline(never)]
    fn bar_head_on(&mut self, attacker: &Self, link: &Link, from: i64) {
        attacker
            .row
            .positions(from, attacker.cursor)
            .for_each(|position| self.bar_by_piece(link, position, attacker.len));
    }

    /// The blocks of a group that meet `start..end`, less those in which either army has nothing.
    #[inline(always)]
    fn shared_blocks(&self, other: &Self, group: usize, start: i64, end: i64) -> u64 {
        let passed = 64 * group as i64;
        let range = below(((end - 1) >> BLOCK.ilog2()) + 1 - passed) & !below((start >> BLOCK.ilog2()) - passed);
        range & self.row.summaries[group].marked & other.row.surroundings(group).marked
    }

    /// The first candidate from `from` on that hits, or is hit by, a candidate of an army further along;
    /// the end of the line if none does. Up to there the two cannot affect each other.
    #[inline(always)]
    pub(super) fn first_contested<S: Simd>(
        &self,
        simd: S,
        leader: &Self,
        outgoing: &Link,
        incoming: &Link,
        from: i64,
    ) -> i64 {
        let behind = outgoing.shifts.last().copied().max(incoming.shifts.first().map(|shift| -shift));
        let start = from.max(self.cursor).max(leader.cursor - behind.unwrap_or(0));
        if start >= self.len {
            return self.len;
        }
        // Cursors that contest cells at all mostly do so at once.
        let mut touching = 0;
        outgoing.shifts.iter().for_each(|shift| touching |= leader.row.window(start + shift));
        incoming.shifts.iter().for_each(|shift| touching |= leader.row.window(start - shift));
        if touching & self.row.window(start) != 0 {
            return start + i64::from((touching & self.row.window(start)).trailing_zeros());
        }
        for group in groups(start, self.len) {
            for block in ones(self.shared_blocks(leader, group, start, self.len)).map(|block| 64 * group + block) {
                let (position, theirs) = (block as i64 * BLOCK, leader.row.around(block));
                let mut contested = u64x8::splat(simd, 0);
                for &shift in &outgoing.shifts {
                    contested |= theirs.shifted(simd, -shift);
                }
                for &shift in &incoming.shifts {
                    contested |= theirs.shifted(simd, shift);
                }
                contested &= self.row.block(simd, block) & !first_cells(simd, start - position);
                let words = contested.simd_ne(u64x8::splat(simd, 0)).to_bitmask();
                if words != 0 {
                    let word = words.trailing_zeros() as usize % 8;
                    return position + 64 * word as i64 + i64::from(contested[word].trailing_zeros());
                }
            }
        }
        self.len
    }
}

/// The groups of 64 blocks that meet `start..end`, which is not empty.
#[inline(always)]
fn groups(start: i64, end: i64) -> Range<usize> {
    const GROUP: usize = 64 * BLOCK as usize;
    start as usize / GROUP..(end - 1) as usize / GROUP + 1
}
