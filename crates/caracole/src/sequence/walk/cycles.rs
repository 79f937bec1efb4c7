//! The cycles of the map from a parameter to its walk's last label.

use crate::error::bad_input;
use crate::hash::{HashSet, table_bytes};
use crate::sequence::{Ending, Limit, Source, Term};
use crate::walk::{Family, Options, Plan, Run};
use crate::{Result, Status};

/// Follows the map from each value in turn, and gives each new cycle from the member that it reached first.
pub(super) struct Cycles {
    family: Family,
    plan: Plan,
    options: Options,
    values: Vec<i128>,
    seen: HashSet<Term>,
    /// The values on the way from the current one; `run` is the walk of the last.
    orbit: Vec<Term>,
    run: Option<Run>,
}

impl Cycles {
    pub(super) fn new(family: Family, plan: &Plan, options: &Options) -> Result<Self> {
        if family.names().count() != 1 {
            return Err(bad_input!("`cycles` takes one parameter, such as the label of the start").at("sweep"));
        }
        Ok(Self {
            family,
            plan: plan.clone(),
            options: options.clone(),
            values: Vec::new(),
            seen: HashSet::default(),
            orbit: Vec::new(),
            run: None,
        })
    }

    fn follow(&mut self, value: Term, terms: &mut Vec<Term>) -> Result<()> {
        if self.seen.insert(value) {
            self.orbit.push(value);
            let rule = self.family.rule(&[value])?;
            self.run = Some(Run::with_options(&rule, self.plan.limit(&rule), &self.options)?);
        } else {
            terms.extend(self.orbit.drain(..).skip_while(|&earlier| earlier != value));
        }
        Ok(())
    }
}

impl Source for Cycles {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>> {
        let Some(run) = &mut self.run else {
            if !self.family.next_values(&mut self.values)? {
                return Ok(Some(Ending::Whole));
            }
            return self.follow(self.values[0], terms).map(|()| None);
        };
        let about = |error| self.family.about(&self.orbit[self.orbit.len() - 1..], error);
        if run.advance(budget, &mut ()).map_err(about)? == Status::Done {
            let outcome = run.outcome();
            if !outcome.trapped {
                return Err(about(Limit::Moves { moves: outcome.moves, is_chosen: false }.error()));
            }
            self.run = None;
            self.follow(outcome.last.label as Term, terms)?;
        }
        Ok(None)
    }

    fn bytes(&self) -> u64 {
        table_bytes::<Term>(self.seen.len())
    }
}
