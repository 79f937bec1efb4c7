//! A row as it lies over a parallel line, after a leap.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::row::{BLOCK, Row, Summary, block_from};

/// How the cells of one line lie over those of a parallel line: p is over `offset + p`, or over `offset - p` if the
/// lines run opposite ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Overlap {
    pub offset: i64,
    pub opposed: bool,
}

/// A row that has been laid over another line, to be read block by block.
#[derive(Clone, Copy)]
pub(super) struct Laid<'a> {
    words: &'a [u64],
    /// Where the cells over block 0 open.
    word: usize,
    bit: u32,
    opposed: bool,
}

impl Laid<'_> {
    #[inline(always)]
    pub(super) fn block<S: Simd>(self, simd: S, block: usize) -> u64x8<S> {
        if !self.opposed {
            return block_from(simd, self.words, self.word.wrapping_add(8 * block), self.bit);
        }
        block_from(simd, self.words, self.word.wrapping_sub(8 * block), self.bit).reverse().reverse_bits()
    }
}

/// A row that two leaps have moved by less than a word, which is the common case, and needs few reads.
#[derive(Clone, Copy)]
pub(super) struct Nudged<'a> {
    /// From the word before the row's first.
    words: &'a [u64],
    /// For each leap: 1 if it moves the row back or not at all, and how many bits it passes in the first word read.
    shifts: [(usize, u32); 2],
}

impl Nudged<'_> {
    #[inline(always)]
    pub(super) fn block<S: Simd>(self, simd: S, block: usize) -> u64x8<S> {
        let Some(words) = self.words.get(8 * block..8 * block + 10) else { return u64x8::splat(simd, 0) };
        let [(one, one_bit), (two, two_bit)] = self.shifts;
        block_from(simd, words, one & 1, one_bit) | block_from(simd, words, two & 1, two_bit)
    }
}

impl Overlap {
    #[inline(always)]
    pub(super) fn nudge(self, row: &Row, alongs: [i64; 2]) -> Option<Nudged<'_>> {
        let (words, origin) = row.words();
        let [one, two] = [64 - self.offset - alongs[0], 64 - self.offset - alongs[1]];
        let shifts = [(one as usize / 64, one as u32 % 64), (two as usize / 64, two as u32 % 64)];
        (!self.opposed && (0..128).contains(&(one | two)))
            .then(|| Nudged { words: &words[origin as usize / 64 - 1..], shifts })
    }

    /// After a leap that goes so far along.
    #[inline(always)]
    pub(super) fn moved(self, along: i64) -> Self {
        Self { offset: self.offset + along, ..self }
    }

    /// The same cells, seen from the other line.
    #[inline(always)]
    pub(super) fn inverse(self) -> Self {
        Self { offset: if self.opposed { self.offset } else { -self.offset }, ..self }
    }

    /// The start and end of the cells under `from..to`.
    #[inline(always)]
    pub(super) fn under(self, from: i64, to: i64) -> (i64, i64) {
        if self.opposed {
            (self.offset + 1 - to, self.offset + 1 - from)
        } else {
            (self.offset + from, self.offset + to)
        }
    }

    /// What of a row lies over the 64 cells from a position on.
    #[inline(always)]
    pub(super) fn word(self, row: &Row, position: i64) -> u64 {
        if self.opposed {
            row.word_from(self.offset - position - 63).reverse_bits()
        } else {
            row.word_from(position - self.offset)
        }
    }

    #[inline(always)]
    pub(super) fn lay(self, row: &Row) -> Laid<'_> {
        let (words, origin) = row.words();
        let bit = origin + if self.opposed { self.offset - (BLOCK - 1) } else { -self.offset };
        Laid { words, word: (bit >> 6) as usize, bit: bit as u32 % 64, opposed: self.opposed }
    }

    /// What is known of a row over a group of 64 blocks, if it may lie up to `further` cells further along.
    #[inline(always)]
    pub(super) fn summary(self, row: &Row, group: usize, further: i64) -> Summary {
        let lowest = if self.opposed { self.offset - (BLOCK - 1) } else { -self.offset - further };
        let first = lowest >> BLOCK.ilog2();
        let more = ((lowest + further + BLOCK - 1) >> BLOCK.ilog2()) - first;
        if !self.opposed {
            return row.summary_from(first + 64 * group as i64, more);
        }
        let Summary { marked, solid } = row.summary_from(first - 64 * group as i64 - 63, more);
        Summary { marked: marked.reverse_bits(), solid: solid.reverse_bits() }
    }
}
