//! The search for a proof. It only guesses: nothing becomes a theorem unless the checker accepts its induction.

mod earliest;
mod parse;
mod window;

use std::sync::Arc;

use earliest::Earliest;
pub(super) use parse::{Parsed, Repeated};
use window::Window;

use super::check::{Game, Induction, Layout, Rejection};
use super::{Certificate, Theorem};
use crate::job::{Budget, Job, Progress, drive};
use crate::number::grouped;
use crate::place::{Options, Run, Sink, Size};
use crate::rule::PlacementRule;
use crate::{Error, Result, Status};

/// The search works in steps of this budget whatever its caller's is, so that it always takes the same course.
const STEP: u64 = 250_000;
/// A guess is tried each time the rings have grown by this fraction.
const GUESS_GAP: u64 = 16;

/// Plays a rule until its rings follow a pattern that can be proved to last.
///
/// What it finds depends only on the rule and on the ring at which it gives up, not on how its work is sliced.
pub struct Search {
    game: Arc<Game>,
    run: Run,
    max_ring: u64,
    options: Options,
    window: Window,
    next_guess: u64,
    run_status: Status,
    predicted_change: Option<u64>,
    stage: Stage,
}

/// A certificate before the checker.
struct Trial {
    certificate: Certificate,
    layout: Layout,
    induction: Induction,
}

enum Stage {
    Watching,
    Trying(Box<Trial>),
    /// The induction holds. Where did the pattern begin?
    LookingBack(Box<Trial>, Box<Earliest>),
    /// The first trial is a theorem; the second is the same from near its earliest ring.
    Retrying(Box<Trial>, Box<Trial>, u64),
    Done(Option<Theorem>),
}

impl Trial {
    fn new(certificate: Certificate) -> Option<Box<Self>> {
        certificate.check_limits().ok().filter(|()| certificate.fits_in_a_file())?;
        let (layout, induction) = (Layout::new(&certificate).ok()?, Induction::new(&certificate));
        Some(Box::new(Self { certificate, layout, induction }))
    }

    fn advance(&mut self, work: &mut u64) -> Result<Status, Rejection> {
        let before = self.induction.work();
        let outcome = self.induction.advance(&self.layout, STEP);
        *work += self.induction.work() - before;
        outcome
    }

    fn into_theorem(self, earliest_ring: u64) -> Stage {
        Stage::Done(Some(Theorem::new(self.certificate, self.layout, Some(earliest_ring))))
    }
}

impl Search {
    /// Prepares a search that gives up at `max_ring`, or declines a rule that the method does not cover.
    pub fn new(rule: &PlacementRule, max_ring: u64) -> Result<Self> {
        Self::with_options(rule, max_ring, &Options::default())
    }

    /// [`new`](Self::new), with a choice of engine and memory ceiling.
    pub fn with_options(rule: &PlacementRule, max_ring: u64, options: &Options) -> Result<Self> {
        let game = Arc::new(Game::of(rule)?);
        Size::Radius(max_ring).check(rule.board(), rule.armies())?;
        Ok(Self {
            run: longest_run(&game.plain, max_ring, options)?,
            max_ring,
            options: options.clone(),
            window: Window::new(game.clone(), options.account().room()),
            next_guess: 0,
            run_status: Status::Running,
            predicted_change: None,
            stage: Stage::Watching,
            game,
        })
    }

    /// Works for a budget, and shows the lines that it plays to a sink.
    pub(super) fn advance_showing(&mut self, budget: u64, onlooker: &mut dyn Sink) -> Result<Status> {
        let mut work = 0;
        while work <= budget && !matches!(self.stage, Stage::Done(_)) {
            let stage = std::mem::replace(&mut self.stage, Stage::Done(None));
            self.stage = self.step(stage, onlooker, &mut work)?;
        }
        Ok(if matches!(self.stage, Stage::Done(_)) { Status::Done } else { Status::Running })
    }

    /// Runs to the end.
    pub fn finish(&mut self) -> Result<Option<Theorem>> {
        drive(self, &mut ())
    }

    /// What it has proved, once it is done.
    pub fn theorem(&self) -> Option<&Theorem> {
        if let Stage::Done(theorem) = &self.stage { theorem.as_ref() } else { None }
    }

    /// The rule that it plays.
    pub fn rule(&self) -> &PlacementRule {
        &self.game.rule
    }

    /// The ring that it has reached.
    pub fn ring(&self) -> u64 {
        self.run.counts().radius
    }

    /// The army of the rule that an army of its lines plays for.
    pub(super) fn army_of(&self, ally: usize) -> usize {
        self.game.army_of[ally]
    }

    /// How many cells it has played.
    pub(super) fn cells(&self) -> u64 {
        self.run.counts().cells
    }

    /// A ring not yet reached by which the latest pattern that it saw must have changed.
    pub fn predicted_change(&self) -> Option<u64> {
        self.predicted_change.filter(|&ring| ring > self.ring() && self.theorem().is_none())
    }

    fn step(&mut self, stage: Stage, onlooker: &mut dyn Sink, work: &mut u64) -> Result<Stage> {
        Ok(match stage {
            Stage::Watching if self.run_status == Status::Done && self.ring() < self.max_ring => {
                let when = format!("with no proof found up to ring {}", grouped(self.ring()));
                return Err(self.options.account().overrun("the search", when));
            }
            Stage::Watching if self.run_status == Status::Done => Stage::Done(None),
            Stage::Watching => self.watch(onlooker, work)?.map_or(Stage::Watching, Stage::Trying),
            Stage::Trying(mut trial) => match trial.advance(work) {
                Ok(Status::Running) => Stage::Trying(trial),
                Ok(Status::Done) => {
                    let earliest = Earliest::new(&trial.certificate, &self.options)?;
                    Stage::LookingBack(trial, Box::new(earliest))
                }
                Err(rejection) => {
                    self.skip_towards(rejection.ring);
                    Stage::Watching
                }
            },
            Stage::LookingBack(trial, mut earliest) => {
                *work += 2 * STEP;
                if earliest.advance(STEP)? == Status::Running {
                    return Ok(Stage::LookingBack(trial, earliest));
                }
                let Some(earlier) = earliest.conclude(&trial.certificate, &trial.layout).and_then(Trial::new) else {
                    return Err(Error::Failed("two runs of the rule disagreed; please report this fault".into()));
                };
                Stage::Retrying(trial, earlier, earliest.ring())
            }
            Stage::Retrying(trial, mut earlier, ring) => match earlier.advance(work) {
                Ok(Status::Running) => Stage::Retrying(trial, earlier, ring),
                Ok(Status::Done) => earlier.into_theorem(ring),
                Err(_) => trial.into_theorem(ring),
            },
            done @ Stage::Done(_) => done,
        })
    }

    /// Plays on a little, and returns a guess if it is time for one.
    fn watch(&mut self, onlooker: &mut dyn Sink, work: &mut u64) -> Result<Option<Box<Trial>>> {
        let before = self.window.work;
        self.run_status = self.run.advance(STEP, &mut (&mut self.window, onlooker))?;
        *work += STEP + self.window.work - before;
        if self.ring() < self.next_guess && self.run_status == Status::Running {
            return Ok(None);
        }
        self.next_guess = self.ring() + 1 + self.ring() / GUESS_GAP;
        Ok(self.window.guess(&self.run.counts().armies).and_then(Trial::new))
    }

    /// A pattern that breaks the rule further out will change by then, so the rings on the way need no watching.
    /// It may change sooner, for a reason that the checker had not come to, so no skip goes very far.
    fn skip_towards(&mut self, change: Option<u64>) {
        let ring = self.ring();
        self.predicted_change = change;
        if let Some(change) = change.filter(|&change| change > ring + ring / 4) {
            self.window.skip_to(change.min(ring + ring / 2 + 1));
        }
    }
}

impl Job for Search {
    type Output = Option<Theorem>;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        self.advance_showing(budget.work, &mut ())
    }

    fn progress(&self) -> Progress {
        Progress::new(self.ring(), None, "rings")
    }

    fn output(&mut self) -> Result<Option<Theorem>> {
        Ok(self.theorem().cloned())
    }

    fn is_concluding(&self) -> bool {
        matches!(self.stage, Stage::LookingBack(..) | Stage::Retrying(..))
    }
}

/// Most proofs come long before the last ring, so a search starts even if that ring would not fit in memory.
fn longest_run(rule: &PlacementRule, max_ring: u64, options: &Options) -> Result<Run> {
    match Run::with_options(rule, Size::Radius(max_ring), options) {
        Err(Error::Input(_)) if max_ring > 0 => longest_run(rule, max_ring * 3 / 4, options),
        run => run,
    }
}
