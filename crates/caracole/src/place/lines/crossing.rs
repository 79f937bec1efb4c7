//! Two armies on lines at an angle. Each leap joins at most one cell of the one line to one cell of the other, and the
//! victim stops there to see whether it has been hit.

use fearless_simd::Simd;

use super::corners::end_of;
use super::field::Field;
use super::link::NO_STOP;
use super::tuning::cost;
use crate::bits::below;

impl Field {
    /// Whether a piece or a candidate of the attacker hits a candidate of the victim.
    #[inline(always)]
    fn hits_across(&self, attacker: usize, victim: usize) -> bool {
        let (from, to) = (&self.armies[attacker], &self.armies[victim]);
        if to.left == 0 || from.targets & to.bit == 0 || to.track.line == 0 {
            return false;
        }
        let Some(corners) = self.geometry.corners(attacker, &from.track) else {
            return self.first_crossed(attacker, victim, 0) != NO_STOP;
        };
        let Some(corner) = corners.with(to.track.line as i64 - from.track.line as i64) else { return false };
        let hits = corner.hits(&from.row, from.track.len);
        let end = end_of(to.track.len, corner.to_end);
        hits != 0 && hits & to.row.word_from(end) & !below(to.cursor - end) != 0
    }

    #[inline(always)]
    pub(super) fn link_across<S: Simd>(&mut self, simd: S, attacker: usize, victim: usize) {
        if self.hits_across(attacker, victim) {
            let link = self.pair(victim, attacker).incoming;
            (link.crosses, link.stop) = (true, 0);
            self.armies[attacker].crossed |= 1 << victim;
            self.watch_crossing(simd, attacker, victim, 0);
        }
    }

    /// Calls back with each cell of the victim's row that a cell of the attacker's row hits, and that cell.
    #[inline(always)]
    fn each_crossing(&self, attacker: usize, victim: usize, mut visit: impl FnMut(i64, i64)) {
        let from = &self.armies[attacker];
        let to = &self.armies[victim];
        let view = self.geometry.view(&from.track, &self.geometry.sides[to.track.side]);
        let halves = view.ring_step.abs() - 1;
        for &leaps in &self.geometry.moves(attacker, to.track.side).leaps {
            let rings = (to.track.ring - view.ring - i64::from(leaps.outward)) * view.ring_step.signum();
            let source = rings >> halves;
            if (source as u64) < from.track.len as u64 && rings & halves == 0 && from.row.has(source) {
                for &along in self.geometry.alongs(leaps) {
                    let target = view.position + source * view.position_step + along;
                    if (to.cursor..to.track.len).contains(&target) && to.row.has(target) {
                        visit(target, source);
                    }
                }
            }
        }
    }

    /// The victim's first candidate from `from` on that a piece or candidate of the attacker hits.
    #[inline(always)]
    fn first_crossed(&self, attacker: usize, victim: usize, from: i64) -> i64 {
        let mut first = NO_STOP;
        self.each_crossing(attacker, victim, |target, _| {
            first = if target >= from { first.min(target) } else { first }
        });
        first
    }

    /// Strikes what the attacker has hit round a corner, and stops the victim at the next cell that it may hit.
    /// The victim takes `safe` candidates before the attacker moves again.
    #[inline(never)]
    pub(super) fn watch_crossing<S: Simd>(&mut self, simd: S, attacker: usize, victim: usize, safe: i64) {
        vectorized!(simd, {
            self.catch_up(simd, attacker);
            self.catch_up(simd, victim);
            self.strike_across(attacker, victim);
            self.armies[victim].seek();
            let stop = self.first_crossed(attacker, victim, self.armies[victim].cursor + safe);
            self.pair(victim, attacker).set_stop(stop);
            self.clock.unscheduled |= 1 << victim;
            self.clock.work += cost::REVIEW;
        });
    }

    #[inline(never)]
    pub(super) fn strike_across(&mut self, attacker: usize, victim: usize) {
        let mut hits = std::mem::take(&mut self.hits);
        self.each_crossing(attacker, victim, |target, source| {
            if source < self.armies[attacker].cursor && target >= self.links_to(victim)[attacker].stop {
                hits.push(target);
            }
        });
        for target in hits.drain(..) {
            let army = &mut self.armies[victim];
            army.lose(target, 1);
            if target < army.forecast.end && self.clock.now < army.forecast.until {
                self.clock.mistaken |= army.forecast.members;
            }
        }
        self.hits = hits;
    }
}
