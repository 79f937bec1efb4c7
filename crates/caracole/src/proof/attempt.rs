//! A search with a deadline, as every host runs it.

use std::fmt;
use std::time::Duration;

use super::{Search, Theorem};
use crate::job::{Budget, Job, Progress, Within};
use crate::number::grouped;
use crate::place::{MAX_RADIUS, Options};
use crate::rule::PlacementRule;
use crate::{Advice, Error, Result, Status, failed};

/// When to give up looking for a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// After this long; a minute unless set. A proof that was found in time is always completed.
    pub time: Duration,
    /// At this ring.
    pub max_ring: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { time: Duration::from_secs(60), max_ring: MAX_RADIUS }
    }
}

impl Effort {
    /// No deadline, so that the result is the same on every machine.
    pub fn to_ring(max_ring: u64) -> Self {
        Self { time: Duration::MAX, max_ring }
    }
}

/// How far a search came without a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unproved {
    /// The ring that it reached.
    pub searched_to: u64,
    /// A later ring by which the last pattern that it saw must have changed.
    pub predicted_change: Option<u64>,
    /// The key that stopped it: `budget` or `max-ring`.
    pub limit: &'static str,
}

impl Unproved {
    /// For a job that can do nothing without the proof.
    pub fn error(self) -> Error {
        failed!("{self}").advise(Advice::Raise(self.limit))
    }
}

impl fmt::Display for Unproved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no proof found up to ring {}", grouped(self.searched_to))?;
        self.predicted_change
            .map_or(Ok(()), |ring| write!(f, "; the pattern seen so far will change by ring {}", grouped(ring)))
    }
}

/// The key that ended a job under an [`Effort`].
pub(super) fn limit_met<J>(job: &Within<J>) -> &'static str {
    if job.is_late() { "budget" } else { "max-ring" }
}

/// Searches until there is a theorem or the effort is spent.
pub struct Attempt(Within<Box<Search>>);

impl Attempt {
    /// Prepares the search, or declines a rule that the method does not cover.
    pub fn new(rule: &PlacementRule, effort: Effort, options: &Options) -> Result<Self> {
        Ok(Self(Within::new(Search::with_options(rule, effort.max_ring, options)?.into(), effort.time)))
    }
}

impl Job for Attempt {
    type Output = Result<Theorem, Unproved>;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.0.advance(budget)
    }

    fn progress(&self) -> Progress {
        self.0.progress()
    }

    fn output(&mut self) -> Result<Self::Output> {
        let search = &self.0.job;
        Ok(search.theorem().cloned().ok_or_else(|| Unproved {
            searched_to: search.ring(),
            predicted_change: search.predicted_change(),
            limit: limit_met(&self.0),
        }))
    }
}
