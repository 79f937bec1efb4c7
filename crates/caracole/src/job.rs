//! Long work, and the one loop that runs it.
//!
//! A [`Job`] works for a [`Budget`] and returns. A [`Host`] owns the clock, shows progress and may say stop.
//! [`drive`] joins the two, so that every job can be watched and interrupted in every host.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::{Error, Result};

/// An amount of work that takes some milliseconds: short enough for Ctrl-C, long enough to cost nothing.
pub const SLICE: u64 = 10_000_000;

/// Where a job stands after it has used its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    /// There is more to do: call again.
    Running,
    /// The result is complete.
    Done,
}

/// What a job may spend before it returns.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Work, of which one unit takes very roughly a nanosecond. A costly move counts for more than a cheap one.
    pub work: u64,
    /// The host's clock as the work begins.
    pub now: Duration,
}

impl From<u64> for Budget {
    /// So much work, under a clock that stands still.
    fn from(work: u64) -> Self {
        Self { work, now: Duration::ZERO }
    }
}

/// How far a job has come. A job of several stages counts each in its own unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is finished.
    pub done: u64,
    /// What there is to do in all, if that is known.
    pub total: Option<u64>,
    /// What is counted, as a plural like "cells".
    pub unit: &'static str,
}

impl Progress {
    /// So many of a total, which may be `None`.
    pub fn new(done: u64, total: impl Into<Option<u64>>, unit: &'static str) -> Self {
        Self { done, total: total.into(), unit }
    }
}

/// Work that can pause.
pub trait Job {
    /// What it finds.
    type Output;

    /// Works for about the budget.
    fn advance(&mut self, budget: Budget) -> Result<Status>;

    /// How far it has come.
    fn progress(&self) -> Progress;

    /// Hands over the result. Call it once, after [`Status::Done`].
    fn output(&mut self) -> Result<Self::Output>;

    /// Something that the user should hear now, once.
    fn take_note(&mut self) -> Option<String> {
        None
    }

    /// Whether it has its answer, and is only putting it in order. No deadline cuts that short.
    fn is_concluding(&self) -> bool {
        false
    }
}

impl<J: Job + ?Sized> Job for Box<J> {
    type Output = J::Output;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        (**self).advance(budget)
    }

    fn progress(&self) -> Progress {
        (**self).progress()
    }

    fn output(&mut self) -> Result<J::Output> {
        (**self).output()
    }

    fn take_note(&mut self) -> Option<String> {
        (**self).take_note()
    }

    fn is_concluding(&self) -> bool {
        (**self).is_concluding()
    }
}

/// What runs jobs: a terminal, Python, a server or a browser.
pub trait Host {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Hears of progress after each budget, and may stop the job.
    fn tick(&mut self, progress: Progress) -> ControlFlow<()>;

    /// Hears a job's note.
    fn note(&mut self, _text: &str) {}
}

/// The host that has no clock, shows nothing and never stops a job.
impl Host for () {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn tick(&mut self, _: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// Runs a job to its end. If the host stops it, the error is [`Error::Stopped`], and the job can be driven on later.
pub fn drive<J: Job + ?Sized>(job: &mut J, host: &mut dyn Host) -> Result<J::Output> {
    loop {
        let status = job.advance(Budget { work: SLICE, now: host.now() })?;
        while let Some(note) = job.take_note() {
            host.note(&note);
        }
        if status == Status::Done {
            return job.output();
        }
        if host.tick(job.progress()).is_break() {
            return Err(Error::Stopped);
        }
    }
}

/// A job that gives up after a time. Its output is `None` if it did.
pub struct Within<J> {
    /// The job itself, which can tell how far it came.
    pub job: J,
    limit: Duration,
    started: Option<Duration>,
    spent: Duration,
    is_late: bool,
}

impl<J> Within<J> {
    /// The time counts from the first budget. [`Duration::MAX`] is no limit.
    pub fn new(job: J, limit: Duration) -> Self {
        Self { job, limit, started: None, spent: Duration::ZERO, is_late: false }
    }

    /// The time from the first budget to the latest.
    pub fn spent(&self) -> Duration {
        self.spent
    }

    /// Whether it gave up.
    pub fn is_late(&self) -> bool {
        self.is_late
    }
}

impl<J: Job> Job for Within<J> {
    type Output = Option<J::Output>;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.spent = budget.now.saturating_sub(*self.started.get_or_insert(budget.now));
        self.is_late = self.spent > self.limit && !self.job.is_concluding();
        if self.is_late { Ok(Status::Done) } else { self.job.advance(budget) }
    }

    fn progress(&self) -> Progress {
        self.job.progress()
    }

    fn output(&mut self) -> Result<Self::Output> {
        (!self.is_late).then(|| self.job.output()).transpose()
    }

    fn take_note(&mut self) -> Option<String> {
        self.job.take_note()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts its budgets up to ten.
    struct Count(u64);

    impl Job for Count {
        type Output = u64;

        fn advance(&mut self, _: Budget) -> Result<Status> {
            self.0 += 1;
            Ok(if self.0 < 10 { Status::Running } else { Status::Done })
        }

        fn progress(&self) -> Progress {
            Progress::new(self.0, 10, "budgets")
        }

        fn output(&mut self) -> Result<u64> {
            Ok(self.0)
        }
    }

    /// Takes a second for each budget.
    struct Slow {
        seconds: u64,
        stops_at: u64,
    }

    impl Host for Slow {
        fn now(&self) -> Duration {
            Duration::from_secs(self.seconds)
        }

        fn tick(&mut self, progress: Progress) -> ControlFlow<()> {
            self.seconds += 1;
            if progress.done == self.stops_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }

    #[test]
    fn a_stopped_job_can_go_on() {
        let mut job = Count(0);
        assert!(matches!(drive(&mut job, &mut Slow { seconds: 0, stops_at: 4 }), Err(Error::Stopped)));
        assert_eq!(job.0, 4);
        assert_eq!(drive(&mut job, &mut ()).unwrap(), 10);
    }

    #[test]
    fn a_deadline_counts_from_the_first_budget() {
        for (limit, output, budgets) in [(3, None, 4), (9, Some(10), 10)] {
            let mut job = Within::new(Count(0), Duration::from_secs(limit));
            assert_eq!(drive(&mut job, &mut Slow { seconds: 100, stops_at: 0 }).unwrap(), output);
            assert_eq!(job.job.0, budgets);
        }
    }
}
