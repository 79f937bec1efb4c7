//! The survey that the explorer was started with, a page at a time.

use std::path::PathBuf;

use caracole::number::{counted, grouped};
use caracole::{Result, bad_input};
use caracole_explorer::{Answer, SurveyPages};
use caracole_survey::{Query, Row, Sort, Survey};
use serde_json::{Value, json};

const ROWS_A_PAGE: u64 = 24;

pub struct SurveyFile(pub PathBuf);

impl SurveyPages for SurveyFile {
    fn describe(&self) -> Value {
        let orders = Sort::ALL.map(|sort| json!({ "name": sort.name(), "words": sort.description() }));
        json!({ "name": self.0.file_name().unwrap_or_default().to_string_lossy(), "orders": orders })
    }

    /// The bytes are the rows' thumbnails, one PNG file after another.
    fn page(&self, query: Value) -> Result<Answer> {
        let mut query: Query = serde_json::from_value(query).map_err(|error| bad_input!("{error}"))?;
        query.limit = Some(ROWS_A_PAGE);
        let survey = Survey::open(&self.0)?;
        let mut rows = Vec::new();
        let mut bytes = Vec::new();
        for row in survey.rows(&query)? {
            let thumbnail = survey.thumbnail(row.number)?.unwrap_or_default();
            rows.push(json!({
                "rule": row.rule,
                "verdict": if row.proof_ring.is_some() { "proved" } else { row.verdict.name() },
                "value": sorted_value(&row, query.sort),
                "words": row.description.or(row.error),
                "length": thumbnail.len(),
            }));
            bytes.extend(thumbnail);
        }
        Ok(Answer { value: json!({ "rows": rows, "count": survey.count(&query)? }), bytes })
    }
}

/// The value by which a row is sorted, in words.
fn sorted_value(row: &Row, sort: Sort) -> Option<String> {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    match sort {
        Sort::Settled => row.settled_ring.map(|ring| format!("settled at ring {}", grouped(ring))),
        Sort::Sectors => row.sector_count.map(|count| counted(count, "sector")),
        Sort::Order => row.order_change.map(|share| format!("{} changed", percent(share))),
        Sort::Disorder => row.tiled.map(|share| format!("{} tiled", percent(share))),
        Sort::Period => row.proof_period.map(|period| format!("period {}", grouped(period))),
        Sort::Kind => row.kind.map(|kind| kind.name().to_owned()),
        Sort::Leader => row.leader.map(|army| format!("army {army} leads")),
        _ => None,
    }
}
