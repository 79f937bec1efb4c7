//! Surveys: many Caracole rules, classified into an SQLite database.
//!
//! A [`Plan`] numbers the rules. A [`Survey`] is its database: it says what [`Work`] is left, does it, and answers a
//! [`Query`] with a [`Row`] for each rule. A row depends only on its rule and on what was asked, never on how the work
//! was split, stopped or resumed.
//!
//! ```
//! use caracole_survey::{Choice, Crew, Plan, Query, Shard, Survey, Verdict};
//!
//! # let folder = tempfile::tempdir()?;
//! let mut choice = Choice::default();
//! choice.reach = Some(1);
//! let survey = Survey::create(&folder.path().join("atlas.db"), &Plan::new(&choice, 60)?)?;
//! survey.run(survey.unfinished(Shard::WHOLE)?, &Crew::default(), |_done| Ok::<(), caracole::Error>(()))?;
//! assert_eq!(survey.totals()?.tally.rules, 9);
//!
//! let mut query = Query::default();
//! query.verdicts = vec![Verdict::Regular];
//! assert!(survey.rows(&query)?.iter().any(|row| row.rule == "rule:ferz,ferz"));
//! # Ok::<(), caracole::Error>(())
//! ```
//!
//! The examples on these pages keep working in later releases. Every other item may change.
#![warn(missing_docs, unreachable_pub)]

#[macro_use]
extern crate caracole;

mod crew;
mod export;
mod plan;
mod proof;
mod query;
mod row;
mod store;
mod task;
mod work;

pub use crew::Crew;
pub use export::Format;
pub use plan::{Choice, Plan, Shard, read_rules};
pub use query::{Query, Sort, kind_named, scan_named};
pub use row::{Row, Sector, Verdict};
pub use store::{Depth, Gap, Keeper, Merge, Survey, Tally, Totals};
pub use task::{Finding, Task};
pub use work::{Deepening, Work};

/// The one of `known` that has this name, in any letter case.
fn named<T: Copy>(what: &str, typed: &str, known: &[T], name: fn(T) -> &'static str) -> caracole::Result<T> {
    let names: Vec<&str> = known.iter().copied().map(name).collect();
    let hint = || format!("there are {}", caracole::text::listed(&names));
    let found = known.iter().copied().find(|&one| name(one).eq_ignore_ascii_case(typed.trim()));
    found.ok_or_else(|| caracole::text::unknown(what, typed, names.iter().copied(), &hint()))
}
