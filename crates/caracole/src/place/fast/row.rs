//! One bit for each cell of a line, with a summary that lets solid and blank stretches be skipped.

use fearless_simd::{Level, Simd, prelude::*, u64x8};

pub(super) use crate::bits::{below, ones};

/// A summary bit stands for this many cells: one vector.
pub(super) const BLOCK: i64 = 512;
const BLOCK_WORDS: usize = 8;

/// Blank blocks around the cells, so that shifted reads need no special case at the ends.
const MARGIN_BLOCKS: usize = 1;

/// What is known of 64 blocks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    /// Blocks whose words may hold a 1.
    pub marked: u64,
    /// Blocks that are all 1s.
    pub solid: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    words: Vec<u64>,
    /// Where position 0 lies: past the margin, at the start of a cache line.
    origin: usize,
    pub summaries: Vec<Summary>,
}

/// A block whose first `count` cells are set: none if it is negative, all if it is 512 or more.
#[inline(always)]
pub(super) fn first_cells<S: Simd>(simd: S, count: i64) -> u64x8<S> {
    const STEP: [u64; 17] = [!0, !0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];
    let count = count.clamp(0, BLOCK);
    let words = &STEP[8 - count as usize / 64..][..9];
    u64x8::from_slice(simd, &words[1..])
        | (u64x8::from_slice(simd, &words[..8]) & u64x8::splat(simd, (1 << (count % 64)) - 1))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn deposit(_avx2: Avx2, bits: u64, mask: u64) -> u64 {
        std::arch::x86_64::_pdep_u64(bits, mask)
    }
);

/// The index of the 1 that has `rank` 1s below it.
#[inline(always)]
fn select(level: Level, mut word: u64, mut rank: u64) -> i64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level.as_avx2() {
        return deposit(avx2, 1 << rank, word).trailing_zeros().into();
    }
    let _ = level;
    let mut index = 0;
    for width in [32, 16, 8, 4, 2, 1] {
        let count = u64::from((word & ((1 << width) - 1)).count_ones());
        let (shift, passed) = std::hint::select_unpredictable(rank >= count, (width, count), (0, 0));
        (word, rank, index) = (word >> shift, rank - passed, index + shift);
    }
    index
}

/// A block with the blocks on either side of it.
#[derive(Clone, Copy)]
pub(super) struct Around<'a>(&'a [u64; 3 * BLOCK_WORDS]);

impl Around<'_> {
    /// The block as it is once the row has moved `shift` positions up. The shift is less than a block.
    #[inline(always)]
    pub(super) fn shifted<S: Simd>(self, simd: S, shift: i64) -> u64x8<S> {
        let from = (BLOCK - shift) as usize;
        let words = &self.0[from / 64 % 16..][..=BLOCK_WORDS];
        let (low, high) = (u64x8::from_slice(simd, &words[..BLOCK_WORDS]), u64x8::from_slice(simd, &words[1..]));
        let bits = from as u32 % 64;
        (low >> bits) | ((high + high) << (63 - bits))
    }
}

impl Row {
    pub(super) fn blank(blocks: usize) -> Self {
        let words = vec![0; (blocks + 2 * MARGIN_BLOCKS + 1) * BLOCK_WORDS];
        let misalignment = words.as_ptr().addr() / 8 % BLOCK_WORDS;
        let origin = (MARGIN_BLOCKS + 1) * BLOCK_WORDS - misalignment;
        Self { words, origin, summaries: vec![Summary::default(); blocks.div_ceil(64)] }
    }

    pub(super) fn bytes(blocks: usize) -> u64 {
        ((blocks + 2 * MARGIN_BLOCKS + 1) * BLOCK_WORDS * 8 + blocks / 4 + size_of::<Self>()) as u64
    }

    /// All its words from position 0 on, for use as plain aligned storage.
    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.origin..]
    }

    /// The words that hold the first `len` cells.
    pub(super) fn plane(&self, len: i64) -> &[u64] {
        &self.words[self.origin..][..(len as usize).div_ceil(64)]
    }

    #[inline(always)]
    fn index(&self, position: i64) -> usize {
        self.origin.wrapping_add_signed((position >> 6) as isize)
    }

    /// The aligned word that holds a position.
    #[inline(always)]
    pub(super) fn word(&self, position: i64) -> u64 {
        self.words[self.index(position)]
    }

    /// The caller mends the summary.
    #[inline(always)]
    pub(super) fn set_word(&mut self, position: i64, word: u64) {
        let index = self.index(position);
        self.words[index] = word;
    }

    /// Clears the cells from a position on, all of which lie before `len`. Their blocks stay marked.
    #[inline(always)]
    pub(super) fn clear_from(&mut self, position: i64, len: i64) {
        self.set_word(position, self.word(position) & below(position & 63));
        let (first, last) = (self.index(position), self.index(len));
        self.words[first + 1..last + 1].fill(0);
        self.break_solid(position, len);
    }

    /// The 64 cells from a position on.
    #[inline(always)]
    pub(super) fn window(&self, position: i64) -> u64 {
        let index = self.index(position);
        let pair = &self.words[index..index + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (position & 63)) as u64
    }

    /// Inverts some of the 64 cells from a position on. The caller mends the summary.
    #[inline(always)]
    pub(super) fn flip(&mut self, position: i64, bits: u64) {
        let (index, bits) = (self.index(position), u128::from(bits) << (position & 63));
        let pair = &mut self.words[index..index + 2];
        pair[0] ^= bits as u64;
        pair[1] ^= (bits >> 64) as u64;
    }

    /// Sets some of the 64 cells from a position on.
    #[inline(always)]
    pub(super) fn mark(&mut self, position: i64, bits: u64) {
        self.flip(position, bits & !self.window(position));
        for block in [position as usize / BLOCK as usize, (position as usize + 63) / BLOCK as usize] {
            self.summaries[block / 64].marked |= 1 << (block % 64);
        }
    }

    /// Notes that cells in `from..to` may have been cleared.
    #[inline(always)]
    pub(super) fn break_solid(&mut self, from: i64, to: i64) {
        let (first, last) = (from.max(0) as usize / BLOCK as usize, (to - 1).max(0) as usize / BLOCK as usize);
        for group in first / 64..last / 64 + 1 {
            let passed = 64 * group as i64;
            self.summaries[group].solid &= below(first as i64 - passed) | !below(last as i64 + 1 - passed);
        }
    }

    #[inline(always)]
    pub(super) fn block<S: Simd>(&self, simd: S, block: usize) -> u64x8<S> {
        let start = self.origin + block * BLOCK_WORDS;
        u64x8::from_slice(simd, &self.words[start..start + BLOCK_WORDS])
    }

    #[inline(always)]
    pub(super) fn set_block<S: Simd>(&mut self, block: usize, value: u64x8<S>) {
        let start = self.origin + block * BLOCK_WORDS;
        value.store_slice(&mut self.words[start..start + BLOCK_WORDS]);
    }

    #[inline(always)]
    pub(super) fn around(&self, block: usize) -> Around<'_> {
        let start = self.origin + block * BLOCK_WORDS - BLOCK_WORDS;
        Around(self.words[start..start + 3 * BLOCK_WORDS].try_into().expect("three blocks"))
    }

    /// For a group of 64 blocks: those with a marked block at or beside them, and those amid solid blocks.
    #[inline(always)]
    pub(super) fn surroundings(&self, group: usize) -> Summary {
        let at = |group: usize| self.summaries.get(group).copied().unwrap_or_default();
        let (before, here, after) = (at(group.wrapping_sub(1)), at(group), at(group + 1));
        Summary {
            marked: here.marked | here.marked << 1 | before.marked >> 63 | here.marked >> 1 | after.marked << 63,
            solid: here.solid & (here.solid << 1 | before.solid >> 63) & (here.solid >> 1 | after.solid << 63),
        }
    }

    /// The first position from `from` on that lies in a block which `wanted` selects from its group.
    #[inline(always)]
    pub(super) fn skip_to(&self, from: i64, wanted: impl Fn(usize) -> u64) -> i64 {
        let block = from >> BLOCK.ilog2();
        for group in block as usize / 64..self.summaries.len() {
            let blocks = wanted(group) & !below(block - 64 * group as i64);
            if blocks != 0 {
                return from.max((64 * group as i64 + i64::from(blocks.trailing_zeros())) * BLOCK);
            }
        }
        self.summaries.len() as i64 * 64 * BLOCK
    }

    /// The first 1 from a position on. There must be one.
    #[inline(always)]
    pub(super) fn next_one(&self, mut position: i64) -> i64 {
        let mut word = self.word(position) >> (position & 63);
        while word == 0 {
            position = (position | 63) + 1;
            if position % BLOCK == 0 {
                position = self.skip_to(position, |group| self.summaries[group].marked);
            }
            word = self.word(position);
        }
        position + i64::from(word.trailing_zeros())
    }

    /// Passes whole words of cells from an aligned position, as long as they end by `end` and hold fewer than
    /// `most` 1s in all. Returns where it stopped, and the 1s passed.
    #[inline(always)]
    fn pass<S: Simd>(&self, simd: S, mut position: i64, end: i64, most: u64) -> (i64, u64) {
        let mut passed = 0;
        while position + 64 <= end {
            if position % BLOCK == 0 {
                (position, passed) = self.pass_blocks(simd, position, passed, end, most);
                if position + 64 > end {
                    break;
                }
            }
            let count = u64::from(self.word(position).count_ones());
            if passed + count >= most {
                break;
            }
            (position, passed) = (position + 64, passed + count);
        }
        (position, passed)
    }

    #[inline(always)]
    fn pass_blocks<S: Simd>(&self, simd: S, position: i64, mut passed: u64, end: i64, most: u64) -> (i64, u64) {
        let (mut block, end) = ((position / BLOCK) as usize, (end / BLOCK) as usize);
        while block < end {
            let summary = self.summaries[block / 64];
            let (marked, solid) = (summary.marked >> (block % 64), summary.solid >> (block % 64));
            let (blocks, count) = if solid & 1 == 1 {
                let affordable = ((most - passed - 1) / BLOCK as u64).min((end - block) as u64);
                let blocks = affordable.min(solid.trailing_ones().into());
                (blocks as usize, blocks * BLOCK as u64)
            } else if marked & 1 == 0 {
                ((marked.trailing_zeros() as usize).min(64 - block % 64).min(end - block), 0)
            } else {
                (1, self.block(simd, block).count_ones().reduce_sum())
            };
            if blocks == 0 || passed + count >= most {
                break;
            }
            (block, passed) = (block + blocks, passed + count);
        }
        (block as i64 * BLOCK, passed)
    }

    /// How many 1s lie in `from..to`.
    #[inline(always)]
    pub(super) fn count<S: Simd>(&self, simd: S, from: i64, to: i64) -> u64 {
        let (stop, passed) = self.pass(simd, from & !63, to, u64::MAX);
        let partial = |position: i64| u64::from((self.word(position) & below(position & 63)).count_ones());
        debug_assert_eq!(stop, to & !63);
        passed + partial(to) - partial(from)
    }

    /// The position just past the `count`-th 1 from `from` on. That 1 must lie before `len`.
    #[inline(always)]
    pub(super) fn past_ones<S: Simd>(&self, simd: S, from: i64, count: u64, len: i64) -> i64 {
        let wanted = count + u64::from((self.word(from) & below(from & 63)).count_ones());
        let (position, passed) = self.pass(simd, from & !63, len, wanted);
        position + select(simd.level(), self.word(position), wanted - passed - 1) + 1
    }

    /// The 1s in `from..to`.
    #[inline(always)]
    pub(super) fn positions(&self, from: i64, to: i64) -> impl Iterator<Item = i64> {
        let ones_from =
            move |start: i64| ones(self.window(start) & below(to - start)).map(move |bit| start + bit as i64);
        (from..to).step_by(64).flat_map(ones_from)
    }

    /// Its first `len` cells, last first.
    pub(super) fn mirrored(&self, len: i64) -> Self {
        let mut mirror = Self::blank(len as usize / BLOCK as usize + 2);
        for position in (0..len).step_by(64) {
            mirror.mark(position, self.window(len - position - 64).reverse_bits());
        }
        mirror
    }

    /// Makes it blank, writing only what was marked.
    #[inline(always)]
    pub(super) fn clear<S: Simd>(&mut self, simd: S) {
        for group in 0..self.summaries.len() {
            for block in ones(std::mem::take(&mut self.summaries[group]).marked) {
                self.set_block(64 * group + block, u64x8::splat(simd, 0));
            }
        }
    }
}
