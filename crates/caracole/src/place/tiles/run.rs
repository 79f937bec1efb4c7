//! Reads and marks the cells of a straight line, a strand of a tile at a time.

use fearless_simd::Simd;

use super::grain::{AREA, Grain, SIDE};
use super::stencil::Stencil;
use super::store::{Place, Store};
use super::word::{Strand, Word};
use crate::bits::ones;
use crate::board::Cell;
use crate::vector::prefetch;

/// Some cells of a straight line: bit b stands for the cell b steps along the grain from `first`.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Cell,
    pub grain: Grain,
    pub bits: u128,
}

/// The cells of a run that lie in one tile, from its bit `passed` on.
struct Part {
    first: Cell,
    passed: usize,
    bits: u32,
}

impl Run {
    #[inline(always)]
    fn parts(mut self) -> impl Iterator<Item = Part> {
        let mut passed = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while self.bits != 0 {
                    let room = self.grain.room(self.first) & 63;
                    let part = Part { first: self.first, passed, bits: (self.bits as u64 & ((1 << room) - 1)) as u32 };
                    self.first = self.first + self.grain.step() * room;
                    self.bits >>= room;
                    passed += room as usize;
                    if part.bits != 0 {
                        return Some(part);
                    }
                }
                None
            },
        )
    }

    /// The strand of a cell in a tile of the run's own grain, and how far along it the cell lies.
    #[inline(always)]
    fn strand<W>(self, words: &mut [W; AREA], cell: Cell) -> (&mut Strand<W>, usize) {
        let word = self.grain.word_of(cell);
        (&mut words.as_chunks_mut().0[word / SIDE as usize], word % SIDE as usize)
    }

    /// Which of its cells are closed to an army. It must have no more than 64 bits.
    #[inline(always)]
    pub(super) fn closed<S: Simd, W: Word>(self, simd: S, store: &mut Store<W>, army: usize, way: i64) -> u64 {
        // A ring's tiles outgrow the cache, and nothing can go on until a strand has come.
        for ahead in [3 * SIDE, 4 * SIDE] {
            let cell = self.first + self.grain.step() * (ahead * way + SIDE / 2);
            let tile = store.find(cell);
            let (words, word) = (store.words_of(tile), self.grain.word_of(cell));
            for strands in [-4, -2, 0, 2, 4] {
                prefetch(simd.level(), &words[word.wrapping_add_signed(strands * SIDE as isize) % AREA]);
            }
        }
        let mut closed = 0;
        for Part { first, passed, bits } in self.parts() {
            let tile = store.find(first);
            let found = if tile.grain == self.grain {
                let (strand, along) = self.strand(store.words_of(tile), first);
                W::from_bits(1 << army).found_in(simd, strand) >> along
            } else if tile.number == 0 {
                0
            } else {
                let word = |bit: usize| store.word(tile.place(first + self.grain.step() * bit as i64));
                ones(bits).fold(0, |found, bit| found | (word(bit) as u32 >> army & 1) << bit)
            };
            closed |= u64::from(found & bits) << passed;
        }
        closed
    }

    /// Tells the place of each cell, with the number of its bit.
    #[inline(always)]
    pub(super) fn locate<W: Word>(self, store: &mut Store<W>, mut tell: impl FnMut(usize, Place)) {
        for Part { first, passed, bits } in self.parts() {
            let tile = store.keep(first);
            if tile.grain == self.grain {
                let place = tile.place(first);
                ones(bits).for_each(|bit| tell(passed + bit, place + bit));
            } else {
                ones(bits).for_each(|bit| tell(passed + bit, tile.place(first + self.grain.step() * bit as i64)));
            }
        }
    }

    #[inline(always)]
    fn mark<S: Simd, W: Word>(self, simd: S, store: &mut Store<W>, mark: W) {
        for Part { first, bits, .. } in self.parts() {
            let tile = store.keep(first);
            let words = store.words_of(tile);
            if tile.grain == self.grain {
                let (strand, along) = self.strand(words, first);
                mark.add_to(simd, strand, bits << along);
            } else {
                ones(bits).for_each(|bit| words[tile.grain.word_of(first + self.grain.step() * bit as i64)] |= mark);
            }
        }
    }

    /// [`Store::put`] for each of its cells. It must have no more than 64 bits.
    #[inline(always)]
    pub(super) fn put<S: Simd, W: Word>(self, simd: S, store: &mut Store<W>, piece: W, stencil: &Stencil, barred: W) {
        if self.bits.count_ones() <= 2 {
            for bit in ones(self.bits as u64) {
                let place = store.place(self.first + self.grain.step() * bit as i64);
                store.put(place, piece, stencil, barred);
            }
            return;
        }
        self.mark(simd, store, piece);
        for &(leap, teeth) in &stencil.on(self.grain).combs {
            let bits = ones(teeth).fold(0, |bits, tooth| bits | u128::from(self.bits as u64) << (tooth % 32));
            Self { first: self.first + leap, bits, ..self }.mark(simd, store, barred);
        }
    }
}
