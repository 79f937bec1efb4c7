//! Picture options that several commands share, and the files that pictures go to.

mod args;
mod film;
mod frames;
mod style;
mod tiles;
mod video;

use std::path::Path;

pub use args::{PictureArgs, refuse_any};
use caracole::picture::{Format, Scene};
pub use film::{FILM_HEADING, FilmArgs, FilmFile, save_film};
pub use style::StyleArgs;
pub use tiles::TileFolder;

use crate::failure::Outcome;
use crate::files::{self, OutputFile};
use crate::progress;

/// The extensions of still pictures and of films, each as `picture`, before a command's `others`.
pub fn extensions<T: Copy>(picture: T, others: &[(&'static str, T)]) -> Vec<(&'static str, T)> {
    let own = Format::ALL.iter().map(|&(name, _)| name).chain(film::KINDS.map(|(name, _)| name));
    own.map(|name| (name, picture)).chain(others.iter().copied()).collect()
}

/// A still picture being written.
pub struct PictureFile {
    file: OutputFile,
    format: Format,
}

impl PictureFile {
    /// Call this before any long work: it refuses an unknown extension and an unwritable path.
    pub fn create(path: &Path) -> Outcome<Self> {
        Ok(Self { format: files::format(path, Format::ALL)?, file: OutputFile::create(path)? })
    }

    /// Writes a scene, with the background and print size that the flags ask for.
    pub fn save(self, mut scene: Scene, args: &PictureArgs) -> Outcome {
        args.apply(&mut scene);
        if self.format != Format::Svg {
            args.note_print_size((scene.width(), scene.height()));
        }
        self.file.finish(|out| progress::run(&mut scene.write(self.format, out)))
    }
}

/// Splits `--colours` at the commas outside brackets.
pub fn colour_names(list: &str) -> Vec<String> {
    let mut depth = 0;
    let is_separator = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    list.split(is_separator).map(|colour| colour.trim().to_owned()).collect()
}
