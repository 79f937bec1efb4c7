//! Where the cells of a rectangle come from: a run that starts at the nearest checkpoint, or a proof.

use std::ops::RangeInclusive;

use caracole::board::{Board, Cell, MAX_COORDINATE, Rect};
use caracole::job::Budget;
use caracole::place::{Run, Sink, Size};
use caracole::proof::{Crop, Theorem};
use caracole::rule::PlacementRule;
use caracole::{Error, Result, Status};

use crate::store::Store;

/// The explorer simulates no further. On the spiral that is 1.6e11 cells.
const HORIZON: u64 = 200_000;
/// A board of one's own is a table, which each job must fill again.
const CUSTOM_HORIZON: u64 = 1000;
/// The work between two checkpoints, and so the most that a view far out repeats.
const CHECKPOINT_SPACING: u64 = 25_000_000;
/// An army far ahead makes a checkpoint large. With this work for each byte, saving takes little of the time.
const WORK_A_SAVED_BYTE: u64 = 200;

pub(crate) fn is_custom(board: &Board) -> bool {
    board.name() == "custom"
}

/// The last ring that is simulated.
pub(crate) fn horizon(board: &Board) -> u64 {
    if is_custom(board) { CUSTOM_HORIZON.min(board.last_ring().unwrap_or(u64::MAX)) } else { HORIZON }
}

/// The part of a rectangle whose coordinates are at most `reach` from 0.
pub(crate) fn within(rect: Rect, reach: u64) -> Option<Rect> {
    let reach = reach.min(MAX_COORDINATE) as i64;
    overlap(rect, Rect::between(Cell::new(-reach, -reach), Cell::new(reach, reach)))
}

pub(crate) fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let min = Cell::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y));
    let max = Cell::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y));
    (min.x <= max.x && min.y <= max.y).then_some(Rect { min, max })
}

pub(crate) enum Source {
    Simulated(Box<Simulation>),
    Proved(Box<Crop>),
}

pub(crate) struct Simulation {
    run: Run,
    /// The last ring, which is less than was asked for if that would not fit in memory.
    radius: u64,
    /// Checkpoints up to this ring exist already.
    saved_to: u64,
    /// The work that is left until the next checkpoint.
    until_checkpoint: u64,
}

impl Source {
    /// `rings` are those of `rect` that are wanted.
    pub(crate) fn open(
        store: &Store,
        rule: &PlacementRule,
        theorem: Option<&Theorem>,
        rect: Rect,
        rings: RangeInclusive<u64>,
    ) -> Result<Self> {
        Ok(match theorem.filter(|theorem| *rings.end() > theorem.ring()) {
            Some(theorem) => Self::Proved(Box::new(theorem.crop(rect, &store.options())?)),
            None => Self::Simulated(Box::new(Simulation::new(store, rule, rings)?)),
        })
    }

    pub(crate) fn advance(&mut self, budget: Budget, store: &Store, sink: &mut dyn Sink) -> Result<Status> {
        match self {
            Self::Simulated(simulation) => simulation.advance(budget, store, sink),
            Self::Proved(crop) => crop.advance(budget.work, sink),
        }
    }

    /// The last ring that it will send, unless it can send any.
    pub(crate) fn radius(&self) -> Option<u64> {
        if let Self::Simulated(simulation) = self { Some(simulation.radius) } else { None }
    }

    /// The ring that a simulation has reached, and its share of the work.
    pub(crate) fn progress(&self) -> Option<(u64, f64)> {
        let Self::Simulated(simulation) = self else { return None };
        Some((simulation.run.counts().radius, share(simulation.run.progress())))
    }
}

pub(crate) fn share(progress: caracole::job::Progress) -> f64 {
    progress.done as f64 / progress.total.unwrap_or(0).max(1) as f64
}

impl Simulation {
    fn new(store: &Store, rule: &PlacementRule, rings: RangeInclusive<u64>) -> Result<Self> {
        let (checkpoint, options) = (store.checkpoint(rule, *rings.start()), store.options());
        let mut radius = *rings.end();
        let run = loop {
            let run = match &checkpoint {
                Some(checkpoint) => Run::resume(checkpoint, Size::Radius(radius), &options),
                None => Run::with_options(rule, Size::Radius(radius), &options),
            };
            match run {
                Err(Error::Input(_)) if radius * 3 / 4 > *rings.start() => radius = radius * 3 / 4,
                run => break run?,
            }
        };
        Ok(Self { run, radius, saved_to: store.checkpoints_reach(rule), until_checkpoint: CHECKPOINT_SPACING })
    }

    fn advance(&mut self, budget: Budget, store: &Store, sink: &mut dyn Sink) -> Result<Status> {
        let status = self.run.advance(budget.work, sink)?;
        if self.run.counts().radius > self.saved_to {
            self.until_checkpoint = self.until_checkpoint.saturating_sub(budget.work);
        }
        if self.until_checkpoint == 0 {
            // Riders and some boards have no checkpoints, and are played from the start each time.
            let saved = self.run.checkpoint().map_or(0, |checkpoint| store.keep_checkpoint(&checkpoint));
            self.until_checkpoint = CHECKPOINT_SPACING.max(WORK_A_SAVED_BYTE * saved);
        }
        Ok(status)
    }
}
