//! The pattern of a placement, and what the turn order changes.

use caracole::Status;
use caracole::pattern::{Classification, Comparison, Sector, Settings};
use caracole::place::Size;
use caracole::rule::PlacementRule;
use serde::Deserialize;
use serde_json::json;

use super::super::source::{BUDGET, horizon, share};
use super::{Answer, Job, Store, limited};
use crate::failure::Outcome;

#[derive(Deserialize)]
pub struct Order {
    rule: String,
    radius: String,
}

impl Order {
    fn checked(&self) -> Outcome<(PlacementRule, Size)> {
        let rule: PlacementRule = self.rule.parse()?;
        let radius = limited(&self.radius, "the radius", 1, horizon(rule.board()))?;
        Ok((rule, Size::Radius(radius)))
    }

    pub fn classification(self, store: &Store) -> Outcome<Classification> {
        let ((rule, size), mut options) = (self.checked()?, store.options());
        // Its record of the rings counts towards this ceiling too, so it gets the allowance for results as well.
        options.memory *= 2;
        Ok(Classification::with_options(&rule, size, &Settings::default(), &options)?)
    }

    pub fn comparison(self, store: &Store) -> Outcome<Comparison> {
        let (rule, size) = self.checked()?;
        Ok(Comparison::with_options(&rule, size, &store.options())?)
    }
}

impl Job for Classification {
    fn advance(&mut self, _: &Store) -> Outcome<Status> {
        Ok(self.advance(BUDGET)?)
    }

    fn answer(&mut self, _: &Store) -> Outcome<Answer> {
        let fillings = self.report().map(|report| report.sectors.iter().map(Sector::filling).collect::<Vec<_>>());
        Ok(json!({ "share": share(self.progress()), "report": self.report(), "fillings": fillings }).into())
    }
}

impl Job for Comparison {
    fn advance(&mut self, _: &Store) -> Outcome<Status> {
        Ok(self.advance(BUDGET)?)
    }

    fn answer(&mut self, _: &Store) -> Outcome<Answer> {
        Ok(json!({ "share": share(self.progress()), "agreements": self.agreements() }).into())
    }
}
