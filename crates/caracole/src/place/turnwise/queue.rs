//! One army's pieces, by index, until they are sent.

use std::collections::{BTreeMap, VecDeque};

use crate::bits::below;

/// Index i is bit `i % 64` of a word under the key `i / 64`. No word is 0.
#[derive(Clone, Default)]
pub(super) struct Queue {
    /// Most words come in order. The others wait apart, and may share their keys with these.
    in_order: VecDeque<(u64, u64)>,
    others: BTreeMap<u64, u64>,
}

impl Queue {
    #[inline]
    pub(super) fn add(&mut self, key: u64, word: u64) {
        match self.in_order.back_mut() {
            _ if word == 0 => {}
            Some((last, bits)) if *last == key => *bits |= word,
            Some((last, _)) if *last > key => *self.others.entry(key).or_default() |= word,
            _ => self.in_order.push_back((key, word)),
        }
    }

    pub(super) fn first(&self) -> Option<u64> {
        let words =
            self.in_order.front().map(|(key, word)| (key, word)).into_iter().chain(self.others.first_key_value());
        words.map(|(key, word)| key * 64 + u64::from(word.trailing_zeros())).min()
    }

    pub(super) fn last(&self) -> Option<u64> {
        let words = self.in_order.back().map(|(key, word)| (key, word)).into_iter().chain(self.others.last_key_value());
        words.map(|(key, word)| key * 64 + u64::from(word.ilog2())).max()
    }

    /// Takes out the pieces before `end`, and gives them to `visit` as the index of bit 0 and a word.
    #[inline]
    pub(super) fn take(&mut self, end: u64, mut visit: impl FnMut(u64, u64)) {
        let mut empties = |key: u64, word: &mut u64| {
            let bits = *word & below(end.saturating_sub(key * 64).min(64) as i64);
            if bits != 0 {
                visit(key * 64, bits);
            }
            *word &= !bits;
            *word == 0
        };
        while self.in_order.pop_front_if(|(key, word)| empties(*key, word)).is_some() {}
        while let Some(mut entry) = self.others.first_entry()
            && empties(*entry.key(), entry.get_mut())
        {
            entry.remove();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        // The nodes of a map are about half full.
        (self.in_order.capacity() + 2 * self.others.len()) * size_of::<(u64, u64)>()
    }
}
