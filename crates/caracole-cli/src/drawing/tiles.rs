//! A Deep Zoom pyramid on disk: `NAME.dzi`, and its tiles in the folder `NAME_files`.

use std::fs;
use std::path::{Path, PathBuf};

use caracole::picture::Scene;

use crate::drafts::{self, Draft};
use crate::failure::{Failure, Outcome};
use crate::files::OutputFile;

/// A pyramid being written beside its place. Dropping it leaves what was there before.
pub struct TileFolder {
    descriptor: OutputFile,
    folder: PathBuf,
    /// Holds the new tiles, and in the end the old ones.
    draft: Draft,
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
        Ok(Self { descriptor, folder, draft: Draft::folder(path)? })
    }

    pub fn save(self, scene: &Scene) -> Outcome {
        let mut store = |path: &str, tile: &[u8]| {
            let path = self.draft.path().join("new").join(path);
            let write = || fs::write(&path, tile);
            let written = write().or_else(|_| path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| write()));
            written.map_err(|error| caracole::failed!("{}: {error}", self.folder.display()))
        };
        crate::progress::run(&mut scene.write_tiles(&mut store))?;
        let Self { descriptor: file, folder, draft } = self;
        drafts::on_success(&folder.clone(), move || {
            let old = draft.path().join("old");
            if folder.exists() {
                fs::rename(&folder, &old)?;
            }
            fs::rename(draft.path().join("new"), &folder).inspect_err(|_| drop(fs::rename(&old, &folder)))
        })?;
        file.finish(|out| out.write_all(scene.descriptor().as_bytes()))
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
