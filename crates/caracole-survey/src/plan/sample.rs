//! Rules drawn at random.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sample {
    pub size: u64,
    pub seed: u64,
}

impl Sample {
    /// Distinct places below `len`. A larger sample with the same seed starts with the same ones.
    ///
    /// Files hold only the seed, so the draw must never change. A library's generator may, and a hash does not.
    pub(super) fn draw(self, len: u128) -> Arc<[u128]> {
        let mask = u128::MAX >> (len - 1).max(1).leading_zeros();
        let draws = (0_u64..).map(|draw| {
            let digest = Sha256::digest([self.seed, draw].map(u64::to_le_bytes).as_flattened());
            u128::from_le_bytes(std::array::from_fn(|at| digest[at])) & mask
        });
        let mut seen = HashSet::new();
        draws.filter(|&place| place < len && seen.insert(place)).take(self.size as usize).collect()
    }
}
