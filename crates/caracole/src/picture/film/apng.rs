//! Animated PNG files.

use std::io::Write;
use std::ops::Range;

use super::{LAST_FRAME_SECONDS, changed};
use crate::Result;
use crate::picture::png_file::{self, Pixels, failure};
use crate::picture::{Metadata, Raster};

/// Writes frames of one size as an APNG file that loops. Each stores only the part that changed.
pub(super) struct Apng<W: Write> {
    writer: png::Writer<W>,
    frames_left: u32,
    previous: Option<Raster>,
}

impl<W: Write> Apng<W> {
    /// Starts a file of exactly `frames` frames, shown `rate` a second.
    pub(super) fn new(out: W, size: (u32, u32), frames: u32, rate: u16, metadata: &Metadata) -> Result<Self> {
        let mut encoder = png_file::encoder(out, size, &Pixels::Rgba, metadata)?;
        encoder.set_animated(frames, 0).map_err(failure)?;
        encoder.set_frame_delay(1, rate).map_err(failure)?;
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_filter(png::Filter::Up);
        encoder.validate_sequence(true);
        Ok(Self { writer: encoder.write_header().map_err(failure)?, frames_left: frames, previous: None })
    }

    /// Adds the next frame.
    pub(super) fn frame(&mut self, frame: Raster) -> Result<()> {
        self.frames_left -= 1;
        let (columns, rows) = changed(self.previous.as_ref(), &frame);
        self.store(&frame, columns, rows).map_err(failure)?;
        self.previous = Some(frame);
        Ok(())
    }

    /// Closes the file, once every frame is in it.
    pub(super) fn finish(self) -> Result<()> {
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
