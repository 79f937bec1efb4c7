//! Sets of integers, one bit each.

use crate::hash::HashMap;

/// A dense set of integers of either sign, which finds the end of a solid run without walking along it.
#[derive(Debug, Default)]
pub(super) struct Bits {
    /// Words 0, -1, 1, -2, 2, ...
    words: Vec<u64>,
    /// The numbers of the words that are full.
    full: Option<Box<Bits>>,
}

fn slot(word: i64) -> usize {
    ((word << 1) ^ (word >> 63)) as usize
}

impl Bits {
    #[inline]
    fn word(&self, word: i64) -> u64 {
        self.words.get(slot(word)).copied().unwrap_or(0)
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

/// A sparse set of indices, which forgets those that every cursor has passed.
#[derive(Debug, Default)]
pub(super) struct Marks {
    words: HashMap<u64, u64>,
    /// Lower indices no longer matter.
    from: u64,
    /// How many words there were after the last sweep.
    swept: usize,
}

impl Marks {
    #[inline]
    pub(super) fn insert(&mut self, index: u64) {
        if index >= self.from {
            *self.words.entry(index / 64).or_default() |= 1 << (index % 64);
        }
    }

    /// The word that holds an index.
    #[inline]
    pub(super) fn word_of(&self, index: u64) -> u64 {
        self.words.get(&(index / 64)).copied().unwrap_or(0)
    }

    pub(super) fn forget_below(&mut self, index: u64) {
        self.from = index;
        if self.words.len() > 2 * self.swept + 1024 {
            self.words.retain(|&word, _| word >= index / 64);
            self.swept = self.words.len();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        table_bytes(&self.words)
    }
}

/// What a hash table holds, with room for it to double.
pub(super) fn table_bytes<K, V>(table: &HashMap<K, V>) -> usize {
    table.capacity() * (size_of::<(K, V)>() + 1) * 2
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
