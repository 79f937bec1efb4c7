//! Runs a family of walks on all cores, and gives their outcomes in order.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::{Family, Options, Outcome, Plan, Report, Run, Sink, Step};
use crate::board::{Board, Label};
use crate::job::{Progress, SLICE};
use crate::rule::WalkRule;
use crate::{Result, Script, Status};

/// The cores work at most this many walks past one that is slow. Their outcomes wait, in some megabytes.
const MOST_AHEAD: u64 = 4000;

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

impl Member {
    /// The walk as JSON gives it.
    pub fn report(&self) -> Report<'_> {
        let mut report = self.outcome.report(&self.rule);
        report.values = &self.values;
        report
    }
}

/// A family of walks in progress. It shares the memory ceiling out among the cores.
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
    tasks: Vec<Option<Task>>,
}

type Start = fn(&WalkRule, &Plan, &Options) -> Result<Run>;

struct Queue {
    start: Start,
    family: Family,
    plan: Plan,
    options: Options,
    tracks_highest: bool,
    values: Vec<i128>,
    started: u64,
    given: u64,
    /// No walk of this number or later is started.
    end: u64,
    finished: BTreeMap<u64, Result<Member>>,
}

struct Task {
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
        let start = |rule: &_, plan: &Plan, options: &_| Run::with_options(rule, plan.limit(rule), options);
        Self::planned(family, &Plan::new(Some(max_moves), &[]), options, start)
    }

    /// The same, with each walk as `start` makes it of the plan.
    pub(crate) fn planned(family: Family, plan: &Plan, options: &Options, start: Start) -> Self {
        let end = family.size().unwrap_or(u64::MAX);
        let cores = (crate::parallel::cores() as u64).min(end).max(1);
        let queue = Queue {
            start,
            family,
            plan: plan.clone(),
            // Each walk gets an account of its own, so that its fate does not depend on its neighbours.
            options: options.share(cores),
            tracks_highest: false,
            values: Vec::new(),
            started: 0,
            given: 0,
            end,
            finished: BTreeMap::new(),
        };
        Self { queue: Mutex::new(queue), tasks: (0..cores).map(|_| None).collect() }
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
    pub fn progress(&self) -> Progress {
        let queue = self.queue.lock().expect(UNPOISONED);
        Progress::new(queue.given, (queue.end < u64::MAX).then_some(queue.end), "walks")
    }

    /// Works on every core for very roughly `budget` nanoseconds, and appends the next walks in order.
    /// Those that it appends before an error are right.
    pub fn advance(&mut self, budget: u64, members: &mut Vec<Member>) -> Result<Status> {
        crate::parallel::map(&mut self.tasks, |task| work(task, &self.queue, budget.max(1)));
        let queue = self.queue();
        while queue.given < queue.end {
            let Some(member) = queue.finished.remove(&queue.given) else { return Ok(Status::Running) };
            queue.given += 1;
            members.push(member?);
        }
        Ok(Status::Done)
    }

    /// The job that hands on each walk as soon as those before it are known, and keeps none.
    pub fn feeding<'a>(mut self, mut take: impl FnMut(Member) -> Result<()> + Send + 'a) -> Script<'a, ()> {
        Script::new(|pace| async move {
            loop {
                let mut members = Vec::new();
                let status = self.advance(pace.budget().work, &mut members);
                members.into_iter().try_for_each(&mut take)?;
                if status? == Status::Done {
                    return Ok(());
                }
                pace.spend(u64::MAX, self.progress()).await;
            }
        })
    }

    /// Runs all the walks that are left.
    pub fn finish(&mut self) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        while self.advance(SLICE, &mut members)? == Status::Running {}
        Ok(members)
    }

    fn queue(&mut self) -> &mut Queue {
        self.queue.get_mut().expect(UNPOISONED)
    }
}

const UNPOISONED: &str = "a panic on any core ends the sweep";

/// One core's share of a slice.
fn work(slot: &mut Option<Task>, queue: &Mutex<Queue>, mut budget: u64) {
    while budget > 0 {
        let Some(mut task) = slot.take().or_else(|| queue.lock().expect(UNPOISONED).next_task()) else { return };
        let status = task.run.advance(budget, &mut task.highest);
        budget = budget.saturating_sub(task.run.work() + START_COST);
        if let Ok(Status::Running) = status {
            *slot = Some(task);
            return;
        }
        let (rule, outcome, values) = (task.run.rule().clone(), task.run.outcome(), task.values.clone());
        let member = status.map(|_| Member { values, rule, outcome, highest: task.highest.1 });
        let mut queue = queue.lock().expect(UNPOISONED);
        let member = member.map_err(|error| queue.family.about(&task.values, error));
        queue.hand_in(task.number, member);
    }
}

impl Queue {
    fn next_task(&mut self) -> Option<Task> {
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

    fn start(&mut self, number: u64) -> Result<Option<Task>> {
        if !self.family.next_values(&mut self.values)? {
            self.end = number;
            return Ok(None);
        }
        let rule = self.family.rule(&self.values)?;
        let run = (self.start)(&rule, &self.plan, &self.options.share(1))?;
        let highest = Highest(self.tracks_highest.then(|| rule.board().clone()), None);
        Ok(Some(Task { number, values: self.values.clone(), run, highest }))
    }

    /// The first walk that fails is the last.
    fn hand_in(&mut self, number: u64, member: Result<Member>) {
        if member.is_err() {
            self.end = self.end.min(number + 1);
        }
        self.finished.insert(number, member);
    }
}
