//! Runs a family of walks on all cores, and gives their outcomes in order.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::{Family, Options, Outcome, Run, Sink, Step};
use crate::board::{Board, Label};
use crate::rule::WalkRule;
use crate::{Result, Status};

/// The cores work at most this many walks past one that is slow.
const MOST_AHEAD: u64 = 10_000;

/// Roughly the nanoseconds that it takes to set up a walk.
const START_COST: u64 = 20_000;

/// One finished walk of a [`Sweep`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member {
    /// The value of each parameter.
    pub values: Vec<i128>,
    /// Its rule.
    pub rule: WalkRule,
    /// How it ended.
    pub outcome: Outcome,
    /// The highest label that it visited, if [`Sweep::with_highest`] asked for it.
    pub highest: Option<Label>,
}

/// A family of walks in progress. It shares the memory ceiling out among the cores of the current rayon pool.
///
/// ```
/// use caracole::rule::RuleSpec;
/// use caracole::walk::{DEFAULT_MAX_MOVES, Family, Options, Sweep};
///
/// let family = Family::new(&RuleSpec::from_words(&["1,{n}"])?, &["n=2..4"])?;
/// let members = Sweep::new(family, DEFAULT_MAX_MOVES, &Options::default()).finish()?;
/// let cells: Vec<u64> = members.iter().map(|member| member.outcome.cells_visited).collect();
/// assert_eq!(cells, [2016, 3723, 13103]);
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Sweep {
    queue: Mutex<Queue>,
    /// What each core is working on.
    jobs: Vec<Option<Job>>,
}

struct Queue {
    family: Family,
    max_moves: u64,
    options: Options,
    tracks_highest: bool,
    values: Vec<i128>,
    started: u64,
    given: u64,
    /// No walk of this number or later is started.
    end: u64,
    finished: BTreeMap<u64, Result<Member>>,
}

struct Job {
    number: u64,
    values: Vec<i128>,
    run: Run,
    highest: Highest,
}

/// Tracks the highest label, if it has a board.
struct Highest(Option<Board>, Option<Label>);

impl Sink for Highest {
    fn steps(&mut self, steps: &[Step]) -> Result<()> {
        if let Some(board) = &self.0 {
            self.1 = steps.iter().map(|step| board.label(step.to)).fold(self.1, Option::max);
        }
        Ok(())
    }

    fn wants_steps(&self) -> bool {
        self.0.is_some()
    }
}

impl Sweep {
    /// Prepares the walks, each of which stops after `max_moves` moves.
    pub fn new(family: Family, max_moves: u64, options: &Options) -> Self {
        let end = family.size().unwrap_or(u64::MAX);
        let cores = (crate::parallel::cores() as u64).min(end);
        let mut options = options.clone();
        options.memory /= cores;
        let (values, finished) = (Vec::new(), BTreeMap::new());
        let queue =
            Queue { family, max_moves, options, tracks_highest: false, values, started: 0, given: 0, end, finished };
        Self { queue: Mutex::new(queue), jobs: (0..cores).map(|_| None).collect() }
    }

    /// Also finds each walk's highest label, which takes a little longer.
    #[must_use]
    pub fn with_highest(mut self) -> Self {
        self.queue().tracks_highest = true;
        self
    }

    /// Runs only the first so many walks.
    #[must_use]
    pub fn take(mut self, walks: u64) -> Self {
        self.queue().end = self.queue().end.min(walks);
        self
    }

    /// How many walks it has given, and how many there are if that is known.
    pub fn progress(&self) -> (u64, Option<u64>) {
        let queue = self.queue.lock().expect(UNPOISONED);
        (queue.given, (queue.end < u64::MAX).then_some(queue.end))
    }

    /// Works on every core for very roughly `budget` nanoseconds, and appends the next walks in order.
    /// Those that it appends before an error are right.
    pub fn advance(&mut self, budget: u64, members: &mut Vec<Member>) -> Result<Status> {
        crate::parallel::map(&mut self.jobs, |job| work(job, &self.queue, budget.max(1)));
        let queue = self.queue();
        while queue.given < queue.end {
            let Some(member) = queue.finished.remove(&queue.given) else { return Ok(Status::Running) };
            queue.given += 1;
            members.push(member?);
        }
        Ok(Status::Done)
    }

    /// Runs all the walks that are left.
    pub fn finish(&mut self) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        while self.advance(Run::SLICE, &mut members)? == Status::Running {}
        Ok(members)
    }

    fn queue(&mut self) -> &mut Queue {
        self.queue.get_mut().expect(UNPOISONED)
    }
}

const UNPOISONED: &str = "a panic on any core ends the sweep";

/// One core's share of a slice.
fn work(slot: &mut Option<Job>, queue: &Mutex<Queue>, mut budget: u64) {
    while budget > 0 {
        let Some(mut job) = slot.take().or_else(|| queue.lock().expect(UNPOISONED).next_job()) else { return };
        let status = job.run.advance(budget, &mut job.highest);
        budget = budget.saturating_sub(job.run.work() + START_COST);
        if let Ok(Status::Running) = status {
            *slot = Some(job);
            return;
        }
        let (rule, outcome, values) = (job.run.rule().clone(), job.run.outcome(), job.values.clone());
        let member = status.map(|_| Member { values, rule, outcome, highest: job.highest.1 });
        let mut queue = queue.lock().expect(UNPOISONED);
        let member = member.map_err(|error| queue.family.about(&job.values, error));
        queue.hand_in(job.number, member);
    }
}

impl Queue {
    fn next_job(&mut self) -> Option<Job> {
        if self.started >= self.end.min(self.given + MOST_AHEAD) {
            return None;
        }
        let number = self.started;
        self.started += 1;
        self.start(number).unwrap_or_else(|error| {
            self.hand_in(number, Err(error));
            None
        })
    }

    fn start(&mut self, number: u64) -> Result<Option<Job>> {
        if !self.family.next_values(&mut self.values)? {
            self.end = number;
            return Ok(None);
        }
        let rule = self.family.rule(&self.values)?;
        let run = Run::with_options(&rule, self.max_moves, &self.options)?;
        let highest = Highest(self.tracks_highest.then(|| rule.board().clone()), None);
        Ok(Some(Job { number, values: self.values.clone(), run, highest }))
    }

    /// The first walk that fails is the last.
    fn hand_in(&mut self, number: u64, member: Result<Member>) {
        if member.is_err() {
            self.end = self.end.min(number + 1);
        }
        self.finished.insert(number, member);
    }
}
