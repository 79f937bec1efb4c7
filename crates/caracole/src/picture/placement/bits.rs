//! Word-wide work on bit planes. Position p is bit `p % 64` of word `p / 64`.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

/// Words that are tested for being all set or all clear at once. More is faster on solid ground, and slower near edges.
const CHUNK: usize = 16;

/// The words that hold a range of positions.
pub(super) fn words(range: &Range<usize>) -> Range<usize> {
    range.start / 64..range.end.div_ceil(64)
}

/// Given the [`words`] of a range that is not empty, clears the bits outside it.
pub(super) fn trim(words: &mut [u64], range: &Range<usize>) {
    words[0] &= !0 << (range.start % 64);
    words[words.len() - 1] &= !0 >> (range.end.wrapping_neg() % 64);
}

/// Sets the bits of `source` in `target`, moved up by `offset`. The target needs one word to spare.
pub(super) fn merge(target: &mut [u64], source: &[u64], offset: usize) {
    let (target, shift) = (&mut target[offset / 64..][..=source.len()], offset % 64);
    target.iter_mut().zip(source).for_each(|(to, from)| *to |= from << shift);
    if shift > 0 {
        target[1..].iter_mut().zip(source).for_each(|(to, from)| *to |= from >> (64 - shift));
    }
}

/// Swaps bit j of word i with bit i of word j.
pub(super) fn transpose(block: &mut [u64; 64]) {
    fn swap<const HALF: usize>(block: &mut [u64; 64]) {
        let low = u64::MAX / ((1 << HALF) + 1);
        for pair in block.chunks_exact_mut(2 * HALF) {
            let (first, second) = pair.split_at_mut(HALF);
            for (a, b) in first.iter_mut().zip(second) {
                let difference = ((*a >> HALF) ^ *b) & low;
                *a ^= difference << HALF;
                *b ^= difference;
            }
        }
    }
    [swap::<32>, swap::<16>, swap::<8>, swap::<4>, swap::<2>, swap::<1>].iter().for_each(|round| round(block));
}

/// How many bits of a range are set, and the sum of their distances from its start. No plane means that all are set.
#[inline]
pub(super) fn weigh(plane: Option<&[u64]>, range: Range<usize>) -> (u64, u64) {
    let len = range.len() as u64;
    let Some(plane) = plane else { return (len, len * len.saturating_sub(1) / 2) };
    let (mut count, mut moment, mut position) = (0, 0, range.start);
    while position < range.end {
        let taken = (64 - position % 64).min(range.end - position);
        let word = (plane[position / 64] >> (position % 64)) & (!0 >> (64 - taken));
        let (set, sum) = weigh_word(word);
        count += set;
        moment += sum + set * (position - range.start) as u64;
        position += taken;
    }
    (count, moment)
}

/// Counts bits by pairs, nibbles and bytes, as a portable popcount does, and carries their places along.
#[inline]
fn weigh_word(word: u64) -> (u64, u64) {
    const PAIRS: u64 = u64::MAX / 3;
    const NIBBLES: u64 = u64::MAX / 5;
    const BYTES: u64 = u64::MAX / 17;
    const EACH_BYTE: u64 = u64::MAX / 255;
    let moment = (word >> 1) & PAIRS;
    let count = word - moment;
    let high = (count >> 2) & NIBBLES;
    let (count, moment) = ((count & NIBBLES) + high, (moment & NIBBLES) + ((moment >> 2) & NIBBLES) + 2 * high);
    let high = (count >> 4) & BYTES;
    let (count, moment) = ((count & BYTES) + high, ((moment + (moment >> 4)) & BYTES) + 4 * high);
    let total = |bytes: u64, weights: u64| bytes.wrapping_mul(weights) >> 56;
    (total(count, EACH_BYTE), total(moment, EACH_BYTE) + 8 * total(count, 0x0001_0203_0405_0607))
}

/// Visits the stretches of a range that hold set bits: with no plane if all of theirs are set.
pub(super) fn stretches(plane: &[u64], range: Range<usize>, mut visit: impl FnMut(Option<&[u64]>, Range<usize>)) {
    let words = words(&range);
    let (chunks, rest) = plane[words.clone()].as_chunks::<CHUNK>();
    let positions = |from: usize, to: usize| {
        ((words.start + from * CHUNK) * 64).max(range.start)..((words.start + to * CHUNK) * 64).min(range.end)
    };
    let mut from = 0;
    while let Some(first) = chunks.get(from) {
        let (plain, len) = dispatch!(Level::new(), _simd => leading(&chunks[from..]));
        if !plain || first[0] != 0 {
            visit((!plain).then_some(plane), positions(from, from + len));
        }
        from += len;
    }
    if rest.iter().any(|&word| word != 0) {
        visit(Some(plane), positions(from, from + 1));
    }
}

/// Whether the first chunk is all set or all clear, and how many chunks in a row are like it in that.
#[inline(always)]
fn leading(chunks: &[[u64; CHUNK]]) -> (bool, usize) {
    #[inline(always)]
    fn is_all(chunk: &[u64; CHUNK], bit: u64) -> bool {
        let mut odd = 0;
        for word in chunk {
            odd |= word ^ (bit & 1).wrapping_neg();
        }
        odd == 0
    }
    let (bit, mut len) = (chunks[0][0], 0);
    while len < chunks.len() && is_all(&chunks[len], bit) {
        len += 1;
    }
    let plain = len > 0;
    while !plain && len < chunks.len() && !is_all(&chunks[len], chunks[len][0]) {
        len += 1;
    }
    (plain, len)
}

/// Whether about `most` runs, or fewer, start or end in a range.
pub(super) fn has_few_changes(plane: &[u64], range: &Range<usize>, most: usize) -> bool {
    let changes = |word: &u64| ((word ^ (word >> 1)) << 1).count_ones() as usize;
    plane[words(range)].iter().try_fold(most, |left, word| left.checked_sub(changes(word))).is_some()
}

/// Visits the first position of each run of set bits in a range that is not empty, and the position after its last.
#[inline]
pub(super) fn changes(plane: &[u64], range: &Range<usize>, mut visit: impl FnMut(usize)) {
    let (words, mut carry) = (words(range), 0);
    for number in words.clone() {
        let mut word = plane[number];
        word &= if number == words.start { !0 << (range.start % 64) } else { !0 };
        word &= if number + 1 == words.end { !0 >> (range.end.wrapping_neg() % 64) } else { !0 };
        let mut changed = word ^ (word << 1 | carry);
        while changed != 0 {
            visit(number * 64 + changed.trailing_zeros() as usize);
            changed &= changed - 1;
        }
        carry = word >> 63;
    }
    if carry == 1 {
        visit(range.end);
    }
}

/// The first set bit of a range.
pub(super) fn next(plane: &[u64], range: Range<usize>) -> Option<usize> {
    let from = |number: usize| if number == range.start / 64 { !0 << (range.start % 64) } else { !0 };
    let (number, word) =
        words(&range).map(|number| (number, plane[number] & from(number))).find(|&(_, word)| word != 0)?;
    Some(64 * number + word.trailing_zeros() as usize).filter(|position| range.contains(position))
}

/// The position of the set bit that has `before` set bits before it. There must be one.
pub(super) fn select(plane: &[u64], mut before: u64) -> usize {
    for (number, &word) in plane.iter().enumerate() {
        match before.checked_sub(word.count_ones().into()) {
            Some(rest) => before = rest,
            None => return number * 64 + (0..before).fold(word, |rest, _| rest & (rest - 1)).trailing_zeros() as usize,
        }
    }
    unreachable!("a line's count matches its plane")
}
