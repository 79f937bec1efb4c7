//! A sequence as a b-file.

use caracole::job::Budget;
use caracole::sequence::{Ending, Format, Request, Sequence, Term, Writer};
use caracole::walk::Plan;
use caracole::{Result, Status};
use serde::Deserialize;
use serde_json::json;

use super::rule::Checked;
use super::{Answer, Store, Task, limited, spec_named};

const MOST_TERMS: u64 = 200_000;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    list: String,
    terms: String,
}

pub(crate) struct Listing {
    sequence: Sequence,
    terms: Vec<Term>,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Listing> {
        let (spec, list) = (spec_named(&self.rule)?, self.list.parse()?);
        let mut request = Request::terms(limited(&self.terms, "terms", 1, MOST_TERMS)?);
        request.options = store.options();
        let sequence = match Checked::new(&spec)? {
            Checked::Placement(rule, _) => Sequence::of_placement(&rule, &list, &request)?,
            Checked::Walk(_) => Sequence::of_walk(&spec, &Plan::default(), &list, &request)?,
        };
        Ok(Listing { sequence, terms: Vec::new() })
    }
}

impl Task for Listing {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        self.sequence.advance(budget.work, &mut self.terms)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        let mut writer = Writer::new(Vec::new(), Format::BFile, 1);
        if self.sequence.ending().is_some() {
            writer.write(&self.terms)?;
        }
        let shortfall = if let Some(Ending::Cut(reason)) = self.sequence.ending() { Some(reason) } else { None };
        Ok(Answer { value: json!({ "terms": self.terms.len(), "shortfall": shortfall }), bytes: writer.finish()? })
    }
}
