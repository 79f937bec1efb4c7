//! The cycles of the map from a parameter to its walk's last label.

use crate::error::bad_input;
use crate::hash::HashSet;
use crate::number::grouped;
use crate::sequence::stream::check_memory;
use crate::sequence::{Ending, Source, Term};
use crate::walk::{Family, Options, Run};
use crate::{Result, Status};

/// Follows the map from each value in turn, and gives each new cycle from the member that it reached first.
pub(super) struct Cycles {
    family: Family,
    max_moves: u64,
    options: Options,
    values: Vec<i128>,
    seen: HashSet<Term>,
    /// The values on the way from the current one; `run` is the walk of the last.
    orbit: Vec<Term>,
    run: Option<Run>,
}

impl Cycles {
    pub(super) fn new(family: Family, max_moves: u64, options: &Options) -> Result<Self> {
        if family.names().count() != 1 {
            return Err(bad_input!("`cycles` takes one parameter, like --start {{n}} --sweep n=1..300"));
        }
        let (values, seen, orbit) = (Vec::new(), HashSet::default(), Vec::new());
        Ok(Self { family, max_moves, options: options.clone(), values, seen, orbit, run: None })
    }

    fn follow(&mut self, value: Term, terms: &mut Vec<Term>) -> Result<()> {
        if self.seen.insert(value) {
            self.orbit.push(value);
            self.run = Some(Run::with_options(&self.family.rule(&[value])?, self.max_moves, &self.options)?);
        } else {
            terms.extend(self.orbit.drain(..).skip_while(|&earlier| earlier != value));
        }
        check_memory(self.seen.capacity() * size_of::<Term>() * 2, self.options.memory)
    }
}

impl Source for Cycles {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Status> {
        let Some(run) = &mut self.run else {
            if !self.family.next_values(&mut self.values)? {
                return Ok(Status::Done);
            }
            return self.follow(self.values[0], terms).map(|()| Status::Running);
        };
        let about = |error| self.family.about(&self.orbit[self.orbit.len() - 1..], error);
        if run.advance(budget, &mut ()).map_err(about)? == Status::Done {
            let outcome = run.outcome();
            if !outcome.trapped {
                let moves = grouped(outcome.moves);
                return Err(about(crate::failed!("the walk is still moving after {moves} moves; raise --max-moves")));
            }
            self.run = None;
            self.follow(outcome.last.label as Term, terms)?;
        }
        Ok(Status::Running)
    }

    fn ending(&self) -> Ending {
        Ending::Whole
    }
}
