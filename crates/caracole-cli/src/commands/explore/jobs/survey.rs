//! A page of the survey that the explorer was started with.

use caracole_survey::{Query, Sort, Survey};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Store};
use crate::failure::{Failure, Outcome};

const ROWS_A_PAGE: u64 = 24;

#[derive(Deserialize)]
pub struct Order {
    query: Query,
}

pub fn describe(store: &Store) -> Option<Value> {
    let name = store.survey.as_ref()?.file_name()?.to_string_lossy();
    let orders = Sort::ALL.map(|sort| json!({ "name": sort.name(), "words": sort.description() }));
    Some(json!({ "name": name, "orders": orders }))
}

impl Order {
    /// The bytes are the rows' thumbnails, one PNG file after another.
    pub fn page(mut self, store: &Store) -> Outcome<Answer> {
        let missing = || Failure::Input("the explorer has no survey; start it with --survey FILE".into());
        let survey = Survey::open(store.survey.as_ref().ok_or_else(missing)?)?;
        self.query.limit = Some(ROWS_A_PAGE);
        let (mut rows, mut bytes) = (Vec::new(), Vec::new());
        for row in survey.rows(&self.query)? {
            let thumbnail = survey.thumbnail(row.number)?.unwrap_or_default();
            rows.push(json!({
                "rule": row.rule,
                "verdict": if row.proof_ring.is_some() { "proved" } else { row.verdict.name() },
                "words": row.description.or(row.error),
                "length": thumbnail.len(),
            }));
            bytes.extend(thumbnail);
        }
        Ok(Answer { value: json!({ "rows": rows, "count": survey.count(&self.query)? }), bytes })
    }
}
