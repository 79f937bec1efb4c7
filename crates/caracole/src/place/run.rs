//! A placement in progress.

use super::crop::{Crop, Outlet};
use super::engine::{self, Goal, Simulation};
use super::lines::Tuning;
use super::{Checkpoint, Counts, Engine, Sink, Size};
use crate::error::bad_input;
use crate::job::{self, Budget, Job, Progress};
use crate::memory::{Claim, Ledger, Memory};
use crate::number::grouped;
use crate::rule::PlacementRule;
use crate::{Error, Result, Status};

/// How a run is carried out. No option changes a cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which engine runs.
    pub engine: Engine,
    /// The most bytes that may be held by all that runs with these options or their clones; 4 GB unless set.
    pub memory: u64,
    /// Whether [`Run::checkpoint`] must always work. An army that runs ahead is then played on, not dropped as soon as
    /// it can no longer touch the result.
    pub checkpoints: bool,
    pub(crate) by_turns: bool,
    pub(crate) tuning: Tuning,
    pub(crate) claimed: Ledger,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::default(),
            memory: 4_000_000_000,
            checkpoints: false,
            by_turns: false,
            tuning: Tuning::default(),
            claimed: Ledger::default(),
        }
    }
}

impl Options {
    /// The account that the ceiling applies to.
    pub fn account(&self) -> Memory {
        Memory::over(self.claimed.clone(), self.memory)
    }

    /// The same options for a run that tells its sink of each [turn](Sink::turn). It is slower for leapers.
    pub fn by_turns(&self) -> Self {
        Self { by_turns: true, ..self.clone() }
    }

    /// The same options with an account of their own, for one of so many jobs whose results must not depend on
    /// which of them claims first.
    pub fn share(&self, jobs: u64) -> Self {
        Self { memory: self.account().room() / jobs.max(1), claimed: Ledger::default(), ..self.clone() }
    }
}

/// Plays a rule, a budget at a time.
pub struct Run {
    rule: PlacementRule,
    size: Size,
    simulation: Box<dyn Simulation>,
    crop: Crop,
    claim: Claim,
    status: Status,
}

impl Run {
    /// A budget that takes some milliseconds: short enough for a progress bar, long enough to cost nothing.
    pub const SLICE: u64 = crate::job::SLICE;

    /// Prepares a run with the usual options.
    pub fn new(rule: &PlacementRule, size: Size) -> Result<Self> {
        Self::with_options(rule, size, &Options::default())
    }

    /// Prepares a run, or refuses one that is past a limit or cannot fit in memory.
    pub fn with_options(rule: &PlacementRule, size: Size, options: &Options) -> Result<Self> {
        rule.board().draw_on(&options.account());
        size.check(rule.board(), rule.turns().round().len())?;
        let simulation = engine::start(rule, Goal::new(rule.board(), size), None, options)?;
        Ok(Self {
            rule: rule.clone(),
            size,
            simulation,
            crop: Crop::new(rule, size),
            claim: options.account().claim(),
            status: Status::Running,
        })
    }

    /// Prepares a run that goes on from a checkpoint. Its counts include the cells that were final before.
    pub fn resume(checkpoint: &Checkpoint, size: Size, options: &Options) -> Result<Self> {
        let rule = checkpoint.rule();
        rule.board().draw_on(&options.account());
        size.check(rule.board(), rule.turns().round().len())?;
        if !checkpoint.leads_to(size) {
            let radius = grouped(checkpoint.counts().radius);
            return Err(bad_input!("the checkpoint, at radius {radius}, does not lead to the size that was asked for"));
        }
        let simulation = engine::start(rule, Goal::new(rule.board(), size), Some(&checkpoint.state), options)?;
        let mut crop = Crop::new(rule, size);
        crop.counts = checkpoint.counts().clone();
        Ok(Self {
            rule: rule.clone(),
            size,
            simulation,
            crop,
            claim: options.account().claim(),
            status: Status::Running,
        })
    }

    /// The state of the run, from which it can be resumed or extended. See [`Options::checkpoints`].
    pub fn checkpoint(&mut self) -> Result<Checkpoint> {
        let state = self.simulation.state(&self.crop.counts);
        let state =
            state.ok_or_else(|| Error::Failed("this run has failed, or was not started with checkpoints".into()))?;
        Checkpoint::new(self.rule.clone(), state)
    }

    /// Works for very roughly `budget` nanoseconds, and gives the sink the lines that became final.
    /// The run is done when it has reached its size, or when the sink is full.
    pub fn advance(&mut self, budget: u64, sink: &mut dyn Sink) -> Result<Status> {
        if self.status == Status::Running && !sink.is_full() {
            self.status =
                self.simulation.play(budget, &mut Outlet { crop: &mut self.crop, sink, claim: &mut self.claim })?;
        }
        Ok(if sink.is_full() { Status::Done } else { self.status })
    }

    /// The run and a sink as one job.
    pub fn feeding<'a>(&'a mut self, sink: &'a mut dyn Sink) -> impl Job<Output = Counts> + 'a {
        Feeding { run: self, sink }
    }

    /// Runs to the end.
    pub fn finish(&mut self, sink: &mut dyn Sink) -> Result<Counts> {
        job::drive(&mut self.feeding(sink), &mut ())
    }

    /// The rule that it plays.
    pub fn rule(&self) -> &PlacementRule {
        &self.rule
    }

    /// Where it stops.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells that are final so far.
    pub fn counts(&self) -> &Counts {
        &self.crop.counts
    }

    /// How far it has come, in cells, or in rounds under [`Size::Pieces`].
    pub fn progress(&self) -> Progress {
        let done = self.counts().cells;
        match self.size {
            Size::Radius(radius) => Progress::new(done, self.rule.board().cells_within(radius) as u64, "cells"),
            Size::Cells(cells) => Progress::new(done, cells, "cells"),
            Size::Pieces(rounds) => Progress::new(self.simulation.rounds(), rounds, "rounds"),
        }
    }
}

struct Feeding<'a> {
    run: &'a mut Run,
    sink: &'a mut dyn Sink,
}

impl Job for Feeding<'_> {
    type Output = Counts;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.run.advance(budget.work, self.sink)
    }

    fn progress(&self) -> Progress {
        self.run.progress()
    }

    fn output(&mut self) -> Result<Counts> {
        Ok(self.run.counts().clone())
    }
}
