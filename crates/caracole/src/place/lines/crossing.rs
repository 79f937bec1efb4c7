//! Two armies on lines at an angle. Each leap joins at most one cell of the one line to one cell of the other, and the
//! victim stops there to see whether it has been hit.

use fearless_simd::Simd;

use super::army::Army;
use super::field::{Field, Link, NO_STOP};
use super::tuning::cost;
use crate::bits::below;

impl Field {
    /// A quick test. Short leaps start and land near where the lines cross, and mostly one of the rows is blank there.
    #[inline(always)]
    pub(super) fn may_meet_across(&self, one: usize, other: usize) -> bool {
        let reach = self.geometry.reach;
        if reach > 30 {
            return true;
        }
        let (one, other) = (&self.armies[one], &self.armies[other]);
        let view = self.geometry.view(&one.track, &self.geometry.sides[other.track.side]);
        let crossing = ((other.track.ring - view.ring) * view.ring_step.signum()) >> (view.ring_step.abs() - 1);
        let around = |army: &Army, position: i64| army.row.word_from(position - reach - 1) & below(2 * reach + 3);
        (around(one, crossing) != 0) & (around(other, view.position + crossing * view.position_step) != 0)
    }

    #[inline(always)]
    pub(super) fn link_across<S: Simd>(&mut self, simd: S, one: usize, other: usize) {
        for (attacker, victim) in [(other, one), (one, other)] {
            let can_hit = self.armies[attacker].targets >> victim & 1 == 1 && self.armies[victim].track.line > 0;
            if can_hit && self.first_crossed(attacker, victim, 0) != NO_STOP {
                *self.link_mut(attacker, victim) = Link { crosses: true, ..Link::default() };
                self.watch_crossing(simd, attacker, victim, 0);
            }
        }
    }

    /// Calls back with each cell of the victim's row that a cell of the attacker's row hits, and that cell.
    #[inline(always)]
    fn each_crossing(&self, attacker: usize, victim: usize, mut visit: impl FnMut(i64, i64)) {
        let from = &self.armies[attacker];
        let to = &self.armies[victim];
        let view = self.geometry.view(&from.track, &self.geometry.sides[to.track.side]);
        let halves = view.ring_step.abs() - 1;
        for &leaps in self.geometry.leaps(attacker, to.track.side) {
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
            self.set_stop(attacker, victim, stop);
            self.unscheduled |= 1 << victim;
            self.work += cost::REVIEW;
        });
    }

    #[inline(never)]
    pub(super) fn strike_across(&mut self, attacker: usize, victim: usize) {
        let mut hits = std::mem::take(&mut self.hits);
        self.each_crossing(attacker, victim, |target, source| {
            if source < self.armies[attacker].cursor && target >= self.link(attacker, victim).stop {
                hits.push(target);
            }
        });
        for target in hits.drain(..) {
            let army = &mut self.armies[victim];
            army.lose(target, 1);
            if target < army.forecast.end && self.now < army.forecast.until {
                self.mistaken |= army.forecast.members;
            }
        }
        self.hits = hits;
    }
}
