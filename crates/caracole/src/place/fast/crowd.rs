//! Many armies near one another: turn by turn, but each piece bars all the others in a few vector operations.
//! Meanwhile the candidates are kept in a [`Table`], not in the armies' rows.

use fearless_simd::Simd;

use super::Fast;
use super::army::RETIRED;
use super::geometry::End;
use super::row::ones;
use super::table::{BEHIND, Table};
use super::tuning::cost;

impl Fast {
    /// Plays up to `most` rounds, and stops early once every army has left line `last`.
    #[inline(never)]
    pub(super) fn play_crowd<S: Simd>(&mut self, simd: S, most: u64, last: u64) {
        simd.vectorize(
            #[inline(always)]
            || {
                self.gather(simd);
                let (first, mut end, mut army) = (self.rounds, self.rounds + most, 0);
                while self.rounds < end {
                    // Near a corner most turns are special, and starting a stream for each would not pay.
                    if self.armies[army].is_clear_of_ends(self.geometry.zone) && self.table.awkward[army] == 0 {
                        let (rounds, next) =
                            self.table.stream(simd, &mut self.armies, army, end - self.rounds, self.geometry.zone);
                        (self.rounds, army) = (self.rounds + rounds, next);
                    }
                    if self.rounds < end {
                        if self.crowd_turn(simd, army) && self.trailing_line() > last {
                            end = self.rounds + 1;
                        }
                        army = if army + 1 == self.armies.len() { 0 } else { army + 1 };
                        self.rounds += u64::from(army == 0);
                    }
                }
                self.work += (self.rounds - first) * cost::CROWD_TURN * self.armies.len() as u64;
                self.disperse(simd, None);
            },
        );
    }

    #[inline(never)]
    fn gather<S: Simd>(&mut self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || {
                let longest = self.armies.iter().fold(0, |longest, army| army.len.max(longest));
                if longest > self.table.longest {
                    self.table = Table::new(self.armies.len(), longest + longest / 8 + 64);
                }
                for (number, army) in self.armies.iter_mut().enumerate().filter(|(_, army)| army.line != RETIRED) {
                    army.settle(simd);
                    self.table.take_in(number, army);
                }
                for attacker in 0..self.armies.len() {
                    (0..self.armies.len()).for_each(|target| self.set_pattern(attacker, target));
                }
            },
        );
    }

    /// Gives every army its candidates back, except one that has them already.
    #[inline(never)]
    fn disperse<S: Simd>(&mut self, simd: S, except: Option<usize>) {
        simd.vectorize(
            #[inline(always)]
            || {
                for (number, army) in self.armies.iter_mut().enumerate() {
                    if army.line != RETIRED && Some(number) != except {
                        self.table.give_back(number, army);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn set_pattern(&mut self, attacker: usize, target: usize) {
        let link = &self.geometry.links[self.tie_of(attacker, target).link];
        let offset = BEHIND + self.armies[attacker].len / 2 - self.armies[target].len / 2;
        let pattern = match link.patterns[..] {
            _ if self.armies[attacker].parallel >> target & 1 == 0 => Some(0),
            [] => Some(0),
            [(lowest, bits)] if !link.opposed && (0..=bits.leading_zeros().into()).contains(&(lowest + offset)) => {
                Some(bits << (lowest + offset))
            }
            _ => None,
        };
        self.table.set_pattern(attacker, target, pattern);
    }

    /// Returns whether the army changed lines.
    #[inline(always)]
    fn crowd_turn<S: Simd>(&mut self, simd: S, number: usize) -> bool {
        let mut marched = false;
        loop {
            let army = &mut self.armies[number];
            if army.line == RETIRED {
                return marched;
            }
            if army.cursor >= army.len {
                self.crowd_march(simd, number);
                marched = true;
                continue;
            }
            let start = self.table.start(army);
            let candidates = self.table.window(number, start + army.cursor);
            let position = army.cursor + i64::from(candidates.trailing_zeros());
            if candidates == 0 {
                army.cursor = position.min(army.len);
                continue;
            }
            army.cursor = position + 1;
            army.row.set_word(position, army.row.word(position) | 1 << (position & 63));
            self.table.bar_all(simd, number, start + position);
            let zone = self.geometry.zone;
            if self.table.awkward[number] != 0 || position < zone || position >= army.len - zone {
                self.bar_the_rest(simd, number, position);
            }
            return marched;
        }
    }

    #[inline(never)]
    fn crowd_march<S: Simd>(&mut self, simd: S, number: usize) {
        self.armies[number].recount(0);
        self.march(simd, number);
        let army = &mut self.armies[number];
        if army.len > self.table.longest {
            self.disperse(simd, Some(number));
            return self.gather(simd);
        }
        if army.line != RETIRED {
            self.table.take_in(number, army);
        }
        for other in 0..self.armies.len() {
            self.set_pattern(number, other);
            self.set_pattern(other, number);
        }
    }

    /// The hits of a piece that no pattern covers: along awkward links, and round corners.
    #[inline(never)]
    fn bar_the_rest<S: Simd>(&mut self, simd: S, number: usize, position: i64) {
        let (len, zone) = (self.armies[number].len, self.geometry.zone);
        for target in ones(self.table.awkward[number]) {
            let link = &self.geometry.links[self.tie_of(number, target).link];
            let place = self.table.start(&self.armies[target]) + link.origin(position, len);
            link.patterns.iter().for_each(|&(shift, bits)| self.table.bar(target, place + shift, bits));
        }
        if position >= zone && position < len - zone {
            return;
        }
        self.turn_corners(simd, number, position..position + 1);
        for target in ones(self.armies[number].cornered & self.armies[number].targets) {
            let victim = &self.armies[target];
            let attacks = &self.band.slot(victim.line).attacks[number];
            for from in End::BOTH.map(|end| self.geometry.zone_start(end, victim.len)) {
                for at in (from..from + zone).step_by(64) {
                    self.table.bar(target, self.table.start(victim) + at, attacks.window(at));
                }
            }
        }
    }
}
