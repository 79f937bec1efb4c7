//! Films: a placement that grows, a walk that goes on, or a flight out from the origin.

mod apng;
#[cfg(feature = "gif")]
mod gif;
mod growth;
mod zoom;

use std::ops::Range;

use super::{Align, Colour, Metadata, Out, Raster, Scene, Style, Text};
use crate::job::Progress;
use crate::{Advice, Memory, Result, Script, bad_input};

const USUAL_FRAMES: u64 = 100;
const MOST_FRAMES: u32 = 100_000;
const USUAL_RATE: u16 = 20;
const HIGHEST_RATE: u16 = 100;
/// How long the last frame stays before the film starts again.
const LAST_FRAME_SECONDS: u16 = 2;
/// The frame, the one before it, and what an encoder makes of them.
const BYTES_A_PIXEL: u64 = 16;

/// A kind of film file. Both loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FilmFormat {
    /// An animated PNG, with exact colours.
    Apng,
    /// A GIF, with 256 colours a frame.
    #[cfg(feature = "gif")]
    Gif,
}

/// How a film runs. What it shows is said by [`Settings`](super::Settings).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FilmSettings {
    /// How many frames; if absent 100, or one a step if that is fewer.
    pub frames: Option<u32>,
    /// Frames a second; 20 if absent.
    pub rate: Option<u16>,
    /// The height in pixels. The picture is fitted into the middle of the frame.
    pub height: Option<u32>,
    /// Whether each frame says how far the film has come.
    pub counter: bool,
}

impl FilmSettings {
    /// Refuses what no film could have, or none of this format.
    pub fn check(&self, format: Option<FilmFormat>) -> Result<()> {
        if self.frames.is_some_and(|frames| !(1..=MOST_FRAMES).contains(&frames)) {
            return Err(bad_input!("a film has 1 to 100,000 frames").at("frames"));
        }
        if !(1..=HIGHEST_RATE).contains(&self.rate()) {
            return Err(bad_input!("a film shows 1 to {HIGHEST_RATE} frames a second").at("fps"));
        }
        if self.height == Some(0) {
            return Err(bad_input!("the height must be at least 1 pixel").at("height"));
        }
        match format {
            #[cfg(feature = "gif")]
            Some(FilmFormat::Gif) => gif::check(self.rate()),
            _ => Ok(()),
        }
    }

    /// Frames a second.
    pub fn rate(&self) -> u16 {
        self.rate.unwrap_or(USUAL_RATE)
    }

    /// The size of a frame, if a height is asked for, around a picture that is `aspect` times as wide as it is tall.
    fn frame_size(&self, width: Option<u32>, aspect: f64) -> Option<(u32, u32)> {
        self.height.map(|height| (width.unwrap_or((f64::from(height) * aspect).ceil() as u32), height))
    }
}

/// What a film shows.
trait Footage: Send {
    /// A job that gives frame `number` of `frames`, counted from 1, and the words of its counter.
    fn frame(&mut self, number: u32, frames: u32) -> Script<'_, (Scene, String)>;
}

/// A film, planned but not yet shot.
pub struct Film {
    footage: Box<dyn Footage>,
    settings: FilmSettings,
    frames: u32,
    /// That of each frame, where it is larger than the picture.
    size: Option<(u32, u32)>,
    /// The colour around the picture.
    ground: Colour,
    memory: Memory,
}

/// Takes a frame's number, from 1, its pixels, and what it says about itself.
type Take<'a> = dyn FnMut(u32, Raster, &Metadata) -> Result<()> + Send + 'a;

impl Film {
    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// Frames a second.
    pub fn rate(&self) -> u16 {
        self.settings.rate()
    }

    /// A job that hands over each frame in turn. They are all of one size.
    pub fn shoot<'a>(&'a mut self, take: &'a mut Take<'_>) -> Script<'a, ()> {
        Script::new(|pace| async move {
            let mut claim = None;
            for number in 1..=self.frames {
                let pace = pace.showing(Progress::new((number - 1).into(), u64::from(self.frames), "frames"));
                let (mut scene, counter) = pace.run(self.footage.frame(number, self.frames)).await?;
                if let Some((width, height)) = self.size {
                    scene.background = self.ground;
                    let (across, down) = (width.saturating_sub(scene.width()), height.saturating_sub(scene.height()));
                    scene.indent(across / 2, down / 2)?;
                    scene.grow(across.div_ceil(2), down.div_ceil(2))?;
                }
                if self.settings.counter {
                    add_counter(&mut scene, &counter);
                }
                if claim.is_none() {
                    let bytes = BYTES_A_PIXEL * u64::from(scene.width()) * u64::from(scene.height());
                    let reserved = self.memory.reserve(bytes, "a frame of this film");
                    claim = Some(reserved.map_err(|error| error.advise(Advice::Lower("width")))?);
                }
                take(number, pace.run(scene.render()).await?, &scene.metadata)?;
            }
            Ok(())
        })
    }

    /// A job that writes it as a file.
    pub fn write<'a>(&'a mut self, format: FilmFormat, out: Out<'a>) -> Script<'a, ()> {
        Script::new(|pace| async move {
            self.settings.check(Some(format))?;
            let (frames, rate) = (self.frames, self.rate());
            let mut out = Some(out);
            let mut encoder = None;
            let mut take = |_, frame: Raster, metadata: &Metadata| {
                if let Some(out) = out.take() {
                    let size = (frame.width(), frame.height());
                    encoder = Some(match format {
                        FilmFormat::Apng => Encoder::Apng(apng::Apng::new(out, size, frames, rate, metadata)?),
                        #[cfg(feature = "gif")]
                        FilmFormat::Gif => Encoder::Gif(gif::Gif::new(out, size, frames, rate)?),
                    });
                }
                match encoder.as_mut().expect("the first frame opened it") {
                    Encoder::Apng(apng) => apng.frame(frame),
                    #[cfg(feature = "gif")]
                    Encoder::Gif(gif) => gif.frame(frame),
                }
            };
            pace.run(self.shoot(&mut take)).await?;
            match encoder.expect("a film has a frame") {
                Encoder::Apng(apng) => apng.finish(),
                #[cfg(feature = "gif")]
                Encoder::Gif(gif) => gif.finish(),
            }
        })
    }
}

enum Encoder<'a> {
    Apng(apng::Apng<Out<'a>>),
    #[cfg(feature = "gif")]
    Gif(gif::Gif<Out<'a>>),
}

/// Writes on a plate in the top left corner.
fn add_counter(scene: &mut Scene, words: &str) {
    let em = (scene.height().min(scene.width()) as f32 / 30.0).max(11.0);
    let text = Text::new(words, em).aligned(Align::Start).within((scene.width() as f32 - 2.4 * em).max(1.0));
    let plate = Style::fill(Colour::WHITE.faded(0.9));
    scene.rounded_rect((0.6 * em, 0.6 * em), (text.width() + 1.2 * em, 1.8 * em), 0.35 * em, plate);
    scene.text((1.2 * em, 1.5 * em), text);
}

/// The columns and rows that hold every difference from the frame before; one pixel if there is none.
fn changed(before: Option<&Raster>, after: &Raster) -> (Range<u32>, Range<u32>) {
    let Some(before) = before else { return (0..after.width(), 0..after.height()) };
    let rows: Vec<u32> = (0..after.height()).filter(|&y| before.row(y) != after.row(y)).collect();
    let (Some(&top), Some(&bottom)) = (rows.first(), rows.last()) else { return (0..1, 0..1) };
    let mut left = after.width();
    let mut right = 0;
    for &y in &rows {
        let differs = |&x: &u32| before.pixel(x, y) != after.pixel(x, y);
        left = (0..left).find(differs).unwrap_or(left);
        right = (right..after.width()).rfind(differs).unwrap_or(right);
    }
    (left..right + 1, top..bottom + 1)
}
