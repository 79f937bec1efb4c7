//! Two armies on parallel lines. Each leap lays the row of the one over the row of the other.

use fearless_simd::Simd;

use super::army::Army;
use super::field::Field;
use super::geometry::{Geometry, Leaps};
use super::link::{Link, NO_STOP, Pair};
use super::overlap::Overlap;
use super::strike::Blow;
use super::tuning::{CONTESTED_SOON, PURSUIT, cost};

/// How the attacker's line lies over the victim's, and the leaps that join them.
#[inline(always)]
fn leaps_between(geometry: &Geometry, attacker: &Army, victim: &Army) -> (Overlap, Leaps) {
    let (from, to) = (&attacker.track, &victim.track);
    // The first turn takes the origin, so there is nothing to attack on line 0.
    if attacker.targets & victim.bit == 0 || to.line == 0 {
        let shares_line = from.line == to.line && to.line > 0;
        return (Overlap::default(), if shares_line { Leaps::STAYING } else { Leaps::default() });
    }
    let (ring, overlap) = geometry.overlap(from, to.side);
    (overlap, geometry.leaps_outward(attacker.number, to.side, to.ring - ring))
}

impl Link {
    /// Starts anew, and says whether its offsets are as they were.
    #[inline(always)]
    fn renew(&mut self, (overlap, leaps): (Overlap, Leaps)) -> bool {
        let is_as_before = (self.overlap == overlap) & self.leaps.are_like(leaps);
        (self.overlap, self.leaps, self.crosses) = (overlap, leaps, false);
        (self.struck, self.stop, self.behind_by) = (0, 0, 0);
        is_as_before
    }
}

impl Pair<'_> {
    /// Links the first army, which has a new row, to the other. Returns false if they need a review.
    #[inline(always)]
    pub(super) fn link_alongside<S: Simd>(&mut self, simd: S) -> bool {
        let incoming = leaps_between(self.geometry, self.other, self.first);
        let outgoing = leaps_between(self.geometry, self.first, self.other);
        if incoming.1.is_empty() && outgoing.1.is_empty() {
            return true;
        }
        if !(self.incoming.renew(incoming) & self.outgoing.renew(outgoing)) {
            self.incoming.contest.clear();
            self.outgoing.contest.clear();
        }
        let Self { first, other, .. } = self;
        first.parallel |= other.bit;
        other.parallel |= first.bit;
        first.waits_for |= other.bit;
        other.waits_for |= if first.placed > first.placed_earlier { first.bit } else { 0 };
        first.companions & other.bit != 0 && self.rejoin(simd)
    }

    /// See [`Field::review`].
    #[inline(always)]
    pub(super) fn review<S: Simd>(&mut self, simd: S) {
        self.clock.work += cost::REVIEW;
        self.other.catch_up(simd, self.clock.now);
        let left = self.first.left;
        self.strike(simd);
        self.first.seek();
        if self.first.left < left && self.pursue() {
            return;
        }
        self.turned().strike(simd);
        self.other.seek();
        if self.incoming.contest.is_empty() {
            find_contest(self.geometry, self.incoming, self.outgoing);
            find_contest(self.geometry, self.outgoing, self.incoming);
        }
        if self.run_opposite_ways() {
            return self.plan_head_on(simd);
        }
        // By each leap one of the two is behind the other.
        let lead = self.other.cursor - self.first.cursor;
        let gaps = (self.follow(simd, 1 - lead), self.turned().follow(simd, lead));
        let nearest = if gaps.1 < gaps.0 { -gaps.1 } else { gaps.0 };
        if nearest != NO_STOP {
            self.approach(nearest, nearest - lead);
        }
    }

    /// The common case of a review, where the first stays behind by every leap. Returns whether it was that case.
    #[inline(always)]
    fn pursue(&mut self) -> bool {
        let Link { ref contest, behind_by, .. } = *self.incoming;
        let (Some(&offset), true) = (contest.first(), behind_by == contest.len()) else { return false };
        let reached = self.other.cursor + offset;
        let is_pursuit = (self.clock.close.max(0) + 1..PURSUIT).contains(&(reached - self.first.cursor));
        if is_pursuit {
            self.set_stop(reached);
        }
        is_pursuit
    }

    /// Stops the first army at the first cell that they contest by the offsets from `least` on. If that is soon,
    /// returns how far behind it is.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, least: i64) -> i64 {
        let Self { first: follower, other: leader, incoming: link, .. } = self;
        let offsets = from_on(&link.contest, least);
        let (mut stop, mut gap) = (NO_STOP, NO_STOP);
        if let Some(&least) = offsets.first() {
            // Candidates only ever go, so what was searched for as many offsets need not be searched again.
            let searched = if offsets.len() <= link.behind_by { link.stop } else { 0 };
            let reached = leader.cursor + least;
            stop = follower.first_under(simd, &leader.row, offsets, false, searched.max(reached));
            if stop < follower.track.len.min(follower.cursor + CONTESTED_SOON) {
                gap = reached - follower.cursor;
            }
        }
        link.behind_by = offsets.len();
        self.set_stop(stop);
        gap
    }

    /// Armies that run towards each other get half the way between them each, unless the first can go further
    /// without contesting a cell.
    #[inline(always)]
    fn plan_head_on<S: Simd>(&mut self, simd: S) {
        let army = &*self.first;
        let least = army.cursor + self.other.cursor;
        let offsets = from_on(&self.incoming.contest, least);
        let mut stops = (NO_STOP, NO_STOP);
        // The positions of two cells that touch add up to this, at least.
        if let Some(&sum) = offsets.first() {
            let half_way = army.cursor + (sum - least) / 2 + 1;
            let contested = army.first_under(simd, &self.other.row, offsets, true, army.cursor);
            let is_clear = contested >= half_way.min(army.track.len);
            stops = if is_clear { (contested, NO_STOP) } else { (half_way, sum + 1 - half_way) };
        }
        self.set_stop(stops.0);
        self.turned().set_stop(stops.1);
    }
}

#[inline(never)]
fn find_contest(geometry: &Geometry, link: &mut Link, back: &Link) {
    let Link { contest, overlap, leaps, .. } = link;
    contest.extend(geometry.alongs(*leaps).iter().map(|&along| overlap.moved(along).offset));
    contest.extend(geometry.alongs(back.leaps).iter().map(|&along| back.overlap.moved(along).inverse().offset));
    contest.sort_unstable();
    contest.dedup();
}

/// Those of some ascending offsets that are at least `least`. Mostly that is all of them, or none.
#[inline(always)]
fn from_on(offsets: &[i64], least: i64) -> &[i64] {
    match offsets {
        [first, ..] if *first >= least => offsets,
        [.., last] if *last < least => &[],
        _ => &offsets[offsets.partition_point(|&offset| offset < least)..],
    }
}

/// An army that bars its own line follows itself.
impl Field {
    #[inline(always)]
    pub(super) fn link_own<S: Simd>(&mut self, simd: S, number: usize) {
        let count = self.armies.len();
        let army = &mut self.armies[number];
        let leaps = self.geometry.forward(self.geometry.leaps_outward(number, army.track.side, 0));
        if !leaps.is_empty() && army.track.line > 0 {
            self.links[number * count + number].renew((Overlap::default(), leaps));
            army.parallel |= army.bit;
            self.review_own(simd, number);
        }
    }

    /// Clears the candidates that its own pieces hit. It must have caught up.
    #[inline(always)]
    pub(super) fn strike_own(&mut self, number: usize) {
        let alongs = self.geometry.alongs(self.links_to(number)[number].leaps);
        let army = &mut self.armies[number];
        let cursor = army.cursor;
        for position in (cursor..cursor + alongs[alongs.len() - 1]).step_by(64) {
            army.lose(position, Blow { row: &army.row, cursor, overlap: Overlap::default(), alongs }.word(position));
        }
    }

    #[inline(never)]
    pub(super) fn review_own<S: Simd>(&mut self, simd: S, number: usize) {
        vectorized!(simd, {
            self.clock.work += cost::REVIEW;
            self.strike_own(number);
            let count = self.armies.len();
            let (army, link) = (&mut self.armies[number], &mut self.links[number * count + number]);
            let alongs = self.geometry.alongs(link.leaps);
            army.seek();
            let stop = army.first_under(simd, &army.row, alongs, false, army.cursor + alongs[0]);
            link.set_stop(&mut self.clock, army.bit, army, stop);
            self.clock.unscheduled |= army.bit;
            if stop < army.track.len.min(army.cursor + CONTESTED_SOON) {
                army.keep_close(army.bit);
            }
        });
    }
}
