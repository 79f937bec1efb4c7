//! Saving findings while other programs use the database.
//!
//! An open read in any SQLite client keeps writers out for as long as it lasts. Findings then go to an annex, a
//! survey file of the same plan beside the real one, and move over when they can.

use std::path::PathBuf;
use std::time::Duration;

use caracole::job::{self, Budget, Host, Job, Progress};
use caracole::{Result, Status};

use super::Survey;
use crate::{Finding, Query, Shard};

/// How long finished work waits for the file before it leaves the annex for the user to merge.
const LAST_WAIT: Duration = Duration::from_secs(10);

/// Takes the findings of one run into a survey, and never waits long or loses one.
#[derive(Debug)]
pub struct Keeper {
    survey: Survey,
    /// Yet to be entered as started.
    shard: Option<Shard>,
    annex: Option<Survey>,
    /// The rows in the annex that have not moved over.
    waiting: Vec<u64>,
    is_announced: bool,
}

impl Keeper {
    pub(crate) fn new(survey: &Survey, shard: Option<Shard>) -> Result<Self> {
        Ok(Self { survey: Survey::open(&survey.path)?, shard, annex: None, waiting: Vec::new(), is_announced: false })
    }

    /// Saves findings, and some of those that wait.
    pub fn keep(&mut self, findings: &[Finding]) -> Result<()> {
        let shards = self.shard.as_slice();
        if self.survey.unless_locked(|survey| survey.store(findings, shards))?.is_some() {
            self.shard = None;
            return self.move_over();
        }
        let annex = match &mut self.annex {
            Some(annex) => annex,
            none => none.insert(Survey::create_stated(&annex_path(&self.survey), &self.survey.stated)?),
        };
        annex.store(findings, shards)?;
        self.waiting = annex.numbers(&Query::default())?;
        Ok(())
    }

    fn move_over(&mut self) -> Result<()> {
        let Some(annex) = &self.annex else { return Ok(()) };
        let batch = annex.batch(&self.waiting)?;
        if self.survey.unless_locked(|survey| survey.store(&batch, &[]))?.is_some() {
            self.waiting.drain(..batch.len());
        }
        match self.annex.take_if(|_| self.waiting.is_empty()) {
            Some(Survey { path, connection, .. }) => {
                drop(connection);
                Ok(std::fs::remove_file(path)?)
            }
            None => Ok(()),
        }
    }

    /// Waits a little for the file, if findings are in the annex, and otherwise says where they are.
    pub fn close(&mut self, host: &mut dyn Host) -> Result<()> {
        let outcome = job::drive(&mut Closing { keeper: self, since: None }, host);
        self.left_over().and(outcome)
    }

    /// An error if findings are in the annex.
    pub fn left_over(&self) -> Result<()> {
        let Some(annex) = &self.annex else { return Ok(()) };
        let (file, annex) = (self.survey.path.display(), annex.path.display());
        Err(failed!(
            "another program keeps {file} locked, so the new rows are in {annex}; close it, then merge that file into {file}"
        ))
    }

    /// Says once that the file is locked.
    pub(crate) fn take_note(&mut self) -> Option<String> {
        let annex = self.annex.as_ref().filter(|_| !self.is_announced)?;
        self.is_announced = true;
        let (file, annex) = (self.survey.path.display(), annex.path.display());
        Some(format!("another program keeps {file} locked; until it lets go, rows are saved in {annex}"))
    }
}

/// A name that is free, also when several processes share the survey.
fn annex_path(survey: &Survey) -> PathBuf {
    let named = |number: u32| survey.path.with_added_extension(format!("waiting-{number}"));
    (std::process::id()..).map(named).find(|path| !path.exists()).expect("there are more numbers than files")
}

struct Closing<'a> {
    keeper: &'a mut Keeper,
    /// When rows last moved over.
    since: Option<Duration>,
}

impl Job for Closing<'_> {
    type Output = ();

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        let before = self.keeper.waiting.len();
        self.keeper.keep(&[])?;
        self.since.take_if(|_| self.keeper.waiting.len() < before);
        let is_late = budget.now - *self.since.get_or_insert(budget.now) > LAST_WAIT;
        Ok(if self.keeper.annex.is_none() || is_late { Status::Done } else { Status::Running })
    }

    fn progress(&self) -> Progress {
        Progress::new(self.keeper.waiting.len() as u64, None, "rows waiting")
    }

    fn output(&mut self) -> Result<()> {
        Ok(())
    }

    fn take_note(&mut self) -> Option<String> {
        self.keeper.take_note()
    }
}
