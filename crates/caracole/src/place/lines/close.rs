//! Two armies whose cursors are so near each other that they would stop at nearly every turn. While they are *close*,
//! each piece of the one is struck from the other's row as it is placed.

use fearless_simd::Simd;

use super::army::Army;
use super::field::Field;
use super::link::{Clock, Pair};
use super::tuning::{FEW_ROUNDS, WINDOW_LEAP, cost};
use crate::bits::ones;

impl Clock {
    /// Whether cursors that were close are no longer, with such a gap between them.
    #[inline(always)]
    pub(super) fn have_drifted(&self, gap: i64) -> bool {
        gap.abs() > self.close + 8
    }
}

impl Army {
    #[inline(always)]
    pub(super) fn keep_close(&mut self, armies: u64) {
        self.close |= armies;
        self.companions |= armies;
        self.waits_for &= !armies;
    }
}

impl Pair<'_> {
    /// The `level` at which the middles of the two lines lie side by side.
    #[inline(always)]
    fn side_by_side(&self) -> i64 {
        (self.first.track.len >> 1) - (self.other.track.len >> 1)
    }

    /// Makes them close if they may be. They are up to date with each other and soon contest a cell, by a leap that
    /// lays position p of the other over `p + offset` of the first, and by which their cursors are `gap` apart.
    #[inline(always)]
    pub(super) fn approach(&mut self, gap: i64, offset: i64) {
        let now = self.clock.now;
        if gap.abs() > self.clock.close {
            return;
        }
        let forecasts = [&self.first.forecast, &self.other.forecast];
        if forecasts.iter().all(|forecast| forecast.until <= now) {
            let side_by_side = self.side_by_side();
            return self.make_close(if (offset - side_by_side).abs() <= WINDOW_LEAP { side_by_side } else { offset });
        }
        for forecast in forecasts.into_iter().filter(|forecast| forecast.until > now.after(FEW_ROUNDS)) {
            self.clock.mistaken |= forecast.members;
        }
    }

    /// Makes two companions close again, if they still run side by side. The first must have caught up.
    #[inline(always)]
    pub(super) fn rejoin<S: Simd>(&mut self, simd: S) -> bool {
        self.other.catch_up(simd, self.clock.now);
        let level = self.side_by_side();
        if self.clock.have_drifted(self.other.cursor + level - self.first.cursor)
            || self.clock.now < self.other.forecast.until
            || self.run_opposite_ways()
        {
            self.first.companions &= !self.other.bit;
            self.other.companions &= !self.first.bit;
            return false;
        }
        self.strike(simd);
        self.turned().strike(simd);
        self.make_close(level);
        true
    }

    /// The two must be up to date with each other, and in no forecast.
    #[inline(always)]
    pub(super) fn make_close(&mut self, level: i64) {
        (self.incoming.level, self.outgoing.level) = (level, -level);
        self.first.keep_close(self.other.bit);
        self.other.keep_close(self.first.bit);
        self.clock.unscheduled |= self.first.bit | self.other.bit;
    }
}

impl Field {
    /// Gives two close armies stops again, or one that is close to itself. They must have caught up.
    #[inline(always)]
    pub(super) fn part<S: Simd>(&mut self, simd: S, first: usize, other: usize) {
        for (victim, attacker) in [(first, other), (other, first)] {
            let link = &mut self.links[victim * self.armies.len() + attacker];
            (link.struck, link.behind_by) = (self.armies[attacker].cursor, 0);
            let army = &mut self.armies[victim];
            army.close &= !(1 << attacker);
            army.companions &= !(1 << attacker);
            self.clock.unscheduled |= army.bit;
        }
        if first == other { self.review_own(simd, first) } else { self.review_alongside(simd, first, other) }
    }

    /// Whether the army on turn has just come round a corner, and others are about to follow it.
    #[inline(always)]
    pub(super) fn awaits_companions(&self) -> bool {
        let army = &self.armies[self.clock.now.army()];
        let soon = self.clock.now.after(FEW_ROUNDS);
        ones(army.companions & !army.close)
            .any(|other| self.arrivals[other] < soon && self.armies[other].track.line < army.track.line)
    }

    /// Places the piece whose turn it is, on the candidate under the cursor, and strikes with it.
    #[inline(always)]
    pub(super) fn take_turn<S: Simd>(&mut self, simd: S) {
        let (now, count) = (self.clock.now, self.armies.len());
        let (armies, links) = (&mut self.armies[..], &self.links[now.army()..]);
        let army = &mut armies[now.army()];
        let (position, close) = (army.cursor, army.close);
        army.cursor += 1;
        army.placed += 1;
        army.left -= 1;
        army.next_stop = (army.cursor, army.placed);
        self.arrivals[now.army()] = now.after(1);
        self.clock.unscheduled &= !army.bit;
        self.clock.work += cost::HIT * u64::from(close.count_ones());
        for victim in ones(close) {
            let (army, link) = (&mut armies[victim], &links[victim * count]);
            army.catch_up(simd, now.next());
            let origin = position + link.overlap.offset;
            if link.leaps.pattern != 0 {
                army.lose(origin + i64::from(link.leaps.least), link.leaps.pattern);
            } else {
                for along in self.geometry.alongs(link.leaps) {
                    army.lose(origin + along, 1);
                }
            }
        }
    }
}
