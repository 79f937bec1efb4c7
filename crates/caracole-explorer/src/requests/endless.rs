//! The proof that a walk is never trapped.

use caracole::job::{Budget, Job};
use caracole::proof::endless::{self, NotEndless, WalkTheorem};
use caracole::{Result, Status};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Store, Task};

/// The page asks about every walk that is still moving, so the search is short.
const MOST_MOVES: u64 = 100_000;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
}

pub(crate) struct Search {
    job: Box<dyn Job<Output = Result<WalkTheorem, NotEndless>> + Send>,
    theorem: Option<WalkTheorem>,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Search> {
        Ok(Search { job: Box::new(endless::prove(&self.rule.parse()?, MOST_MOVES, &store.options())?), theorem: None })
    }
}

impl Task for Search {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        let status = self.job.advance(budget)?;
        if status == Status::Done {
            self.theorem = self.job.output()?.ok();
        }
        Ok(status)
    }

    /// Null unless there is a theorem.
    fn answer(&mut self, _: &Store) -> Result<Answer> {
        let described = |theorem: &WalkTheorem| {
            let certificate = theorem.certificate().to_json();
            json!({ "headline": theorem.headline(), "statement": theorem.full_statement(), "certificate": certificate })
        };
        Ok(self.theorem.as_ref().map_or(Value::Null, described).into())
    }
}
