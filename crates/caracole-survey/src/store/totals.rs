//! A survey in figures.

use caracole::Result;
use serde::Serialize;

use super::Survey;
use super::columns::natural;

/// How many rules a survey holds, and what became of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// The plan in words.
    pub description: String,
    /// The radius at which each rule is first classified.
    pub radius: u64,
    /// How many rules the plan has.
    pub planned: u64,
    /// How many have a row.
    pub rules: u64,
    /// How many are regular so far, or proved.
    pub regular: u64,
    /// How many are mixed.
    pub mixed: u64,
    /// How many are irregular.
    pub irregular: u64,
    /// How many could not be classified.
    pub failed: u64,
    /// How many have a proof.
    pub proved: u64,
    /// In how many the notebook's scans find no pattern.
    pub no_pattern: u64,
    /// The same counts for each radius at which some rule was last classified, the least first.
    pub depths: Vec<Depth>,
}

/// The rules that were last classified at one radius. The fields are those of [`Totals`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Depth {
    pub radius: u64,
    pub rules: u64,
    pub regular: u64,
    pub mixed: u64,
    pub irregular: u64,
    pub failed: u64,
    pub proved: u64,
    pub no_pattern: u64,
}

const DEPTHS: &str = "SELECT radius, count(*), sum(verdict = 'regular'), sum(verdict = 'mixed'), \
    sum(verdict = 'irregular'), sum(verdict = 'failed'), count(proof_ring), sum(scan IS 'none') \
    FROM rules GROUP BY radius ORDER BY radius";

impl Survey {
    /// Counts its rows.
    pub fn totals(&self) -> Result<Totals> {
        let depth = |found: &rusqlite::Row<'_>| {
            Ok(Depth {
                radius: natural(found, 0)?,
                rules: natural(found, 1)?,
                regular: natural(found, 2)?,
                mixed: natural(found, 3)?,
                irregular: natural(found, 4)?,
                failed: natural(found, 5)?,
                proved: natural(found, 6)?,
                no_pattern: natural(found, 7)?,
            })
        };
        let depths: Vec<Depth> = self.read(|connection| connection.prepare(DEPTHS)?.query_map([], depth)?.collect())?;
        let sum = |count: fn(&Depth) -> u64| depths.iter().map(count).sum();
        Ok(Totals {
            description: self.stated.description(),
            radius: self.stated.radius,
            planned: self.stated.rules()?,
            rules: sum(|depth| depth.rules),
            regular: sum(|depth| depth.regular),
            mixed: sum(|depth| depth.mixed),
            irregular: sum(|depth| depth.irregular),
            failed: sum(|depth| depth.failed),
            proved: sum(|depth| depth.proved),
            no_pattern: sum(|depth| depth.no_pattern),
            depths,
        })
    }
}
