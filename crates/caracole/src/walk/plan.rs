//! What a job says besides its rule.

use serde::{Deserialize, Serialize};

use crate::rule::WalkRule;

/// Where a walk stops unless told otherwise.
pub const DEFAULT_MAX_MOVES: u64 = 10_000_000;

/// The same for riders, which look along whole lines on every move.
const DEFAULT_MAX_RIDES: u64 = 100_000;

/// How far each walk goes, and over which parameters. Neither is part of a rule's name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Plan {
    /// The move limit; `u64::MAX` lifts it. If it is absent, a list of one walk goes as far as its terms need.
    pub max_moves: Option<u64>,
    /// Ranges like `n=1..10`, for one walk with each value in place of `{n}`; none for a single walk.
    pub sweep: Vec<String>,
    /// If the limit is not the user's own, for how many of the first walks it is known to be enough.
    #[serde(skip)]
    pub(crate) trusted_walks: Option<u64>,
}

impl Plan {
    /// A plan with a move limit, or the default one, and the ranges of a sweep, or none.
    pub fn new(max_moves: Option<u64>, sweep: &[String]) -> Self {
        Self { max_moves, sweep: sweep.to_vec(), trusted_walks: None }
    }

    /// Whether a walk of the sweep, counted from 0, counts as never trapped once it meets the limit.
    pub(crate) fn trusts_limit(&self, walk: u64) -> bool {
        self.max_moves.is_some() && self.trusted_walks.is_none_or(|trusted| walk < trusted)
    }

    /// The move limit for a rule: the plan's own, or else [`DEFAULT_MAX_MOVES`], or 100,000 if a piece rides.
    pub fn limit(&self, rule: &WalkRule) -> u64 {
        self.max_moves.unwrap_or(if rule.has_riders() { DEFAULT_MAX_RIDES } else { DEFAULT_MAX_MOVES })
    }
}
