//! Writes PNG files from rows made on demand, compressing strips of them on all cores.

use std::io::{self, Write};

use flate2::{Compress, Compression, FlushCompress};
use rayon::prelude::*;

use super::metadata::SOFTWARE;
use super::{Colour, Metadata};
use crate::{Error, Result};

/// Bytes in a strip. Larger strips compress a little better; smaller ones stay in the cache.
const STRIP_BYTES: usize = 1 << 19;
/// Strips a thread between two writes, which bounds the compressed data held.
const STRIPS_A_THREAD: usize = 16;

/// How a row stores its pixels.
#[derive(Clone, Debug)]
pub(super) enum Pixels {
    Rgb,
    Rgba,
}

impl Pixels {
    fn bits(&self) -> usize {
        match self {
            Self::Rgb => 24,
            Self::Rgba => 32,
        }
    }

    /// Stores a row of full colours.
    pub fn pack(&self, rgba: &[u8], row: &mut [u8]) {
        if matches!(self, Self::Rgba) {
            return row.copy_from_slice(rgba);
        }
        for (to, from) in row.as_chunks_mut::<3>().0.iter_mut().zip(rgba.as_chunks::<4>().0) {
            to.copy_from_slice(&from[..3]);
        }
    }
}

pub(super) fn failure(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        other => Error::Failed(format!("cannot encode the picture: {other}")),
    }
}

pub(super) fn encoder<W: Write>(
    out: W,
    (width, height): (u32, u32),
    pixels: &Pixels,
    metadata: &Metadata,
) -> Result<png::Encoder<'static, W>> {
    let mut encoder = png::Encoder::new(out, width, height);
    match pixels {
        Pixels::Rgb => encoder.set_color(png::ColorType::Rgb),
        Pixels::Rgba => encoder.set_color(png::ColorType::Rgba),
    }
    let _ = Colour::WHITE;
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_pixel_dims(metadata.dpi.map(|dpi| {
        let per_metre = (dpi / 0.0254).round() as u32;
        png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }
    }));
    for (key, text) in [("Title", &*metadata.rule), ("Description", &metadata.description), ("Software", SOFTWARE)] {
        match text {
            "" => Ok(()),
            _ if text.is_ascii() => encoder.add_text_chunk(key.into(), text.into()),
            _ => encoder.add_itxt_chunk(key.into(), text.into()),
        }
        .map_err(failure)?;
    }
    Ok(encoder)
}

/// Writes a whole file. `fill` stores row y, from the top, in a buffer of the right length.
pub(super) fn write(
    out: &mut dyn Write,
    size: (u32, u32),
    pixels: &Pixels,
    metadata: &Metadata,
    fill: &(dyn Fn(u32, &mut [u8]) + Sync),
) -> Result<()> {
    let mut writer = encoder(out, size, pixels, metadata)?.write_header().map_err(failure)?;
    let row_bytes = (size.0 as usize * pixels.bits()).div_ceil(8);
    let strip_rows = (STRIP_BYTES / row_bytes).max(4);
    let tops: Vec<u32> = (0..size.1).step_by(strip_rows).collect();
    let (mut data, mut checksum) = (vec![0x78, 0x9c], Adler::default());
    for tops in tops.chunks(STRIPS_A_THREAD * rayon::current_num_threads()) {
        let strip = |&top: &u32| deflate(top..size.1.min(top + strip_rows as u32), row_bytes, fill);
        for strip in tops.par_iter().map(strip).collect::<Vec<_>>() {
            let (bytes, sum) = strip?;
            data.extend(bytes);
            checksum = checksum.then(sum);
        }
        writer.write_chunk(png::chunk::IDAT, &data).map_err(failure)?;
        data.clear();
    }
    // An empty last block closes the stream.
    data.extend([0x03, 0x00]);
    data.extend(checksum.value.to_be_bytes());
    writer.write_chunk(png::chunk::IDAT, &data).map_err(failure)?;
    writer.finish().map_err(failure)
}

/// Filters and compresses some rows into deflate blocks that end on a byte, so that strips can be joined.
fn deflate(
    rows: std::ops::Range<u32>,
    row_bytes: usize,
    fill: &(dyn Fn(u32, &mut [u8]) + Sync),
) -> io::Result<(Vec<u8>, Adler)> {
    const UP: u8 = 2;
    let (mut above, mut row) = (vec![0; row_bytes], vec![0; row_bytes]);
    if rows.start > 0 {
        fill(rows.start - 1, &mut above);
    }
    let mut filtered = Vec::with_capacity(rows.len() * (row_bytes + 1));
    for y in rows {
        fill(y, &mut row);
        filtered.push(UP);
        filtered.extend(row.iter().zip(&above).map(|(byte, above)| byte.wrapping_sub(*above)));
        std::mem::swap(&mut row, &mut above);
    }
    // With room for the worst case, one call compresses it all.
    let mut bytes = Vec::with_capacity(filtered.len() + filtered.len() / 4 + 1024);
    Compress::new(Compression::new(4), true).compress_vec(&filtered, &mut bytes, FlushCompress::Sync)?;
    Ok((bytes.split_off(2), Adler::of(&filtered)))
}

/// The checksum that closes a zlib stream.
#[derive(Clone, Copy)]
struct Adler {
    value: u32,
    len: u64,
}

impl Default for Adler {
    fn default() -> Self {
        Self { value: 1, len: 0 }
    }
}

impl Adler {
    const MODULUS: u64 = 65_521;

    fn of(bytes: &[u8]) -> Self {
        let (mut low, mut high) = (1, 0);
        for chunk in bytes.chunks(1 << 16) {
            for &byte in chunk {
                low += u64::from(byte);
                high += low;
            }
            (low, high) = (low % Self::MODULUS, high % Self::MODULUS);
        }
        Self { value: (high << 16 | low) as u32, len: bytes.len() as u64 }
    }

    /// The checksum of these bytes followed by those.
    fn then(self, next: Self) -> Self {
        let halves = |sum: Self| (u64::from(sum.value & 0xffff), u64::from(sum.value >> 16));
        let ((low, high), (next_low, next_high)) = (halves(self), halves(next));
        let carried = low + Self::MODULUS - 1;
        let high = (high + next_high + next.len % Self::MODULUS * carried) % Self::MODULUS;
        Self { value: ((high << 16) | ((carried + next_low) % Self::MODULUS)) as u32, len: self.len + next.len }
    }
}
