//! The members of a cluster while they make a forecast, and the turns that no window can hold.

use std::mem;

use super::army::Army;
use super::row::{take_from, word_from};
use super::tuning::LONG_JUMP;
use super::window::{FarLeap, Setting};
use crate::bits::below;

/// The first `count` seats are taken, in the order of turns. A seat's positions are measured from its origin, so that
/// the cursors are about level.
pub(super) struct Seats<const N: usize> {
    count: usize,
    /// The words of the armies' rows, and the bit of each at which the origin lies.
    pub rows: [Box<[u64]>; N],
    pub origins: [i64; N],
    pub cursors: [i64; N],
    /// Pieces must lie before these.
    pub limits: [i64; N],
    /// How many candidates each has lost.
    pub lost: [u64; N],
    /// Whether a turn failed for want of a candidate anywhere near.
    pub has_jumped: bool,
}

impl<const N: usize> Seats<N> {
    #[inline(always)]
    pub(super) fn new(count: usize) -> Self {
        let rows = std::array::from_fn(|_| Box::default());
        Self { count, rows, origins: [0; N], cursors: [0; N], limits: [0; N], lost: [0; N], has_jumped: false }
    }

    /// Small clusters fill their seats, so that loops over them have a fixed length.
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        if N <= 6 { N } else { self.count.min(N) }
    }

    /// Seats an army, whose row stays here until it is given back.
    #[inline(always)]
    pub(super) fn take(&mut self, seat: usize, army: &mut Army, origin: i64, limit: i64) {
        let (words, first_bit) = army.row.words_mut();
        mem::swap(words, &mut self.rows[seat]);
        self.origins[seat] = first_bit + origin;
        self.cursors[seat] = army.cursor - origin;
        self.limits[seat] = limit - origin;
    }

    #[inline(always)]
    pub(super) fn give_back(&mut self, seat: usize, army: &mut Army) {
        mem::swap(army.row.words_mut().0, &mut self.rows[seat]);
        army.left -= self.lost[seat];
    }

    /// Plays one turn for each of the first `turns` seats, however far apart they are. Returns how many could.
    #[inline(always)]
    pub(super) fn play_round(&mut self, setting: &Setting<N>, far_leaps: &[FarLeap], turns: usize) -> usize {
        for seat in 0..turns.min(N) {
            let Some(position) = self.next_candidate(seat) else {
                self.has_jumped = self.cursors[seat] + LONG_JUMP < self.limits[seat];
                return seat;
            };
            self.cursors[seat] = position + 1;
            for (target, unhit) in setting.unhit[seat][..self.count()].iter().enumerate() {
                // Its own cell is behind its cursor already.
                if *unhit != if target == seat { !1 } else { u64::MAX } {
                    self.lose(target, position - 32, !unhit.rotate_left(32));
                }
            }
            for leap in far_leaps.iter().filter(|leap| leap.source == seat) {
                self.lose(leap.target, position + leap.distance, 1);
            }
        }
        turns
    }

    #[inline(always)]
    fn next_candidate(&self, seat: usize) -> Option<i64> {
        let mut position = self.cursors[seat];
        let limit = self.limits[seat].min(position + LONG_JUMP);
        loop {
            let word = word_from(&self.rows[seat], self.origins[seat] + position);
            position += i64::from(word.trailing_zeros());
            if word != 0 || position >= limit {
                return (position < limit).then_some(position);
            }
        }
    }

    #[inline(always)]
    fn lose(&mut self, seat: usize, position: i64, cells: u64) {
        let cells = cells & !below(self.cursors[seat] - position);
        self.lost[seat] +=
            u64::from(take_from(&mut self.rows[seat], self.origins[seat] + position, cells).count_ones());
    }

    /// The rearmost cursor and the foremost.
    #[inline(always)]
    pub(super) fn extent(&self) -> (i64, i64) {
        let widen = |(rear, front): (i64, i64), &cursor: &i64| (rear.min(cursor), front.max(cursor));
        self.cursors[..self.count()].iter().fold((i64::MAX, i64::MIN), widen)
    }

    /// The most candidates that a seat has in the 64 cells from its cursor, before a position.
    #[inline(always)]
    pub(super) fn most_before(&self, end: i64) -> u32 {
        let mut most = 0;
        for (seat, &cursor) in self.cursors[..self.count()].iter().enumerate() {
            most =
                most.max((word_from(&self.rows[seat], self.origins[seat] + cursor) & below(end - cursor)).count_ones());
        }
        most
    }
}
