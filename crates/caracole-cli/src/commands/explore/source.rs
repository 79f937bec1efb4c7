//! Where the cells of a rectangle come from: a run that starts at the nearest checkpoint, or a proof.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use caracole::board::{Board, Cell, MAX_COORDINATE, Rect};
use caracole::place::{Run, Sink, Size};
use caracole::proof::{Crop, Theorem};
use caracole::rule::PlacementRule;
use caracole::{Error, Status};

use super::store::Store;
use crate::failure::Outcome;

/// The explorer simulates no further. On the spiral that is 1.6e11 cells.
const HORIZON: u64 = 200_000;
/// A board of one's own is a table, which each job must fill again.
const CUSTOM_HORIZON: u64 = 1000;
/// The work between two checkpoints, and so the most that a view far out repeats.
const CHECKPOINT_SPACING: Duration = Duration::from_millis(25);
/// The work that a job does between two looks at the clock, in nanoseconds.
pub const BUDGET: u64 = Run::SLICE / 4;

pub fn is_custom(board: &Board) -> bool {
    board.name() == "custom"
}

/// The last ring that is simulated.
pub fn horizon(board: &Board) -> u64 {
    if is_custom(board) { CUSTOM_HORIZON.min(board.last_ring().unwrap_or(u64::MAX)) } else { HORIZON }
}

/// The part of a rectangle whose coordinates are at most `reach` from 0.
pub fn within(rect: Rect, reach: u64) -> Option<Rect> {
    let reach = reach.min(MAX_COORDINATE) as i64;
    overlap(rect, Rect::between(Cell::new(-reach, -reach), Cell::new(reach, reach)))
}

pub fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let min = Cell::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y));
    let max = Cell::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y));
    (min.x <= max.x && min.y <= max.y).then_some(Rect { min, max })
}

pub enum Source {
    Simulated(Box<Simulation>),
    Proved(Box<Crop>),
}

pub struct Simulation {
    run: Run,
    /// The last ring, which is less than was asked for if that would not fit in memory.
    radius: u64,
    /// Checkpoints up to this ring exist already.
    saved_to: u64,
    /// The work that is left until the next checkpoint.
    until_checkpoint: Duration,
}

impl Source {
    /// `rings` are those of `rect` that are wanted.
    pub fn open(
        store: &Store,
        rule: &PlacementRule,
        theorem: Option<&Theorem>,
        rect: Rect,
        rings: RangeInclusive<u64>,
    ) -> Outcome<Self> {
        Ok(match theorem.filter(|theorem| *rings.end() > theorem.ring()) {
            Some(theorem) => Self::Proved(Box::new(theorem.crop(rect, &store.options())?)),
            None => Self::Simulated(Box::new(Simulation::new(store, rule, rings)?)),
        })
    }

    pub fn advance(&mut self, store: &Store, sink: &mut dyn Sink) -> Outcome<Status> {
        match self {
            Self::Simulated(simulation) => simulation.advance(store, sink),
            Self::Proved(crop) => Ok(crop.advance(BUDGET, sink)?),
        }
    }

    /// The last ring that it will send, unless it can send any.
    pub fn radius(&self) -> Option<u64> {
        if let Self::Simulated(simulation) = self { Some(simulation.radius) } else { None }
    }

    /// The ring that a simulation has reached, and its share of the work.
    pub fn progress(&self) -> Option<(u64, f64)> {
        let Self::Simulated(simulation) = self else { return None };
        Some((simulation.run.counts().radius, share(simulation.run.progress())))
    }
}

pub fn share(progress: caracole::job::Progress) -> f64 {
    progress.done as f64 / progress.total.unwrap_or(0).max(1) as f64
}

impl Simulation {
    fn new(store: &Store, rule: &PlacementRule, rings: RangeInclusive<u64>) -> Outcome<Self> {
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

    fn advance(&mut self, store: &Store, sink: &mut dyn Sink) -> Outcome<Status> {
        let started = Instant::now();
        let status = self.run.advance(BUDGET, sink)?;
        if self.run.counts().radius > self.saved_to {
            self.until_checkpoint = self.until_checkpoint.saturating_sub(started.elapsed());
        }
        if self.until_checkpoint.is_zero() {
            let started = Instant::now();
            // Riders and some boards have no checkpoints, and are played from the start each time.
            if let Ok(checkpoint) = self.run.checkpoint() {
                store.keep_checkpoint(&checkpoint);
            }
            // An army far ahead makes a checkpoint large; saving never takes more than a tenth of the time.
            self.until_checkpoint = CHECKPOINT_SPACING.max(10 * started.elapsed());
        }
        Ok(status)
    }
}
