//! An army on its line.

use fearless_simd::Simd;

use super::geometry::{End, Link};
use super::row::{BLOCK, Row, below};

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
    pub fn new(targets: u32) -> Self {
        Self { targets, ..Self::default() }
    }

    /// The cursor, measured from the middle of the line: comparable between parallel lines.
    #[inline(always)]
    pub fn along(&self) -> i64 {
        self.cursor - self.len / 2
    }

    #[inline(always)]
    pub fn is_in_zone(&self, end: End, zone: i64) -> bool {
        end.measure(self.len, self.cursor) < zone
    }

    /// Moves the cursor past the pieces that it owes.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S) {
        if self.owed > 0 {
            self.cursor =
                if self.left == 0 { self.len } else { self.row.past_ones(simd, self.cursor, self.owed, self.len) };
            self.owed = 0;
        }
    }

    /// How many candidates lie before a position.
    #[inline(always)]
    pub fn candidates_before<S: Simd>(&mut self, simd: S, limit: i64) -> u64 {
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
    pub fn lose(&mut self, count: u64, from: i64, to: i64) {
        self.left -= count;
        self.reserve = None;
        self.row.break_solid(from, to);
    }

    /// Takes the candidates off a new line.
    #[inline(always)]
    pub fn begin(&mut self, row: Row, candidates: u64, round: u64) {
        (self.row, self.left, self.entered) = (row, candidates, round);
        (self.cursor, self.owed, self.reserve) = (0, 0, None);
    }

    /// Clears the candidates among some of the 64 cells from a position on.
    #[inline(always)]
    pub fn bar(&mut self, position: i64, bits: u64) {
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
    pub fn bar_by_piece(&mut self, link: &Link, position: i64, source_len: i64) {
        let position = if link.opposed { source_len - 1 - position } else { position };
        for &(shift, bits) in &link.patterns {
            self.bar(position + shift, bits);
        }
    }

    /// Clears the candidates that an attacker's pieces from position `from` on hit. None lies before `calm`.
    #[inline(always)]
    pub fn bar_by_pieces(&mut self, attacker: &Self, link: &Link, from: i64, calm: i64) {
        let (Some(least), Some(most)) = (link.shifts.first(), link.shifts.last()) else { return };
        if link.opposed {
            let positions = attacker.row.positions(from, attacker.cursor);
            return positions.for_each(|position| self.bar_by_piece(link, position, attacker.len));
        }
        let (start, end) = ((from + least).max(self.cursor).max(calm), (attacker.cursor + most).min(self.len));
        let mut lost = 0;
        let mut position = self.next_shared_word(attacker, start & !63, end);
        while position < end && start < end {
            let hit = |shift: &i64| attacker.row.window(position - shift) & below(attacker.cursor + shift - position);
            let hits = link.shifts.iter().fold(0, |hits, shift| hits | hit(shift)) & !below(start - position);
            let word = self.row.word_mut(position);
            lost += u64::from((*word & hits).count_ones());
            if *word & hits != 0 {
                *word &= !hits;
                self.row.summaries[(position / BLOCK / 64) as usize].solid &= !(1 << (position / BLOCK % 64));
            }
            position += 64;
            if position % BLOCK == 0 {
                position = self.next_shared_word(attacker, position, end);
            }
        }
        if lost > 0 {
            self.left -= lost;
            self.reserve = None;
        }
    }

    /// Skips the blocks in which either army has nothing.
    #[inline(always)]
    fn next_shared_word(&self, other: &Self, position: i64, end: i64) -> i64 {
        if position >= end {
            return position;
        }
        self.row.skip_to(position, |group| self.row.summaries[group].marked & other.row.surroundings(group).marked)
    }

    /// The first candidate from `from` on that hits, or is hit by, a candidate of an army further along;
    /// the end of the line if none does. Up to there the two cannot affect each other.
    #[inline(always)]
    pub fn first_contested(&self, leader: &Self, outgoing: &Link, incoming: &Link, from: i64) -> i64 {
        let behind = outgoing.shifts.last().copied().max(incoming.shifts.first().map(|shift| -shift));
        let start = from.max(self.cursor).max(leader.cursor - behind.unwrap_or(0));
        let mut position = self.next_shared_word(leader, start & !63, self.len);
        while position < self.len {
            let hitting = outgoing.shifts.iter().fold(0, |bits, shift| bits | leader.row.window(position + shift));
            let touching =
                incoming.shifts.iter().fold(hitting, |bits, shift| bits | leader.row.window(position - shift));
            let contested = self.row.word(position) & touching & !below(start - position);
            if contested != 0 {
                return position + i64::from(contested.trailing_zeros());
            }
            position += 64;
            if position % BLOCK == 0 {
                position = self.next_shared_word(leader, position, self.len);
            }
        }
        self.len
    }
}
