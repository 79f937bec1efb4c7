//! A Deep Zoom pyramid on disk: `NAME.dzi`, and its tiles in the folder `NAME_files`.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::failure::{Failure, Outcome};
use crate::files::OutputFile;

/// A pyramid being written beside its place. Dropping it leaves what was there before.
pub struct TileFolder {
    descriptor: OutputFile,
    folder: PathBuf,
    /// Holds the new tiles, and in the end the old ones.
    draft: TempDir,
}

impl TileFolder {
    /// Call this before any long work: it refuses an unwritable path, and a folder that holds anything but tiles.
    pub fn create(path: &Path) -> Outcome<Self> {
        let descriptor = OutputFile::create(path)?;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push("_files");
        let folder = path.with_file_name(name);
        if fs::symlink_metadata(&folder).is_ok_and(|found| !found.is_dir() || !holds_only_tiles(&folder)) {
            let folder = folder.display();
            return Err(Failure::Input(format!("{folder} is not a folder of tiles; move it, or choose another name")));
        }
        let beside = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Ok(Self { descriptor, folder, draft: tempfile::Builder::new().prefix(".caracole-").tempdir_in(beside)? })
    }

    pub fn store(&mut self, path: &str, tile: &[u8]) -> Outcome {
        let path = self.draft.path().join("new").join(path);
        let write = || fs::write(&path, tile);
        let written = write().or_else(|_| path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| write()));
        written.map_err(|error| Failure::from(error).about(&self.folder))
    }

    pub fn finish(self, descriptor: &str) -> Outcome {
        let (new, old) = (self.draft.path().join("new"), self.draft.path().join("old"));
        let replaces = self.folder.exists();
        if replaces {
            fs::rename(&self.folder, &old)?;
        }
        let placed = fs::rename(&new, &self.folder).map_err(Failure::from);
        let placed = placed.and_then(|()| self.descriptor.finish(|out| out.write_all(descriptor.as_bytes())));
        if placed.is_err() {
            // The first failure is the one to report.
            let _ = fs::rename(&self.folder, &new);
            let _ = replaces.then(|| fs::rename(&old, &self.folder));
        }
        placed
    }
}

fn holds_only_tiles(folder: &Path) -> bool {
    let all = |folder: &Path, test: &dyn Fn(&str, &Path) -> bool| {
        let passes = |entry: fs::DirEntry| test(&entry.file_name().to_string_lossy(), &entry.path());
        fs::read_dir(folder).is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(passes)))
    };
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let is_tile = |name: &str, _: &Path| name.strip_suffix(".png").is_some_and(|place| place.split('_').all(is_number));
    all(folder, &|name, level| is_number(name) && all(level, &is_tile))
}
