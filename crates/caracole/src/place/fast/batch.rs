//! Plans and plays a batch: rounds in which no army leaves its line.
//!
//! Armies that are about to contest cells form clusters, which decide their turns in windows. Every other
//! army takes its next candidates all at once. Each gets a *limit*, before which it cannot meet anyone
//! outside its cluster.

use fearless_simd::Simd;

use super::Fast;
use super::army::RETIRED;
use super::geometry::End;
use super::row::ones;
use super::tuning::{CLEAR_STRETCH, cost};
use crate::rule::MAX_ARMIES;

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub limits: [i64; MAX_ARMIES],
    /// For each member, the armies of its cluster as bits.
    pub clusters: [u32; MAX_ARMIES],
    pub members: u32,
    /// Where each cursor stood before the batch.
    starts: [i64; MAX_ARMIES],
    /// Followers and leaders on parallel lines.
    chases: Vec<(usize, usize)>,
}

impl Plan {
    #[inline(always)]
    fn limit(&mut self, army: usize, position: i64) {
        self.limits[army] = self.limits[army].min(position);
    }

    #[inline(always)]
    fn join(&mut self, one: usize, other: usize) {
        let cluster = self.clusters[one] | self.clusters[other];
        ones(cluster).for_each(|member| self.clusters[member] = cluster);
        self.members |= cluster;
    }
}

impl Fast {
    /// Plays up to `most` rounds, and returns how many; none if the next must go turn by turn.
    /// Every cursor stands on a candidate.
    #[inline(always)]
    pub(super) fn play_batch<S: Simd>(&mut self, simd: S, most: u64) -> u64 {
        self.plan_limits(simd);
        let mut rounds = most;
        for (number, army) in self.armies.iter_mut().enumerate() {
            self.plan.starts[number] = army.cursor;
            if self.plan.members >> number & 1 == 0 {
                rounds = rounds.min(army.candidates_before(simd, self.plan.limits[number]));
            }
        }
        if self.plan.members != 0 && rounds > 0 {
            rounds = self.play_windows(simd, rounds);
        }
        if rounds > 0 {
            self.rounds += rounds;
            self.move_cursors(simd, rounds);
            self.apply_attacks(simd);
        }
        rounds
    }

    #[inline(always)]
    fn plan_limits<S: Simd>(&mut self, simd: S) {
        self.plan.members = 0;
        self.plan.chases.clear();
        for (number, army) in self.armies.iter().enumerate() {
            (self.plan.limits[number], self.plan.clusters[number]) = (army.len, 1 << number);
            self.plan.members |= army.parallel & 1 << number;
            self.work += cost::BATCH + cost::PAIR * u64::from(army.parallel.count_ones()) / 2;
        }
        for one in 0..self.armies.len() {
            for other in ones(u64::from(self.armies[one].parallel) & !1 << one) {
                self.plan_parallel(simd, one, other);
            }
            for other in ones(self.armies[one].cornered) {
                self.plan_corner(one, other);
            }
        }
        for index in 0..self.plan.chases.len() {
            let (follower, leader) = self.plan.chases[index];
            if self.plan.clusters[follower] >> leader & 1 == 0 {
                self.plan.limit(follower, self.tie_of(leader, follower).calm);
            }
        }
    }

    #[inline(always)]
    fn plan_parallel<S: Simd>(&mut self, simd: S, one: usize, other: usize) {
        let (follower, leader) =
            if self.armies[one].along() <= self.armies[other].along() { (one, other) } else { (other, one) };
        if self.plan.clusters[follower] >> leader & 1 == 1 {
            return;
        }
        let (behind, ahead) = (&self.armies[follower], &self.armies[leader]);
        let tie = self.tie_of(leader, follower);
        let outgoing = &self.geometry.links[self.tie_of(follower, leader).link];
        let incoming = &self.geometry.links[tie.link];
        if outgoing.opposed || incoming.opposed {
            return self.plan_head_on(one, other);
        }
        let calm = behind.first_contested(simd, ahead, outgoing, incoming, tie.calm);
        if ahead.along() - behind.along() <= self.tuning.close && calm < behind.len.min(behind.cursor + CLEAR_STRETCH) {
            self.plan.join(follower, leader);
        } else {
            self.plan.chases.push((follower, leader));
        }
        self.ties[leader * self.armies.len() + follower].calm = calm;
    }

    /// Armies that run towards each other each get half the way between them, until they have passed.
    fn plan_head_on(&mut self, one: usize, other: usize) {
        // A leap, the difference of the lines' middles, and rounding.
        let margin = 4 * self.geometry.ring_reach as i64 + 4;
        let gap = -self.armies[one].along() - self.armies[other].along();
        if gap > -margin {
            for army in [one, other] {
                self.plan.limit(army, self.armies[army].cursor + (gap - margin) / 2);
            }
        }
    }

    /// Keeps two armies from using the ends that a leap joins in the same batch.
    #[inline(always)]
    fn plan_corner(&mut self, attacker: usize, target: usize) {
        let (flags, zone) = (self.tie_of(attacker, target).corners, self.geometry.zone);
        let (from, to) = (&self.armies[attacker], &self.armies[target]);
        let (from_head, to_head) = (from.is_in_zone(End::Head, zone), to.is_in_zone(End::Head, zone));
        let joins = |one: End, other: End| flags & one.flag(other) != 0;
        if joins(End::Head, End::Head) && from_head && to_head {
            self.plan.limit(attacker, 0);
        }
        if joins(End::Head, End::Tail) && from_head {
            self.plan.limit(target, to.len - zone);
        }
        if joins(End::Tail, End::Head) && to_head {
            self.plan.limit(attacker, from.len - zone);
        }
        if joins(End::Tail, End::Tail) {
            let (waiting, army) = if to.is_in_zone(End::Tail, zone) { (attacker, from) } else { (target, to) };
            self.plan.limit(waiting, army.len - zone);
        }
    }

    #[inline(always)]
    fn move_cursors<S: Simd>(&mut self, simd: S, rounds: u64) {
        let zone = self.geometry.zone;
        for (number, army) in self.armies.iter_mut().enumerate() {
            if self.plan.members >> number & 1 == 0 && army.line != RETIRED {
                (army.owed, army.left) = (army.owed + rounds, army.left - rounds);
                if army.parallel != 0 || army.cursor < zone || army.left <= zone as u64 {
                    army.settle(simd);
                }
            }
        }
    }

    /// Tells the neighbours of the pieces just placed. Within a cluster the windows have done so.
    #[inline(always)]
    fn apply_attacks<S: Simd>(&mut self, simd: S) {
        for attacker in 0..self.armies.len() {
            let (from, to) = (self.plan.starts[attacker], self.armies[attacker].cursor);
            for target in ones(self.armies[attacker].parallel & !self.plan.clusters[attacker]) {
                let tie = self.tie_of(attacker, target);
                if let Ok([attacker, target]) = self.armies.get_disjoint_mut([attacker, target]) {
                    target.bar_by_pieces(simd, attacker, &self.geometry.links[tie.link], from, tie.calm);
                }
            }
            if from < to {
                self.turn_corners(simd, attacker, from..to);
            }
        }
    }

    /// Plays one round turn by turn. This needs no plan, so it is right everywhere.
    #[inline(always)]
    pub(super) fn play_single_round<S: Simd>(&mut self, simd: S) {
        for army in &mut self.armies {
            army.settle(simd);
        }
        for number in 0..self.armies.len() {
            self.seek(simd, number);
            let army = &mut self.armies[number];
            if army.line == RETIRED {
                continue;
            }
            let (position, len) = (army.cursor, army.len);
            (army.cursor, army.left) = (position + 1, army.left - 1);
            self.work += cost::HIT * u64::from(1 + army.parallel.count_ones());
            for target in ones(army.parallel) {
                let link = &self.geometry.links[self.tie_of(number, target).link];
                self.armies[target].bar_by_piece(link, position, len);
            }
            self.turn_corners(simd, number, position..position + 1);
        }
        self.rounds += 1;
    }
}
