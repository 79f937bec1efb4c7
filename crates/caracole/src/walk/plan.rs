//! What a job says besides its rule.

use serde::{Deserialize, Serialize};

/// How far each walk goes, and over which parameters. Neither is part of a rule's name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Plan {
    /// The move limit; `u64::MAX` lifts it. If absent it is [`DEFAULT_MAX_MOVES`](super::DEFAULT_MAX_MOVES), or
    /// enough for the terms that are asked of a single walk.
    pub max_moves: Option<u64>,
    /// The ranges of a [`Family`](super::Family), like `n=1..10`; none for a single walk.
    pub sweep: Vec<String>,
}
