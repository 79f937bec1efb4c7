//! A small picture of a rule.

use caracole::job::Budget;
use caracole::picture::{Overview, Palette};
use caracole::place::{Run, Size};
use caracole::rule::PlacementRule;
use caracole::{Result, Status};
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Store, Task, boxed, ready};
use crate::source::horizon;
use crate::store::TileKey;

const RADIUS: u64 = 400;
const SIDE: u32 = 192;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
}

struct Thumbnail {
    run: Run,
    overview: Overview,
    pixels: Vec<u8>,
}

fn key(rule: &PlacementRule) -> TileKey {
    (format!("thumbnail of {}", rule.name()).into(), 0, 0)
}

fn answer(bytes: Vec<u8>) -> Answer {
    Answer { value: json!({ "side": SIDE }), bytes }
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Box<dyn Task>> {
        let rule: PlacementRule = self.rule.parse()?;
        if let Some(pixels) = store.tile(&key(&rule)) {
            return ready(answer(pixels.to_vec()));
        }
        let radius = RADIUS.min(horizon(rule.board()));
        let overview = Overview::new(&rule, rule.board().bounds(radius), (SIDE, SIDE), &Palette::default())?;
        let run = Run::with_options(&rule, Size::Radius(radius), &store.options())?;
        boxed(Thumbnail { run, overview, pixels: Vec::new() })
    }
}

impl Task for Thumbnail {
    fn advance(&mut self, budget: Budget, store: &Store) -> Result<Status> {
        let status = self.run.advance(budget.work, &mut self.overview)?;
        if status == Status::Done {
            self.pixels = self.overview.raster()?.rgba().to_vec();
            store.keep_tile(key(self.run.rule()), self.pixels.as_slice().into());
        }
        Ok(status)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        Ok(answer(std::mem::take(&mut self.pixels)))
    }
}
