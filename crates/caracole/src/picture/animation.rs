//! Animated PNG files.

use std::io::Write;
use std::ops::Range;

use super::png_file::{self, Pixels, failure};
use super::{Metadata, Raster};
use crate::Result;
use crate::error::bad_input;

/// How long the last frame stays before the animation starts again.
const LAST_FRAME_SECONDS: u16 = 2;

/// Writes frames of one size as an APNG file that loops. Each stores only the part that changed.
pub struct Animation<W: Write> {
    writer: png::Writer<W>,
    size: (u32, u32),
    frames_left: u32,
    previous: Option<Raster>,
}

impl<W: Write> Animation<W> {
    /// Starts a file of exactly `frames` frames, shown `rate` a second.
    pub fn new(out: W, size: (u32, u32), frames: u32, rate: u16, metadata: &Metadata) -> Result<Self> {
        if frames == 0 || rate == 0 {
            return Err(bad_input!("an animation needs at least one frame, and at least one frame a second"));
        }
        let mut encoder = png_file::encoder(out, size, &Pixels::Rgba, metadata)?;
        encoder.set_animated(frames, 0).map_err(failure)?;
        encoder.set_frame_delay(1, rate).map_err(failure)?;
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_filter(png::Filter::Up);
        encoder.validate_sequence(true);
        Ok(Self { writer: encoder.write_header().map_err(failure)?, size, frames_left: frames, previous: None })
    }

    /// Adds the next frame.
    pub fn frame(&mut self, frame: Raster) -> Result<()> {
        if (frame.width(), frame.height()) != self.size || self.frames_left == 0 {
            return Err(bad_input!("the frame does not match the size and length that the animation began with"));
        }
        self.frames_left -= 1;
        let whole = (0..self.size.0, 0..self.size.1);
        let (columns, rows) = self.previous.as_ref().map_or(whole, |previous| changed(previous, &frame));
        self.store(&frame, columns, rows).map_err(failure)?;
        self.previous = Some(frame);
        Ok(())
    }

    /// Closes the file, once every frame is in it.
    pub fn finish(self) -> Result<()> {
        self.writer.finish().map_err(failure)
    }

    fn store(&mut self, frame: &Raster, columns: Range<u32>, rows: Range<u32>) -> Result<(), png::EncodingError> {
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(columns.len() as u32, rows.len() as u32)?;
        self.writer.set_frame_position(columns.start, rows.start)?;
        if self.frames_left == 0 {
            self.writer.set_frame_delay(LAST_FRAME_SECONDS, 1)?;
        }
        let part: Vec<_> = rows.map(|y| &frame.row(y)[4 * columns.start as usize..4 * columns.end as usize]).collect();
        self.writer.write_image_data(&part.concat())
    }
}

/// The columns and rows that hold every difference; one pixel if there is none.
fn changed(before: &Raster, after: &Raster) -> (Range<u32>, Range<u32>) {
    let rows: Vec<u32> = (0..after.height()).filter(|&y| before.row(y) != after.row(y)).collect();
    let (Some(&top), Some(&bottom)) = (rows.first(), rows.last()) else { return (0..1, 0..1) };
    let (mut left, mut right) = (after.width(), 0);
    for &y in &rows {
        let differs = |&x: &u32| before.pixel(x, y) != after.pixel(x, y);
        left = (0..left).find(differs).unwrap_or(left);
        right = (right..after.width()).rfind(differs).unwrap_or(right);
    }
    (left..right + 1, top..bottom + 1)
}
