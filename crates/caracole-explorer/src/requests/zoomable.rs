//! The zoomable page, as a download.

use caracole::Result;
use caracole::rule::PlacementRule;
use serde::Deserialize;
use serde_json::json;

use super::colouring::Colouring;
use super::{Answer, Store, Task, limited, watched};
use crate::source::horizon;
use crate::zoomable::Zoomable;

const LARGEST_RADIUS: u64 = 10_000;

#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    #[serde(flatten)]
    colouring: Colouring,
    radius: String,
    date: i64,
}

impl Order {
    pub(crate) fn start(self, store: &Store) -> Result<Box<dyn Task>> {
        let rule: PlacementRule = self.rule.parse()?;
        let radius = limited(&self.radius, "radius", 1, LARGEST_RADIUS.min(horizon(rule.board())))?;
        let palette = self.colouring.palette()?;
        let page = Zoomable { rule, radius, palette, options: store.options(), date: self.date };
        // The file is held twice while it is sent.
        watched(page.write(Vec::new(), store.allowance / 2), |bytes| Answer { value: json!({ "share": 1 }), bytes })
    }
}
