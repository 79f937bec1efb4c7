//! Where a picture gets its cells.

use crate::board::Rect;
use crate::place::{Counts, Options, Run, Sink, Size};
use crate::proof::Theorem;
use crate::rule::PlacementRule;
use crate::{Error, Result};

/// Plays a rule as often as a picture needs. Implement it to show progress, to stop early, or to use checkpoints.
pub trait Player {
    /// Why it may fail.
    type Error: From<Error>;

    /// Counts a result.
    fn count(&mut self, size: Size) -> Result<Counts, Self::Error>;

    /// Gives a sink the lines of a result. If there is a `region`, lines that miss it may be left out.
    fn play(&mut self, size: Size, region: Option<Rect>, sink: &mut dyn Sink) -> Result<(), Self::Error>;

    /// Hears how many rows of the output are written. An error stops the work.
    fn wrote(&mut self, _rows: u64, _total: u64) -> Result<(), Self::Error> {
        Ok(())
    }

    /// A theorem about the rule. If there is one, cells come from it and not from [`play`](Self::play), however far out.
    fn theorem(&self) -> Option<(&Theorem, &Options)> {
        None
    }

    /// Is called every few milliseconds while cells come from a theorem. An error stops the work.
    fn waiting(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// The [`Player`] that simply runs a rule.
#[derive(Clone, Debug)]
pub struct Simulator {
    rule: PlacementRule,
    options: Options,
    theorem: Option<Theorem>,
}

impl Simulator {
    /// A player for a rule.
    pub fn new(rule: &PlacementRule, options: &Options) -> Self {
        Self { rule: rule.clone(), options: options.clone(), theorem: None }
    }

    /// A player that simulates only what lies inside a theorem's ring.
    pub fn from_proof(theorem: &Theorem, options: &Options) -> Self {
        Self { theorem: Some(theorem.clone()), ..Self::new(theorem.rule(), options) }
    }
}

impl Player for Simulator {
    type Error = Error;

    fn count(&mut self, size: Size) -> Result<Counts> {
        Run::with_options(&self.rule, size, &self.options)?.finish(&mut ())
    }

    fn play(&mut self, size: Size, _: Option<Rect>, sink: &mut dyn Sink) -> Result<()> {
        Run::with_options(&self.rule, size, &self.options)?.finish(sink).map(drop)
    }

    fn theorem(&self) -> Option<(&Theorem, &Options)> {
        Some((self.theorem.as_ref()?, &self.options))
    }
}
