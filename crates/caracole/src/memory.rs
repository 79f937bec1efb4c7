//! The one memory account. Whatever grows holds a [`Claim`] on it, so that the parts of a job share one ceiling.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::number::bytes;
use crate::{Advice, Error, Result, bad_input, failed};

/// The bytes that are claimed, by all who hold a clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger(Arc<AtomicU64>);

/// A ceiling, and what is claimed under it. Clones share the claims.
#[derive(Clone, Debug)]
pub struct Memory {
    ceiling: u64,
    claimed: Ledger,
}

impl Memory {
    /// A new account, of so many bytes.
    pub fn new(ceiling: u64) -> Self {
        Self::over(Ledger::default(), ceiling)
    }

    pub(crate) fn over(claimed: Ledger, ceiling: u64) -> Self {
        // No allocation can be larger, which matters where addresses have 32 bits.
        Self { ceiling: ceiling.min(isize::MAX as u64), claimed }
    }

    /// The bytes that may be claimed in all.
    pub fn ceiling(&self) -> u64 {
        self.ceiling
    }

    /// The bytes that are not claimed yet.
    pub fn room(&self) -> u64 {
        self.ceiling.saturating_sub(self.claimed.0.load(Ordering::Relaxed))
    }

    /// A claim on nothing, for something that will grow.
    pub fn claim(&self) -> Claim {
        Claim { memory: self.clone(), bytes: 0 }
    }

    /// Claims what is known to be needed, or refuses the job at once. `what` is the subject of "needs".
    /// Say what would fit with [`Error::at_most`].
    pub fn reserve(&self, needed: impl Into<u128>, what: impl std::fmt::Display) -> Result<Claim> {
        let needed = needed.into();
        let mut claim = self.claim();
        if claim.try_resize(u64::try_from(needed).unwrap_or(u64::MAX)) {
            return Ok(claim);
        }
        let ceiling = bytes(self.ceiling.into());
        let in_all = bytes(needed.saturating_add((self.ceiling - self.room()).into()));
        Err(bad_input!("{what} needs {in_all}, and the memory ceiling is {ceiling}").advise(Advice::Raise("memory")))
    }

    /// The error for an overrun that could not be foreseen, like "the walk reached the memory ceiling of 40 MB
    /// after 5 moves", where `what` is "the walk" and `when` is "after 5 moves".
    pub fn overrun(&self, what: impl std::fmt::Display, when: impl std::fmt::Display) -> Error {
        failed!("{what} reached the memory ceiling of {} {when}", bytes(self.ceiling.into()))
            .advise(Advice::Raise("memory"))
    }
}

impl From<u64> for Memory {
    fn from(ceiling: u64) -> Self {
        Self::new(ceiling)
    }
}

/// Bytes held on a [`Memory`] account, until it is dropped.
#[derive(Debug)]
pub struct Claim {
    memory: Memory,
    bytes: u64,
}

impl Claim {
    /// The account that it draws on.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The most that it could hold now.
    pub fn most(&self) -> u64 {
        self.bytes + self.memory.room()
    }

    /// Holds so many bytes instead, or stays as it is and returns false if they do not fit.
    #[must_use]
    pub fn try_resize(&mut self, bytes: u64) -> bool {
        let resized = |claimed: u64| {
            let claimed = (claimed - self.bytes).checked_add(bytes)?;
            (bytes <= self.bytes || claimed <= self.memory.ceiling).then_some(claimed)
        };
        let fits = self.memory.claimed.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, resized).is_ok();
        if fits {
            self.bytes = bytes;
        }
        fits
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.memory.claimed.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_share_the_ceiling_until_they_are_dropped() {
        let memory = Memory::new(1000);
        let first = memory.reserve(600u64, "the first").unwrap();
        let refusal = memory.clone().reserve(500u64, "the second").unwrap_err().to_string();
        assert_eq!(refusal, "the second needs 1.1 kB, and the memory ceiling is 1.0 kB; raise `memory`");
        let mut growing = memory.claim();
        assert!(growing.try_resize(400) && !growing.try_resize(401));
        drop(first);
        assert_eq!((memory.room(), growing.most()), (600, 1000));
    }
}
