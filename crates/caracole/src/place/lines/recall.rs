//! Windows that were decided before. In a repeating texture the same few come up again and again.

use super::tuning::{RECALL_CREDIT, RECALL_PAUSE, RECALL_SLOTS};
use super::window::{Decision, Setting, each};
use crate::hash::HashMap;

/// Settings are forgotten when there are this many.
const MOST_SETTINGS: usize = 4096;

/// The windows of one width.
#[derive(Debug, Default)]
pub(super) struct Recall {
    /// Each slot: the setting's number, the rounds, then a word an army of candidates, placed and open.
    slots: Vec<u64>,
    settings: HashMap<Vec<u64>, u64>,
    numbered: u64,
    /// The setting that was last asked for, and its number.
    key: Vec<u64>,
    last: u64,
    /// Hits less misses. Below 0 it counts the windows until lookups start again.
    credit: i32,
}

pub(super) struct Slot {
    setting: u64,
    start: usize,
}

impl Recall {
    #[inline(always)]
    pub(super) fn is_worthwhile(&mut self) -> bool {
        if self.credit > 0 {
            return true;
        }
        self.credit = if self.credit == 0 { RECALL_CREDIT } else { self.credit + 1 };
        false
    }

    /// A number that no other setting has had.
    #[inline(always)]
    pub(super) fn number<const N: usize>(&mut self, setting: &Setting<N>, count: usize) -> u64 {
        let unhit = setting.unhit[..count].as_flattened();
        let is_last = self.key.len() == unhit.len() + 1
            && unhit
                .iter()
                .zip(&self.key)
                .fold(self.key[unhit.len()] ^ setting.top as u64, |bits, (one, other)| bits | one ^ other)
                == 0;
        if !is_last {
            self.slots.resize(RECALL_SLOTS * (3 * N + 2), 0);
            self.key.clear();
            self.key.extend(unhit);
            self.key.push(setting.top as u64);
            self.last = self.settings.get(&self.key).copied().unwrap_or_else(|| self.add_setting());
        }
        self.last
    }

    fn add_setting(&mut self) -> u64 {
        if self.settings.len() == MOST_SETTINGS {
            self.settings.clear();
        }
        self.numbered += 1;
        self.settings.insert(self.key.clone(), self.numbered);
        self.numbered
    }

    #[inline(always)]
    pub(super) fn slot<const N: usize>(setting: u64, candidates: &[u64; N]) -> Slot {
        let mixed =
            (0..N).fold(setting, |mixed, army| mixed.wrapping_add(candidates[army].rotate_left(7 * army as u32 + 3)));
        let hash = (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECALL_SLOTS.ilog2());
        Slot { setting, start: hash as usize * (3 * N + 2) }
    }

    #[inline(always)]
    pub(super) fn find<const N: usize>(&mut self, slot: &Slot, candidates: &[u64; N]) -> Option<Decision<N>> {
        let words = &self.slots[slot.start..][..3 * N + 2];
        let part = |part: usize| each(|army| words[2 + part * N + army]);
        let difference = (0..N).fold(words[0] ^ slot.setting, |bits, army| bits | words[2 + army] ^ candidates[army]);
        if difference != 0 {
            self.credit = if self.credit > 1 { self.credit - 1 } else { -RECALL_PAUSE };
            return None;
        }
        // A hit saves more in a large cluster.
        self.credit = (self.credit + if N <= 3 { 1 } else { 3 }).min(4 * RECALL_CREDIT);
        Some(Decision { placed: part(1), open: part(2), rounds: words[1] })
    }

    #[inline(always)]
    pub(super) fn store<const N: usize>(&mut self, slot: &Slot, candidates: &[u64; N], decision: &Decision<N>) {
        let words = &mut self.slots[slot.start..][..3 * N + 2];
        words[0] = slot.setting;
        words[1] = decision.rounds;
        words[2..].copy_from_slice([*candidates, decision.placed, decision.open].as_flattened());
    }
}
