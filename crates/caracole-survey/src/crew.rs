//! Doing tasks on all the cores of this machine.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use caracole::job::{self, Budget, Host, Job, Progress};
use caracole::pattern::{Classification, Settings};
use caracole::place::{Options, Size};
use caracole::{Advice, Error, Result, Status};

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
    pub fn check(&self, plan: &Plan, radius: u64) -> Result<()> {
        let (rule, options) = (plan.typical_rule()?, self.options()?);
        Classification::with_options(&rule, Size::Radius(radius), &Settings::default(), &options).map(drop).map_err(
            |error| match self.threads {
                1 => error,
                threads => error.within(format!("{threads} threads share the memory")).advise(Advice::Lower("threads")),
            },
        )
    }

    /// Does tasks that [`Survey::take`] gave, perhaps on another machine.
    pub fn perform(&self, tasks: Vec<Task>, host: &mut dyn Host) -> Result<Vec<Finding>> {
        let mut shift = Shift::new(self)?;
        shift.give(tasks);
        job::drive(&mut shift, host)
    }

    fn options(&self) -> Result<Options> {
        if !(1..=MOST_THREADS).contains(&self.threads) {
            return Err(
                bad_input!("a survey cannot use {} threads; take 1 to {MOST_THREADS}", self.threads).at("threads")
            );
        }
        let mut options = Options::default();
        options.memory = self.memory / self.threads as u64;
        Ok(options)
    }
}

/// A crew at work. As a job, it does the tasks that it was given.
struct Shift {
    pool: rayon::ThreadPool,
    workshop: Arc<Workshop>,
    sender: mpsc::Sender<Finding>,
    receiver: mpsc::Receiver<Finding>,
    findings: Vec<Finding>,
    given: u64,
    done: u64,
}

impl Shift {
    fn new(crew: &Crew) -> Result<Self> {
        let workshop = Arc::new(Workshop::new(crew.options()?));
        let threads = crew.threads.min(THREADS_PER_CORE * Crew::default().threads);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| failed!("cannot start {threads} threads: {error}"))?;
        let (sender, receiver) = mpsc::channel();
        Ok(Self { pool, workshop, sender, receiver, findings: Vec::new(), given: 0, done: 0 })
    }

    fn room(&self) -> usize {
        (TASKS_AHEAD * self.pool.current_num_threads()).saturating_sub((self.given - self.done) as usize)
    }

    fn give(&mut self, tasks: Vec<Task>) {
        self.given += tasks.len() as u64;
        for task in tasks {
            let (sender, workshop) = (self.sender.clone(), self.workshop.clone());
            self.pool.spawn(move || {
                if let Some(finding) = task.perform(&workshop) {
                    // Nobody listens once the shift has been stopped.
                    let _ = sender.send(finding);
                }
            });
        }
    }
}

impl Drop for Shift {
    fn drop(&mut self) {
        self.workshop.stop();
    }
}

impl Job for Shift {
    type Output = Vec<Finding>;

    fn advance(&mut self, _: Budget) -> Result<Status> {
        let deadline = Instant::now() + HEARTBEAT;
        while self.done < self.given {
            let Ok(finding) = self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) else {
                return Ok(Status::Running);
            };
            self.findings.push(finding);
            self.done += 1;
        }
        Ok(Status::Done)
    }

    fn progress(&self) -> Progress {
        Progress::new(self.done, self.given, "rules")
    }

    fn output(&mut self) -> Result<Vec<Finding>> {
        Ok(std::mem::take(&mut self.findings))
    }
}

/// Keeps a shift in tasks, and saves its findings.
struct Surveying<'a> {
    survey: &'a Survey,
    work: Work,
    shift: Shift,
    saved_at: Option<Instant>,
}

impl Surveying<'_> {
    fn save(&mut self) -> Result<()> {
        self.work.keeper.keep(&self.shift.output()?)?;
        self.saved_at = Some(Instant::now());
        Ok(())
    }
}

impl Job for Surveying<'_> {
    type Output = ();

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.shift.give(self.survey.take(&mut self.work, self.shift.room())?);
        let status = self.shift.advance(budget)?;
        if self.saved_at.is_none_or(|time| time.elapsed() >= COMMIT_INTERVAL) {
            self.save()?;
        }
        Ok(if self.work.is_drained() { status } else { Status::Running })
    }

    fn progress(&self) -> Progress {
        Progress::new(self.shift.done, self.work.tasks(), "rules")
    }

    fn output(&mut self) -> Result<()> {
        Ok(())
    }

    fn take_note(&mut self) -> Option<String> {
        self.work.keeper.take_note()
    }
}

impl Survey {
    /// Does the work, and keeps its rows as they come. Those that are done when the host stops it are kept too.
    pub fn run_in(&self, work: Work, crew: &Crew, host: &mut dyn Host) -> Result<()> {
        if let Some(radius) = work.radius() {
            crew.check(&self.plan()?, radius)?;
        }
        let mut job = Surveying { survey: self, work, shift: Shift::new(crew)?, saved_at: None };
        let outcome = job::drive(&mut job, host);
        job.save()?;
        if outcome.is_ok() { job.work.keeper.close(host) } else { job.work.keeper.left_over().and(outcome) }
    }

    /// [`run_in`](Self::run_in), for a host that is one function. `watch` is told many times a second how many tasks
    /// are done. If it returns an error, the work stops and the error is passed on.
    pub fn run<E: From<Error>>(
        &self,
        work: Work,
        crew: &Crew,
        watch: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut host = Watcher { watch, started: Instant::now(), verdict: Ok(()) };
        let outcome = self.run_in(work, crew, &mut host);
        host.verdict.and(outcome.map_err(E::from))
    }
}

struct Watcher<W, E> {
    watch: W,
    started: Instant,
    verdict: Result<(), E>,
}

impl<W: FnMut(u64) -> Result<(), E>, E> Host for Watcher<W, E> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn tick(&mut self, progress: Progress) -> ControlFlow<()> {
        self.verdict = (self.watch)(progress.done);
        if self.verdict.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
