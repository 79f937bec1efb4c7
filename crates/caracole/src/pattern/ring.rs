//! A whole ring as bit planes.
//!
//! A cell's *symbol* is 0 if it is vacant and k for army k. Plane b holds bit b of every symbol, so that
//! three armies need two planes and 32 need six.

use std::ops::Range;

use crate::place::Line;

/// The lowest `count` bits, or all 64.
pub(super) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// Each word of a range: where it opens, and which of its bits are inside.
pub(super) fn words(range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, u64)> {
    (0..range.len().div_ceil(64)).map(move |word| (range.start + word * 64, low_bits(range.len() - word * 64)))
}

/// The 64 bits from cell `at`, which lies in the first of two words.
#[inline(always)]
fn straddling(first: u64, second: u64, at: usize) -> u64 {
    ((u128::from(second) << 64 | u128::from(first)) >> (at % 64)) as u64
}

/// Adds a word to a fingerprint.
pub(super) fn mix(fingerprint: u64, word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(fingerprint.wrapping_add(ODD) ^ word) * u128::from(ODD);
    (product >> 64) as u64 ^ product as u64
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ring {
    pub number: u64,
    pub len: usize,
    pub planes: usize,
    /// Word w of plane b is at `w * planes + b`. Spare bits are 0, and a spare word lets any cell open a word.
    bits: Vec<u64>,
}

impl Ring {
    pub(super) fn planes_for(armies: usize) -> usize {
        armies.ilog2() as usize + 1
    }

    pub(super) fn vacant(number: u64, len: usize, planes: usize) -> Self {
        let mut ring = Self::default();
        ring.reset(number, len, planes);
        ring
    }

    /// Makes it vacant, and keeps its memory.
    pub(super) fn reset(&mut self, number: u64, len: usize, planes: usize) {
        (self.number, self.len, self.planes) = (number, len, planes);
        let size = (len / 64 + 2) * planes;
        self.bits.clear();
        if self.bits.capacity() < size {
            self.bits.reserve_exact(size + size / 16);
        }
        self.bits.resize(size, 0);
    }

    /// One plane of the 64 cells from `at`.
    #[inline]
    pub(super) fn word(&self, plane: usize, at: usize) -> u64 {
        let index = at / 64 * self.planes + plane;
        straddling(self.bits[index], self.bits[index + self.planes], at)
    }

    /// Sets bits in one plane of the 64 cells from `at`.
    #[inline]
    pub(super) fn add_word(&mut self, plane: usize, at: usize, word: u64) {
        let (index, shifted) = (at / 64 * self.planes + plane, u128::from(word) << (at % 64));
        self.bits[index] |= shifted as u64;
        self.bits[index + self.planes] |= (shifted >> 64) as u64;
    }

    /// Which of the 64 cells from `at` differ from those of another ring from `other_at`.
    #[inline(always)]
    pub(super) fn differences(&self, at: usize, other: &Self, other_at: usize) -> u64 {
        if self.planes == 2 {
            let ([low, high], [other_low, other_high]) = (self.two_planes(at), other.two_planes(other_at));
            return (low ^ other_low) | (high ^ other_high);
        }
        let mut found = 0;
        for plane in 0..self.planes {
            found |= self.word(plane, at) ^ other.word(plane, other_at);
        }
        found
    }

    /// [`word`](Self::word) for both planes of two or three armies, with one check of the bounds.
    #[inline(always)]
    fn two_planes(&self, at: usize) -> [u64; 2] {
        let words = &self.bits[at / 64 * 2..][..4];
        [straddling(words[0], words[2], at), straddling(words[1], words[3], at)]
    }

    pub(super) fn matches(&self, range: Range<usize>, other: &Self, other_at: usize) -> bool {
        let start = range.start;
        words(range).all(|(at, inside)| self.differences(at, other, at - start + other_at) & inside == 0)
    }

    /// How many cells of a range differ from those of another ring from `other_at`.
    #[inline(always)]
    pub(super) fn unequal(&self, range: Range<usize>, other: &Self, other_at: usize) -> u64 {
        let (start, mut count) = (range.start, 0);
        for (at, inside) in words(range) {
            count += u64::from((self.differences(at, other, at - start + other_at) & inside).count_ones());
        }
        count
    }

    /// Fills vacant cells from `to` with a range of another ring.
    pub(super) fn copy(&mut self, to: usize, other: &Self, range: Range<usize>) {
        let start = range.start;
        for (at, inside) in words(range) {
            (0..self.planes).for_each(|plane| self.add_word(plane, at - start + to, other.word(plane, at) & inside));
        }
    }

    /// Fills vacant cells from `to` with a line, giving each army the symbol listed for it.
    pub(super) fn add_line(&mut self, to: usize, line: &Line<'_>, symbols: &[usize]) {
        for (army, &symbol) in symbols.iter().enumerate().filter(|&(army, _)| line.count(army) > 0) {
            for plane in (0..self.planes).filter(|plane| symbol >> plane & 1 == 1) {
                let mut carry = 0;
                let mut targets = self.bits[to / 64 * self.planes + plane..].iter_mut().step_by(self.planes);
                for (&word, target) in line.plane(army).iter().chain([&0]).zip(&mut targets) {
                    let shifted = u128::from(word) << (to % 64);
                    *target |= shifted as u64 | carry;
                    carry = (shifted >> 64) as u64;
                }
            }
        }
    }

    pub(super) fn reversed(&self) -> Self {
        let mut reversed = Self::vacant(self.number, self.len, self.planes);
        for (at, inside) in words(0..self.len) {
            let count = inside.trailing_ones() as usize;
            for plane in 0..self.planes {
                reversed.add_word(plane, self.len - at - count, self.word(plane, at).reverse_bits() >> (64 - count));
            }
        }
        reversed
    }

    pub(super) fn symbol(&self, at: usize) -> usize {
        (0..self.planes).map(|plane| (self.word(plane, at) as usize & 1) << plane).sum()
    }

    /// Adds to each symbol's count the cells of a range that hold it.
    pub(super) fn count(&self, range: Range<usize>, counts: &mut [u64]) {
        for (at, inside) in words(range) {
            for (symbol, count) in counts.iter_mut().enumerate() {
                let agrees = |plane: usize| self.word(plane, at) ^ if symbol >> plane & 1 == 1 { 0 } else { u64::MAX };
                *count += u64::from((0..self.planes).fold(inside, |so_far, plane| so_far & agrees(plane)).count_ones());
            }
        }
    }

    pub(super) fn is_vacant(&self, range: Range<usize>) -> bool {
        words(range).all(|(at, inside)| (0..self.planes).all(|plane| self.word(plane, at) & inside == 0))
    }

    pub(super) fn fingerprint(&self) -> u64 {
        // Two chains keep the multiplier busy.
        let (pairs, rest) = self.bits.as_chunks::<2>();
        let (even, odd) = pairs.iter().fold((0, 1), |(even, odd), pair| (mix(even, pair[0]), mix(odd, pair[1])));
        rest.iter().fold(mix(mix(0, even), odd), |so_far, &word| mix(so_far, word))
    }

    /// Adds a range of cells to a fingerprint.
    pub(super) fn fingerprint_of(&self, range: Range<usize>, so_far: u64) -> u64 {
        words(range).fold(so_far, |so_far, (at, inside)| {
            (0..self.planes).fold(so_far, |so_far, plane| mix(so_far, self.word(plane, at) & inside))
        })
    }
}
