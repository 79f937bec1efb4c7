//! Armies whose cursors are so close that they would stop at nearly every turn. They decide their next turns
//! together, ahead of the clock. Such a *forecast* only clears the candidates that the members take from each other,
//! so afterwards each moves like any other army. It is withdrawn if an outsider takes one of its cells.

use fearless_simd::Simd;

use super::army::Forecast;
use super::field::{Approach, Field};
use super::leapers::{MOST_ARMIES, Time};
use super::recall::Recall;
use super::tuning::{CONTESTED_SOON, FORECAST_DOUBLINGS, RETRY_DOUBLINGS, Tuning, WINDOW_LEAP, cost};
use super::window::{FarLeap, Player, Setting, each, play_windows};
use crate::bits::ones;

/// The most members.
const LARGEST: usize = 32;

pub(super) struct Cluster {
    tuning: Tuning,
    members: u64,
    /// By army: the position on its line from which the cluster measures it.
    origins: [i64; MOST_ARMIES],
    /// The least and greatest of the members' cursors, so measured.
    rear: i64,
    front: i64,
    far_leaps: Vec<FarLeap>,
    /// One for each width of window.
    recalls: [Recall; 9],
}

impl Cluster {
    pub(super) fn new(tuning: Tuning) -> Self {
        Self {
            tuning,
            members: 0,
            origins: [0; MOST_ARMIES],
            rear: 0,
            front: 0,
            far_leaps: Vec::new(),
            recalls: Default::default(),
        }
    }

    /// Tries a forecast for the army whose turn it is and for another that it has approached.
    /// If one of them is in an earlier forecast, that is marked as mistaken instead.
    #[inline(always)]
    pub(super) fn forecast<S: Simd>(&mut self, simd: S, field: &mut Field, other: usize, approach: Approach) {
        let first = field.now.army();
        let is_close = approach.gap <= if other == first { 64 } else { self.tuning.close };
        if is_close && field.now >= field.armies[first].forecast.retry && self.gather(simd, field, other, approach) {
            match self.members.count_ones() {
                1 => self.play::<S, 1>(simd, field),
                2 => self.play::<S, 2>(simd, field),
                3 => self.play::<S, 3>(simd, field),
                4 => self.play::<S, 4>(simd, field),
                5 => self.play::<S, 5>(simd, field),
                6..=8 => self.play::<S, 8>(simd, field),
                9..=16 => self.play::<S, 16>(simd, field),
                _ => self.play::<S, LARGEST>(simd, field),
            }
        }
    }

    /// Finds the members, and returns whether they can play.
    #[inline(never)]
    fn gather<S: Simd>(&mut self, simd: S, field: &mut Field, other: usize, approach: Approach) -> bool {
        let first = field.now.army();
        let army = &field.armies[first];
        if field.now < army.forecast.until {
            field.mistaken |= army.forecast.members;
            return false;
        }
        self.members = 1 << first;
        self.origins[first] = army.track.len / 2;
        self.rear = army.cursor - self.origins[first];
        self.front = self.rear;
        if army.left == 0 || (other != first && !self.admit(field, first, other, approach)) {
            return false;
        }
        let mut unvisited = self.members;
        while unvisited != 0 && field.mistaken == 0 {
            let member = unvisited.trailing_zeros() as usize;
            unvisited &= unvisited - 1;
            let army = &field.armies[member];
            for outsider in ones((army.parallel | army.waits_for) & !self.members) {
                let meets_soon = |follower: usize, leader: usize| {
                    field.waits(follower, leader)
                        && if follower == member {
                            field.link(leader, follower).stop < field.armies[member].cursor + CONTESTED_SOON
                        } else {
                            field.arrivals[follower] < field.now.after(16)
                        }
                };
                if (meets_soon(member, outsider) || meets_soon(outsider, member))
                    && let Some(approach) = field.review(simd, member, outsider)
                    && self.admit(field, member, outsider, approach)
                {
                    unvisited |= 1 << outsider;
                }
            }
        }
        field.mistaken == 0
    }

    /// Takes in an army that has approached a member, if the cluster stays compact.
    #[inline(always)]
    fn admit(&mut self, field: &mut Field, member: usize, outsider: usize, approach: Approach) -> bool {
        let army = &field.armies[outsider];
        // The middles of the lines lie side by side, unless it is a long leap that brings the two together.
        let side_by_side = self.origins[member] + army.track.len / 2 - field.armies[member].track.len / 2;
        let touching = self.origins[member] - approach.offset;
        let origin = if (touching - side_by_side).abs() <= WINDOW_LEAP { side_by_side } else { touching };
        let rear = self.rear.min(army.cursor - origin);
        let front = self.front.max(army.cursor - origin);
        if army.left == 0 || front - rear > self.tuning.close || self.members.count_ones() as usize == LARGEST {
            return false;
        }
        if field.now < army.forecast.until {
            field.mistaken |= army.forecast.members;
            return false;
        }
        self.members |= 1 << outsider;
        self.origins[outsider] = origin;
        self.rear = rear;
        self.front = front;
        true
    }

    /// Makes the forecast, in windows that have room for `N` armies.
    #[inline(never)]
    fn play<S: Simd, const N: usize>(&mut self, simd: S, field: &mut Field) {
        vectorized!(simd, {
            let first = field.now.army();
            let count = if N <= 5 { N } else { self.members.count_ones() as usize };
            let mut in_turn = ones(self.members.rotate_right(first as u32));
            let order: [usize; N] = each(|_| (in_turn.next().unwrap_or(0) + first) % MOST_ARMIES);
            let order = &order[..count];
            self.bring_up_to_date(simd, field);
            let setting = self.setting::<N>(field, order);
            let mut players: [Player; N] = each(|_| Player::default());
            for (player, &member) in players.iter_mut().zip(order) {
                let origin = self.origins[member];
                let limit = field.nearest_stop(member, !self.members) - origin;
                *player = Player { army: member, origin, cursor: field.armies[member].cursor - origin, limit, lost: 0 };
            }
            let streak = order.iter().map(|&member| field.armies[member].forecast.streak).min().unwrap_or(0);
            let wanted = self.tuning.forecast << streak;
            let recall = self.tuning.recall.then(|| &mut self.recalls[N.min(5) + N.ilog2().saturating_sub(2) as usize]);
            let rounds =
                play_windows(&mut field.armies, &mut players, count, &setting, &self.far_leaps, recall, wanted);
            field.work += cost::WINDOW * count as u64 * (count as u64 + rounds / 16);
            if rounds == 0 {
                return self.back_off(field);
            }
            let streak = (streak + u32::from(rounds >= wanted)).min(FORECAST_DOUBLINGS);
            for player in &players[..count] {
                self.commit(field, player, rounds, streak);
            }
            field.unscheduled &= !self.members;
        });
    }

    /// Strikes the members' pieces from each other's rows. Their last forecast has done so, if it has just run out.
    #[inline(always)]
    fn bring_up_to_date<S: Simd>(&self, simd: S, field: &mut Field) {
        for victim in ones(self.members) {
            let army = &field.armies[victim];
            let known = if army.forecast.until == field.now { army.forecast.members } else { 0 };
            for attacker in ones(army.waits_for & self.members & !known) {
                field.strike(simd, attacker, victim);
            }
        }
    }

    #[inline(always)]
    fn setting<const N: usize>(&mut self, field: &Field, order: &[usize]) -> Setting<N> {
        let mut setting = Setting { unhit: [[u64::MAX; N]; N], top: 64, bottom: 0 };
        let mut shortest_far_leap = 64;
        self.far_leaps.clear();
        for (source, &attacker) in order.iter().enumerate() {
            setting.unhit[source][source] = !1;
            for (target, &victim) in order.iter().enumerate() {
                if field.armies[attacker].parallel >> victim & 1 == 0 {
                    continue;
                }
                let link = field.link(attacker, victim);
                for &along in field.geometry.alongs(link.leaps) {
                    let distance = link.overlap.offset + along + self.origins[attacker] - self.origins[victim];
                    if distance.abs() <= WINDOW_LEAP {
                        setting.unhit[source][target] &= !(1 << (distance & 63));
                        setting.bottom = setting.bottom.max(-distance);
                        setting.top = setting.top.min(64 - distance);
                    } else {
                        shortest_far_leap = shortest_far_leap.min(distance.abs());
                        self.far_leaps.extend((distance > 0).then_some(FarLeap { source, target, distance }));
                    }
                }
            }
        }
        setting.top = setting.top.min(setting.bottom + shortest_far_leap);
        setting
    }

    #[inline(always)]
    fn back_off(&self, field: &mut Field) {
        let failures = field.armies[field.now.army()].forecast.failures;
        for member in ones(self.members) {
            let forecast = &mut field.armies[member].forecast;
            forecast.retry = field.now.after(1 << failures);
            forecast.failures = (failures + 1).min(RETRY_DOUBLINGS);
        }
    }

    /// A member next stops where the forecast ends.
    #[inline(always)]
    fn commit(&self, field: &mut Field, player: &Player, rounds: u64, streak: u32) {
        let army = &mut field.armies[player.army];
        let len = army.track.len;
        let end = (player.cursor + player.origin).min(len);
        let furthest_leap = self.far_leaps.iter().fold(0, |furthest, leap| leap.distance.max(furthest));
        army.left -= player.lost;
        army.row.break_solid(army.cursor, (end + 64 + furthest_leap).min(len));
        army.next_stop = (end.min(player.limit + player.origin), army.placed + rounds);
        army.forecast =
            Forecast { members: self.members, until: field.now.after(rounds), end, streak, ..Forecast::default() };
        let partners = army.parallel & self.members;
        army.waits_for |= partners;
        field.arrivals[player.army] = Time::new(army.next_stop.1, player.army);
        for partner in ones(partners) {
            let link = field.link_mut(partner, player.army);
            link.stop = end;
            link.leaps_behind = 0;
            field.link_mut(player.army, partner).struck = end;
        }
    }
}
