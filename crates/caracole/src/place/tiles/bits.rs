//! Sets of integers, one bit each.

/// A dense set of integers of either sign, which finds the end of a solid run without walking along it.
#[derive(Debug, Default)]
pub(super) struct Bits {
    /// Words 0, -1, 1, -2, 2, ...
    words: Vec<u64>,
    /// The numbers of the words that are full.
    full: Option<Box<Bits>>,
}

/// Numbers the integers 0, -1, 1, -2, 2, ...
#[inline(always)]
pub(super) fn slot(number: i64) -> usize {
    ((number << 1) ^ (number >> 63)) as usize
}

impl Bits {
    #[inline]
    fn word(&self, word: i64) -> u64 {
        self.words.get(slot(word)).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn contains(&self, bit: i64) -> bool {
        self.word(bit >> 6) >> (bit & 63) & 1 == 1
    }

    pub(super) fn insert(&mut self, bit: i64) {
        let at = slot(bit >> 6);
        if at >= self.words.len() {
            self.words.resize(at + 1, 0);
        }
        self.words[at] |= 1 << (bit & 63);
        if self.words[at] == u64::MAX {
            self.full.get_or_insert_default().insert(bit >> 6);
        }
    }

    pub(super) fn remove(&mut self, bit: i64) {
        let Some(word) = self.words.get_mut(slot(bit >> 6)) else { return };
        if let Some(full) = self.full.as_mut().filter(|_| *word == u64::MAX) {
            full.remove(bit >> 6);
        }
        *word &= !(1 << (bit & 63));
    }

    /// The 64 bits from `first` on.
    #[inline]
    pub(super) fn window(&self, first: i64) -> u64 {
        let pair = u128::from(self.word((first >> 6) + 1)) << 64 | u128::from(self.word(first >> 6));
        (pair >> (first & 63)) as u64
    }

    /// The least integer from `first` on that is not in the set.
    pub(super) fn next_absent(&self, first: i64) -> i64 {
        let absent = !self.word(first >> 6) >> (first & 63);
        if absent != 0 {
            return first + i64::from(absent.trailing_zeros());
        }
        let next = (first >> 6) + 1;
        let word = self.full.as_ref().map_or(next, |full| full.next_absent(next));
        word * 64 + i64::from(self.word(word).trailing_ones())
    }

    pub(super) fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>() + self.full.as_ref().map_or(0, |full| full.bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_long_run_is_found_on_both_sides_of_zero() {
        let mut bits = Bits::default();
        (-300_000..400_001).for_each(|bit| bits.insert(bit));
        assert_eq!([-300_001, -300_000, 5].map(|first| bits.next_absent(first)), [-300_001, 400_001, 400_001]);
        bits.remove(-77);
        assert_eq!([-300_000, -76].map(|first| bits.next_absent(first)), [-77, 400_001]);
        assert_eq!(bits.window(-80), !8);
    }
}
