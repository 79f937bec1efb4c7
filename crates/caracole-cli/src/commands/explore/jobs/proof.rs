//! The search for a proof.

use std::time::{Duration, Instant};

use caracole::Status;
use caracole::place::MAX_RADIUS;
use caracole::proof::{Search, Theorem};
use caracole::rule::PlacementRule;
use serde::Deserialize;
use serde_json::json;

use super::super::source::BUDGET;
use super::{Answer, Job, Store};
use crate::commands::prove::no_proof;
use crate::failure::{Failure, Outcome};

/// The search gives up after this much work.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
pub struct Order {
    rule: String,
}

pub enum Proof {
    Sought { search: Box<Search>, worked: Duration },
    Found(Theorem),
}

impl Order {
    pub fn start(self, store: &Store) -> Outcome<Proof> {
        let rule: PlacementRule = self.rule.parse()?;
        if let Some(theorem) = store.theorem(&rule) {
            return Ok(Proof::Found(theorem));
        }
        let search = Box::new(Search::with_options(&rule, MAX_RADIUS, &store.options())?);
        Ok(Proof::Sought { search, worked: Duration::ZERO })
    }
}

impl Job for Proof {
    fn advance(&mut self, store: &Store) -> Outcome<Status> {
        let Self::Sought { search, worked } = self else { return Ok(Status::Done) };
        let started = Instant::now();
        let status = search.advance(BUDGET)?;
        *worked += started.elapsed();
        if status == Status::Running && (*worked < PATIENCE || search.is_concluding()) {
            return Ok(Status::Running);
        }
        let theorem = search.theorem().cloned().ok_or_else(|| Failure::Failed(no_proof(search)))?;
        store.keep_theorem(&theorem);
        *self = Self::Found(theorem);
        Ok(Status::Done)
    }

    fn answer(&mut self, _: &Store) -> Outcome<Answer> {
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
