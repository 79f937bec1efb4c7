//! The work on one rule. It needs no database, so it can be done on any machine.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use caracole::job::{Budget, Host, Job, Progress, drive};
use caracole::pattern::{Agreement, Findings, Questions, Study};
use caracole::picture::{Metadata, Portrait};
use caracole::place::{MAX_RADIUS, Options, Size};
use caracole::proof::{self, Attempt, Effort, Theorem};
use caracole::rule::PlacementRule;
use caracole::{Result, Status};
use serde::{Deserialize, Serialize};

use crate::row::rounded;
use crate::{Row, Verdict};

/// In a shard or a sample most second rules never come, so only so many results wait for theirs.
const MOST_SWAPS: usize = 200_000;

/// What is to be found out about one rule. Its serialised form is only for the same version of Caracole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    /// What is known so far.
    pub(crate) row: Row,
    pub(crate) goal: Goal,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Goal {
    /// Rules with one of the `verdicts` are classified, unless they already were at this radius or beyond.
    pub radius: Option<u64>,
    pub verdicts: Vec<Verdict>,
    pub prove: bool,
    pub max_ring: Option<u64>,
    pub thumbnail: Option<u32>,
    pub orders: bool,
}

/// The result of a [`Task`], ready for [`Keeper::keep`](crate::Keeper::keep).
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The rule's row.
    pub row: Row,
    /// Its picture as a PNG file, if a new one was drawn.
    pub thumbnail: Option<Vec<u8>>,
}

impl Goal {
    pub(crate) fn radius_for(&self, row: &Row) -> Option<u64> {
        let radius = self.radius?;
        let is_short = row.radius < radius || (row.verdict == Verdict::Failed && row.radius == radius);
        (is_short && self.verdicts.contains(&row.verdict)).then_some(radius)
    }

    pub(crate) fn proof_limit_for(&self, row: &Row) -> Option<u64> {
        let limit = self.max_ring.unwrap_or(row.radius.saturating_mul(2).min(MAX_RADIUS));
        let is_open = row.verdict == Verdict::Regular && row.proof_ring.is_none() && row.proof_limit < Some(limit);
        let is_covered = || row.rule.parse().is_ok_and(|rule| proof::supports(&rule).is_ok());
        (self.prove && is_open && is_covered()).then_some(limit)
    }
}

impl Task {
    /// Does the work, unless the workshop is stopped first. A failure, even a panic, is recorded in the row.
    pub(crate) fn perform(self, workshop: &Workshop) -> Option<Finding> {
        if workshop.is_stopped() {
            return None;
        }
        let mut finding = Finding { row: Row { error: None, ..self.row }, thumbnail: None };
        finding.row.error = match catch_unwind(AssertUnwindSafe(|| workshop.work_on(&self.goal, &mut finding))) {
            Ok(Ok(())) => None,
            Ok(Err(error)) => Some(error.to_string()),
            Err(_) => Some("Caracole met a fault of its own; please report it, with this rule".to_owned()),
        };
        (!workshop.is_stopped()).then_some(finding)
    }
}

/// What the threads of one run share.
pub(crate) struct Workshop {
    options: Options,
    stop: AtomicBool,
    /// Two armies differ from their swap as much as the swap does from them, so one comparison serves both rules.
    /// These are the results that wait for their second rule, by its name and radius.
    swaps: Mutex<HashMap<(String, u64), f64>>,
}

impl Workshop {
    pub(crate) fn new(options: Options) -> Self {
        Self { options, stop: AtomicBool::new(false), swaps: Mutex::default() }
    }

    pub(crate) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn work_on(&self, goal: &Goal, finding: &mut Finding) -> Result<()> {
        let rule: PlacementRule = finding.row.rule.parse()?;
        if let Some(radius) = goal.radius_for(&finding.row) {
            self.classify(goal, &rule, radius, finding)?;
        }
        if let Some(limit) = goal.proof_limit_for(&finding.row) {
            let found = drive(&mut Attempt::new(&rule, Effort::to_ring(limit), &self.options)?, &mut &*self)?.ok();
            finding.row.proof_limit = Some(limit);
            finding.row.proof_ring = found.as_ref().map(Theorem::ring);
            finding.row.proof_period = found.as_ref().map(Theorem::period);
            finding.row.heed_proof();
        }
        Ok(())
    }

    /// Leaves the finding as it was unless every part succeeds.
    fn classify(&self, goal: &Goal, rule: &PlacementRule, radius: u64, finding: &mut Finding) -> Result<()> {
        let known_change = self.swaps().remove(&(rule.name(), radius));
        let questions = Questions { orders: goal.orders && known_change.is_none(), ..Questions::default() };
        let mut job = Illustrated {
            study: Study::new(rule, Size::Radius(radius), &questions, &self.options)?,
            portrait: goal.thumbnail.map(|side| Portrait::thumbnail(rule, radius, side)).transpose()?,
        };
        let findings = drive(&mut job, &mut &*self)?;
        finding.thumbnail = job.portrait.map(|portrait| png(rule, portrait)).transpose()?;
        finding.row.record(findings.report);
        finding.row.radius = radius;
        finding.row.order_change =
            findings.orders.map(|others| self.order_change(rule, radius, others)).or(known_change);
        Ok(())
    }

    fn order_change(&self, rule: &PlacementRule, radius: u64, others: Vec<Agreement>) -> f64 {
        let change = rounded(others.iter().map(|other| 1.0 - other.agreement).fold(0.0, f64::max));
        let mut swaps = self.swaps();
        if rule.armies() == 2 && swaps.len() < MOST_SWAPS {
            swaps.extend(others.into_iter().map(|other| ((other.rule, radius), change)));
        }
        change
    }

    fn swaps(&self) -> MutexGuard<'_, HashMap<(String, u64), f64>> {
        self.swaps.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It has no clock, so that a row is the same on every machine.
impl Host for &Workshop {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn tick(&mut self, _: Progress) -> ControlFlow<()> {
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// A study that draws its thumbnail from the same run.
struct Illustrated {
    study: Study,
    portrait: Option<Portrait>,
}

impl Job for Illustrated {
    type Output = Findings;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        match &mut self.portrait {
            Some(portrait) => self.study.advance_with(budget, portrait),
            None => self.study.advance(budget),
        }
    }

    fn progress(&self) -> Progress {
        self.study.progress()
    }

    fn output(&mut self) -> Result<Findings> {
        self.study.output()
    }
}

fn png(rule: &PlacementRule, mut portrait: Portrait) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    portrait.raster().finish()?.write_png(&Metadata::new(rule.name()), &mut file)?;
    Ok(file)
}
