//! Skips the windows of a texture. Once a cluster is in the same state as some cells before, and its candidates ahead
//! repeat with that period too, its next turns are a copy of its last.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::row::{BLOCK, block_from, flip_from, word_from};
use crate::bits::ones;

/// Where a cluster stands between two windows.
#[derive(Clone, Copy)]
pub(super) struct State<const N: usize> {
    /// Where the next window opens, and each army's pieces and candidates in it.
    pub base: i64,
    pub pieces: [u64; N],
    pub candidates: [u64; N],
    /// The rounds played so far, and the candidates that each army has lost.
    pub rounds: u64,
    pub lost: [u64; N],
}

/// Watches for a state to come again.
pub(super) struct Texture<const N: usize> {
    earlier: State<N>,
    /// The windows since then, and after how many a later state is taken instead.
    age: u32,
    patience: u32,
    /// A period, and how far the rows were found to repeat with it when `earlier` was taken.
    checked: (i64, i64),
}

impl<const N: usize> Texture<N> {
    #[inline(always)]
    pub(super) fn new(state: &State<N>) -> Self {
        Self { earlier: *state, age: 0, patience: 1, checked: (0, 0) }
    }

    /// Skips whole periods if it can, but not past position `limit` or `wanted` rounds. The rows are those
    /// of the armies, with position 0 at the bits `origins`.
    #[inline(always)]
    pub(super) fn skip<S: Simd>(
        &mut self,
        simd: S,
        state: &mut State<N>,
        rows: &mut [Box<[u64]>],
        origins: &[i64],
        limit: i64,
        wanted: u64,
    ) {
        let earlier = &self.earlier;
        let period = state.base - earlier.base;
        let is_same = |seat: usize| {
            state.candidates[seat] == earlier.candidates[seat] && state.pieces[seat] == earlier.pieces[seat]
        };
        if !(0..rows.len()).all(is_same) || period < 64 {
            self.age += 1;
            if self.age >= self.patience {
                *self = Self { patience: 2 * self.patience, ..Self::new(state) };
            }
            return;
        }
        let rounds = state.rounds - earlier.rounds;
        let from = state.base + 64;
        let (checked_period, repeats_until) = self.checked;
        if checked_period != period {
            // The candidates of the period behind are gone, so one more is played before the copying.
            let end = (limit - period).min(from + period * ((wanted - state.rounds) / rounds + 1) as i64);
            let until = rows.iter().zip(origins).fold(
                end,
                #[inline(always)]
                |end, (row, origin)| first_change(simd, row, origin + from, origin + end, period) - origin,
            );
            *self = Self { patience: self.age + 2, checked: (period, until), ..Self::new(state) };
            return;
        }
        let periods = ((repeats_until - (from - period)) / period).min(((wanted - state.rounds) / rounds) as i64);
        if periods > 0 {
            let length = periods * period;
            for (seat, row) in rows.iter_mut().enumerate() {
                repeat(row, origins[seat] + state.base, length, period);
                state.lost[seat] += periods as u64 * (state.lost[seat] - earlier.lost[seat]);
            }
            state.base += length;
            state.rounds += periods as u64 * rounds;
        }
        *self = Self::new(state);
    }
}

/// The first bit in `from..to` that differs from the one a period later, or `to`.
#[inline(always)]
fn first_change<S: Simd>(simd: S, words: &[u64], from: i64, to: i64, period: i64) -> i64 {
    let changes = word_from(words, from) ^ word_from(words, from + period);
    if changes != 0 {
        return to.min(from + i64::from(changes.trailing_zeros()));
    }
    let mut bit = (from + 64) & !63;
    while bit < to {
        let later = block_from(simd, words, (bit + period) as usize / 64, period as u32 % 64);
        let changes = u64x8::from_slice(simd, &words[bit as usize / 64..][..8]) ^ later;
        if let Some(word) = ones(changes.simd_ne(u64x8::splat(simd, 0)).to_bitmask()).next() {
            return to.min(bit + 64 * word as i64 + i64::from(changes[word].trailing_zeros()));
        }
        bit += BLOCK;
    }
    to
}

/// Fills `length` bits with the period before them, and moves the window that opens them to their end.
#[inline(always)]
fn repeat(words: &mut [u64], from: i64, length: i64, period: i64) {
    let window = word_from(words, from);
    let end = from + length;
    flip_from(words, from, window ^ word_from(words, from - period));
    let first = (from / 64 + 1) as usize;
    let last = (end + 63) as usize / 64;
    // After this many words the period is a whole number of them, and they can be copied as they are.
    let cycle = (period >> period.trailing_zeros().min(6)) as usize;
    let mut filled = last.min(first + cycle);
    for word in first..filled {
        words[word] = word_from(words, 64 * word as i64 - period);
    }
    while filled < last {
        let count = (filled - first).min(last - filled);
        words.copy_within(first..first + count, filled);
        filled += count;
    }
    flip_from(words, end, window ^ word_from(words, end));
}
