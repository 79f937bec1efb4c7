//! The work on one rule. It needs no database, so it can be done on any machine.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use caracole::pattern::{Classification, Comparison, Settings};
use caracole::picture::{Metadata, Overview};
use caracole::place::{MAX_RADIUS, Options, Run, Sink, Size};
use caracole::rule::PlacementRule;
use caracole::{Error, Result, Status, proof};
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
            let mut search = proof::Search::with_options(&rule, limit, &self.options)?;
            self.drive(|budget| search.advance(budget))?;
            finding.row.proof_limit = Some(limit);
            finding.row.proof_ring = search.theorem().map(proof::Theorem::ring);
            finding.row.proof_period = search.theorem().map(proof::Theorem::period);
            finding.row.heed_proof();
        }
        Ok(())
    }

    /// Leaves the finding as it was unless every part succeeds.
    fn classify(&self, goal: &Goal, rule: &PlacementRule, radius: u64, finding: &mut Finding) -> Result<()> {
        let size = Size::Radius(radius);
        let mut classification = Classification::with_options(rule, size, &Settings::default(), &self.options)?;
        let mut overview = goal.thumbnail.map(|side| Overview::thumbnail(rule, radius, side)).transpose()?;
        let mut play = |budget: u64, sink: &mut dyn Sink| match &mut overview {
            Some(overview) => classification.advance_with(budget, &mut (overview, sink)),
            None => classification.advance_with(budget, sink),
        };
        let order_change = goal.orders.then(|| self.order_change(rule, radius, &mut play)).transpose()?;
        self.drive(|budget| play(budget, &mut ()))?;
        let report = classification.finish()?;
        finding.thumbnail = overview.map(|overview| png(rule, overview)).transpose()?;
        finding.row.record(report);
        (finding.row.radius, finding.row.order_change) = (radius, order_change);
        Ok(())
    }

    /// `play` advances the rule's own run, so that it is not played twice.
    fn order_change(
        &self,
        rule: &PlacementRule,
        radius: u64,
        play: &mut dyn FnMut(u64, &mut dyn Sink) -> Result<Status>,
    ) -> Result<f64> {
        let swaps = || self.swaps.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (rule.name(), radius);
        if let Some(change) = swaps().remove(&key) {
            return Ok(change);
        }
        let mut comparison = Comparison::with_options(rule, Size::Radius(radius), &self.options)?;
        self.drive(|budget| comparison.advance_beside(budget, play))?;
        let others = comparison.finish()?;
        let change = rounded(others.iter().map(|other| 1.0 - other.agreement).fold(0.0, f64::max));
        let mut swaps = swaps();
        if rule.armies() == 2 && swaps.len() < MOST_SWAPS {
            swaps.extend(others.into_iter().map(|other| ((other.rule, radius), change)));
        }
        Ok(change)
    }

    fn drive(&self, mut advance: impl FnMut(u64) -> Result<Status>) -> Result<()> {
        while !self.is_stopped() {
            if advance(Run::SLICE)? == Status::Done {
                return Ok(());
            }
        }
        Err(Error::Failed("stopped".into()))
    }
}

fn png(rule: &PlacementRule, mut overview: Overview) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    overview.raster()?.write_png(&Metadata::new(rule.name()), &mut file)?;
    Ok(file)
}
