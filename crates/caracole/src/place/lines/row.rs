//! One bit for each cell of a line, with a summary that lets solid and blank stretches be skipped.

use fearless_simd::{Simd, prelude::*, u64x8};

use crate::bits::below;
use crate::vector::select;

/// A summary bit stands for this many cells: one vector.
pub(super) const BLOCK: i64 = 512;
const BLOCK_WORDS: usize = 8;

/// Blank words before the cells and after them, so that a read that is partly outside needs no special case.
const MARGIN_WORDS: usize = BLOCK_WORDS + 1;

/// What is known of 64 blocks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    /// Blocks whose words may hold a 1.
    pub marked: u64,
    /// Blocks that are all 1s.
    pub solid: u64,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    words: Box<[u64]>,
    /// Where position 0 lies: past the margin, at the start of a cache line.
    origin: usize,
    pub summaries: Box<[Summary]>,
    /// False only if no block that can still change is solid.
    pub may_be_solid: bool,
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

/// How many 1s a block has. WebAssembly counts words much faster than vectors.
#[inline(always)]
pub(super) fn count_block<S: Simd>(block: u64x8<S>) -> u64 {
    if cfg!(target_family = "wasm") {
        (0..BLOCK_WORDS).map(|word| u64::from(block[word].count_ones())).sum()
    } else {
        block.count_ones().reduce_sum()
    }
}

/// The blocks of a group of 64 that meet the cells `from..to`.
#[inline(always)]
pub(super) fn blocks_meeting(group: usize, from: i64, to: i64) -> u64 {
    let passed = 64 * group as i64;
    below(((to - 1) >> BLOCK.ilog2()) + 1 - passed) & !below((from >> BLOCK.ilog2()) - passed)
}

/// The groups of 64 blocks that meet the cells `from..to`, of which there are some.
#[inline(always)]
pub(super) fn groups_meeting(from: i64, to: i64) -> std::ops::Range<usize> {
    const GROUP: usize = 64 * BLOCK as usize;
    from as usize / GROUP..(to - 1) as usize / GROUP + 1
}

/// The 64 bits of some words from one on, or none if they lie outside.
#[inline(always)]
pub(super) fn word_from(words: &[u64], bit: i64) -> u64 {
    let Some(&[low, high]) = words.get((bit >> 6) as usize..).and_then(<[u64]>::first_chunk) else { return 0 };
    ((u128::from(high) << 64 | u128::from(low)) >> (bit & 63)) as u64
}

/// The 512 bits of some words from a bit of one on, or none if they lie outside.
#[inline(always)]
pub(super) fn block_from<S: Simd>(simd: S, words: &[u64], word: usize, bit: u32) -> u64x8<S> {
    let words = words.get(word..).and_then(<[u64]>::first_chunk::<{ BLOCK_WORDS + 1 }>);
    let Some(words) = words else { return u64x8::splat(simd, 0) };
    let low = u64x8::from_slice(simd, &words[..BLOCK_WORDS]);
    let high = u64x8::from_slice(simd, &words[1..]);
    (low >> bit) | ((high << 1) << (63 ^ bit))
}

/// Inverts some of the 64 bits from one on.
#[inline(always)]
pub(super) fn flip_from(words: &mut [u64], bit: i64, bits: u64) {
    let bits = u128::from(bits) << (bit & 63);
    let pair = &mut words[(bit >> 6) as usize..][..2];
    pair[0] ^= bits as u64;
    pair[1] ^= (bits >> 64) as u64;
}

/// Clears some of the 64 bits from any on, and returns those of them that were set.
#[inline(always)]
pub(super) fn take_from(words: &mut [u64], bit: i64, bits: u64) -> u64 {
    let Some([low, high]) = words.get_mut((bit >> 6) as usize..).and_then(<[u64]>::first_chunk_mut) else { return 0 };
    let taken = ((u128::from(*high) << 64 | u128::from(*low)) >> (bit & 63)) as u64 & bits;
    *low ^= taken << (bit & 63);
    *high ^= taken >> 1 >> (!bit & 63);
    taken
}

impl Row {
    pub(super) fn blank(blocks: usize) -> Self {
        let words: Box<[u64]> = vec![0; Self::words_for(blocks)].into();
        let misalignment = (words.as_ptr().addr() / 8 + MARGIN_WORDS).wrapping_neg() % BLOCK_WORDS;
        Self {
            words,
            origin: MARGIN_WORDS + misalignment,
            summaries: vec![Summary::default(); blocks.div_ceil(64)].into(),
            may_be_solid: false,
        }
    }

    fn words_for(blocks: usize) -> usize {
        (blocks + 1) * BLOCK_WORDS + 2 * MARGIN_WORDS
    }

    pub(super) fn bytes(blocks: usize) -> u64 {
        (8 * Self::words_for(blocks) + blocks / 4 + size_of::<Self>()) as u64
    }

    /// All its words, and the bit at which position 0 lies in them.
    #[inline(always)]
    pub(super) fn words(&self) -> (&[u64], i64) {
        (&self.words, 64 * self.origin as i64)
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[[u64; BLOCK_WORDS]] {
        self.words[self.origin..].as_chunks().0
    }

    #[inline(always)]
    pub(super) fn blocks_mut(&mut self) -> (&mut [[u64; BLOCK_WORDS]], &mut [Summary]) {
        (self.words[self.origin..].as_chunks_mut().0, &mut self.summaries)
    }

    /// As [`words`](Self::words), to be lent out and given back.
    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> (&mut Box<[u64]>, i64) {
        (&mut self.words, 64 * self.origin as i64)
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

    /// Whether a cell of the line is set.
    #[inline(always)]
    pub(super) fn has(&self, position: i64) -> bool {
        self.word(position) >> (position & 63) & 1 == 1
    }

    /// Sets some cells of the aligned word that holds a position.
    #[inline(always)]
    pub(super) fn set_in_word(&mut self, position: i64, bits: u64) {
        let index = self.index(position);
        self.words[index] |= bits;
        let block = position as usize / BLOCK as usize;
        self.summaries[block / 64].marked |= 1 << (block % 64);
    }

    /// The 64 cells from any position on.
    #[inline(always)]
    pub(super) fn word_from(&self, position: i64) -> u64 {
        word_from(&self.words, 64 * self.origin as i64 + position)
    }

    /// The 512 cells from any position on.
    #[inline(always)]
    pub(super) fn block_from<S: Simd>(&self, simd: S, position: i64) -> u64x8<S> {
        block_from(simd, &self.words, self.index(position), position as u32 % 64)
    }

    /// Clears some of the 64 cells from any position on, and returns those of them that were set.
    #[inline(always)]
    pub(super) fn take_from(&mut self, position: i64, cells: u64) -> u64 {
        let taken = take_from(&mut self.words, 64 * self.origin as i64 + position, cells);
        if self.may_be_solid && taken != 0 {
            for bit in [taken.trailing_zeros(), taken.ilog2()] {
                let block = (position + i64::from(bit)) as usize / BLOCK as usize;
                self.summaries[block / 64].solid &= !(1 << (block % 64));
            }
        }
        taken
    }

    /// Notes that some of the cells `from..to` may have been cleared.
    #[inline(always)]
    pub(super) fn break_solid(&mut self, from: i64, to: i64) {
        if self.may_be_solid {
            for group in groups_meeting(from, to) {
                self.summaries[group].solid &= !blocks_meeting(group, from, to);
            }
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

    /// For 64 blocks from any on: whether any of it and the next `more` is marked, and whether all are solid.
    #[inline(always)]
    pub(super) fn summary_from(&self, block: i64, more: i64) -> Summary {
        // Short leaps on lines of one group are by far the most common case. A wider answer is still true.
        if let [Summary { marked, solid }] = self.summaries[..]
            && (block >= -1) & (block + more <= 1)
        {
            return Summary { marked: marked | marked << 1 | marked >> 1, solid: solid & solid << 1 & solid >> 1 };
        }
        let is_near = ((block + 1) & 63) + more <= 2;
        let group = if is_near { ((block + 1) >> 6) - 1 } else { block >> 6 };
        let [first, second, third] = [0, 1, 2].map(
            #[inline(always)]
            |later| self.summaries.get((group + later) as usize).copied().unwrap_or_default(),
        );
        if is_near {
            let start = (block + 1) & 63;
            let earlier = |one: u64, two: u64| if start == 0 { two << 1 | one >> 63 } else { two };
            let later = |two: u64, three: u64| if start + more == 2 { two >> 1 | three << 63 } else { two };
            return Summary {
                marked: earlier(first.marked, second.marked) | second.marked | later(second.marked, third.marked),
                solid: earlier(first.solid, second.solid) & second.solid & later(second.solid, third.solid),
            };
        }
        let joined = |low: u64, high: u64| ((u128::from(high) << 64 | u128::from(low)) >> (block & 63)) as u64;
        let mut near =
            Summary { marked: joined(first.marked, second.marked), solid: joined(first.solid, second.solid) };
        let mut later =
            Summary { marked: joined(second.marked, third.marked), solid: joined(second.solid, third.solid) };
        let mut summary = near;
        for _ in 0..more {
            near =
                Summary { marked: near.marked >> 1 | later.marked << 63, solid: near.solid >> 1 | later.solid << 63 };
            later = Summary { marked: later.marked >> 1, solid: later.solid >> 1 };
            summary = Summary { marked: summary.marked | near.marked, solid: summary.solid & near.solid };
        }
        summary
    }

    /// Positions between which all its 1s lie.
    #[inline(always)]
    pub(super) fn extent(&self) -> (i64, i64) {
        let is_marked = |summary: &Summary| summary.marked != 0;
        let first = self.summaries.iter().position(is_marked).unwrap_or(0);
        let end = self.summaries.iter().rposition(is_marked).map_or(0, |last| last + 1);
        (first as i64 * 64 * BLOCK, end as i64 * 64 * BLOCK)
    }

    /// The first position from `from` on that lies in a marked block. There must be one.
    #[inline(always)]
    fn skip_blank_blocks(&self, from: i64) -> i64 {
        let block = from >> BLOCK.ilog2();
        let mut group = block as usize / 64;
        let mut marked = self.summaries[group].marked & !below(block % 64);
        while marked == 0 {
            group += 1;
            marked = self.summaries[group].marked;
        }
        from.max((64 * group as i64 + i64::from(marked.trailing_zeros())) * BLOCK)
    }

    /// The first 1 from a position on. There must be one.
    #[inline(always)]
    pub(super) fn next_one(&self, mut position: i64) -> i64 {
        let mut word = self.word(position) >> (position & 63);
        while word == 0 {
            position = (position | 63) + 1;
            if position % BLOCK == 0 {
                position = self.skip_blank_blocks(position);
            }
            word = self.word(position);
        }
        position + i64::from(word.trailing_zeros())
    }

    /// The position just past the last 1 before `end`, or 0 if there is none.
    pub(super) fn past_last_one(&self, end: i64) -> i64 {
        let mut position = end;
        while position > 0 && self.word_from(position - 64) == 0 {
            position -= 64;
        }
        (position - i64::from(self.word_from(position - 64).leading_zeros())).max(0)
    }

    /// Passes whole blocks from block `first` on, as long as they lie before block `end` and hold fewer than `most` 1s
    /// in all. Returns the position reached, and the 1s passed.
    #[inline(always)]
    fn pass_blocks<S: Simd>(&self, simd: S, first: usize, end: usize, most: u64) -> (i64, u64) {
        let mut block = first;
        let mut passed = 0;
        while block < end {
            let summary = self.summaries[block / 64];
            let marked = summary.marked >> (block % 64);
            let solid = summary.solid >> (block % 64);
            let (blocks, count) = if solid & 1 == 1 {
                let affordable = ((most - passed - 1) / BLOCK as u64).min((end - block) as u64);
                let blocks = affordable.min(solid.trailing_ones().into());
                (blocks as usize, blocks * BLOCK as u64)
            } else if marked & 1 == 0 {
                ((marked.trailing_zeros() as usize).min(64 - block % 64).min(end - block), 0)
            } else {
                (1, count_block(self.block(simd, block)))
            };
            if blocks == 0 || passed + count >= most {
                break;
            }
            block += blocks;
            passed += count;
        }
        (block as i64 * BLOCK, passed)
    }

    /// How many 1s lie in `from..to`.
    #[inline(always)]
    pub(super) fn count<S: Simd>(&self, simd: S, from: i64, to: i64) -> u64 {
        if to - from <= 64 {
            return (self.word_from(from) & below(to - from)).count_ones().into();
        }
        if to - from <= BLOCK {
            return count_block(self.block_from(simd, from) & first_cells(simd, to - from));
        }
        let first = (from / BLOCK) as usize;
        let last = (to / BLOCK) as usize;
        let head = self.block(simd, first) & !first_cells(simd, from % BLOCK);
        let tail = self.block(simd, last) & first_cells(simd, to % BLOCK);
        count_block(head) + count_block(tail) + self.pass_blocks(simd, first + 1, last, u64::MAX).1
    }

    /// The position just past the `count`-th 1 from `from` on. That 1 must lie before `len`.
    #[inline(always)]
    pub(super) fn past_ones<S: Simd>(&self, simd: S, from: i64, count: u64, len: i64) -> i64 {
        let near = self.word_from(from);
        if u64::from(near.count_ones()) >= count {
            return from + select(simd.level(), near, count - 1) + 1;
        }
        let mut position = from;
        let mut wanted = count;
        let mut words = self.block_from(simd, from);
        if count_block(words) < count {
            let first = (from / BLOCK) as usize;
            wanted -= count_block(self.block(simd, first) & !first_cells(simd, from % BLOCK));
            let (reached, passed) = self.pass_blocks(simd, first + 1, (len / BLOCK) as usize, wanted);
            position = reached;
            wanted -= passed;
            words = self.block(simd, (reached / BLOCK) as usize);
        }
        let mut word = 0;
        let mut passed = 0;
        let mut total = 0;
        for index in 0..BLOCK_WORDS - 1 {
            total += u64::from(words[index].count_ones());
            word += usize::from(total < wanted);
            passed = std::hint::select_unpredictable(total < wanted, total, passed);
        }
        position + 64 * word as i64 + select(simd.level(), words[word % BLOCK_WORDS], wanted - passed - 1) + 1
    }
}
