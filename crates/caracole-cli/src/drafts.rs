//! A command writes drafts beside its outputs. They take their places together, once it has succeeded.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use crate::failure::{Failure, Outcome};
use crate::progress::note;

/// Every draft on disk, so that even a forced exit leaves none.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static WAITING: Mutex<Vec<Change>> = Mutex::new(Vec::new());

fn locked<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A hidden file or folder. Dropping it removes whatever is still there.
pub struct Draft(PathBuf);

impl Draft {
    /// Makes a new file beside `place`.
    pub fn file(place: &Path) -> io::Result<(Self, fs::File)> {
        Self::make(place, |path| fs::File::create_new(path))
    }

    /// Makes a new folder beside `place`.
    pub fn folder(place: &Path) -> io::Result<Self> {
        Ok(Self::make(place, |path| fs::create_dir(path))?.0)
    }

    fn make<T>(place: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        let mut drafts = locked(&DRAFTS);
        let (made, path) = tempfile::Builder::new().prefix(".caracole-").make_in(folder_of(place), make)?.keep()?;
        drafts.push(path.clone());
        Ok((Self(path), made))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        remove(&self.0);
        locked(&DRAFTS).retain(|path| *path != self.0);
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn remove(draft: &Path) {
    // A draft that has taken its place is gone already.
    let _ = if draft.is_dir() { fs::remove_dir_all(draft) } else { fs::remove_file(draft) };
}

/// Ends the process at once.
pub fn quit(status: i32) -> ! {
    // Waits for outputs that are just taking their places.
    let _waiting = locked(&WAITING);
    let drafts = locked(&DRAFTS);
    drafts.iter().for_each(|draft| remove(draft));
    std::process::exit(status)
}

struct Change {
    place: PathBuf,
    make: Box<dyn FnOnce() -> io::Result<()> + Send>,
}

/// Has `make` put an output in its `place` if the command succeeds. It should own its [`Draft`], and only rename.
/// For an output of many files, `place` is one of those that it would replace or remove, if there is any.
pub fn on_success(place: &Path, make: impl FnOnce() -> io::Result<()> + Send + 'static) -> Outcome {
    let place = fs::canonicalize(folder_of(place))?.join(place.file_name().unwrap_or_default());
    let mut waiting = locked(&WAITING);
    if waiting.iter().any(|change| change.place == place) {
        return Err(Failure::Input(format!("two outputs would be {}; give each its own name", place.display())));
    }
    waiting.push(Change { place, make: Box::new(make) });
    Ok(())
}

/// Puts the outputs in their places or drops them, as the command's outcome says, and passes that on.
pub fn settle(outcome: Outcome) -> Outcome {
    let mut waiting = locked(&WAITING);
    let changes = std::mem::take(&mut *waiting);
    let replaced = changes.iter().find(|change| change.place.exists());
    match (&outcome, replaced) {
        // What was found on the way to a "no" is worth keeping, but never at the cost of an older file.
        (Ok(()) | Err(Failure::PipeClosed), _) | (Err(Failure::No), None) => {
            for Change { place, make } in changes {
                make().map_err(|error| Failure::from(error).about(&place))?;
            }
        }
        (Err(Failure::No), Some(Change { place, .. })) => {
            note(format!(
                "note: nothing was written, and {} is as it was; a new name would get what was found",
                place.display()
            ));
        }
        (Err(_), _) => {}
    }
    outcome
}
