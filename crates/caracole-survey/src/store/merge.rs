//! Gathering shards, and finding what is missing.

use std::collections::HashMap;
use std::path::Path;

use caracole::{Result, Status};
use serde::Serialize;

use super::Survey;
use super::columns::natural;
use crate::{Finding, Query, Shard};

/// Rows that are copied in one transaction.
const BATCH: usize = 2000;

/// Rules of the plan that have no row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The shard to run, or to run again.
    pub shard: Shard,
    /// How many of its rules are missing.
    pub missing: u64,
    /// How many it has in all.
    pub rules: u64,
}

/// Copies the rows of several files of one survey into another, a batch at a time. Of two rows for one rule the one
/// that went further stays, so a merge can be repeated, stopped and resumed.
#[derive(Debug)]
pub struct Merge {
    target: Survey,
    /// Opened one at a time: there may be thousands.
    waiting: Vec<std::path::PathBuf>,
    current: Option<(Survey, Vec<u64>)>,
    done: u64,
    total: u64,
}

impl Merge {
    /// Checks that all the files belong to one survey, before it makes or touches the target.
    pub fn new(sources: &[impl AsRef<Path>], target: &Path) -> Result<Self> {
        let waiting: Vec<_> = sources.iter().rev().map(|path| path.as_ref().to_owned()).collect();
        let first = Survey::open(waiting.last().ok_or_else(|| bad_input!("name at least one survey to merge"))?)?;
        let mut total = 0;
        for path in waiting.iter().rev() {
            let source = Survey::open(path)?;
            if let Some(held) = source.stated.difference(&first.stated) {
                let (path, first) = (path.display(), first.path.display());
                return Err(bad_input!("{path} is no part of the survey in {first}: it holds {held}; leave it out"));
            }
            total += source.count(&Query::default())?;
        }
        Ok(Self { target: Survey::create_stated(target, &first.stated)?, waiting, current: None, done: 0, total })
    }

    /// Copies one batch.
    pub fn advance(&mut self) -> Result<Status> {
        match &mut self.current {
            Some((source, numbers)) if !numbers.is_empty() => {
                let finding = |number| Ok(Finding { row: source.row(number)?, thumbnail: source.thumbnail(number)? });
                let batch = numbers.drain(..numbers.len().min(BATCH)).map(finding).collect::<Result<Vec<_>>>()?;
                self.target.store(&batch)?;
                self.done += batch.len() as u64;
            }
            _ => {
                let Some(path) = self.waiting.pop() else { return Ok(Status::Done) };
                let source = Survey::open(&path)?;
                source.shards()?.into_iter().try_for_each(|shard| self.target.note_shard(shard))?;
                let numbers = source.numbers(&Query::default())?;
                self.current = Some((source, numbers));
            }
        }
        Ok(Status::Running)
    }

    /// How many rows are copied, and how many there are.
    pub fn progress(&self) -> (u64, u64) {
        (self.done, self.total)
    }

    /// Copies what is left, and gives the merged survey.
    pub fn finish(mut self) -> Result<Survey> {
        while self.advance()? == Status::Running {}
        Ok(self.target)
    }
}

impl Survey {
    /// The shards that lack rows. They are those of the finest split that this file has seen.
    pub fn gaps(&self) -> Result<Vec<Gap>> {
        let parts = self.shards()?.iter().map(|shard| shard.parts).max().unwrap_or(1);
        let sql = "SELECT (number - 1) % ? + 1 AS part, count(*) FROM rules GROUP BY part";
        let present: HashMap<u32, u64> = self.read(|connection| {
            connection.prepare(sql)?.query_map([parts], |found| Ok((found.get(0)?, natural(found, 1)?)))?.collect()
        })?;
        let planned = self.stated.rules()?;
        let gap = |part| {
            let shard = Shard { part, parts };
            let rules = shard.share_of(planned);
            Gap { shard, missing: rules.saturating_sub(present.get(&part).copied().unwrap_or(0)), rules }
        };
        Ok((1..=parts).map(gap).filter(|gap| gap.missing > 0).collect())
    }

    pub(crate) fn note_shard(&self, shard: Shard) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO shards VALUES (?, ?)";
        self.write(|connection| connection.execute(sql, [shard.part, shard.parts]).map(drop))
    }

    fn shards(&self) -> Result<Vec<Shard>> {
        let pairs: Vec<(u32, u32)> = self.read(|connection| {
            connection.prepare("SELECT part, parts FROM shards")?.query_map([], |found| found.try_into())?.collect()
        })?;
        pairs.into_iter().map(|(part, parts)| Shard::new(part, parts)).collect()
    }
}
