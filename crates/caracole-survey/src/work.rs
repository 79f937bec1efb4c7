//! What is left to do. It is always read off the rows, so there is no other state that a crash could spoil.

use std::iter::Peekable;

use caracole::Result;
use caracole::number::grouped;
use serde::Deserialize;

use crate::plan::check_radius;
use crate::task::Goal;
use crate::{Keeper, Plan, Query, Row, Shard, Survey, Task, Verdict};

/// How to take a survey further.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Deepening {
    /// Classify again at this radius.
    pub radius: Option<u64>,
    /// The rules with these verdicts; if there are none, all that are not regular.
    pub verdicts: Vec<Verdict>,
    /// Then seek a proof for each regular rule.
    pub prove: bool,
    /// The ring at which a search for a proof gives up; twice the rule's radius if absent.
    pub max_ring: Option<u64>,
}

type Numbers = Peekable<Box<dyn Iterator<Item = u64> + Send>>;

fn peekable(numbers: impl Iterator<Item = u64> + Send + 'static) -> Numbers {
    (Box::new(numbers) as Box<dyn Iterator<Item = u64> + Send>).peekable()
}

/// Tasks that wait. [`Survey::run`] does them.
pub struct Work {
    /// Present if the rules have no rows to start from.
    plan: Option<Plan>,
    numbers: Numbers,
    goal: Goal,
    tasks: u64,
    /// Where its findings go.
    pub keeper: Keeper,
}

impl Work {
    /// How many tasks it had at the start.
    pub fn tasks(&self) -> u64 {
        self.tasks
    }

    /// Whether every task has been taken.
    pub fn is_drained(&mut self) -> bool {
        self.numbers.peek().is_none()
    }

    pub(crate) fn radius(&self) -> Option<u64> {
        self.goal.radius
    }
}

impl Survey {
    /// The rules of a shard that have no row yet, or that failed.
    pub fn unfinished(&self, shard: Shard) -> Result<Work> {
        let plan = self.plan()?;
        let verdicts = vec![Verdict::Regular, Verdict::Mixed, Verdict::Irregular];
        let done = self.numbers(&Query { verdicts, ..Query::default() })?;
        let is_done = move |number: &u64| done.binary_search(number).is_ok();
        let tasks = shard.numbers(plan.rules()).filter(|number| !is_done(number)).count() as u64;
        let numbers = peekable(shard.numbers(plan.rules()).filter(move |number| !is_done(number)));
        let goal = Goal { radius: Some(plan.radius()), verdicts: vec![Verdict::Failed], ..self.no_goal() };
        Ok(Work { plan: Some(plan), numbers, goal, tasks, keeper: Keeper::new(self, Some(shard))? })
    }

    /// The rules of a shard that a deepening has yet to reach.
    pub fn deepening(&self, deepening: &Deepening, shard: Shard) -> Result<Work> {
        deepening.check(self.stated().radius)?;
        let Deepening { radius, mut verdicts, prove, max_ring } = deepening.clone();
        if verdicts.is_empty() {
            verdicts = vec![Verdict::Mixed, Verdict::Irregular, Verdict::Failed];
        }
        let goal = Goal { radius, verdicts, prove, max_ring, ..self.no_goal() };
        let mut numbers = Vec::new();
        self.each_standing(|row| {
            if shard.holds(row.number) && (goal.radius_for(row).is_some() || goal.proof_limit_for(row).is_some()) {
                numbers.push(row.number);
            }
        })?;
        numbers.sort_unstable();
        let keeper = Keeper::new(self, None)?;
        Ok(Work { plan: None, tasks: numbers.len() as u64, numbers: peekable(numbers.into_iter()), goal, keeper })
    }

    /// Up to `count` more tasks. There are fewer while the file is locked, and none once the work is [drained](Work::is_drained).
    pub fn take(&self, work: &mut Work, count: usize) -> Result<Vec<Task>> {
        let mut tasks = Vec::new();
        while let Some(&number) = work.numbers.peek().filter(|_| tasks.len() < count) {
            let row = match &work.plan {
                Some(plan) => {
                    Some(Row { number, rule: plan.rule(number)?.name(), radius: plan.radius(), ..Row::default() })
                }
                None => self.unless_locked(|survey| survey.row(number))?,
            };
            let Some(row) = row else { break };
            tasks.push(Task { row, goal: work.goal.clone() });
            work.numbers.next();
        }
        Ok(tasks)
    }

    fn no_goal(&self) -> Goal {
        Goal { thumbnail: self.stated().thumbnail, orders: self.stated().orders, ..Goal::default() }
    }
}

impl Deepening {
    fn check(&self, surveyed: u64) -> Result<()> {
        self.radius.map(|radius| check_radius("radius", radius)).transpose()?;
        self.max_ring.map(|ring| check_radius("last ring of a proof", ring)).transpose()?;
        match self.radius {
            None if !self.prove => Err(bad_input!("say how to deepen: give a larger radius, or ask for proofs")),
            None if !self.verdicts.is_empty() => {
                Err(bad_input!("verdicts choose what to classify again; give a radius"))
            }
            Some(radius) if radius <= surveyed => {
                Err(bad_input!("the survey already has radius {}; give a larger one", grouped(surveyed)))
            }
            _ if self.max_ring.is_some() && !self.prove => {
                Err(bad_input!("a last ring is only for proofs; ask for them"))
            }
            _ => Ok(()),
        }
    }
}
