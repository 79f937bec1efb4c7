//! A folder of checkpoints of one rule, each named after the ring from which it goes on.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use caracole::place::Checkpoint;
use caracole::rule::PlacementRule;
use caracole::source::Shelf;
use caracole::{Result, bad_input};

use crate::files::{self, OutputFile};

const PREFIX: &str = "ring-";
const SUFFIX: &str = ".checkpoint";
const USUAL_INTERVAL: Duration = Duration::from_secs(30);

/// A folder as the shelf of a [`Source`](caracole::source::Source).
pub struct Checkpoints {
    folder: PathBuf,
    memory: u64,
    interval: Duration,
    last_written: Mutex<Option<PathBuf>>,
}

impl Checkpoints {
    /// Creates the folder if need be, and fails at once if it cannot be written or belongs to another rule.
    pub fn open(folder: &Path, rule: &PlacementRule, memory: u64, interval: Option<Duration>) -> Result<Self> {
        let unusable = |error| bad_input!("cannot use {} as a folder of checkpoints: {error}", folder.display());
        fs::create_dir_all(folder).map_err(unusable)?;
        let interval = interval.unwrap_or(USUAL_INTERVAL);
        let checkpoints = Self { folder: folder.to_owned(), memory, interval, last_written: Mutex::default() };
        OutputFile::beside(&checkpoints.path(0)).map_err(unusable)?;
        if let Some(latest) = checkpoints.rings(rule)?.into_iter().max() {
            checkpoints.load(rule, latest)?;
        }
        Ok(checkpoints)
    }

    /// The file that this process wrote last.
    pub fn last_written(&self) -> Option<PathBuf> {
        self.last_written.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn path(&self, ring: u64) -> PathBuf {
        self.folder.join(format!("{PREFIX}{ring:08}{SUFFIX}"))
    }

    /// Each file's ring and path.
    fn files(&self) -> Result<Vec<(u64, PathBuf)>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let name = entry.file_name();
            let ring = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?.parse().ok());
            files.extend(ring.map(|ring| (ring, entry.path())));
        }
        Ok(files)
    }
}

impl Shelf for Checkpoints {
    fn rings(&self, _: &PlacementRule) -> Result<Vec<u64>> {
        Ok(self.files()?.into_iter().map(|(ring, _)| ring).collect())
    }

    fn load(&self, rule: &PlacementRule, ring: u64) -> Result<Option<Checkpoint>> {
        let Some((_, path)) = self.files()?.into_iter().find(|&(own, _)| own == ring) else { return Ok(None) };
        let bytes = files::read(&path, self.memory).map_err(|failure| bad_input!("{failure}"))?;
        let checkpoint = Checkpoint::from_bytes(&bytes).map_err(|error| error.within(path.display()))?;
        if checkpoint.rule() != rule {
            let (saved, asked) = (checkpoint.rule().name(), rule.name());
            let error =
                bad_input!("this is a checkpoint of {saved}, not of {asked}; give each rule a folder of its own");
            return Err(error.within(path.display()));
        }
        Ok(Some(checkpoint))
    }

    fn keep(&self, checkpoint: &Checkpoint) -> Result<()> {
        let path = self.path(checkpoint.ring());
        files::write_whole(&path, |file| file.write_all(&checkpoint.to_bytes()))?;
        *self.last_written.lock().unwrap_or_else(PoisonError::into_inner) = Some(path);
        Ok(())
    }

    fn interval(&self) -> Duration {
        self.interval
    }
}
