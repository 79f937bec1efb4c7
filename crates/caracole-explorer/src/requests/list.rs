//! A sequence as a b-file.

use caracole::job::{Budget, Job};
use caracole::rule::Process;
use caracole::sequence::{Ending, Format, Listed, Recipe, Request, Writer};
use caracole::{Result, Script, Status};
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Store, Task, limited, spec_named};
use crate::wording::Fields;

const MOST_TERMS: u64 = 200_000;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    list: String,
    terms: String,
}

pub(crate) struct Listing {
    job: Script<'static, (Listed, Vec<u8>)>,
    status: Status,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Listing> {
        let recipe = Recipe::new(Some(Process::Place), &spec_named(&self.rule)?, self.list.parse()?);
        let request = Request::terms(limited(&self.terms, "terms", 1, MOST_TERMS)?).with(&store.options());
        let job = recipe.sequence(&request)?.writing(Writer::new(Vec::new(), Format::BFile, recipe.offset));
        Ok(Listing { job, status: Status::Running })
    }
}

impl Task for Listing {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        self.status = self.job.advance(budget)?;
        Ok(self.status)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        if self.status == Status::Running {
            return Ok(Answer { value: json!({ "terms": self.job.progress().done }), bytes: Vec::new() });
        }
        let (listed, bytes) = self.job.output()?;
        let shortfall = if let Ending::Cut(limit) = listed.ending { Some(limit.error().worded(&Fields)) } else { None };
        Ok(Answer { value: json!({ "terms": listed.count, "shortfall": shortfall }), bytes })
    }
}
