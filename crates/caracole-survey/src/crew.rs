//! Doing tasks on all the cores of this machine.

use std::num::NonZero;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use caracole::pattern::{Classification, Settings};
use caracole::place::{Options, Size};
use caracole::{Error, Result};

use crate::task::Workshop;
use crate::{Finding, Plan, Survey, Task, Work};

/// A process that is killed loses at most this much finished work, which it does again when it resumes.
const COMMIT_INTERVAL: Duration = Duration::from_secs(1);
/// How often the caller hears of progress, and can ask to stop.
const HEARTBEAT: Duration = Duration::from_millis(20);
/// Enough to keep a thread busy while the database is written.
const TASKS_AHEAD: usize = 256;
const MOST_THREADS: usize = 4096;
/// Thousands of idle threads on a few cores spend all their time looking for work.
const THREADS_PER_CORE: usize = 4;

/// What a machine lends to a survey. Neither changes a row, unless a rule fails for want of memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crew {
    /// How many rules are worked on at once; one for each core unless set.
    pub threads: usize,
    /// The memory ceiling in bytes, which the threads share equally; 4 GB unless set.
    pub memory: u64,
}

impl Default for Crew {
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
            memory: Options::default().memory,
        }
    }
}

impl Crew {
    /// Refuses at once if rules like the plan's cannot be classified at this radius.
    #[doc(hidden)]
    pub fn check(&self, plan: &Plan, radius: u64) -> Result<()> {
        let (rule, options) = (plan.typical_rule()?, self.options()?);
        Classification::with_options(&rule, Size::Radius(radius), &Settings::default(), &options)
            .map(drop)
            .map_err(|error| bad_input!("each of {} threads has its share of the memory, and {error}", self.threads))
    }

    /// Does tasks that [`Survey::take`] gave, perhaps on another machine. `watch` is as in [`Survey::run`].
    #[doc(hidden)]
    pub fn perform<E: From<Error>>(
        &self,
        mut tasks: Vec<Task>,
        mut watch: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<Vec<Finding>, E> {
        let mut findings = Vec::new();
        self.work(
            |_| Ok(std::mem::take(&mut tasks)),
            |fresh| {
                findings.extend(fresh);
                watch(findings.len() as u64)
            },
        )?;
        Ok(findings)
    }

    fn options(&self) -> Result<Options> {
        if !(1..=MOST_THREADS).contains(&self.threads) {
            return Err(bad_input!("a survey cannot use {} threads; take 1 to {MOST_THREADS}", self.threads));
        }
        let mut options = Options::default();
        options.memory = self.memory / self.threads as u64;
        Ok(options)
    }

    /// Draws tasks from `supply` until it is dry. `deliver` is called at every heartbeat, with what has come in.
    fn work<E: From<Error>>(
        &self,
        mut supply: impl FnMut(usize) -> Result<Vec<Task>>,
        mut deliver: impl FnMut(Vec<Finding>) -> Result<(), E>,
    ) -> Result<(), E> {
        let workshop = &Workshop::new(self.options()?);
        let threads = self.threads.min(THREADS_PER_CORE * Self::default().threads);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| caracole::failed!("cannot start {threads} threads: {error}"))?;
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            let mut waiting = 0;
            let mut step = || -> Result<bool, E> {
                for task in supply((TASKS_AHEAD * threads).saturating_sub(waiting))? {
                    let sender = sender.clone();
                    scope.spawn(move |_| drop(sender.send(task.perform(workshop))));
                    waiting += 1;
                }
                if waiting == 0 {
                    return Ok(false);
                }
                let deadline = Instant::now() + HEARTBEAT;
                let next = || receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok().flatten();
                let fresh: Vec<Finding> = std::iter::from_fn(next).take(waiting).collect();
                waiting -= fresh.len();
                deliver(fresh).map(|()| true)
            };
            let end = std::iter::repeat_with(&mut step).find(|more| !matches!(more, Ok(true)));
            workshop.stop();
            end.transpose().map(drop)
        })
    }
}

impl Survey {
    /// Does the work, and keeps its rows as they come.
    ///
    /// `watch` is told many times a second how many tasks are done. If it returns an error, the rows so far are kept
    /// and the error is passed on.
    pub fn run<E: From<Error>>(
        &self,
        mut work: Work,
        crew: &Crew,
        mut watch: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(radius) = work.radius() {
            crew.check(&self.plan()?, radius)?;
        }
        let (mut unsaved, mut saved_at, mut done) = (Vec::new(), Instant::now(), 0);
        let outcome = crew.work(
            |count| self.take(&mut work, count),
            |fresh| {
                done += fresh.len() as u64;
                unsaved.extend(fresh);
                if saved_at.elapsed() >= COMMIT_INTERVAL && !unsaved.is_empty() {
                    self.store(&std::mem::take(&mut unsaved))?;
                    saved_at = Instant::now();
                }
                watch(done)
            },
        );
        self.store(&unsaved)?;
        outcome
    }
}
