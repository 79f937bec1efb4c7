//! The checker. To trust a proof, one must trust this folder, the certificate's reader, and the reading of its rule.
//! Nothing here calls the search.

mod base;
mod game;
mod growing;
mod induction;
mod layout;
mod obeys;
mod replay;
mod sides;

use base::BaseCase;
pub(super) use game::{Game, sides_of};
pub(super) use growing::{Doubt, Growing, Varying};
pub(super) use induction::{Induction, Rejection};
pub(super) use layout::{Layout, pieces_in};
use replay::OwnReplay;
pub(super) use sides::{Place, Sides, on_line};

use super::{Certificate, Theorem};
use crate::board::Span;
use crate::job::{Budget, Job, Progress, drive};
use crate::place::{Line, Options, Run, Sink, Size};
use crate::{Claim, Result, Status};

/// Who plays the rule from the empty board to the certificate's ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replay {
    /// The checker, one piece at a time.
    #[default]
    Own,
    /// The placement engine, which is far quicker, and must then be trusted too.
    Fast,
}

/// What the checker decided.
#[derive(Clone, Debug)]
pub enum Validity {
    /// The pattern lasts for ever.
    Valid(Theorem),
    /// The certificate proves nothing, for this reason.
    Invalid(String),
}

const CHECKING: &str = "checking the certificate";

enum Replaying {
    Own(OwnReplay),
    Fast(Box<Run>),
}

/// Checks a certificate, a budget at a time: first the induction, then the base case.
///
/// ```
/// use caracole::place::Options;
/// use caracole::proof::{Certificate, Replay, Search, Validity, Verification};
///
/// let found = Search::new(&"knight".parse()?, 2000)?.finish()?.expect("the lone knight settles early");
/// let certificate = Certificate::from_json(found.certificate().to_json().as_bytes())?;
/// let validity = Verification::new(certificate, Replay::Own, &Options::default())?.finish()?;
/// assert!(matches!(validity, Validity::Valid(_)));
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Verification {
    certificate: Certificate,
    /// `None` once it is decided.
    layout: Option<Layout>,
    /// `None` once it has been accepted.
    induction: Option<Induction>,
    base: BaseCase,
    player: Replaying,
    validity: Option<Validity>,
    _claim: Claim,
}

impl Verification {
    /// Prepares the check. Of the options, the checker's own replay uses only the memory ceiling.
    pub fn new(certificate: Certificate, replay: Replay, options: &Options) -> Result<Self> {
        let claim = options.account().reserve(certificate.bytes_to_check(), CHECKING)?;
        let base = BaseCase::new(&certificate);
        let player = match replay {
            Replay::Own => Replaying::Own(OwnReplay::new(&certificate.game, options.account().claim())),
            Replay::Fast => {
                Replaying::Fast(Run::with_options(&certificate.game.plain, Size::Radius(base.radius), options)?.into())
            }
        };
        let (layout, validity) = match Layout::new(&certificate) {
            Ok(layout) => (Some(layout), None),
            Err(reason) => (None, Some(Validity::Invalid(reason))),
        };
        Ok(Self {
            layout,
            induction: Some(Induction::new(&certificate)),
            base,
            player,
            validity,
            certificate,
            _claim: claim,
        })
    }

    /// [`new`](Self::new), from the bytes of a file. One that would not fit in memory is refused unread.
    pub fn of_file(file: &[u8], replay: Replay, options: &Options) -> Result<Self> {
        drop(options.account().reserve(Certificate::bytes_to_check_file(file), CHECKING)?);
        Self::new(Certificate::from_json(file)?, replay, options)
    }

    /// What it checks.
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// Runs until it is decided.
    pub fn finish(&mut self) -> Result<Validity> {
        drive(self, &mut ())
    }

    /// Whether the induction has been accepted, so that only the replay is left.
    pub fn induction_holds(&self) -> bool {
        self.induction.is_none()
    }

    /// How many cells the replay has played.
    pub fn cells_replayed(&self) -> u64 {
        match &self.player {
            Replaying::Own(replay) => replay.final_cells().min(self.base.rim.end),
            Replaying::Fast(run) => run.counts().cells,
        }
    }

    /// How many cells the replay has to play.
    pub fn cells_to_replay(&self) -> u64 {
        self.base.rim.end
    }

    /// Very roughly how many seconds the checker's own replay takes; `None` if the engine plays instead.
    pub fn replay_seconds(&self) -> Option<f64> {
        let Replaying::Own(replay) = &self.player else { return None };
        let rounds = self.certificate.counts.iter().max().map_or(0, |&most| most.min(self.base.rim.end));
        Some(rounds as f64 * replay.cost_of_a_round() as f64 / 1e9)
    }
}

impl Job for Verification {
    type Output = Validity;

    /// It pauses between the induction and the replay.
    fn advance(&mut self, budget: Budget) -> Result<Status> {
        let Some(layout) = &self.layout else { return Ok(Status::Done) };
        let outcome = if let Some(induction) = &mut self.induction {
            match induction.advance(layout, budget.work) {
                Ok(status) => {
                    self.induction.take_if(|_| status == Status::Done);
                    return Ok(Status::Running);
                }
                Err(rejection) => Err(rejection.reason),
            }
        } else if self.player.advance(budget.work, layout, &mut self.base)? == Status::Done {
            self.base.conclude(layout)
        } else {
            return Ok(Status::Running);
        };
        self.validity = self.layout.take().map(|layout| match outcome {
            Ok(()) => Validity::Valid(Theorem::new(self.certificate.clone(), layout, None)),
            Err(reason) => Validity::Invalid(reason),
        });
        Ok(Status::Done)
    }

    fn progress(&self) -> Progress {
        match &self.induction {
            Some(induction) => Progress::new(induction.steps(), None, "steps"),
            None => Progress::new(self.cells_replayed(), self.cells_to_replay(), "cells"),
        }
    }

    fn output(&mut self) -> Result<Validity> {
        Ok(self.validity.clone().expect("it is done"))
    }
}

impl Replaying {
    fn advance(&mut self, budget: u64, layout: &Layout, base: &mut BaseCase) -> Result<Status> {
        match self {
            Self::Own(replay) => replay.advance(budget, layout, base),
            Self::Fast(run) => {
                let status = run.advance(budget, &mut Rim { layout, base, first: run.rule().board().first() })?;
                base.inside = run.counts().armies.iter().zip(&base.on_rim).map(|(all, on_rim)| all - on_rim).collect();
                Ok(status)
            }
        }
    }
}

/// Hands the engine's pieces on the rim to the base case.
struct Rim<'a> {
    layout: &'a Layout,
    base: &'a mut BaseCase,
    first: u128,
}

impl Sink for Rim<'_> {
    fn line(&mut self, line: &Line<'_>) {
        let start = (line.span().label - self.first) as u64;
        for army in 0..line.armies() {
            line.positions(army).for_each(|position| self.base.record(self.layout, army, start + position as u64));
        }
    }

    fn wants(&self, span: &Span) -> bool {
        i128::from(span.ring) >= self.layout.ring
    }
}
