//! A small picture of a rule.

use caracole::board::{Offset, Rect};
use caracole::job::Budget;
use caracole::picture::{Portrait, Settings};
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
    portrait: Portrait,
    pixels: Vec<u8>,
}

fn key(rule: &PlacementRule) -> TileKey {
    (format!("thumbnail of {}", rule.name()).into(), 0, 0)
}

fn answer(bytes: Vec<u8>) -> Answer {
    Answer { value: json!({ "side": (bytes.len() / 4).isqrt() }), bytes }
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Box<dyn Task>> {
        let rule: PlacementRule = self.rule.parse()?;
        if let Some(pixels) = store.tile(&key(&rule)) {
            return ready(answer(pixels.to_vec()));
        }
        let radius = RADIUS.min(horizon(rule.board()));
        let Rect { min, max } = rule.board().bounds(radius);
        // A board that is wider than it is high, or higher than wide, stands in the middle.
        let spare = ((max.x - min.x) - (max.y - min.y)) / 2;
        let corner = min - Offset::new((-spare).max(0), spare.max(0));
        let square = Rect::between(corner, corner + Offset::new(1, 1) * (max.x - min.x).max(max.y - min.y));
        let portrait = Portrait::new(&rule, square, SIDE.min(square.width() as u32), &Settings::default())?;
        let run = Run::with_options(&rule, Size::Radius(radius), &store.options())?;
        boxed(Thumbnail { run, portrait, pixels: Vec::new() })
    }
}

impl Task for Thumbnail {
    fn advance(&mut self, budget: Budget, store: &Store) -> Result<Status> {
        let status = self.run.advance(budget.work, &mut self.portrait)?;
        if status == Status::Done {
            self.pixels = self.portrait.raster().finish()?.rgba().to_vec();
            store.keep_tile(key(self.run.rule()), self.pixels.as_slice().into());
        }
        Ok(status)
    }

    fn answer(&mut self, _: &Store) -> Result<Answer> {
        Ok(answer(std::mem::take(&mut self.pixels)))
    }
}
