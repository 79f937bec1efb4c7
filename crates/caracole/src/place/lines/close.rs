//! Two armies whose cursors are so near each other that they would stop at nearly every turn. While they are *close*,
//! each piece of the one is struck from the other's row as it is placed.

use fearless_simd::Simd;

use super::field::Field;
use super::tuning::{CROWD_CELLS, SHORT_WAIT, WINDOW_LEAP, cost};
use crate::bits::ones;

impl Field {
    /// How near another cursor must be to an army's. It is more in a crowd, whose rounds cover many cells each, and
    /// less while a small cluster is too wide for a window.
    #[inline(always)]
    fn closeness(&self, army: usize) -> i64 {
        let army = &self.armies[army];
        match army.companions.count_ones() {
            count @ 4.. => self.close + i64::from(count - 3) * CROWD_CELLS,
            _ => self.close >> army.forecast.failures.saturating_sub(2).min(2),
        }
    }

    /// The `level` at which the middles of two lines lie side by side.
    #[inline(always)]
    fn side_by_side(&self, first: usize, other: usize) -> i64 {
        self.armies[first].track.len / 2 - self.armies[other].track.len / 2
    }

    /// Makes two armies close if they may be. They are up to date with each other and soon contest a cell, by a leap
    /// that lays position p of `other` over `p + offset` of `first`, and by which their cursors are `gap` apart.
    #[inline(always)]
    pub(super) fn approach(&mut self, first: usize, other: usize, gap: i64, offset: i64) {
        if first != other && gap.abs() > self.closeness(first).max(self.closeness(other)) {
            return;
        }
        let forecasts = [first, other].map(|army| &self.armies[army].forecast);
        if forecasts.iter().all(|forecast| forecast.until <= self.now) {
            let side_by_side = self.side_by_side(first, other);
            let is_short = first == other || (offset - side_by_side).abs() <= WINDOW_LEAP;
            return self.make_close(first, other, if is_short { side_by_side } else { offset });
        }
        for forecast in forecasts.into_iter().filter(|forecast| forecast.until > self.now.after(SHORT_WAIT)) {
            self.mistaken |= forecast.members;
        }
    }

    /// Makes two companions close again, if they still run side by side. `first` must have caught up.
    #[inline(always)]
    pub(super) fn rejoin<S: Simd>(&mut self, simd: S, first: usize, other: usize) -> bool {
        self.catch_up(simd, other);
        let level = self.side_by_side(first, other);
        let gap = self.armies[other].cursor + level - self.armies[first].cursor;
        if gap.abs() > self.closeness(first) + 8
            || self.now < self.armies[other].forecast.until
            || self.run_opposite_ways(first, other)
        {
            self.armies[first].companions &= !(1 << other);
            self.armies[other].companions &= !(1 << first);
            return false;
        }
        self.strike_alongside(simd, other, first);
        self.strike_alongside(simd, first, other);
        self.make_close(first, other, level);
        true
    }

    /// The two must be up to date with each other, and in no forecast.
    #[inline(always)]
    pub(super) fn make_close(&mut self, first: usize, other: usize, level: i64) {
        for (victim, attacker, level) in [(first, other, level), (other, first, -level)] {
            self.link_mut(attacker, victim).level = level;
            let army = &mut self.armies[victim];
            army.close |= 1 << attacker;
            army.companions |= 1 << attacker;
            army.waits_for &= !(1 << attacker);
            self.unscheduled |= 1 << victim;
        }
    }

    /// Whether two close armies have drifted apart. Both must be on their next candidates.
    #[inline(always)]
    pub(super) fn have_drifted(&self, first: usize, other: usize) -> bool {
        let gap = self.armies[other].cursor + self.link(other, first).level - self.armies[first].cursor;
        gap.abs() > self.closeness(first) + 8
    }

    /// Gives two close armies stops again. Both must have caught up.
    #[inline(always)]
    pub(super) fn part<S: Simd>(&mut self, simd: S, first: usize, other: usize) {
        for (victim, attacker) in [(first, other), (other, first)] {
            self.link_mut(attacker, victim).struck = self.armies[attacker].cursor;
            self.link_mut(attacker, victim).leaps_behind = 0;
            self.link_mut(attacker, victim).pursuit = None;
            self.armies[victim].close &= !(1 << attacker);
            self.armies[victim].companions &= !(1 << attacker);
            self.unscheduled |= 1 << victim;
        }
        self.review_alongside(simd, first, other);
    }

    /// Places the piece whose turn it is, on the candidate under the cursor, and strikes with it.
    #[inline(always)]
    pub(super) fn take_turn<S: Simd>(&mut self, simd: S) {
        let attacker = self.now.army();
        let army = &mut self.armies[attacker];
        let position = army.cursor;
        army.cursor += 1;
        army.placed += 1;
        army.left -= 1;
        army.next_stop = (army.cursor, army.placed);
        self.arrivals[attacker] = self.now.after(1);
        self.unscheduled &= !(1 << attacker);
        for victim in ones(army.close) {
            if victim != attacker {
                self.catch_up(simd, victim);
            }
            let link = self.link(attacker, victim);
            let origin = position + link.overlap.offset;
            let leaps = link.leaps;
            if leaps.pattern != 0 {
                self.armies[victim].lose(origin + i64::from(leaps.least), leaps.pattern);
            } else {
                for along in self.geometry.alongs(leaps) {
                    self.armies[victim].lose(origin + along, 1);
                }
            }
            self.work += cost::HIT;
        }
    }
}
