//! The zoomable page, as a download.

use std::io::Cursor;

use caracole::Result;
use caracole::picture::Palette;
use caracole::rule::PlacementRule;
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Store, limited};
use crate::source::horizon;
use crate::zoomable::{Date, Zoomable};

const LARGEST_RADIUS: u64 = 10_000;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    colours: Vec<String>,
    radius: String,
    date: Date,
}

impl Order {
    pub(crate) fn file(self, store: &Store) -> Result<Answer> {
        let rule: PlacementRule = self.rule.parse()?;
        let radius = limited(&self.radius, "radius", 1, LARGEST_RADIUS.min(horizon(rule.board())))?;
        let palette = Palette::with_colours(&self.colours)?;
        let page = Zoomable { rule, radius, palette, options: store.options(), date: self.date };
        // The file is held twice while it is sent.
        let file = page.write(Cursor::new(Vec::new()), store.allowance / 2).finish()?;
        Ok(Answer { value: json!({ "share": 1 }), bytes: file.into_inner() })
    }
}
