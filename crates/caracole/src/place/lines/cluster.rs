//! Armies that are close to one another form a cluster, which decides its next turns ahead of the clock. Such a
//! *forecast* only clears the candidates that the members take from each other, so afterwards each moves like an army
//! that is left alone. It is withdrawn if an outsider takes one of its cells, or joins the cluster.

use fearless_simd::Simd;

use super::army::{Ending, Forecast};
use super::field::Field;
use super::leapers::{MOST_ARMIES, Time};
use super::recall::Recall;
use super::seats::Seats;
use super::tuning::{CONTESTED_SOON, CROWD, FEW_ROUNDS, STRAGGLE, STRAGGLE_CELLS, Tuning, WINDOW_LEAP, cost};
use super::window::{FarLeap, Setting, each, play_windows};
use crate::bits::{below, ones};

pub(super) struct Cluster {
    tuning: Tuning,
    members: u64,
    /// By army: the position on its line from which the cluster measures it.
    origins: [i64; MOST_ARMIES],
    /// No outsider is likely to join before this time.
    horizon: Time,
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
            horizon: Time::NEVER,
            far_leaps: Vec::new(),
            recalls: Default::default(),
        }
    }

    /// Tries a forecast for the army whose turn it is. It gets one, or parts from the others, or is told when to try again.
    #[inline(always)]
    pub(super) fn forecast<S: Simd>(&mut self, simd: S, field: &mut Field) {
        if !self.gather(simd, field) {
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
    #[inline(never)]
    fn gather<S: Simd>(&mut self, simd: S, field: &mut Field) -> bool {
        vectorized!(simd, {
            let first = field.clock.now.army();
            self.members = 1 << first;
            self.origins[first] = field.armies[first].track.len / 2;
            let ending = field.armies[first].forecast.ending;
            let is_peaceful = ending == Ending::Peaceful;
            let mut unvisited = self.members;
            let mut hemmed_in = Time::NEVER;
            while let Some(member) = ones(unvisited).next() {
                unvisited &= unvisited - 1;
                let army = &mut field.armies[member];
                army.catch_up(simd, field.clock.now);
                army.seek();
                army.forecast.ending = Ending::Interrupted;
                let doubtful = match ending {
                    Ending::Interrupted => 0,
                    Ending::Scattered => army.close & !self.members,
                    Ending::Peaceful => army.close & (!self.members | army.bit),
                };
                for other in ones(doubtful) {
                    let army = &mut field.armies[other];
                    army.catch_up(simd, field.clock.now);
                    army.seek();
                    let level = field.links_to(member)[other].level;
                    let gap = field.armies[other].cursor + level - field.armies[member].cursor;
                    if is_peaceful || field.clock.have_drifted(gap) {
                        field.part(simd, member, other);
                    }
                }
                let soon = field.armies[member].cursor + CONTESTED_SOON;
                let mut limit = field.nearest_stop(member).0;
                if limit < soon {
                    for outsider in ones(field.armies[member].waits_for & !self.members) {
                        if field.links_to(member)[outsider].stop < soon {
                            field.review(simd, member, outsider);
                        }
                    }
                    limit = field.nearest_stop(member).0;
                }
                let army = &field.armies[member];
                if army.left < 2 || limit < army.cursor + 2 {
                    let turns = if limit <= army.cursor { 0 } else { army.left.min(1) };
                    hemmed_in = hemmed_in.min(Time::new(army.placed + turns, member));
                }
                for newcomer in ones(army.close & !self.members) {
                    self.origins[newcomer] = self.origins[member] - field.links_to(member)[newcomer].level;
                }
                unvisited |= army.close & !self.members;
                self.members |= army.close;
            }
            if field.armies[first].close == 0 {
                return false;
            }
            self.horizon = self.horizon(field);
            let end = self.horizon.min(hemmed_in);
            // For so few turns, a forecast costs more than it saves.
            if end < field.clock.now.after(FEW_ROUNDS) {
                let retry = end.max(field.clock.now.next());
                ones(self.members).for_each(|member| field.armies[member].forecast.retry = retry);
                return false;
            }
            for member in ones(self.members) {
                for other in ones(field.armies[member].parallel & !field.armies[member].close & self.members) {
                    if member == other {
                        field.strike_own(member);
                        field.armies[member].keep_close(1 << member);
                        continue;
                    }
                    let mut pair = field.pair(member, other);
                    pair.strike(simd);
                    pair.turned().strike(simd);
                    pair.make_close(self.origins[member] - self.origins[other]);
                }
            }
            true
        })
    }

    /// Makes the forecast, in windows that have room for `N` armies.
    #[inline(never)]
    fn play<S: Simd, const N: usize>(&mut self, simd: S, field: &mut Field) {
        vectorized!(simd, {
            let first = field.clock.now.army();
            let mut seats = Seats::<N>::new(self.members.count_ones() as usize);
            let count = seats.count();
            let mut in_turn = ones(self.members.rotate_right(first as u32));
            let order: [usize; N] = each(|_| (in_turn.next().unwrap_or(0) + first) % MOST_ARMIES);
            let order = &order[..count];
            let setting = self.setting::<N>(field, order);
            for (seat, &member) in order.iter().enumerate() {
                let (limit, _) = field.nearest_stop(member);
                seats.take(seat, &mut field.armies[member], self.origins[member], limit);
            }
            let now = field.clock.now;
            let horizon = self.horizon.min(now.after(self.tuning.forecast));
            let turns_of = |member: usize| horizon.pieces_of(member) - now.pieces_of(member);
            let wanted = turns_of(order[count - 1]);
            let last_turns = order.iter().filter(|&&member| turns_of(member) > wanted).count();
            let (rounds, turns, ending) = self.decide(simd, &mut seats, &setting, wanted, last_turns);
            field.clock.work += cost::WINDOW * count as u64 * (count as u64 + rounds / 16);

            let last = order[(turns + count - 1) % count];
            let until = Time::new(now.pieces_of(last) + rounds + u64::from(turns > 0), last).next().before(1);
            let forecast = Forecast { members: self.members, until, end: 0, ending, retry: now.next() };
            let furthest_leap = self.far_leaps.iter().fold(64, |furthest, leap| leap.distance.max(furthest));
            let front = seats.extent().1 + furthest_leap + 64;
            for (seat, &member) in order.iter().enumerate() {
                let (army, origin) = (&mut field.armies[member], self.origins[member]);
                seats.give_back(seat, army);
                army.row.break_solid(army.cursor, (origin + front).min(army.track.len));
                army.next_stop = (origin + seats.cursors[seat], army.placed + rounds + u64::from(seat < turns));
                army.forecast = Forecast { end: army.next_stop.0, ..forecast };
                field.arrivals[member] = Time::new(army.next_stop.1, member);
            }
            field.clock.unscheduled &= !self.members;
        });
    }

    /// Plays up to `wanted` rounds and `last_turns` turns: in windows where they fit, and else one by one, for as long as
    /// the members are likely to come together again. Returns the rounds, and the turns after them.
    #[inline(always)]
    fn decide<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        seats: &mut Seats<N>,
        setting: &Setting<N>,
        wanted: u64,
        last_turns: usize,
    ) -> (u64, usize, Ending) {
        let mut recall =
            self.tuning.recall.then(|| &mut self.recalls[if N <= 6 { N - 1 } else { N.ilog2() as usize + 3 }]);
        let (mut rounds, mut straggled) = (0, 0);
        loop {
            let (rear, front) = seats.extent();
            if rounds < wanted && front - rear < setting.top - setting.bottom {
                let (more, is_peaceful) =
                    play_windows(simd, seats, setting, &self.far_leaps, recall.as_deref_mut(), wanted - rounds);
                rounds += more;
                straggled = if more > 0 { 0 } else { straggled };
                if is_peaceful {
                    return (rounds, 0, Ending::Peaceful);
                }
            } else if straggled > 0 && (straggled >= STRAGGLE || seats.most_before(front) > STRAGGLE_CELLS) {
                return (rounds, 0, Ending::Scattered);
            }
            let turns = if rounds < wanted { seats.count() } else { last_turns };
            let turns = seats.play_round(setting, &self.far_leaps, turns);
            if turns < seats.count() {
                let (rear, front) = seats.extent();
                let is_wide = front - rear >= setting.top - setting.bottom;
                return (
                    rounds,
                    turns,
                    if is_wide || seats.has_jumped { Ending::Scattered } else { Ending::Interrupted },
                );
            }
            rounds += 1;
            straggled += 1;
        }
    }

    /// The first time at which an outsider may well join, and so spoil a forecast: the next stop of one that follows
    /// the cluster, or that is on the side before it. A crowd has more to lose, and waits for every outsider.
    #[inline(always)]
    fn horizon(&self, field: &Field) -> Time {
        let side_before = field.geometry.side_before(field.armies[field.clock.now.army()].track.side);
        let is_crowd = self.members.count_ones() >= CROWD;
        let mut horizon = Time::NEVER;
        for outsider in ones(below(field.armies.len() as i64) & !self.members) {
            let army = &field.armies[outsider];
            if is_crowd || army.waits_for & army.parallel & self.members != 0 || army.track.side == side_before {
                horizon = horizon.min(field.arrivals[outsider]);
            }
        }
        horizon
    }

    #[inline(always)]
    fn setting<const N: usize>(&mut self, field: &Field, order: &[usize]) -> Setting<N> {
        let mut setting = Setting { unhit: [[u64::MAX; N]; N], top: 63, bottom: 0 };
        let mut shortest_far_leap = 64;
        self.far_leaps.clear();
        for (target, &victim) in order.iter().enumerate() {
            setting.unhit[target][target] = !1;
            let (close, links, origin) = (field.armies[victim].close, field.links_to(victim), self.origins[victim]);
            for (source, &attacker) in order.iter().enumerate() {
                if close >> attacker & 1 == 0 {
                    continue;
                }
                let link = &links[attacker];
                let offset = link.overlap.offset + self.origins[attacker % MOST_ARMIES] - origin;
                let (least, most) = (offset + i64::from(link.leaps.least), offset + i64::from(link.leaps.most));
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
                        self.far_leaps.push(FarLeap { source, target, distance });
                    }
                }
            }
        }
        setting.top = setting.top.min(setting.bottom + shortest_far_leap);
        setting
    }
}
