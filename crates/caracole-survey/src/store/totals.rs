//! A survey in figures.

use std::fmt;

use caracole::Result;
use caracole::number::grouped;
use serde::Serialize;

use super::Survey;
use super::columns::natural;

/// How many rules a survey holds, and what became of them. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// The plan in words.
    pub description: String,
    /// The radius at which each rule is first classified.
    pub radius: u64,
    /// How many rules the plan has.
    pub planned: u64,
    /// All the rows.
    #[serde(flatten)]
    pub tally: Tally,
    /// The rows by the radius at which they were last classified, the least first.
    pub depths: Vec<Depth>,
}

/// The rules that were last classified at one radius.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Depth {
    /// That radius.
    pub radius: u64,
    /// What became of them.
    #[serde(flatten)]
    pub tally: Tally,
}

/// Some rows, counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How many there are.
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
}

const TITLES: [&str; 8] = ["radius", "rules", "regular", "mixed", "irregular", "failed", "proved", "no pattern"];
const DEPTHS: &str = "SELECT count(*), sum(verdict = 'regular'), sum(verdict = 'mixed'), sum(verdict = 'irregular'), \
    sum(verdict = 'failed'), count(proof_ring), sum(scan IS 'none'), radius FROM rules GROUP BY radius ORDER BY radius";

impl Tally {
    fn of([rules, regular, mixed, irregular, failed, proved, no_pattern]: [u64; 7]) -> Self {
        Self { rules, regular, mixed, irregular, failed, proved, no_pattern }
    }

    fn counts(&self) -> [u64; 7] {
        [self.rules, self.regular, self.mixed, self.irregular, self.failed, self.proved, self.no_pattern]
    }
}

impl Survey {
    /// Counts its rows.
    pub fn totals(&self) -> Result<Totals> {
        let depth = |found: &rusqlite::Row<'_>| {
            let mut counts = [0; 7];
            for (position, count) in counts.iter_mut().enumerate() {
                *count = natural(found, position)?;
            }
            Ok(Depth { radius: natural(found, counts.len())?, tally: Tally::of(counts) })
        };
        let depths: Vec<Depth> = self.read(|connection| connection.prepare(DEPTHS)?.query_map([], depth)?.collect())?;
        let sums = std::array::from_fn(|position| depths.iter().map(|depth| depth.tally.counts()[position]).sum());
        let description = self.stated.description();
        let planned = self.stated.rules()?;
        Ok(Totals { description, radius: self.stated.radius, planned, tally: Tally::of(sums), depths })
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |first: String, tally: &Tally| [first].into_iter().chain(tally.counts().map(grouped)).collect();
        let mut lines: Vec<Vec<String>> = vec![TITLES.map(str::to_owned).to_vec()];
        lines.extend(self.depths.iter().map(|depth| line(grouped(depth.radius), &depth.tally)));
        lines.extend((self.depths.len() != 1).then(|| line("all".to_owned(), &self.tally)));
        let padded = |(column, cell): (usize, &String)| {
            format!("{cell:>0$}", lines.iter().map(|line| line[column].len()).max().unwrap_or(0))
        };
        let joined = |line: &Vec<String>| line.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ");
        f.write_str(&lines.iter().map(joined).collect::<Vec<_>>().join("\n"))?;
        match self.planned.saturating_sub(self.tally.rules) {
            0 => Ok(()),
            missing => write!(f, "\nnot in this file: {} of {}", grouped(missing), grouped(self.planned)),
        }
    }
}
