//! The flags of a film, and the file or files that it goes to.

use std::io;
use std::path::Path;

use caracole::job::{self, Host};
use caracole::picture::{Film, FilmFormat, FilmSettings};
use caracole::{Result, bad_input};

use super::frames::Frames;
use super::{refuse_any, video};
use crate::args::number;
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::Terminal;
use crate::signals::check_interrupt;

/// A video has no format of the library's.
pub const KINDS: [(&str, Option<FilmFormat>); 3] =
    [("gif", Some(FilmFormat::Gif)), ("apng", Some(FilmFormat::Apng)), ("mp4", None)];

pub const FILM_HEADING: &str = "Film (-o FILE.gif, .apng or .mp4, or numbered frames with -o frame-%04d.png)";

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = FILM_HEADING)]
pub struct FilmArgs {
    /// How many frames [default: 100, or one a step if that is fewer]
    #[arg(long, value_name = "N", value_parser = number::<u32>, allow_hyphen_values = true)]
    frames: Option<u32>,
    /// Frames a second [default: 20]
    #[arg(long, value_name = "N", value_parser = number::<u16>, allow_hyphen_values = true)]
    fps: Option<u16>,
    /// The height of the frames in pixels
    #[arg(long, value_name = "PIXELS", value_parser = super::args::pixels, allow_hyphen_values = true)]
    height: Option<u32>,
    /// Write the round, the move or the radius on each frame
    #[arg(long)]
    counter: bool,
}

impl FilmArgs {
    pub fn settings(&self) -> FilmSettings {
        let mut settings = FilmSettings::default();
        settings.frames = self.frames;
        settings.rate = self.fps;
        settings.height = self.height;
        settings.counter = self.counter;
        settings
    }

    /// The film that `-o` asks for, if any. Call this before any long work: it refuses bad flags and paths.
    pub fn open(&self, output: Option<&Path>) -> Outcome<Option<FilmFile>> {
        let given = [
            ("--fps", self.fps.is_some()),
            ("--frames", self.frames.is_some()),
            ("--height", self.height.is_some()),
            ("--counter", self.counter),
        ];
        // From here on a signal must not end the process without a clean-up.
        let _ = output.map(|_| check_interrupt());
        let file = output.map(|path| FilmFile::open(path, &self.settings())).transpose()?.flatten();
        match file {
            None => refuse_any(&given, "is for films; add -o FILE.gif, -o FILE.mp4 or -o frame-%04d.png")?,
            Some(FilmFile::Frames(_)) => {
                refuse_any(&given[..1], "does not apply to numbered frames; give the rate to the video encoder")?;
            }
            Some(FilmFile::Whole(..)) => {}
        }
        Ok(file)
    }
}

/// A film about to be written.
pub enum FilmFile {
    Whole(OutputFile, Option<FilmFormat>),
    Frames(Frames),
}

impl FilmFile {
    /// `None` if the path names no film.
    fn open(path: &Path, settings: &FilmSettings) -> Result<Option<Self>> {
        if let Some(frames) = Frames::open(path)? {
            return settings.check(None).map(|()| Some(Self::Frames(frames)));
        }
        let Ok(format) = files::format(path, &KINDS) else { return Ok(None) };
        settings.check(format)?;
        if format.is_none() {
            video::check()?;
        }
        Ok(Some(Self::Whole(OutputFile::beside(path).map_err(|error| bad_input!("{error}"))?, format)))
    }

    fn shoot(&mut self, film: &mut Film, host: &mut dyn Host) -> Result<()> {
        match self {
            Self::Whole(file, Some(format)) => job::drive(&mut film.write(*format, file), host),
            Self::Whole(file, None) => video::write(film, file, host),
            Self::Frames(frames) => frames.shoot(film, host),
        }
    }

    /// Writes the film. It takes its place if the whole command succeeds.
    pub fn save(mut self, mut film: Film) -> Outcome {
        let shot = self.shoot(&mut film, &mut Terminal::new());
        // Ctrl-C reaches the video encoder too, and that is no fault of the encoder's.
        check_interrupt()?;
        shot.map_err(Failure::from)?;
        match self {
            Self::Whole(file, _) => file.commit(),
            Self::Frames(frames) => crate::drafts::on_success(&frames.first(), move || frames.replace()),
        }
    }
}

/// Writes a film so that it appears whole or not at all, for a host that handles its own signals.
pub fn save_film(path: &Path, film: &mut Film, host: &mut dyn Host) -> Result<()> {
    let unknown = || bad_input!("{} names no film; end it with .gif, .apng or .mp4, or number it", path.display());
    let mut file = FilmFile::open(path, &FilmSettings::default())?.ok_or_else(unknown)?;
    file.shoot(film, host)?;
    let replaced: io::Result<()> = match file {
        FilmFile::Whole(file, _) => file.replace(),
        FilmFile::Frames(frames) => frames.replace(),
    };
    Ok(replaced?)
}
