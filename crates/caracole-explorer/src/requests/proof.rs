//! The search for a proof.

use caracole::job::{Budget, Job};
use caracole::proof::{Attempt, Effort, Theorem, Unproved};
use caracole::rule::PlacementRule;
use caracole::{Result, Status};
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Store, Task};

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
}

pub(crate) enum Proof {
    Sought(Attempt),
    Found(Theorem),
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Proof> {
        let rule: PlacementRule = self.rule.parse()?;
        if let Some(theorem) = store.theorem(&rule) {
            return Ok(Proof::Found(theorem));
        }
        Attempt::new(&rule, Effort::default(), &store.options()).map(Proof::Sought)
    }
}

impl Task for Proof {
    fn advance(&mut self, budget: Budget, store: &Store) -> Result<Status> {
        let Self::Sought(attempt) = self else { return Ok(Status::Done) };
        if attempt.advance(budget)? == Status::Running {
            return Ok(Status::Running);
        }
        let theorem = attempt.output()?.map_err(Unproved::error)?;
        store.keep_theorem(&theorem);
        *self = Self::Found(theorem);
        Ok(Status::Done)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        Ok(Answer::from(match self {
            Self::Sought(attempt) => json!({ "ring": attempt.progress().done, "theorem": null }),
            Self::Found(theorem) => json!({
                "ring": theorem.ring(),
                "theorem": {
                    "headline": theorem.headline(),
                    "statement": theorem.statement(),
                    "certificate": theorem.certificate().to_json(),
                },
            }),
        }))
    }
}
