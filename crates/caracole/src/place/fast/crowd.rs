//! Many armies near one another: turn by turn, but each piece bars all the others in a few vector operations.
//!
//! The candidates move from the armies' rows into a table in which the same 64 cells of every army lie side by
//! side. Its *places* are positions measured from the middle of each army's line, so parallel lines line up.

use fearless_simd::{Simd, u64x8};

use super::Fast;
use super::army::{Army, RETIRED};
use super::geometry::End;
use super::row::{Row, below, ones};
use super::tuning::cost;

/// Armies in one vector.
const LANES: usize = 8;
/// A pattern's lowest bit lies this many places before its piece.
const BEHIND: i64 = 32;
/// Spare places at each end of the table, for hits past the ends of the lines.
const MARGIN: i64 = 320;

#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// How many vectors hold one word of each army.
    vectors: usize,
    table: Row,
    /// The longest line that fits.
    longest: i64,
    /// By attacker, then target: the places that a piece hits.
    patterns: Row,
    /// By attacker: the targets whose link is too wide for a pattern, or runs the other way.
    awkward: Vec<u32>,
}

impl Crowd {
    fn new(armies: usize, longest: i64) -> Self {
        let vectors = armies.div_ceil(LANES);
        let table = Row::blank(((longest + 2 * MARGIN) / 64 + 2) as usize * vectors);
        Self { vectors, table, longest, patterns: Row::blank(armies * vectors), awkward: vec![0; armies] }
    }

    /// The place of position 0 of an army's line.
    #[inline(always)]
    fn start(&self, army: &Army) -> i64 {
        MARGIN + self.longest / 2 - army.len / 2
    }

    /// Where the table keeps the word of an army that holds a place.
    #[inline(always)]
    fn address(&self, army: usize, place: i64) -> i64 {
        ((place as usize / 64 * self.vectors * LANES + army) * 64) as i64
    }

    /// An army's candidates on the 64 places from one on.
    #[inline(always)]
    fn window(&self, army: usize, place: i64) -> u64 {
        let (low, high) = (self.table.word(self.address(army, place)), self.table.word(self.address(army, place + 64)));
        ((u128::from(high) << 64 | u128::from(low)) >> (place & 63)) as u64
    }

    #[inline(always)]
    fn bar(&mut self, army: usize, place: i64, bits: u64) {
        let bits = u128::from(bits) << (place & 63);
        for (address, bits) in
            [(self.address(army, place), bits as u64), (self.address(army, place + 64), (bits >> 64) as u64)]
        {
            self.table.set_word(address, self.table.word(address) & !bits);
        }
    }

    #[inline(always)]
    fn bar_all<S: Simd>(&mut self, simd: S, attacker: usize, place: i64) {
        let (first, shift) = ((place - BEHIND) as usize / 64 * self.vectors, (place - BEHIND) as u32 % 64);
        for vector in 0..self.vectors {
            let hits: u64x8<S> = self.patterns.block(simd, attacker * self.vectors + vector);
            let (low, high) = (first + vector, first + self.vectors + vector);
            self.table.set_block(low, self.table.block(simd, low) & !(hits << shift));
            self.table.set_block(high, self.table.block(simd, high) & !(hits >> 1 >> (63 - shift)));
        }
    }

    /// Moves an army's candidates into the table. Its row keeps the pieces.
    #[inline(always)]
    fn take_in(&mut self, number: usize, army: &mut Army) {
        let start = self.start(army);
        for place in ((start + army.cursor) & !63..start + army.len + 64).step_by(64) {
            self.table.set_word(self.address(number, place), army.row.window(place - start));
        }
        army.row.clear_from(army.cursor, army.len);
    }

    #[inline(always)]
    fn give_back(&self, number: usize, army: &mut Army) {
        let start = self.start(army);
        let mut left = 0;
        for position in (army.cursor & !63..army.len).step_by(64) {
            let candidates = self.window(number, start + position) & !below(army.cursor - position);
            army.row.set_word(position, army.row.word(position) | candidates);
            left += u64::from(candidates.count_ones());
        }
        army.recount(left);
    }
}

impl Fast {
    /// Plays up to `most` rounds, and stops early once every army has left line `last`.
    #[inline(never)]
    pub(super) fn play_crowd<S: Simd>(&mut self, simd: S, most: u64, last: u64) {
        simd.vectorize(
            #[inline(always)]
            || {
                self.gather(simd);
                let end = self.rounds + most;
                while self.rounds < end {
                    let mut marched = false;
                    for army in 0..self.armies.len() {
                        marched |= self.crowd_turn(simd, army);
                    }
                    self.rounds += 1;
                    self.work += cost::CROWD_TURN * self.armies.len() as u64;
                    if marched && self.trailing_line() > last {
                        break;
                    }
                }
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
                if longest > self.crowd.longest {
                    self.crowd = Crowd::new(self.armies.len(), longest + longest / 8 + 64);
                }
                for (number, army) in self.armies.iter_mut().enumerate().filter(|(_, army)| army.line != RETIRED) {
                    army.settle(simd);
                    self.crowd.take_in(number, army);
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
                        self.crowd.give_back(number, army);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn set_pattern(&mut self, attacker: usize, target: usize) {
        let (mut pattern, mut is_awkward) = (0, false);
        if self.armies[attacker].parallel >> target & 1 == 1 {
            let link = &self.geometry.links[self.tie_of(attacker, target).link];
            let offset = BEHIND + self.armies[attacker].len / 2 - self.armies[target].len / 2;
            match link.patterns[..] {
                [] => {}
                [(lowest, bits)] if !link.opposed && (0..=bits.leading_zeros().into()).contains(&(lowest + offset)) => {
                    pattern = bits << (lowest + offset);
                }
                _ => is_awkward = true,
            }
        }
        let crowd = &mut self.crowd;
        crowd.patterns.set_word(crowd.address(target, 64 * attacker as i64), pattern);
        crowd.awkward[attacker] = crowd.awkward[attacker] & !(1 << target) | u32::from(is_awkward) << target;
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
            let start = self.crowd.start(army);
            let candidates = self.crowd.window(number, start + army.cursor);
            let position = army.cursor + i64::from(candidates.trailing_zeros());
            if candidates == 0 {
                army.cursor = position.min(army.len);
                continue;
            }
            army.cursor = position + 1;
            army.row.set_word(position, army.row.word(position) | 1 << (position & 63));
            self.crowd.bar_all(simd, number, start + position);
            let zone = self.geometry.zone;
            if self.crowd.awkward[number] != 0 || position < zone || position >= army.len - zone {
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
        if army.len > self.crowd.longest {
            self.disperse(simd, Some(number));
            return self.gather(simd);
        }
        if army.line != RETIRED {
            self.crowd.take_in(number, army);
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
        for target in ones(self.crowd.awkward[number].into()) {
            let link = &self.geometry.links[self.tie_of(number, target).link];
            let place = self.crowd.start(&self.armies[target]) + link.origin(position, len);
            link.patterns.iter().for_each(|&(shift, bits)| self.crowd.bar(target, place + shift, bits));
        }
        if position >= zone && position < len - zone {
            return;
        }
        self.turn_corners(simd, number, position..position + 1);
        for target in ones((self.armies[number].cornered & self.armies[number].targets).into()) {
            let victim = &self.armies[target];
            let attacks = &self.band.slot(victim.line).attacks[number];
            for from in End::BOTH.map(|end| self.geometry.zone_start(end, victim.len)) {
                for at in (from..from + zone).step_by(64) {
                    self.crowd.bar(target, self.crowd.start(victim) + at, attacks.window(at));
                }
            }
        }
    }
}
