//! A row as it lies over a parallel line, after a leap.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u64x8};

use super::row::{BLOCK, Row, Summary};

/// How the cells of one line lie over those of a parallel line: p is over `offset + p`, or over `offset - p` if the
/// lines run opposite ways.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Overlap {
    pub offset: i64,
    pub opposed: bool,
}

impl Overlap {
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

    /// What of a row lies over a block.
    #[inline(always)]
    pub(super) fn block<S: Simd>(self, simd: S, row: &Row, block: usize) -> u64x8<S> {
        let position = block as i64 * BLOCK;
        if !self.opposed {
            return row.block_from(simd, position - self.offset);
        }
        let words = row.block_from(simd, self.offset - position - (BLOCK - 1));
        let mut reversed = [0; 8];
        for (word, slot) in reversed.iter_mut().enumerate() {
            *slot = words[7 - word].reverse_bits();
        }
        u64x8::from_slice(simd, &reversed)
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

/// The ways in which the row of one army lies over that of another, by its own leaps and by the other's.
pub(super) struct Overlaps<'a> {
    /// For each direction: the overlap of the lines, and how far along the leaps go.
    pub incoming: (Overlap, &'a [i64]),
    pub outgoing: (Overlap, &'a [i64]),
    /// Those with a smaller offset are left out.
    pub least: i64,
}

impl Overlaps<'_> {
    #[inline(always)]
    pub(super) fn are_opposed(&self) -> bool {
        self.incoming.0.opposed | self.outgoing.0.opposed
    }

    #[inline(always)]
    pub(super) fn each(&self, mut visit: impl FnMut(Overlap)) {
        for overlap in self.incoming.1.iter().map(|&along| self.incoming.0.moved(along)) {
            if overlap.offset >= self.least {
                visit(overlap);
            }
        }
        for overlap in self.outgoing.1.iter().map(|&along| self.outgoing.0.moved(along).inverse()) {
            if overlap.offset >= self.least {
                visit(overlap);
            }
        }
    }

    /// How many there are, and the range of their offsets.
    #[inline(always)]
    pub(super) fn extent(&self) -> (u32, Range<i64>) {
        let mut count = 0;
        let mut offsets = Range { start: i64::MAX, end: i64::MIN };
        self.each(
            #[inline(always)]
            |overlap| {
                count += 1;
                offsets = offsets.start.min(overlap.offset)..offsets.end.max(overlap.offset + 1);
            },
        );
        (count, offsets)
    }
}
