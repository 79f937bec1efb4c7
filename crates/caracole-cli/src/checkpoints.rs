//! A folder of checkpoints of one rule, each named after the ring from which it goes on.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use caracole::place::{Checkpoint, Size};
use caracole::rule::PlacementRule;

use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};

const PREFIX: &str = "ring-";
const SUFFIX: &str = ".checkpoint";

pub struct Checkpoints {
    folder: PathBuf,
    rule: PlacementRule,
    memory: u64,
}

impl Checkpoints {
    /// Creates the folder if need be, and fails at once if it cannot be written or belongs to another rule.
    pub fn open(folder: &Path, rule: &PlacementRule, memory: u64) -> Outcome<Self> {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::Input(format!("cannot use {} as a folder of checkpoints: {error}", folder.display()))
        })?;
        let checkpoints = Self { folder: folder.to_owned(), rule: rule.clone(), memory };
        drop(OutputFile::create(&checkpoints.path(0))?);
        if let Some((_, path)) = checkpoints.saved()?.first() {
            checkpoints.load(path)?;
        }
        Ok(checkpoints)
    }

    fn path(&self, ring: u64) -> PathBuf {
        self.folder.join(format!("{PREFIX}{ring:08}{SUFFIX}"))
    }

    /// The latest first.
    fn saved(&self) -> Outcome<Vec<(u64, PathBuf)>> {
        let mut saved = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let name = entry.file_name();
            let ring = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?.parse().ok());
            saved.extend(ring.map(|ring| (ring, entry.path())));
        }
        saved.sort_by(|a, b| b.cmp(a));
        Ok(saved)
    }

    fn load(&self, path: &Path) -> Outcome<Checkpoint> {
        let checkpoint = Checkpoint::from_bytes(&files::read(path, self.memory)?);
        let checkpoint = checkpoint.map_err(|error| Failure::from(error).about(path))?;
        if *checkpoint.rule() != self.rule {
            let (saved, asked) = (checkpoint.rule().name(), self.rule.name());
            let message =
                format!("this is a checkpoint of {saved}, not of {asked}; give each rule a folder of its own");
            return Err(Failure::Input(message).about(path));
        }
        Ok(checkpoint)
    }

    /// The latest checkpoint on the way to `size` that leaves no cell of `ring` behind.
    pub fn latest(&self, size: Size, ring: u64) -> Outcome<Option<Checkpoint>> {
        let ring = size.radius(self.rule.board()).map_or(ring, |radius| ring.min(radius + 1));
        for (_, path) in self.saved()?.iter().filter(|&&(saved, _)| saved <= ring) {
            let checkpoint = self.load(path)?;
            if checkpoint.ring() <= ring && checkpoint.leads_to(size) {
                return Ok(Some(checkpoint));
            }
        }
        Ok(None)
    }

    pub fn save(&self, checkpoint: &Checkpoint) -> Outcome<PathBuf> {
        let path = self.path(checkpoint.ring());
        let mut file = OutputFile::create(&path)?;
        file.write_all(&checkpoint.to_bytes())?;
        file.commit_now()?;
        Ok(path)
    }
}
