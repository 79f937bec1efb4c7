//! What went wrong: the cause in words, and as data the key at fault, its limit and what would help.
//!
//! A key is a setting by its name in rule files, like `range` or `max-moves`. The library never says how a key is
//! typed: each host spells the keys that it has, through [`Wording`].

use std::fmt;

use crate::number::grouped;

/// Why something could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or asks for more than a stated limit allows.
    #[error("{0}")]
    Input(Fault),
    /// The input was fine, but the job could not be finished.
    #[error("{0}")]
    Failed(Fault),
    /// The host stopped the job.
    #[error("interrupted")]
    Stopped,
    /// A reader or writer that the caller supplied failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The particulars of an [`Error`].
#[derive(Clone, Debug, Default)]
pub struct Fault {
    cause: String,
    key: Option<&'static str>,
    item: Option<usize>,
    advice: Vec<Advice>,
}

/// One change of a key that would help.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// A greater value.
    Raise(&'static str),
    /// A smaller value.
    Lower(&'static str),
    /// A value of at most this limit.
    LowerTo(&'static str, u64),
    /// Any value, where there is none.
    Set(&'static str),
    /// This value.
    SetTo(&'static str, String),
    /// No value.
    Drop(&'static str),
}

impl Advice {
    /// The key to change.
    pub fn key(&self) -> &'static str {
        let (Self::Raise(key)
        | Self::Lower(key)
        | Self::LowerTo(key, _)
        | Self::Set(key)
        | Self::SetTo(key, _)
        | Self::Drop(key)) = self;
        key
    }
}

/// How a host speaks of keys.
pub trait Wording {
    /// What its users call the key, or `None` if they cannot set it. Advice about such a key is left out.
    fn spell(&self, key: &str) -> Option<String>;

    /// How to say that a key, already spelt, should be given, perhaps with this value.
    fn set(&self, name: &str, value: Option<&str>) -> String {
        value.map_or_else(|| format!("set {name}"), |value| format!("set {name} to {value}"))
    }
}

/// Keys by their own names, for Rust programs.
struct OwnNames;

impl Wording for OwnNames {
    fn spell(&self, key: &str) -> Option<String> {
        Some(format!("`{key}`"))
    }
}

impl Fault {
    /// What happened, without advice about keys.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    fn worded(&self, wording: &dyn Wording) -> String {
        let phrase = |advice: &Advice| {
            let name = wording.spell(advice.key())?;
            Some(match advice {
                Advice::Raise(_) => format!("raise {name}"),
                Advice::Lower(_) => format!("lower {name}"),
                Advice::LowerTo(_, limit) => format!("lower {name} to {}", grouped(limit)),
                Advice::Set(_) => wording.set(&name, None),
                Advice::SetTo(_, value) => wording.set(&name, Some(value)),
                Advice::Drop(_) => format!("leave out {name}"),
            })
        };
        let phrases: Vec<String> = self.advice.iter().filter_map(phrase).collect();
        if phrases.is_empty() { self.cause.clone() } else { format!("{}; {}", self.cause, phrases.join(", or ")) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&OwnNames))
    }
}

impl<T: Into<String>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), ..Self::default() }
    }
}

impl Error {
    /// The key whose value is at fault, if one is.
    pub fn key(&self) -> Option<&'static str> {
        self.fault()?.key
    }

    /// Which item is at fault, counted from 0, if the key holds a list as `pieces` does.
    pub fn item(&self) -> Option<usize> {
        self.fault()?.item
    }

    /// The greatest value of [`key`](Self::key) that would do, if it is known.
    pub fn limit(&self) -> Option<u64> {
        self.fault()?.advice.iter().find_map(|advice| match advice {
            Advice::LowerTo(key, limit) if Some(*key) == self.key() => Some(*limit),
            _ => None,
        })
    }

    /// The cause, then the advice in a host's words.
    pub fn worded(&self, wording: &dyn Wording) -> String {
        self.fault().map_or_else(|| self.to_string(), |fault| fault.worded(wording))
    }

    /// Blames a key, unless one is blamed already.
    #[must_use]
    pub fn at(self, key: &'static str) -> Self {
        self.changed(|fault| fault.key = fault.key.or(Some(key)))
    }

    /// Blames one item of a key that holds a list.
    #[must_use]
    pub fn at_item(self, key: &'static str, item: usize) -> Self {
        self.changed(|fault| fault.item = Some(item)).at(key)
    }

    /// Blames a key for passing `limit`, and advises that value before all else.
    #[must_use]
    pub fn at_most(self, key: &'static str, limit: u64) -> Self {
        self.changed(|fault| {
            fault.key = Some(key);
            fault.advice.insert(0, Advice::LowerTo(key, limit));
        })
    }

    /// Adds one more way out.
    #[must_use]
    pub fn advise(self, advice: Advice) -> Self {
        self.changed(|fault| fault.advice.push(advice))
    }

    /// Says where it happened, as in `line 3: ...`.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        self.changed(|fault| fault.cause = format!("{place}: {}", fault.cause))
    }

    fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Input(fault) | Self::Failed(fault) => Some(fault),
            Self::Stopped | Self::Io(_) => None,
        }
    }

    fn changed(mut self, change: impl FnOnce(&mut Fault)) -> Self {
        if let Self::Input(fault) | Self::Failed(fault) = &mut self {
            change(fault);
        }
        self
    }
}

/// Builds an [`Error::Input`] from a format string.
#[macro_export]
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::Error::Input(format!($($message)*).into()) };
}
pub(crate) use bad_input;

/// Builds an [`Error::Failed`] from a format string.
#[macro_export]
macro_rules! failed {
    ($($message:tt)*) => { $crate::Error::Failed(format!($($message)*).into()) };
}

#[cfg(test)]
mod tests {
    use super::*;

    struct OnlyMemory;

    impl Wording for OnlyMemory {
        fn spell(&self, key: &str) -> Option<String> {
            (key == "memory").then(|| "the ceiling".into())
        }
    }

    #[test]
    fn a_host_advises_only_keys_that_it_has() {
        let error = bad_input!("too large").advise(Advice::Raise("memory")).at_most("depth", 2000).within("rule 3");
        assert_eq!((error.key(), error.limit()), (Some("depth"), Some(2000)));
        assert_eq!(error.to_string(), "rule 3: too large; lower `depth` to 2,000, or raise `memory`");
        assert_eq!(error.worded(&OnlyMemory), "rule 3: too large; raise the ceiling");
    }
}
