//! Compares candidates by several keys at once: each lane packs its keys into one number, for as long as they fit.

use fearless_simd::{Simd, i64x8, mask64x8, prelude::*};

use crate::expr::{Bound, Column, LANES, Live, halves, lanes_equal};

pub(super) const MOST_FANS: usize = 16;

#[derive(Default)]
pub(super) struct Ranks {
    fans: usize,
    /// For each fan: the lanes that may still win, the values of the next key, and the keys so far.
    pub live: [Live; MOST_FANS],
    pub key: [Column; MOST_FANS],
    packed: [Column; MOST_FANS],
    /// How many bits the keys so far take, with their sign.
    bits: u32,
}

impl Ranks {
    #[inline(always)]
    pub(super) fn begin(&mut self, fans: usize) {
        (self.fans, self.bits) = (fans.min(MOST_FANS), 0);
    }

    /// Takes in the next key, which is less weighty than those before.
    #[inline(always)]
    pub(super) fn add_key<S: Simd>(&mut self, simd: S, bound: Bound) {
        let bits = u64::BITS - bound.leading_zeros() + 1;
        if self.bits + bits > u64::BITS {
            self.narrow(simd);
        }
        for (packed, key) in self.packed.iter_mut().zip(&self.key).take(self.fans) {
            if self.bits == 0 {
                *packed = *key;
            } else {
                let ([low, high], key) = (halves(simd, packed), halves(simd, key));
                ((low << bits) + key[0]).store_slice(&mut packed[..8]);
                ((high << bits) + key[1]).store_slice(&mut packed[8..]);
            }
        }
        self.bits += bits;
    }

    #[inline(always)]
    fn least<S: Simd>(&self, simd: S) -> i64 {
        let mut least = i64x8::splat(simd, i64::MAX);
        for (packed, &live) in self.packed.iter().zip(&self.live).take(self.fans) {
            let [low, high] = halves(simd, packed);
            least = mask64x8::from_bitmask(simd, live.into()).select(least.min(low), least);
            least = mask64x8::from_bitmask(simd, (live >> 8).into()).select(least.min(high), least);
        }
        least.reduce_min()
    }

    /// Drops the lanes that have lost by the keys so far.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(&mut self, simd: S) {
        if std::mem::take(&mut self.bits) > 0 {
            let least = Column([self.least(simd); LANES]);
            for (live, packed) in self.live.iter_mut().zip(&self.packed).take(self.fans) {
                *live &= lanes_equal(simd, packed, &least);
            }
        }
    }

    /// The fan and lane of the first among the least. Some lane must be live.
    #[inline(always)]
    pub(super) fn winner<S: Simd>(&mut self, simd: S) -> (usize, usize) {
        const LAST: usize = MOST_FANS * LANES - 1;
        for (fan, key) in self.key.iter_mut().enumerate().take(self.fans) {
            *key = Column(std::array::from_fn(|lane| (fan * LANES + lane) as i64));
        }
        self.add_key(simd, LAST as Bound);
        let number = self.least(simd) as usize & LAST;
        (number / LANES, number % LANES)
    }
}

#[test]
fn the_winner_has_the_least_list_of_keys() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut ranks, levels) = (Ranks::default(), crate::vector::levels());
    for &level in levels.iter().cycle().take(2000) {
        let fans = random.usize(1..4);
        let mut lists = vec![Vec::new(); fans * LANES];
        ranks.begin(fans);
        ranks.live = std::array::from_fn(|_| random.u32(1..1 << LANES));
        let live = ranks.live;
        for _ in 0..random.usize(..5) {
            let bound = i64::MAX >> random.u32(..64);
            for (number, list) in lists.iter_mut().enumerate() {
                list.push([-bound, 1 - bound.max(1), 0, bound][random.usize(..4)]);
                ranks.key[number / LANES][number % LANES] = list[list.len() - 1];
            }
            fearless_simd::dispatch!(level, simd => ranks.add_key(simd, bound));
        }
        let candidates = (0..fans).flat_map(|fan| crate::bits::ones(live[fan]).map(move |lane| (fan, lane)));
        let expected = candidates.min_by_key(|&(fan, lane)| &lists[fan * LANES + lane]);
        assert_eq!(Some(fearless_simd::dispatch!(level, simd => ranks.winner(simd))), expected);
    }
}
