//! How many cells each army holds within a radius.

use caracole::Result;
use caracole::place::Size;
use caracole::source::Source;
use serde::Deserialize;
use serde_json::json;

use super::{Store, Task, limited, watched};
use crate::source::horizon;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    radius: String,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Box<dyn Task>> {
        let source = Source::new(&self.rule.parse()?, &store.options());
        let radius = limited(&self.radius, "radius", 0, horizon(source.rule().board()))?;
        watched(source.totals(Size::Radius(radius)), |totals| json!({ "armies": totals.armies }).into())
    }
}
