//! The entries that are walks.

use super::Entry;
use crate::Result;
use crate::sequence::{List, Request, Sequence};

/// What a walk entry holds besides its rule and its list.
pub(super) type WalkOptions = crate::walk::Plan;

/// Starts computing an entry.
pub(super) fn open(entry: &Entry, list: &List, request: &Request) -> Result<Sequence> {
    Sequence::of_walk(&entry.rule, &entry.walk, list, request)
}

/// The flags of `caracole walk` that follow the piece and the board's flags, up to `--list`.
pub(super) fn arguments(entry: &Entry) -> Vec<String> {
    let sweeps = entry.walk.sweep.iter().map(|range| ("sweep", Some(range.clone())));
    let limit = entry.walk.max_moves.map(|moves| ("max-moves", Some(moves.to_string())));
    let settings = entry.rule.settings().filter(|(key, _)| key.topic == crate::rule::Topic::Walk);
    let flags = settings.map(|(key, value)| (key.name, key.value.map(|_| value))).chain(sweeps).chain(limit);
    flags.flat_map(|(flag, value)| [Some(format!("--{flag}")), value]).flatten().collect()
}
