//! The armies on their lines, and the stops that keep each from passing a cell that another may take away.

use fearless_simd::Simd;

use super::army::{Army, strike};
use super::geometry::{Geometry, Leaps};
use super::leapers::{Leapers, Time};
use super::overlap::Overlap;
use super::tuning::{CONTESTED_SOON, cost};
use crate::bits::ones;

/// The stop of an army that has nothing to wait for.
const NO_STOP: i64 = i64::MAX;

/// What the pieces on one army's line can do to another's line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    /// If the lines are parallel: how the attacker's lies over the victim's, and the leaps between them.
    pub overlap: Overlap,
    pub leaps: Leaps,
    /// Otherwise each leap joins at most one cell of the one to one cell of the other.
    crosses: bool,
    /// The attacker's pieces before this position have been struck from the victim's row.
    pub struck: i64,
    /// No later piece hits a candidate before this position, unless the attacker has first come to a stop of its own.
    /// It means something only while the victim [waits for](Army::waits_for) the attacker.
    pub stop: i64,
    /// For how many leaps, of either army, the victim was behind when the stop was found.
    pub leaps_behind: usize,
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
    /// Scratch space, for the leaps by which each of a pair is behind the other.
    behind: [Vec<Overlap>; 2],
    /// Scratch space, for the cells that are hit round a corner.
    hits: Vec<i64>,
}

/// How near two armies on parallel lines have come to contesting cells.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    /// How far the cursors are from touching, by the leap that brings them nearest.
    pub gap: i64,
    /// By that leap, position p of the other army touches position `p + offset` of the first.
    pub offset: i64,
}

impl Field {
    pub(super) fn new(leapers: &Leapers, now: Time) -> Self {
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
            behind: Default::default(),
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

    /// The nearest of an army's stops for some others.
    #[inline(always)]
    pub(super) fn nearest_stop(&self, army: usize, others: u64) -> i64 {
        let attackers = ones(self.armies[army].waits_for & others);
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
            let stop = self.nearest_stop(number, u64::MAX);
            let army = &mut self.armies[number];
            army.head_for(simd, stop);
            self.arrivals[number] = if army.is_retired() { Time::NEVER } else { Time::new(army.next_stop.1, number) };
        }
    }

    /// Strikes the last pieces of an army that has used up its line from the others' rows, and frees them of it.
    #[inline(always)]
    pub(super) fn unlink<S: Simd>(&mut self, simd: S, number: usize) {
        self.armies[number].waits_for = 0;
        self.armies[number].parallel = 0;
        for other in 0..self.armies.len() {
            if self.waits(other, number) {
                self.strike(simd, number, other);
                self.unscheduled |= u64::from(self.link(number, other).stop <= self.armies[other].next_stop.0) << other;
                self.armies[other].waits_for &= !(1 << number);
            }
            self.armies[other].parallel &= !(1 << number);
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
            let incoming = self.find_link(other, number);
            let outgoing = self.find_link(number, other);
            *self.link_mut(other, number) = incoming;
            *self.link_mut(number, other) = outgoing;
            if incoming.crosses && self.first_crossed(other, number, 0) != NO_STOP {
                self.watch_crossing(simd, other, number, 0);
            }
            if outgoing.crosses && self.first_crossed(number, other, 0) != NO_STOP {
                self.watch_crossing(simd, number, other, 0);
            }
            if !incoming.leaps.is_empty() || !outgoing.leaps.is_empty() {
                self.armies[number].parallel |= 1 << other;
                self.armies[other].parallel |= 1 << number;
                self.armies[number].waits_for |= 1 << other;
                let has_pieces = self.armies[number].placed > self.armies[number].placed_earlier;
                self.armies[other].waits_for |= u64::from(has_pieces) << number;
                self.review(simd, number, other);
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
        if view.ring_step != 0 {
            return Link { crosses: true, ..Link::default() };
        }
        let mut leaps = self.geometry.leaps_outward(attacker, to.side, to.ring - view.ring);
        if attacker == victim {
            leaps = self.geometry.forward(leaps);
        }
        Link { overlap: Overlap { offset: view.position, opposed: view.position_step < 0 }, leaps, ..Link::default() }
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
    fn watch_crossing<S: Simd>(&mut self, simd: S, attacker: usize, victim: usize, safe: i64) {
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
    fn strike_across(&mut self, attacker: usize, victim: usize) {
        let mut hits = std::mem::take(&mut self.hits);
        self.each_crossing(attacker, victim, |target, source| {
            if source < self.armies[attacker].cursor && target >= self.link(attacker, victim).stop {
                hits.push(target);
            }
        });
        for target in hits.drain(..) {
            let army = &mut self.armies[victim];
            army.left -= u64::from(army.row.has(target));
            army.row.clear_in_word(target, 1 << (target & 63));
            army.row.break_solid(target, target + 1);
            if target < army.forecast.end && self.now < army.forecast.until {
                self.mistaken |= army.forecast.members;
            }
        }
        self.hits = hits;
    }

    /// Clears the victim's candidates that the attacker's pieces hit, as far as the attacker's cursor.
    #[inline(always)]
    pub(super) fn strike<S: Simd>(&mut self, simd: S, attacker: usize, victim: usize) {
        let link = *self.link(attacker, victim);
        if link.crosses {
            return self.strike_across(attacker, victim);
        }
        let cursor = self.armies[attacker].cursor;
        self.link_mut(attacker, victim).struck = cursor;
        if !self.waits(victim, attacker) || link.struck >= cursor {
            return;
        }
        let Army { forecast, track, left, .. } = self.armies[victim];
        let first = link.stop.max(self.armies[victim].cursor);
        let forecast_end = if self.now < forecast.until { forecast.end } else { 0 };
        for &along in self.geometry.alongs(link.leaps) {
            let overlap = link.overlap.moved(along);
            let (from, to) = overlap.under(link.struck, cursor);
            let (from, to) = (from.max(first), to.min(track.len));
            if from < forecast_end && from < to {
                let victim = &self.armies[victim];
                let hit = victim.first_under(simd, &self.armies[attacker].row, &[overlap], (overlap, 0), from);
                self.mistaken |= if hit < to.min(forecast_end) { forecast.members } else { 0 };
            }
            strike(simd, &mut self.armies, [attacker, victim], overlap, (from, to));
        }
        self.unscheduled |=
            u64::from(self.armies[victim].left != left && first < self.armies[victim].next_stop.0) << victim;
    }

    /// Brings two linked armies up to date with each other, and finds their next stops. If their cursors touch, `first`
    /// is the one that may go on. Returns their approach, if they run the same way and soon contest a cell.
    #[inline(never)]
    pub(super) fn review<S: Simd>(&mut self, simd: S, first: usize, other: usize) -> Option<Approach> {
        if self.link(other, first).crosses {
            self.watch_crossing(simd, other, first, i64::from(first == self.now.army()));
            return None;
        }
        vectorized!(simd, {
            self.work += cost::REVIEW;
            self.catch_up(simd, other);
            for pair in [[other, first], [first, other]] {
                self.strike(simd, pair[0], pair[1]);
            }
            self.armies[first].seek();
            self.armies[other].seek();
            if self.link(other, first).overlap.opposed | self.link(first, other).overlap.opposed {
                self.plan_head_on(simd, first, other);
                return None;
            }
            self.plan_chase(simd, first, other)
        })
    }

    /// Calls back with how the row of `other` lies over that of `first`, for each leap of either.
    #[inline(always)]
    fn each_overlap(geometry: &Geometry, incoming: &Link, outgoing: &Link, mut visit: impl FnMut(Overlap)) {
        for &along in geometry.alongs(incoming.leaps) {
            visit(incoming.overlap.moved(along));
        }
        for &along in geometry.alongs(outgoing.leaps) {
            visit(outgoing.overlap.moved(along).inverse());
        }
    }

    /// By each leap one of the two is behind the other. It stops at the first cell that they contest.
    #[inline(always)]
    fn plan_chase<S: Simd>(&mut self, simd: S, first: usize, other: usize) -> Option<Approach> {
        let mut behind = std::mem::take(&mut self.behind);
        behind.iter_mut().for_each(Vec::clear);
        let lead = self.armies[other].cursor - self.armies[first].cursor;
        let mut approach = Approach { gap: i64::MAX, offset: 0 };
        let outgoing = if first == other { &Link::default() } else { self.link(first, other) };
        Self::each_overlap(
            &self.geometry,
            self.link(other, first),
            outgoing,
            #[inline(always)]
            |overlap| {
                let gap = lead + overlap.offset;
                if gap > 0 {
                    behind[0].push(overlap)
                } else {
                    behind[1].push(overlap.inverse())
                }
                if gap.abs() < approach.gap {
                    approach = Approach { gap: gap.abs(), offset: overlap.offset };
                }
            },
        );
        let mut room = NO_STOP;
        for (overlaps, [follower, leader]) in behind.iter().zip([[first, other], [other, first]]) {
            let stop = self.first_contested(simd, follower, leader, overlaps);
            self.link_mut(leader, follower).leaps_behind = overlaps.len();
            self.set_stop(leader, follower, stop);
            if self.waits(follower, leader) {
                room = room.min(stop - self.armies[follower].cursor);
            }
            if first == other {
                break;
            }
        }
        self.behind = behind;
        (room < CONTESTED_SOON).then_some(approach)
    }

    #[inline(always)]
    fn first_contested<S: Simd>(&self, simd: S, follower: usize, leader: usize, overlaps: &[Overlap]) -> i64 {
        let Some(&overlap) = overlaps.first() else { return NO_STOP };
        let (least, most) = overlaps
            .iter()
            .fold((NO_STOP, i64::MIN), |(least, most), overlap| (least.min(overlap.offset), most.max(overlap.offset)));
        let link = self.link(leader, follower);
        let (follower, leader) = (&self.armies[follower], &self.armies[leader]);
        // Candidates only ever go, so what was searched for as many leaps need not be searched again.
        let searched = if overlaps.len() <= link.leaps_behind { link.stop } else { 0 };
        let reached = if overlap.opposed { 0 } else { leader.cursor + least };
        let from = follower.cursor.max(searched).max(reached);
        follower.first_under(simd, &leader.row, overlaps, (Overlap { offset: least, ..overlap }, most - least), from)
    }

    /// Armies that run towards each other get half the way between them each, unless one of them can go further
    /// without contesting a cell.
    #[inline(never)]
    fn plan_head_on<S: Simd>(&mut self, simd: S, first: usize, other: usize) {
        vectorized!(simd, {
            let mut ahead = std::mem::take(&mut self.behind[0]);
            ahead.clear();
            let passed = self.armies[first].cursor + self.armies[other].cursor;
            let mut gap = NO_STOP;
            Self::each_overlap(&self.geometry, self.link(other, first), self.link(first, other), |overlap| {
                if overlap.offset >= passed {
                    ahead.push(overlap);
                    gap = gap.min(overlap.offset - passed);
                }
            });
            let contested = self.first_contested(simd, first, other, &ahead);
            self.behind[0] = ahead;
            let half_way = self.armies[first].cursor + gap / 2 + 1;
            if contested >= half_way.min(self.armies[first].track.len) {
                self.set_stop(other, first, contested);
                self.set_stop(first, other, NO_STOP);
            } else {
                self.set_stop(other, first, half_way);
                self.set_stop(first, other, passed + gap + 1 - half_way);
            }
        });
    }
}
