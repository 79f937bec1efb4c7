//! The entries that are walks.

use serde::Deserialize;

use super::Entry;
use crate::sequence::{List, Request, Sequence};
use crate::{Error, Result};

/// What a walk entry holds besides its rule and its list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WalkOptions {}

/// Starts computing an entry; `request.terms` is always set.
pub(super) fn open(entry: &Entry, _list: &List, _request: &Request) -> Result<Sequence> {
    Err(Error::Failed(format!("{} is a walk ({:?}), and walks are not built yet", entry.id, entry.walk)))
}

/// The flags of `caracole walk` that follow the piece and the board's flags, up to `--list`.
pub(super) fn arguments(_entry: &Entry) -> Vec<String> {
    Vec::new()
}
