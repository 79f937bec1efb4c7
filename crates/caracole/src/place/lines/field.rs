//! The armies on their lines, and the stops that keep each from passing a cell that another may take away.

use fearless_simd::Simd;

use super::army::Army;
use super::geometry::{Axes, Geometry, Track};
use super::leapers::{Leapers, Time};
use super::link::{Clock, Link, Pair};
use crate::bits::ones;

pub(super) struct Field {
    pub geometry: Geometry,
    pub armies: Vec<Army>,
    /// By victim, then attacker.
    pub links: Vec<Link>,
    pub clock: Clock,
    /// When each army reaches its next stop.
    pub arrivals: Vec<Time>,
    /// Scratch space, for the cells that are hit round a corner.
    pub hits: Vec<i64>,
}

impl Field {
    pub(super) fn new(leapers: &Leapers, now: Time, close: i64) -> Self {
        let count = leapers.armies.len();
        let army = |number: usize| Army {
            number,
            bit: 1 << number,
            targets: leapers.armies[number].targets,
            attackers: (0..).zip(&leapers.armies).map(|(bit, other)| (other.targets >> number & 1) << bit).sum(),
            ..Army::default()
        };
        Self {
            geometry: Geometry::new(leapers),
            armies: (0..count).map(army).collect(),
            links: vec![Link::default(); count * count],
            clock: Clock { now, unscheduled: 0, mistaken: 0, work: 0, close },
            arrivals: vec![now; count],
            hits: Vec::new(),
        }
    }

    /// The links onto an army, by attacker.
    #[inline(always)]
    pub(super) fn links_to(&self, victim: usize) -> &[Link] {
        &self.links[victim * self.armies.len()..]
    }

    /// Two different armies.
    #[inline(always)]
    pub(super) fn pair(&mut self, first: usize, other: usize) -> Pair<'_> {
        let count = self.armies.len();
        let links = self.links.get_disjoint_mut([first * count + other, other * count + first]);
        let (Ok([first, other]), Ok([incoming, outgoing])) = (self.armies.get_disjoint_mut([first, other]), links)
        else {
            unreachable!("a pair is of two armies")
        };
        Pair { geometry: &self.geometry, clock: &mut self.clock, first, other, incoming, outgoing }
    }

    /// The nearest of an army's stops, and the army that it is for; or the end of its line.
    #[inline(always)]
    pub(super) fn nearest_stop(&self, army: usize) -> (i64, usize) {
        let Army { waits_for, track, .. } = self.armies[army];
        let links = self.links_to(army);
        let mut nearest = (track.len, army);
        for attacker in ones(waits_for) {
            let stop = links[attacker].stop;
            nearest = std::hint::select_unpredictable(stop < nearest.0, (stop, attacker), nearest);
        }
        nearest
    }

    /// Brings an army's cursor up to the present.
    #[inline(always)]
    pub(super) fn catch_up<S: Simd>(&mut self, simd: S, army: usize) {
        self.armies[army].catch_up(simd, self.clock.now);
    }

    #[inline(always)]
    pub(super) fn schedule<S: Simd>(&mut self, simd: S) {
        for number in ones(std::mem::take(&mut self.clock.unscheduled)) {
            let (stop, _) = self.nearest_stop(number);
            let army = &mut self.armies[number];
            let decided = army.forecast.end.max(army.cursor);
            army.head_for(simd, if army.close == 0 { stop } else { stop.min(decided) });
            self.arrivals[number] = if army.is_retired() { Time::NEVER } else { Time::new(army.next_stop.1, number) };
        }
    }

    /// Strikes the last pieces of an army that has used up its line from the others' rows, and frees them of it.
    #[inline(always)]
    pub(super) fn unlink<S: Simd>(&mut self, simd: S, number: usize) {
        let army = &mut self.armies[number];
        army.waits_for = 0;
        army.close = 0;
        let bit = army.bit;
        for other in ones((std::mem::take(&mut army.parallel) | std::mem::take(&mut army.crossed)) & !bit) {
            let victim = &mut self.armies[other];
            victim.parallel &= !bit;
            victim.close &= !bit;
            if victim.waits_for & bit == 0 {
                continue;
            }
            let mut pair = self.pair(other, number);
            pair.clock.unscheduled |= u64::from(pair.incoming.stop <= pair.first.next_stop.0) << other;
            if pair.incoming.crosses {
                self.strike_across(number, other);
            } else {
                pair.strike(simd);
            }
            self.armies[other].waits_for &= !bit;
        }
    }

    /// Finds out what an army with a new row has to do with each of the others.
    #[inline(always)]
    pub(super) fn link_up<S: Simd>(&mut self, simd: S, number: usize) {
        self.clock.unscheduled |= 1 << number;
        let Track { ring, side, .. } = self.armies[number].track;
        let (Axes { across, parallel, same_way, .. }, reach) = (self.geometry.sides[side], self.geometry.reach);
        let alongside = if ring > 2 * reach { same_way } else { parallel };
        let (mut crossing, mut beside) = (0, 0);
        for other in self.armies.iter().filter(|other| !other.is_retired()) {
            let near = if (other.track.ring - ring).abs() <= reach { other.bit } else { 0 };
            crossing |= (across >> other.track.side & 1).wrapping_neg() & near;
            beside |= (alongside >> other.track.side & 1).wrapping_neg() & near;
        }
        for other in ones(beside & !(1 << number)) {
            if !self.pair(number, other).link_alongside(simd) {
                self.review_alongside(simd, number, other);
            }
        }
        for other in ones(crossing) {
            self.link_across(simd, other, number);
            self.link_across(simd, number, other);
        }
        if self.armies[number].targets >> number & 1 == 1 {
            self.link_own(simd, number);
        }
    }

    /// Brings two linked armies up to date with each other, and finds their next stops. `first` must have caught up.
    /// If their cursors touch, it is the one that may go on.
    #[inline(always)]
    pub(super) fn review<S: Simd>(&mut self, simd: S, first: usize, other: usize) {
        if first == other {
            self.review_own(simd, first);
        } else if self.links_to(first)[other].crosses {
            self.watch_crossing(simd, other, first, i64::from(first == self.clock.now.army()));
        } else {
            self.review_alongside(simd, first, other);
        }
    }

    #[inline(never)]
    pub(super) fn review_alongside<S: Simd>(&mut self, simd: S, first: usize, other: usize) {
        vectorized!(simd, { self.pair(first, other).review(simd) });
    }
}
