//! Pictures made of pixels.

use std::io::Write;

use super::png_file::{Pixels, PngWriter};
use super::{Colour, Metadata};
use crate::Result;
use crate::error::bad_input;
use crate::number::grouped;

/// No picture is wider or taller, in pixels.
pub const MAX_SIDE: u32 = 1_000_000;

/// No picture that is held whole in full colour has more pixels: they take 1 GB.
const MAX_PIXELS: u64 = 250_000_000;

/// Rows of colours, from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    width: u32,
    height: u32,
    pub(super) rgba: Vec<u8>,
}

impl Raster {
    /// A picture of one colour. Refuses one that is empty or too large to hold.
    pub fn new(width: u32, height: u32, colour: Colour) -> Result<Self> {
        Self::check(width.into(), height.into())?;
        Ok(Self { width, height, rgba: colour.0.repeat(width as usize * height as usize) })
    }

    /// Whether [`Raster::new`] would accept this size.
    pub fn check(width: u64, height: u64) -> Result<()> {
        check_sides(width, height)?;
        if width * height > MAX_PIXELS {
            return Err(bad_input!(
                "a picture of {} x {} pixels is too large for this kind of drawing; up to {} a side would fit",
                grouped(width),
                grouped(height),
                grouped(MAX_PIXELS.isqrt())
            ));
        }
        Ok(())
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green, blue and opacity of each pixel in turn.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The colour of a pixel inside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Colour {
        Colour(self.row(y).as_chunks().0[x as usize])
    }

    /// Colours a pixel. One that lies outside is left out.
    pub fn set(&mut self, x: u32, y: u32, colour: Colour) {
        if x < self.width && y < self.height {
            self.rgba.as_chunks_mut().0[y as usize * self.width as usize + x as usize] = colour.0;
        }
    }

    /// Writes it as a PNG file.
    pub fn write_png(&self, metadata: &Metadata, out: &mut dyn Write) -> Result<()> {
        let opaque = self.rgba.as_chunks().0.iter().all(|&pixel| Colour(pixel).is_opaque());
        let pixels = if opaque { Pixels::Rgb } else { Pixels::Rgba };
        let mut writer = PngWriter::new(out, (self.width, self.height), &pixels, metadata)?;
        for batch in writer.batches(0..self.height) {
            writer.rows(batch, 1, &|y, row| pixels.pack(self.row(y), row))?;
        }
        writer.finish()
    }

    pub(super) fn row(&self, y: u32) -> &[u8] {
        let stride = 4 * self.width as usize;
        &self.rgba[y as usize * stride..][..stride]
    }
}

pub(super) fn check_sides(width: u64, height: u64) -> Result<()> {
    if width.min(height) == 0 || width.max(height) > MAX_SIDE.into() {
        return Err(bad_input!(
            "a picture cannot be {} x {} pixels; each side takes 1 to {}",
            grouped(width),
            grouped(height),
            grouped(MAX_SIDE)
        ));
    }
    Ok(())
}
