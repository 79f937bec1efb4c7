//! A sequence as a b-file, or as the draft of an OEIS entry.

use caracole::job::{Budget, Job};
use caracole::rule::Process;
use caracole::sequence::submission::Draft;
use caracole::sequence::{Ending, Format, Listed, Recipe, Request, Writer};
use caracole::{Result, Script, Status};
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Store, Task, limited, spec_named, watched};
use crate::archive::Archive;
use crate::wording::Fields;

const MOST_TERMS: u64 = 200_000;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    list: String,
    terms: String,
    /// In seconds since 1970.
    #[serde(default)]
    date: i64,
}

pub(crate) struct Listing {
    job: Script<'static, (Listed, Vec<u8>)>,
    status: Status,
}

impl Order {
    fn checked(&self, store: &Store) -> Result<(Recipe, Request)> {
        let recipe = Recipe::new(Some(Process::Place), &spec_named(&self.rule)?, self.list.parse()?);
        let request = Request::terms(limited(&self.terms, "terms", 1, MOST_TERMS)?).with(&store.options());
        Ok((recipe, request))
    }

    /// The bytes are a zip file.
    pub(crate) fn submission(self, store: &Store) -> Result<Box<dyn Task>> {
        let (recipe, request) = self.checked(store)?;
        let packing = Script::new(|pace| async move {
            let draft = pace.run(Draft::write(&recipe, &request, None)).await?;
            let mut zip = Archive::new(Vec::new(), self.date);
            draft.files.iter().try_for_each(|(name, contents)| zip.add(name, contents))?;
            Ok(Answer { value: json!({ "summary": draft.to_string() }), bytes: zip.finish()? })
        });
        watched(packing, |answer| answer)
    }

    pub(crate) fn start(self, store: &Store) -> Result<Listing> {
        let (recipe, request) = self.checked(store)?;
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
