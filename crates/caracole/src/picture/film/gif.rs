//! GIF files.

use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::{LAST_FRAME_SECONDS, changed};
use crate::picture::{Colour, Raster};
use crate::{Error, Result, bad_input, parallel};

/// Browsers show a frame of under two hundredths of a second for a whole tenth.
const HIGHEST_RATE: u16 = 50;
/// The colours of a frame are learnt from one pixel in so many.
const SAMPLING: i32 = 10;

/// Writes frames of one size as a file that loops. Each has 256 colours of its own.
pub(super) struct Gif<W: Write> {
    encoder: Encoder<W>,
    frames: u32,
    rate: u16,
    written: u32,
    previous: Option<Raster>,
    /// Choosing colours is slow, so each core takes a frame.
    waiting: Vec<Raster>,
}

pub(super) fn check(rate: u16) -> Result<()> {
    if rate > HIGHEST_RATE {
        return Err(bad_input!("browsers play no GIF at {rate} frames a second").at_most("fps", HIGHEST_RATE.into()));
    }
    Ok(())
}

impl<W: Write> Gif<W> {
    pub(super) fn new(out: W, (width, height): (u32, u32), frames: u32, rate: u16) -> Result<Self> {
        let (Ok(width), Ok(height)) = (width.try_into(), height.try_into()) else {
            return Err(bad_input!("the frames are too large for a GIF").at_most("width", u16::MAX.into()));
        };
        let mut encoder = Encoder::new(out, width, height, &[]).map_err(failure)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
        Ok(Self { encoder, frames, rate, written: 0, previous: None, waiting: Vec::new() })
    }

    pub(super) fn frame(&mut self, frame: Raster) -> Result<()> {
        self.waiting.push(frame);
        if self.waiting.len() < parallel::cores() && self.written + (self.waiting.len() as u32) < self.frames {
            return Ok(());
        }
        let before = std::iter::once(self.previous.as_ref()).chain(self.waiting.iter().map(Some));
        for mut frame in parallel::map(before.zip(&self.waiting), |(before, frame)| encode(before, frame)) {
            // Delays are whole hundredths, so each frame ends on the hundredth that is nearest to its time.
            let end = |frames: u32| (200 * frames / u32::from(self.rate)).div_ceil(2);
            frame.delay = (end(self.written + 1) - end(self.written)) as u16;
            self.written += 1;
            if self.written == self.frames {
                frame.delay = 100 * LAST_FRAME_SECONDS;
            }
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure)?;
        }
        self.previous = self.waiting.drain(..).next_back();
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        self.encoder.into_inner().map(drop).map_err(failure)
    }
}

/// The part that changed. A frame with holes is stored whole and then wiped, or the frame before would show through.
fn encode(before: Option<&Raster>, frame: &Raster) -> Frame<'static> {
    let has_holes = |raster: &Raster| raster.rgba().as_chunks::<4>().0.iter().any(|pixel| pixel[3] < 128);
    let is_wiped = has_holes(frame);
    let (columns, rows) = changed(before.filter(|&before| !is_wiped && !has_holes(before)), frame);
    let part = rows.clone().flat_map(|y| columns.clone().map(move |x| frame.pixel(x, y)));
    let solid = |colour: Colour| if colour.0[3] < 128 { Colour::CLEAR } else { colour.over(Colour::WHITE) };
    let mut rgba: Vec<u8> = part.flat_map(|colour| solid(colour).0).collect();
    let mut encoded = Frame::from_rgba_speed(columns.len() as u16, rows.len() as u16, &mut rgba, SAMPLING);
    encoded.left = columns.start as u16;
    encoded.top = rows.start as u16;
    encoded.dispose = if is_wiped { DisposalMethod::Background } else { DisposalMethod::Keep };
    encoded.make_lzw_pre_encoded();
    encoded
}

fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => error.into(),
        other => crate::failed!("cannot encode the film: {other}"),
    }
}
