mod export;
mod plan;
mod store;

use std::path::Path;

use caracole_survey::{Choice, Crew, Plan, Query, Row, Shard, Survey, Work};

/// A choice as Python would send it.
fn choice(json: &str) -> Choice {
    serde_json::from_str(json).unwrap()
}

fn plan(json: &str, radius: u64) -> Plan {
    Plan::new(&choice(json), radius).unwrap()
}

fn finish(survey: &Survey, work: Work) {
    survey.run(work, &Crew::default(), |_| Ok::<(), caracole::Error>(())).unwrap();
}

fn surveyed(path: &Path, plan: &Plan, shard: Shard) -> Survey {
    let survey = Survey::create(path, plan).unwrap();
    finish(&survey, survey.unfinished(shard).unwrap());
    survey
}

fn rows(survey: &Survey, query: &str) -> Vec<Row> {
    survey.rows(&serde_json::from_str::<Query>(query).unwrap()).unwrap()
}

fn contents(survey: &Survey) -> Vec<(Option<Vec<u8>>, Row)> {
    rows(survey, "{}").into_iter().map(|row| (survey.thumbnail(row.number).unwrap(), row)).collect()
}

#[track_caller]
fn assert_refused<T>(outcome: caracole::Result<T>, cause: &str) {
    match outcome {
        Err(caracole::Error::Input(message)) => {
            assert!(message.to_string().contains(cause), "expected {cause:?} in {message}")
        }
        _ => panic!("not refused for {cause:?}"),
    }
}
