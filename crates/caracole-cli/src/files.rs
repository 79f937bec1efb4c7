//! Reading users' files, and writing files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use caracole::number;

use crate::drafts::{self, Draft};
use crate::failure::{Failure, Outcome};
use crate::signals::check_interrupt;

/// Reads a file of at most `limit` bytes, or standard input for `-`.
pub fn read(path: &Path, limit: u64) -> Outcome<Vec<u8>> {
    let unreadable = |error: io::Error| Failure::Input(format!("cannot read {}: {error}", path.display()));
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
    let mut bytes = Vec::new();
    source.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        let limit = number::bytes(limit.into());
        return Err(Failure::Input(format!("{} is over the limit of {limit}; is it the right file?", path.display())));
    }
    Ok(bytes)
}

/// Picks what a path's extension stands for, in any letter case.
pub fn format<T: Copy>(path: &Path, known: &[(&str, T)]) -> Outcome<T> {
    let extension = path.extension().unwrap_or_default();
    let found = known.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
    found.map(|&(_, format)| format).ok_or_else(|| {
        let names: Vec<_> = known.iter().map(|(name, _)| format!(".{name}")).collect();
        Failure::Input(format!("{} has an unknown extension; end it with one of {}", path.display(), names.join(" ")))
    })
}

/// A file being written beside its place. Dropping it leaves what was there before.
pub struct OutputFile {
    path: PathBuf,
    draft: Draft,
    file: BufWriter<File>,
}

impl OutputFile {
    /// Call this before any long work, so that an unwritable path fails at once.
    pub fn create(path: &Path) -> Outcome<Self> {
        // From here on a signal must not end the process without a clean-up. The last checkpoint comes after one.
        let _ = check_interrupt();
        Self::beside(path).map_err(|error| Failure::Input(error.to_string()))
    }

    /// The same, for a host that handles its own signals.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let unwritable = |kind: ErrorKind, cause: &dyn std::fmt::Display| {
            io::Error::new(kind, format!("cannot write {}: {cause}; choose another path", path.display()))
        };
        // Writing through a link must not replace the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        match &existing {
            Some(existing) if !existing.is_file() => {
                return Err(unwritable(ErrorKind::IsADirectory, &"it is not a plain file"));
            }
            Some(existing) if existing.permissions().readonly() => {
                return Err(unwritable(ErrorKind::PermissionDenied, &"it is read-only"));
            }
            _ => {}
        }
        let folder = drafts::folder_of(&target);
        if !folder.is_dir() {
            return Err(unwritable(ErrorKind::NotFound, &format!("there is no folder {}", folder.display())));
        }
        let (draft, file) = Draft::file(&target).map_err(|error| unwritable(error.kind(), &error.kind()))?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { path: target, draft, file: BufWriter::with_capacity(1 << 16, file) })
    }

    /// Lets `fill` write the contents, then commits.
    pub fn finish<E: Into<Failure>>(mut self, fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), E>) -> Outcome {
        fill(&mut self).map_err(|error| error.into().about(&self.path))?;
        self.commit()
    }

    /// The file takes its place if the whole command succeeds.
    pub fn commit(mut self) -> Outcome {
        self.sync().map_err(|error| Failure::from(error).about(&self.path))?;
        let Self { path, draft, .. } = self;
        drafts::on_success(&path.clone(), move || fs::rename(draft.path(), path))
    }

    /// The file takes its place at once.
    pub fn replace(mut self) -> io::Result<()> {
        self.sync()?;
        fs::rename(self.draft.path(), &self.path)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.file.flush()?;
        self.file.get_ref().sync_data()
    }
}

/// Lets `fill` write a file that appears whole or not at all, for a host that handles its own signals.
pub fn write_whole<T, E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, E>,
) -> Result<T, E> {
    let mut file = OutputFile::beside(path)?;
    let result = fill(&mut file)?;
    file.replace()?;
    Ok(result)
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
