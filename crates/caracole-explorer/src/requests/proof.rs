//! The search for a proof.

use std::time::Duration;

use caracole::job::Budget;
use caracole::place::MAX_RADIUS;
use caracole::proof::{Search, Theorem};
use caracole::rule::PlacementRule;
use caracole::{Result, Status};
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Store, Task};

/// The search gives up after this much work.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
}

pub(crate) enum Proof {
    Sought { search: Box<Search>, started: Option<Duration> },
    Found(Theorem),
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Proof> {
        let rule: PlacementRule = self.rule.parse()?;
        if let Some(theorem) = store.theorem(&rule) {
            return Ok(Proof::Found(theorem));
        }
        let search = Box::new(Search::with_options(&rule, MAX_RADIUS, &store.options())?);
        Ok(Proof::Sought { search, started: None })
    }
}

impl Task for Proof {
    fn advance(&mut self, budget: Budget, store: &Store) -> Result<Status> {
        let Self::Sought { search, started } = self else { return Ok(Status::Done) };
        let status = search.advance(budget.work)?;
        let worked = budget.now.saturating_sub(*started.get_or_insert(budget.now));
        if status == Status::Running && (worked < PATIENCE || search.is_concluding()) {
            return Ok(Status::Running);
        }
        let theorem = search.theorem().cloned().ok_or_else(|| {
            caracole::failed!("no proof found up to ring {}", caracole::number::grouped(search.ring()))
        })?;
        store.keep_theorem(&theorem);
        *self = Self::Found(theorem);
        Ok(Status::Done)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        Ok(Answer::from(match self {
            Self::Sought { search, .. } => json!({ "ring": search.ring(), "theorem": null }),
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
