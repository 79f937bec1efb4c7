//! Gathering shards, and finding what is missing.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use caracole::job::{Budget, Job, Progress};
use caracole::{Result, Status};
use serde::Serialize;

use super::columns::natural;
use super::{PATIENCE, Survey};
use crate::{Query, Shard};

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

/// Copies the rows of several files of one survey into another, a batch at a time. Two rows for one rule become one
/// that holds what each knew, so a merge can be repeated, stopped and resumed.
#[derive(Debug)]
pub struct Merge {
    target: Survey,
    /// Opened one at a time: there may be thousands.
    waiting: Vec<std::path::PathBuf>,
    current: Option<(Survey, Vec<u64>)>,
    locked_since: Option<Duration>,
    is_announced: bool,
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
        let target = Survey::create_stated(target, &first.stated)?;
        Ok(Self { target, waiting, current: None, locked_since: None, is_announced: false, done: 0, total })
    }

    /// Copies one batch, and says whether the target took it.
    fn copy(&mut self) -> Result<bool> {
        let Some((source, numbers)) = &mut self.current else { return Ok(true) };
        let (batch, shards) = (source.batch(numbers)?, source.shards()?);
        let is_stored = self.target.unless_locked(|target| target.store(&batch, &shards))?.is_some();
        if is_stored {
            numbers.drain(..batch.len());
            self.done += batch.len() as u64;
            self.current.take_if(|(_, numbers)| numbers.is_empty());
        }
        Ok(is_stored)
    }
}

impl Job for Merge {
    type Output = Survey;

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        if self.current.is_none() {
            let Some(path) = self.waiting.pop() else { return Ok(Status::Done) };
            let source = Survey::open(&path)?;
            let numbers = source.numbers(&Query::default())?;
            self.current = Some((source, numbers));
        }
        if self.copy()? {
            self.locked_since = None;
        } else if budget.now - *self.locked_since.get_or_insert(budget.now) > PATIENCE {
            return Err(failed!("another program keeps {} locked; close it", self.target.path.display()));
        }
        Ok(Status::Running)
    }

    fn progress(&self) -> Progress {
        Progress::new(self.done, self.total, "rules")
    }

    fn output(&mut self) -> Result<Survey> {
        Survey::open(&self.target.path)
    }

    fn take_note(&mut self) -> Option<String> {
        self.locked_since.filter(|_| !self.is_announced)?;
        self.is_announced = true;
        Some(format!("waiting for another program to let go of {}", self.target.path.display()))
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

    fn shards(&self) -> Result<Vec<Shard>> {
        let pairs: Vec<(u32, u32)> = self.read(|connection| {
            connection.prepare("SELECT part, parts FROM shards")?.query_map([], |found| found.try_into())?.collect()
        })?;
        pairs.into_iter().map(|(part, parts)| Shard::new(part, parts)).collect()
    }
}
