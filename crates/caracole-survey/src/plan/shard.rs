//! One of several equal parts of a survey.

use std::fmt;
use std::str::FromStr;

use caracole::text::quoted;
use caracole::{Error, Result, number};
use serde::{Serialize, Serializer};

const MOST_SHARDS: u32 = 1_000_000;

/// Shard i of n, written `i/n`, holds the rules numbered i, i + n, i + 2n and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub(crate) part: u32,
    pub(crate) parts: u32,
}

impl Shard {
    /// All the rules.
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    /// Shard `part` of `parts`, counted from 1.
    pub fn new(part: u32, parts: u32) -> Result<Self> {
        if !(1..=MOST_SHARDS).contains(&parts) {
            return Err(bad_input!("there cannot be {parts} shards; take 1 to {}", number::grouped(MOST_SHARDS)));
        }
        if !(1..=parts).contains(&part) {
            return Err(bad_input!("there is no shard {part}/{parts}; they run from 1/{parts} to {parts}/{parts}"));
        }
        Ok(Self { part, parts })
    }

    /// How many of a survey's rules fall to it.
    pub fn share_of(self, rules: u64) -> u64 {
        (rules + u64::from(self.parts - self.part)) / u64::from(self.parts)
    }

    pub(crate) fn holds(self, number: u64) -> bool {
        number % u64::from(self.parts) == u64::from(self.part % self.parts)
    }

    pub(crate) fn numbers(self, rules: u64) -> impl Iterator<Item = u64> + Send {
        (self.part.into()..=rules).step_by(self.parts as usize)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || bad_input!("cannot read the shard {}; write the third of eight as 3/8", quoted(text));
        let (part, parts) = text.split_once('/').ok_or_else(malformed)?;
        let whole = |text: &str| number::parse(text.trim()).map_err(|_| malformed());
        Self::new(whole(part)?, whole(parts)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl Serialize for Shard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
