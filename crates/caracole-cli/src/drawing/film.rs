//! Animations: one APNG file, or numbered PNG files for video.

use std::path::{Path, PathBuf};

use caracole::picture::{Animation, Metadata, Raster};

use super::refuse_any;
use crate::args::number;
use crate::failure::{Failure, Outcome};
use crate::files::{self, OutputFile};
use crate::progress::Meter;

const USUAL_FRAMES: u32 = 100;
const MOST_FRAMES: u32 = 100_000;
const USUAL_RATE: u16 = 20;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Animation (-o FILE.apng, or numbered frames with -o frame-%04d.png)")]
pub struct FilmArgs {
    /// How many frames [default: 100, or one a step if that is fewer]
    #[arg(long, value_name = "N", value_parser = number::<u32>, allow_hyphen_values = true)]
    frames: Option<u32>,
    /// Frames a second in an APNG file [default: 20]
    #[arg(long, value_name = "N", value_parser = number::<u16>, allow_hyphen_values = true)]
    fps: Option<u16>,
}

impl FilmArgs {
    /// The animation that `-o` asks for, if any. Call this before any long work: it refuses bad flags and paths.
    pub fn open(&self, output: Option<&Path>) -> Outcome<Option<Film>> {
        let given = [("--fps", self.fps.is_some()), ("--frames", self.frames.is_some())];
        let target = match output.map(|path| (path, Numbered::parse(path))) {
            Some((path, Some(numbered))) => {
                refuse_any(&given[..1], "does not apply to numbered frames; give the rate to the video encoder")?;
                files::format(path, &[("png", ())])?;
                OutputFile::create(&numbered.path(1))?;
                Target::Numbered(numbered)
            }
            Some((path, _)) if files::format(path, &[("apng", ())]).is_ok() => Target::Apng(OutputFile::create(path)?),
            _ => {
                refuse_any(&given, "is for animations; add -o FILE.apng or -o frame-%04d.png")?;
                return Ok(None);
            }
        };
        if self.frames.is_some_and(|frames| !(1..=MOST_FRAMES).contains(&frames)) {
            return Err(Failure::Input("--frames takes 1 to 100,000".into()));
        }
        if self.fps.is_some_and(|rate| !(1..=100).contains(&rate)) {
            return Err(Failure::Input("--fps takes 1 to 100".into()));
        }
        Ok(Some(Film { target, frames: self.frames, rate: self.fps.unwrap_or(USUAL_RATE) }))
    }
}

/// An animation about to be written.
pub struct Film {
    target: Target,
    frames: Option<u32>,
    rate: u16,
}

enum Target {
    Apng(OutputFile),
    Numbered(Numbered),
}

impl Film {
    /// Shows a process of `steps` steps. `draw` gets how many of them each frame shows: never fewer than the frame
    /// before, and all in the last. Frames must be of one size.
    pub fn shoot(self, steps: u64, metadata: &Metadata, mut draw: impl FnMut(u64) -> Outcome<Raster>) -> Outcome {
        let frames = self.frames.unwrap_or(steps.clamp(1, USUAL_FRAMES.into()) as u32);
        let mut meter = Meter::new("frames");
        let mut frame = |number: u32| {
            meter.update((number - 1).into(), Some(frames.into()))?;
            draw((u128::from(steps) * u128::from(number)).div_ceil(frames.into()) as u64)
        };
        match self.target {
            Target::Apng(file) => file.finish(|out| -> Outcome {
                let first = frame(1)?;
                let mut animation = Animation::new(out, (first.width(), first.height()), frames, self.rate, metadata)?;
                animation.frame(first)?;
                for number in 2..=frames {
                    animation.frame(frame(number)?)?;
                }
                Ok(animation.finish()?)
            }),
            Target::Numbered(numbered) => (1..=frames).try_for_each(|number| {
                let raster = frame(number)?;
                OutputFile::create(&numbered.path(number))?.finish(|out| raster.write_png(metadata, out))
            }),
        }
    }
}

/// A path whose file name holds `%d` or `%04d`, as video encoders write it.
struct Numbered {
    template: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Numbered {
    fn parse(path: &Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (digits, after) = rest.split_once('d')?;
        let digits = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
        Some(Self { template: path.to_owned(), before: before.to_owned(), digits, after: after.to_owned() })
    }

    fn path(&self, number: u32) -> PathBuf {
        self.template.with_file_name(format!("{}{number:02$}{}", self.before, self.after, self.digits))
    }
}
