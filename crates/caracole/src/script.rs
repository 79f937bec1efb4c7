//! A job of many stages, written as straight-line code.
//!
//! Rust turns an `async` block into a state machine, which is just what a [`Job`] is. There is no runtime and no
//! waiting: each `.await` on the [`Pace`] is only a place where the job may pause.

use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::job::{Budget, Job, Progress};
use crate::{Result, Status, failed};

/// A [`Job`] made of an `async` block.
///
/// ```
/// use caracole::job::Progress;
/// use caracole::Script;
///
/// let sum = Script::new(|pace| async move {
///     let mut sum = 0;
///     for term in 1..=100 {
///         sum += term;
///         pace.spend(1, Progress::new(term, 100, "terms")).await;
///     }
///     Ok(sum)
/// });
/// assert_eq!(sum.finish()?, 5050);
/// # Ok::<(), caracole::Error>(())
/// ```
#[must_use = "a job does nothing until it is driven"]
pub struct Script<'a, T> {
    /// `None` once it has ended.
    rest: Option<Pin<Box<dyn Future<Output = Result<T>> + Send + 'a>>>,
    pace: Pace,
    output: Option<T>,
}

/// A [`Script`]'s line to whatever drives it.
#[derive(Clone)]
pub struct Pace {
    standing: Arc<Mutex<Standing>>,
    /// What is reported in place of each stage's own progress.
    shown: Option<Progress>,
}

struct Standing {
    /// What is left of the budget.
    budget: Budget,
    progress: Progress,
    notes: Vec<String>,
}

impl<'a, T> Script<'a, T> {
    /// No work is done until the first budget.
    pub fn new<F: Future<Output = Result<T>> + Send + 'a>(work: impl FnOnce(Pace) -> F) -> Self {
        let standing = Standing { budget: 0.into(), progress: Progress::new(0, None, "steps"), notes: Vec::new() };
        let pace = Pace { standing: Arc::new(Mutex::new(standing)), shown: None };
        Self { rest: Some(Box::pin(work(pace.clone()))), pace, output: None }
    }

    /// Runs to the end, unwatched.
    pub fn finish(mut self) -> Result<T> {
        crate::job::drive(&mut self, &mut ())
    }
}

impl<T> Job for Script<'_, T> {
    type Output = T;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        let Some(rest) = &mut self.rest else { return Ok(Status::Done) };
        self.pace.standing().budget = budget;
        let Poll::Ready(output) = rest.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return Ok(Status::Running);
        };
        self.rest = None;
        self.output = Some(output?);
        Ok(Status::Done)
    }

    fn progress(&self) -> Progress {
        self.pace.standing().progress
    }

    fn output(&mut self) -> Result<T> {
        self.output.take().ok_or_else(|| failed!("the job has no result to give"))
    }

    fn take_note(&mut self) -> Option<String> {
        let notes = &mut self.pace.standing().notes;
        (!notes.is_empty()).then(|| notes.remove(0))
    }
}

impl Pace {
    fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What is left of the budget.
    pub fn budget(&self) -> Budget {
        self.standing().budget
    }

    /// The same pace, for stages whose own progress would say less than this.
    #[must_use]
    pub fn showing(&self, progress: Progress) -> Self {
        Self { shown: Some(progress), ..self.clone() }
    }

    /// Tells the user something.
    pub fn note(&self, text: impl Into<String>) {
        self.standing().notes.push(text.into());
    }

    /// Accounts for some work that is done, and pauses if that uses the budget up.
    pub async fn spend(&self, work: u64, progress: Progress) {
        let mut pauses = {
            let mut standing = self.standing();
            standing.progress = self.shown.unwrap_or(progress);
            standing.budget.work = standing.budget.work.saturating_sub(work);
            standing.budget.work == 0
        };
        std::future::poll_fn(move |_| if std::mem::take(&mut pauses) { Poll::Pending } else { Poll::Ready(()) }).await;
    }

    /// Runs another job as a stage of this one, with its progress and its notes.
    pub async fn run<J: Job>(&self, mut job: J) -> Result<J::Output> {
        loop {
            let status = job.advance(self.budget());
            while let Some(note) = job.take_note() {
                self.note(note);
            }
            let status = status?;
            self.spend(u64::MAX, job.progress()).await;
            if status == Status::Done {
                return job.output();
            }
        }
    }
}
