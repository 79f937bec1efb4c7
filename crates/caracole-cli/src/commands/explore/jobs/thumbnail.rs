//! A small picture of a rule.

use caracole::Status;
use caracole::picture::{Overview, Palette};
use caracole::place::{Run, Size};
use caracole::rule::PlacementRule;
use serde::Deserialize;
use serde_json::json;

use super::super::source::{BUDGET, horizon};
use super::{Answer, Job, Store};
use crate::failure::Outcome;

const RADIUS: u64 = 400;
const SIDE: u32 = 160;

#[derive(Deserialize)]
pub struct Order {
    rule: String,
}

pub struct Thumbnail {
    run: Run,
    overview: Overview,
}

impl Order {
    pub fn start(self, store: &Store) -> Outcome<Thumbnail> {
        let rule: PlacementRule = self.rule.parse()?;
        let radius = RADIUS.min(horizon(rule.board()));
        let overview = Overview::new(&rule, rule.board().bounds(radius), (SIDE, SIDE), &Palette::default())?;
        Ok(Thumbnail { run: Run::with_options(&rule, Size::Radius(radius), &store.options())?, overview })
    }
}

impl Job for Thumbnail {
    fn advance(&mut self, _: &Store) -> Outcome<Status> {
        Ok(self.run.advance(BUDGET, &mut self.overview)?)
    }

    fn answer(&mut self, _: &Store) -> Outcome<Answer> {
        Ok(Answer { value: json!({ "side": SIDE }), bytes: self.overview.raster()?.rgba().to_vec() })
    }
}
