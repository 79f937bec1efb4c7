//! The pattern of a placement, and what the turn order changes.

use caracole::job::{Budget, Job};
use caracole::pattern::{Classification, Comparison, Sector, Settings};
use caracole::place::Size;
use caracole::rule::PlacementRule;
use caracole::{Result, Status};
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Store, Task, limited};
use crate::source::{horizon, share};

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    radius: String,
}

impl Order {
    fn checked(&self) -> Result<(PlacementRule, Size)> {
        let rule: PlacementRule = self.rule.parse()?;
        let radius = limited(&self.radius, "radius", 1, horizon(rule.board()))?;
        Ok((rule, Size::Radius(radius)))
    }

    pub(crate) fn classification(self, store: &Store) -> Result<Classification> {
        let ((rule, size), mut options) = (self.checked()?, store.options());
        // Its record of the rings counts towards this ceiling too, so it gets the allowance for results as well.
        options.memory *= 2;
        Classification::with_options(&rule, size, &Settings::default(), &options)
    }

    pub(crate) fn comparison(self, store: &Store) -> Result<Comparison> {
        let (rule, size) = self.checked()?;
        Comparison::with_options(&rule, size, &store.options())
    }
}

impl Task for Classification {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        Job::advance(self, budget)
    }

    fn answer(&mut self, store: &Store) -> Result<Answer> {
        let mut report = self.report().cloned();
        if let Some(report) = &mut report
            && let Some(theorem) = store.theorem(&report.rule.parse()?)
        {
            report.heed(&theorem);
        }
        let fillings = report.as_ref().map(|report| report.sectors.iter().map(Sector::filling).collect::<Vec<_>>());
        Ok(json!({ "share": share(self.progress()), "report": report, "fillings": fillings }).into())
    }
}

impl Task for Comparison {
    fn advance(&mut self, budget: Budget, _: &Store) -> Result<Status> {
        Job::advance(self, budget)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        Ok(json!({ "share": share(self.progress()), "agreements": self.agreements() }).into())
    }
}
