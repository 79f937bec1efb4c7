//! The candidates of a crowd, in a table in which the same 64 cells of every army lie side by side.
//!
//! Its *places* are positions measured from the middle of each army's line, so parallel lines line up.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::army::{Army, RETIRED};
use super::row::{Row, below};
use crate::rule::MAX_ARMIES;

/// Armies in one vector.
const LANES: usize = 8;
/// A pattern's lowest bit lies this many places before its piece.
pub(super) const BEHIND: i64 = 32;
/// Spare places at each end of the table, for hits past the ends of the lines.
const MARGIN: i64 = 320;

#[derive(Debug, Default)]
pub(super) struct Table {
    /// How many vectors hold one word of each army.
    vectors: usize,
    words: Row,
    /// The longest line that fits.
    pub longest: i64,
    /// By attacker, then target: the places that a piece hits.
    patterns: Row,
    /// By attacker: the targets whose link is too wide for a pattern, or runs the other way.
    pub awkward: Vec<u32>,
}

impl Table {
    pub(super) fn new(armies: usize, longest: i64) -> Self {
        let vectors = armies.div_ceil(LANES);
        let words = Row::blank(((longest + 2 * MARGIN) / 64 + 2) as usize * vectors);
        Self { vectors, words, longest, patterns: Row::blank(armies * vectors), awkward: vec![0; armies] }
    }

    /// The place of position 0 of an army's line.
    #[inline(always)]
    pub(super) fn start(&self, army: &Army) -> i64 {
        MARGIN + self.longest / 2 - army.len / 2
    }

    /// Where the table keeps the word of an army that holds a place.
    #[inline(always)]
    fn address(&self, army: usize, place: i64) -> i64 {
        ((place as usize / 64 * self.vectors * LANES + army) * 64) as i64
    }

    /// An army's candidates on the 64 places from one on.
    #[inline(always)]
    pub(super) fn window(&self, army: usize, place: i64) -> u64 {
        let (low, high) = (self.words.word(self.address(army, place)), self.words.word(self.address(army, place + 64)));
        ((u128::from(high) << 64 | u128::from(low)) >> (place & 63)) as u64
    }

    #[inline(always)]
    pub(super) fn bar(&mut self, army: usize, place: i64, bits: u64) {
        let bits = u128::from(bits) << (place & 63);
        for (address, bits) in
            [(self.address(army, place), bits as u64), (self.address(army, place + 64), (bits >> 64) as u64)]
        {
            self.words.set_word(address, self.words.word(address) & !bits);
        }
    }

    #[inline(always)]
    pub(super) fn bar_all<S: Simd>(&mut self, simd: S, attacker: usize, place: i64) {
        let (first, shift) = ((place - BEHIND) as usize / 64 * self.vectors, (place - BEHIND) as u32 % 64);
        for vector in 0..self.vectors {
            let hits: u64x8<S> = self.patterns.block(simd, attacker * self.vectors + vector);
            let (low, high) = (first + vector, first + self.vectors + vector);
            self.words.set_block(low, self.words.block(simd, low) & !(hits << shift));
            self.words.set_block(high, self.words.block(simd, high) & !(hits >> 1 >> (63 - shift)));
        }
    }

    #[inline(always)]
    pub(super) fn set_pattern(&mut self, attacker: usize, target: usize, pattern: Option<u64>) {
        self.patterns.set_word(self.address(target, 64 * attacker as i64), pattern.unwrap_or(0));
        self.awkward[attacker] = self.awkward[attacker] & !(1 << target) | u32::from(pattern.is_none()) << target;
    }

    /// Plays turns from army `first` on, until `most` rounds have ended or a turn needs more than the patterns: near
    /// an end of a line, or along an awkward link. Returns the rounds that ended, and the army whose turn it is.
    #[inline(always)]
    pub(super) fn stream<S: Simd>(
        &mut self,
        simd: S,
        armies: &mut [Army],
        first: usize,
        most: u64,
        zone: i64,
    ) -> (u64, usize) {
        let (mut starts, mut ends) = ([0; MAX_ARMIES], [0; MAX_ARMIES]);
        for (number, army) in armies.iter().enumerate() {
            let is_plain = army.line != RETIRED && army.cursor >= zone && self.awkward[number] == 0;
            (starts[number], ends[number]) = (self.start(army), if is_plain { army.len - zone } else { 0 });
        }
        let mut stream = Stream { words: self.words.words_mut(), patterns: self.patterns.words_mut(), starts, ends };
        match self.vectors {
            1 => stream.play::<S, LANES>(simd, armies, first, most),
            2 => stream.play::<S, { 2 * LANES }>(simd, armies, first, most),
            3 => stream.play::<S, { 3 * LANES }>(simd, armies, first, most),
            _ => stream.play::<S, { 4 * LANES }>(simd, armies, first, most),
        }
    }

    /// Moves an army's candidates into the table. Its row keeps the pieces.
    #[inline(always)]
    pub(super) fn take_in(&mut self, number: usize, army: &mut Army) {
        let start = self.start(army);
        for place in ((start + army.cursor) & !63..start + army.len + 64).step_by(64) {
            self.words.set_word(self.address(number, place), army.row.window(place - start));
        }
        army.row.clear_from(army.cursor, army.len);
    }

    #[inline(always)]
    pub(super) fn give_back(&self, number: usize, army: &mut Army) {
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

struct Stream<'a> {
    words: &'a mut [u64],
    patterns: &'a [u64],
    /// By army: the place of its position 0, and the position from which its turns need more than the patterns.
    starts: [i64; MAX_ARMIES],
    ends: [i64; MAX_ARMIES],
}

impl Stream<'_> {
    /// `WIDTH` words of the table hold the same cells.
    #[inline(always)]
    fn play<S: Simd, const WIDTH: usize>(
        &mut self,
        simd: S,
        armies: &mut [Army],
        mut number: usize,
        most: u64,
    ) -> (u64, usize) {
        let (table, patterns) = (self.words.as_chunks_mut::<WIDTH>().0, self.patterns.as_chunks::<WIDTH>().0);
        let window = |table: &[[u64; WIDTH]], army: usize, place: i64| {
            let pair = &table[place as usize / 64..place as usize / 64 + 2];
            ((u128::from(pair[1][army]) << 64 | u128::from(pair[0][army])) >> (place & 63)) as u64
        };
        let mut rounds = 0;
        let mut candidates = window(table, number, self.starts[number] + armies[number].cursor);
        loop {
            let army = &mut armies[number];
            let position = army.cursor + i64::from(candidates.trailing_zeros());
            if position >= self.ends[number] {
                return (rounds, number);
            }
            if candidates == 0 {
                army.cursor = position;
                candidates = window(table, number, self.starts[number] + position);
                continue;
            }
            army.cursor = position + 1;
            army.row.set_word(position, army.row.word(position) | 1 << (position & 63));
            let (hits, place) = (&patterns[number], self.starts[number] + position - BEHIND);
            number = if number + 1 == armies.len() { 0 } else { number + 1 };
            // The next army reads the table before this piece is in it, so that it need not wait for the vectors.
            let next_place = self.starts[number] + armies[number].cursor;
            candidates = window(table, number, next_place) & !moved(hits[number], place - next_place);
            let (pair, shift) = (&mut table[place as usize / 64..place as usize / 64 + 2], place as u32 % 64);
            for lane in (0..WIDTH).step_by(LANES) {
                let hits = u64x8::from_slice(simd, &hits[lane..lane + LANES]);
                for (word, hits) in [(0, hits << shift), (1, hits >> 1 >> (63 - shift))] {
                    let open = &mut pair[word][lane..lane + LANES];
                    (u64x8::from_slice(simd, open) & !hits).store_slice(open);
                }
            }
            rounds += u64::from(number == 0);
            if rounds == most {
                return (rounds, number);
            }
        }
    }
}

/// Bits moved up, or down if the distance is negative.
#[inline(always)]
fn moved(bits: u64, distance: i64) -> u64 {
    let near = std::hint::select_unpredictable(distance < 0, bits >> (-distance & 63), bits << (distance & 63));
    std::hint::select_unpredictable(distance.unsigned_abs() < 64, near, 0)
}
