//! Pictures made of pixels.

use std::io::Write;

use super::layer::{Layer, Strip};
use super::png_file::{Pixels, PngWriter};
use super::{Colour, Metadata};
use crate::error::bad_input;
use crate::number::grouped;
use crate::{Result, Script};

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

    pub(super) fn from_rgba(width: u32, rgba: Vec<u8>) -> Self {
        Self { width, height: (rgba.len() / 4 / width as usize) as u32, rgba }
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
        let pixels = self.pixels();
        let mut writer = PngWriter::new(out, (self.width, self.height), &pixels, metadata)?;
        for batch in pixels.batches(self.width, 0..self.height) {
            let strips = pixels.deflate(self.width, batch, 1, &|y, row| pixels.pack(self.row(y), row))?;
            strips.iter().try_for_each(|strip| writer.add(strip))?;
        }
        writer.finish()
    }

    pub(super) fn row(&self, y: u32) -> &[u8] {
        let stride = 4 * self.width as usize;
        &self.rgba[y as usize * stride..][..stride]
    }
}

impl Layer for Raster {
    fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    fn pixels(&self) -> Pixels {
        let is_opaque = self.rgba.as_chunks().0.iter().all(|&pixel| Colour(pixel).is_opaque());
        if is_opaque { Pixels::Rgb } else { Pixels::Rgba }
    }

    fn strip(&self, _: u32) -> Script<'_, Strip<'_>> {
        Strip::ready(self.height, |y, rgba: &mut [u8]| rgba.copy_from_slice(self.row(y)))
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
