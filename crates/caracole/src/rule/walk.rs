//! What a rule says about a walk.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::bad_input;

/// The `[walk]` table of a rule, as it was typed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WalkSpec {
    /// Integer expressions separated by commas; the candidate with the least tuple wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prefer: Option<String>,
}

impl WalkSpec {
    /// The keys that it has in a canonical name.
    pub(super) const KEYS: &[&str] = &["prefer"];

    /// Each key that does not hold its default, with its value unless it is a bare flag.
    pub(super) fn fields(&self) -> Vec<(&'static str, Option<String>)> {
        self.prefer.iter().map(|keys| ("prefer", Some(keys.clone()))).collect()
    }

    /// Reads one of [`KEYS`](Self::KEYS) from a canonical name.
    pub(super) fn set(&mut self, key: &str, value: Option<&str>) -> Result<()> {
        match (key, value) {
            ("prefer", Some(keys)) => self.prefer = Some(keys.to_owned()),
            _ => return Err(bad_input!("cannot read '{key}' in the rule name; copy the name again, whole")),
        }
        Ok(())
    }
}
