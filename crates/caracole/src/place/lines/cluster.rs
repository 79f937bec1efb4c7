//! Armies that are close to one another form a cluster, which decides its next turns ahead of the clock. Such a
//! *forecast* only clears the candidates that the members take from each other, so afterwards each moves like an army
//! that is left alone. It is withdrawn if an outsider takes one of its cells, or joins the cluster.

use fearless_simd::Simd;

use super::army::{Army, Forecast};
use super::field::Field;
use super::leapers::{MOST_ARMIES, Time};
use super::recall::Recall;
use super::tuning::{
    ARRIVAL_WAIT, CONTESTED_SOON, FORECAST_DOUBLINGS, RETRY_DOUBLINGS, SHORT_WAIT, Tuning, WINDOW_LEAP, cost,
};
use super::window::{FarLeap, Player, Setting, each, play_windows};
use crate::bits::ones;

pub(super) struct Cluster {
    tuning: Tuning,
    members: u64,
    /// By army: the position on its line from which the cluster measures it.
    origins: [i64; MOST_ARMIES],
    /// The rounds for which no outsider is likely to join.
    undisturbed: u64,
    far_leaps: Vec<FarLeap>,
    /// One for each width of window.
    recalls: [Recall; 10],
}

impl Cluster {
    pub(super) fn new(tuning: Tuning) -> Self {
        Self {
            tuning,
            members: 0,
            origins: [0; MOST_ARMIES],
            undisturbed: 0,
            far_leaps: Vec::new(),
            recalls: Default::default(),
        }
    }

    /// Tries a forecast for the army whose turn it is. It gets one, or parts from the others, or is told when to try again.
    #[inline(never)]
    pub(super) fn forecast<S: Simd>(&mut self, simd: S, field: &mut Field) {
        if !vectorized!(simd, { self.gather(simd, field) }) {
            return;
        }
        match self.members.count_ones() {
            1 => self.play::<S, 1>(simd, field),
            2 => self.play::<S, 2>(simd, field),
            3 => self.play::<S, 3>(simd, field),
            4 => self.play::<S, 4>(simd, field),
            5 => self.play::<S, 5>(simd, field),
            6 => self.play::<S, 6>(simd, field),
            7..=8 => self.play::<S, 8>(simd, field),
            9..=16 => self.play::<S, 16>(simd, field),
            _ => self.play::<S, MOST_ARMIES>(simd, field),
        }
    }

    /// Finds the members and brings them up to date. Returns whether they are ready to play.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, field: &mut Field) -> bool {
        let first = field.now.army();
        self.members = 1 << first;
        self.origins[first] = field.armies[first].track.len / 2;
        let is_peaceful = field.armies[first].forecast.is_peaceful;
        let mut unvisited = self.members;
        let mut ready = field.now;
        while let Some(member) = ones(unvisited).next() {
            unvisited &= unvisited - 1;
            field.armies[member].forecast.is_peaceful = false;
            for other in ones(field.armies[member].close & !(self.members ^ u64::from(is_peaceful) << member)) {
                field.catch_up(simd, other);
                field.armies[other].seek();
                if is_peaceful || field.have_drifted(member, other) {
                    field.part(simd, member, other);
                }
            }
            let soon = field.armies[member].cursor + CONTESTED_SOON;
            for outsider in ones(field.stops_before(member, soon) & !self.members) {
                field.review(simd, member, outsider);
            }
            let army = &field.armies[member];
            // With no room for a second round, single turns are cheaper.
            let is_hemmed_in = army.left < 2 || field.stops_before(member, army.cursor + 3) != 0;
            let is_expected = |companion: &Army| {
                companion.track.line < army.track.line
                    && companion.placed + companion.left < field.now.round() + ARRIVAL_WAIT
            };
            let awaits = ones(army.companions & !army.close).any(|companion| is_expected(&field.armies[companion]));
            ready = ready.max(army.forecast.retry).max(field.now.after((is_hemmed_in || awaits).into()));
            for newcomer in ones(army.close & !self.members) {
                self.origins[newcomer] = self.origins[member] - field.link(newcomer, member).level;
            }
            unvisited |= army.close & !self.members;
            self.members |= army.close;
        }
        if field.armies[first].close == 0 {
            return false;
        }
        self.undisturbed = self.undisturbed_rounds(field);
        ready = ready.max(field.now.after((self.undisturbed == 0).into()));
        if ready > field.now {
            ones(self.members).for_each(|member| field.armies[member].forecast.retry = ready);
            return false;
        }
        for member in ones(self.members) {
            for other in ones(field.armies[member].parallel & !field.armies[member].close & self.members) {
                field.strike_alongside(simd, other, member);
                field.strike_alongside(simd, member, other);
                field.make_close(member, other, self.origins[member] - self.origins[other]);
            }
        }
        true
    }

    /// Makes the forecast, in windows that have room for `N` armies.
    #[inline(never)]
    fn play<S: Simd, const N: usize>(&mut self, simd: S, field: &mut Field) {
        vectorized!(simd, {
            let first = field.now.army();
            let count = if N <= 6 { N } else { self.members.count_ones() as usize };
            let mut in_turn = ones(self.members.rotate_right(first as u32));
            let order: [usize; N] = each(|_| (in_turn.next().unwrap_or(0) + first) % MOST_ARMIES);
            let order = &order[..count];
            let setting = self.setting::<N>(field, order);
            let mut players: [Player; N] = each(|_| Player::default());
            for (player, &member) in players.iter_mut().zip(order) {
                let origin = self.origins[member];
                let limit = field.nearest_stop(member) - origin;
                *player = Player { army: member, origin, cursor: field.armies[member].cursor - origin, limit, lost: 0 };
            }
            let streak = order.iter().map(|&member| field.armies[member].forecast.streak).min().unwrap_or(0);
            let wanted = (self.tuning.forecast << streak).min(self.undisturbed);
            let recall =
                self.tuning.recall.then(|| &mut self.recalls[if N <= 6 { N - 1 } else { N.ilog2() as usize + 3 }]);
            let (rounds, is_peaceful) =
                play_windows(&mut field.armies, &mut players, count, &setting, &self.far_leaps, recall, wanted);
            field.work += cost::WINDOW * count as u64 * (count as u64 + rounds / 16);
            if rounds == 0 {
                return self.back_off(field);
            }
            let streak = (streak + u32::from(rounds >= wanted)).min(FORECAST_DOUBLINGS);
            let forecast = Forecast {
                members: self.members,
                until: field.now.after(rounds),
                streak,
                is_peaceful,
                ..Forecast::default()
            };
            for player in &players[..count] {
                self.commit(field, player, rounds, forecast);
            }
            field.unscheduled &= !self.members;
        });
    }

    /// A guess at how soon an outsider may join, and spoil a forecast: one that follows the cluster, or that will enter
    /// a line beside it.
    #[inline(always)]
    fn undisturbed_rounds(&self, field: &Field) -> u64 {
        let first = &field.armies[field.now.army()];
        let round = field.now.round();
        let mut rounds = u64::MAX;
        for (army, arrival) in field.armies.iter().zip(&field.arrivals) {
            if army.waits_for & army.parallel & self.members != 0 {
                let wait = arrival.round().saturating_sub(round);
                let is_at_hand = wait < ARRIVAL_WAIT && self.members.count_ones() > 2;
                rounds = rounds.min(if is_at_hand { 0 } else { 4 * wait + 8 });
            } else if field.geometry.side_after(&army.track) == first.track.side
                && army.track.line != first.track.line
                && !army.is_retired()
            {
                rounds =
                    rounds.min((army.placed + army.left).saturating_sub(round) + SHORT_WAIT + first.cursor as u64 / 8);
            }
        }
        rounds
    }

    #[inline(always)]
    fn setting<const N: usize>(&mut self, field: &Field, order: &[usize]) -> Setting<N> {
        let mut setting = Setting { unhit: [[u64::MAX; N]; N], top: 63, bottom: 0 };
        let mut shortest_far_leap = 64;
        self.far_leaps.clear();
        for (source, &attacker) in order.iter().enumerate() {
            setting.unhit[source][source] = !1;
            for (target, &victim) in order.iter().enumerate() {
                if field.armies[attacker].close >> victim & 1 == 0 {
                    continue;
                }
                let link = field.link(attacker, victim);
                let offset = link.overlap.offset + self.origins[attacker] - self.origins[victim];
                let least = offset + i64::from(link.leaps.least);
                let most = least + 63 - i64::from(link.leaps.pattern.leading_zeros());
                if link.leaps.pattern != 0 && attacker != victim && least >= -WINDOW_LEAP && most <= WINDOW_LEAP {
                    setting.unhit[source][target] = !link.leaps.pattern.rotate_left(least as u32 % 64);
                    setting.bottom = setting.bottom.max(-least);
                    setting.top = setting.top.min(64 - most);
                    continue;
                }
                for &along in field.geometry.alongs(link.leaps) {
                    let distance = offset + along;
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
        let Forecast { failures, retry, .. } = field.armies[field.now.army()].forecast;
        let failures = if field.now > retry.after(8) { 0 } else { failures };
        for member in ones(self.members) {
            let forecast = &mut field.armies[member].forecast;
            forecast.retry = field.now.after(1 << failures.saturating_sub(1));
            forecast.failures = (failures + 1).min(RETRY_DOUBLINGS);
        }
    }

    /// A member next stops where the forecast ends.
    #[inline(always)]
    fn commit(&self, field: &mut Field, player: &Player, rounds: u64, forecast: Forecast) {
        let army = &mut field.armies[player.army];
        let len = army.track.len;
        let end = player.cursor + player.origin;
        let furthest_leap = self.far_leaps.iter().fold(0, |furthest, leap| leap.distance.max(furthest));
        army.left -= player.lost;
        army.row.break_solid(army.cursor, (end + 64 + furthest_leap).min(len));
        army.next_stop = (end, army.placed + rounds);
        army.forecast = Forecast { end, ..forecast };
        field.arrivals[player.army] = Time::new(army.next_stop.1, player.army);
    }
}
