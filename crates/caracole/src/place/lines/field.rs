//! The armies on their lines, and the stops that keep each from passing a cell that another may take away.

use fearless_simd::Simd;

use super::army::Army;
use super::geometry::{Geometry, Leaps};
use super::leapers::{Leapers, Time};
use super::overlap::Overlap;
use crate::bits::ones;

/// The stop of an army that has nothing to wait for.
pub(super) const NO_STOP: i64 = i64::MAX;

/// What the pieces on one army's line can do to another's line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    /// If the lines are parallel: how the attacker's lies over the victim's, and the leaps between them.
    pub overlap: Overlap,
    pub leaps: Leaps,
    /// Otherwise each leap joins at most one cell of the one to one cell of the other.
    pub crosses: bool,
    /// The attacker's pieces before this position have been struck from the victim's row.
    pub struck: i64,
    /// No later piece hits a candidate before this position, unless the attacker has first come to a stop of its own.
    /// It means something only while the victim [waits for](Army::waits_for) the attacker.
    pub stop: i64,
    /// For how many leaps, of either army, the victim was behind when the stop was found.
    pub leaps_behind: u32,
    /// If it was behind by all of them: the least of their offsets.
    pub pursuit: Option<i64>,
    /// If the two are close: the attacker's position p counts as level with the victim's `p + level`.
    pub level: i64,
}

pub(super) struct Field {
    pub geometry: Geometry,
    pub armies: Vec<Army>,
    /// By victim, then attacker.
    links: Vec<Link>,
    pub now: Time,
    /// When each army reaches its next stop.
    pub arrivals: Vec<Time>,
    /// The armies whose arrival must be worked out again before time moves on.
    pub unscheduled: u64,
    /// The armies whose forecast has turned out wrong.
    pub mistaken: u64,
    pub work: u64,
    /// Cursors this near each other are close.
    pub close: i64,
    /// Scratch space, for the cells that are hit round a corner.
    pub hits: Vec<i64>,
}

impl Field {
    pub(super) fn new(leapers: &Leapers, now: Time, close: i64) -> Self {
        let count = leapers.armies.len();
        Self {
            geometry: Geometry::new(leapers),
            armies: leapers.armies.iter().map(|army| Army { targets: army.targets, ..Army::default() }).collect(),
            links: vec![Link::default(); count * count],
            now,
            arrivals: vec![now; count],
            unscheduled: 0,
            mistaken: 0,
            work: 0,
            close,
            hits: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn link(&self, attacker: usize, victim: usize) -> &Link {
        &self.links[victim * self.armies.len() + attacker]
    }

    #[inline(always)]
    pub(super) fn link_mut(&mut self, attacker: usize, victim: usize) -> &mut Link {
        &mut self.links[victim * self.armies.len() + attacker]
    }

    #[inline(always)]
    pub(super) fn waits(&self, victim: usize, attacker: usize) -> bool {
        self.armies[victim].waits_for >> attacker & 1 == 1
    }

    /// The nearest of an army's stops, or the end of its line.
    #[inline(always)]
    pub(super) fn nearest_stop(&self, army: usize) -> i64 {
        let attackers = ones(self.armies[army].waits_for);
        attackers.fold(self.armies[army].track.len, |stop, attacker| stop.min(self.link(attacker, army).stop))
    }

    /// The armies for which one has a stop before a position.
    #[inline(always)]
    pub(super) fn stops_before(&self, army: usize, position: i64) -> u64 {
        let attackers = ones(self.armies[army].waits_for);
        attackers.fold(0, |due, attacker| due | u64::from(self.link(attacker, army).stop < position) << attacker)
    }

    #[inline(always)]
    pub(super) fn set_stop(&mut self, attacker: usize, victim: usize, stop: i64) {
        let army = &mut self.armies[victim];
        let waited = army.waits_for >> attacker & 1 == 1;
        army.waits_for = army.waits_for & !(1 << attacker) | u64::from(stop < army.track.len) << attacker;
        let (next_stop, _) = army.next_stop;
        let old = std::mem::replace(&mut self.link_mut(attacker, victim).stop, stop);
        self.unscheduled |= u64::from((stop < next_stop) | (waited & (old <= next_stop) & (old != stop))) << victim;
    }

    /// Brings an army's cursor up to the present.
    #[inline(always)]
    pub(super) fn catch_up<S: Simd>(&mut self, simd: S, army: usize) {
        self.armies[army].catch_up(simd, self.now.pieces_of(army));
    }

    #[inline(always)]
    pub(super) fn schedule<S: Simd>(&mut self, simd: S) {
        for number in ones(std::mem::take(&mut self.unscheduled)) {
            let stop = self.nearest_stop(number);
            let army = &mut self.armies[number];
            let decided = if self.now < army.forecast.until { army.forecast.end } else { army.cursor };
            army.head_for(simd, if army.close == 0 { stop } else { stop.min(decided) });
            self.arrivals[number] = if army.is_retired() { Time::NEVER } else { Time::new(army.next_stop.1, number) };
        }
    }

    /// Strikes the last pieces of an army that has used up its line from the others' rows, and frees them of it.
    #[inline(always)]
    pub(super) fn unlink<S: Simd>(&mut self, simd: S, number: usize) {
        self.armies[number].waits_for = 0;
        self.armies[number].parallel = 0;
        self.armies[number].close = 0;
        for other in 0..self.armies.len() {
            if self.waits(other, number) {
                self.strike(simd, number, other);
                self.unscheduled |= u64::from(self.link(number, other).stop <= self.armies[other].next_stop.0) << other;
                self.armies[other].waits_for &= !(1 << number);
            }
            self.armies[other].parallel &= !(1 << number);
            self.armies[other].close &= !(1 << number);
        }
    }

    /// Finds out what an army with a new row has to do with each of the others.
    #[inline(always)]
    pub(super) fn link_up<S: Simd>(&mut self, simd: S, number: usize) {
        self.unscheduled |= 1 << number;
        for other in 0..self.armies.len() {
            let neighbour = &self.armies[other];
            if neighbour.is_retired()
                || (neighbour.track.ring - self.armies[number].track.ring).abs() > self.geometry.reach
            {
                continue;
            }
            if self.geometry.cross(&self.armies[number].track, &neighbour.track) {
                if self.may_meet_across(number, other) {
                    self.link_across(simd, number, other);
                }
                continue;
            }
            let incoming = self.find_link(other, number);
            let outgoing = self.find_link(number, other);
            if !incoming.leaps.is_empty() || !outgoing.leaps.is_empty() {
                *self.link_mut(other, number) = incoming;
                *self.link_mut(number, other) = outgoing;
                self.armies[number].parallel |= 1 << other;
                self.armies[other].parallel |= 1 << number;
                self.armies[number].waits_for |= 1 << other;
                let has_pieces = self.armies[number].placed > self.armies[number].placed_earlier;
                self.armies[other].waits_for |= u64::from(has_pieces) << number;
                if self.armies[number].companions >> other & 1 == 0 || !self.rejoin(simd, number, other) {
                    self.review(simd, number, other);
                }
            }
        }
    }

    #[inline(always)]
    fn find_link(&self, attacker: usize, victim: usize) -> Link {
        let from = &self.armies[attacker].track;
        let to = &self.armies[victim].track;
        // The first turn takes the origin, so there is nothing to attack on line 0.
        if self.armies[attacker].targets >> victim & 1 == 0 || to.line == 0 {
            let shares_line = from.line == to.line && to.line > 0 && attacker != victim;
            return Link { leaps: if shares_line { Leaps::STAYING } else { Leaps::default() }, ..Link::default() };
        }
        let view = self.geometry.view(from, &self.geometry.sides[to.side]);
        let mut leaps = self.geometry.leaps_outward(attacker, to.side, to.ring - view.ring);
        if attacker == victim {
            leaps = self.geometry.forward(leaps);
        }
        Link { overlap: Overlap { offset: view.position, opposed: view.position_step < 0 }, leaps, ..Link::default() }
    }

    /// Clears the victim's candidates that the attacker's pieces hit, as far as the attacker's cursor.
    #[inline(always)]
    pub(super) fn strike<S: Simd>(&mut self, simd: S, attacker: usize, victim: usize) {
        if self.link(attacker, victim).crosses {
            self.strike_across(attacker, victim);
        } else {
            self.strike_alongside(simd, attacker, victim);
        }
    }

    /// Brings two linked armies up to date with each other, and finds their next stops. `first` must have caught up.
    /// If their cursors touch, it is the one that may go on.
    #[inline(always)]
    pub(super) fn review<S: Simd>(&mut self, simd: S, first: usize, other: usize) {
        if self.link(other, first).crosses {
            self.watch_crossing(simd, other, first, i64::from(first == self.now.army()));
        } else {
            self.review_alongside(simd, first, other);
        }
    }
}
