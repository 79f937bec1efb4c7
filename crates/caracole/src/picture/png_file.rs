//! Writes PNG files from rows made on demand, compressing strips of them on all cores.

use std::io::{self, Write};
use std::ops::Range;

use flate2::{Compress, Compression, FlushCompress};

use super::metadata::SOFTWARE;
use super::{Colour, Metadata};
use crate::{Error, Result};

/// Bytes in a strip. Larger strips compress a little better; smaller ones stay in the cache.
const STRIP_BYTES: usize = 1 << 19;
/// Strips that each core takes between two pauses, which bounds the compressed data held.
const STRIPS_A_CORE: u32 = 6;
/// Bytes handed to the compressor at a time.
const FEED_BYTES: usize = 1 << 15;
/// Lower levels are no faster on solid pictures; higher ones save little on mixed pictures, and are slower.
const LEVEL: u32 = 3;

const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
/// An empty deflate block that closes the stream.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
/// The PNG row filters in use.
const UNFILTERED: u8 = 0;
const UP: u8 = 2;

/// How a row stores its pixels.
#[derive(Clone, Debug)]
pub(super) enum Pixels {
    /// Places in a list of up to 256 colours.
    Indexed(Vec<Colour>),
    Rgb,
    Rgba,
}

impl Pixels {
    pub(super) fn bits(&self) -> usize {
        match self {
            Self::Indexed(colours) => (colours.len().next_power_of_two().ilog2() as usize).next_power_of_two().max(2),
            Self::Rgb => 24,
            Self::Rgba => 32,
        }
    }

    pub(super) fn is_opaque(&self) -> bool {
        match self {
            Self::Indexed(colours) => colours.iter().all(|colour| colour.is_opaque()),
            Self::Rgb => true,
            Self::Rgba => false,
        }
    }

    /// Stores a row of full colours.
    pub(super) fn pack(&self, rgba: &[u8], row: &mut [u8]) {
        if matches!(self, Self::Rgba) {
            return row.copy_from_slice(rgba);
        }
        for (to, &from) in row.as_chunks_mut::<3>().0.iter_mut().zip(rgba.as_chunks::<4>().0) {
            to.copy_from_slice(&from[..3]);
        }
    }
}

pub(super) fn failure(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        other => crate::failed!("cannot encode the picture: {other}"),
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
        Pixels::Indexed(colours) => {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_depth(png::BitDepth::from_u8(pixels.bits() as u8).expect("2, 4 or 8 bits"));
            encoder.set_palette(colours.iter().flat_map(|colour| &colour.0[..3]).copied().collect::<Vec<_>>());
            if !pixels.is_opaque() {
                encoder.set_trns(colours.iter().map(|colour| colour.0[3]).collect::<Vec<_>>());
            }
        }
        Pixels::Rgb => encoder.set_color(png::ColorType::Rgb),
        Pixels::Rgba => encoder.set_color(png::ColorType::Rgba),
    }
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

/// Stores row y, from the top, in a buffer of the right length.
pub(super) type Fill<'a> = dyn Fn(u32, &mut [u8]) + Sync + 'a;

/// Some rows, filtered and compressed. Any run of strips joins into one zlib stream.
#[derive(Clone)]
pub(super) struct Packed {
    pub rows: Range<u32>,
    pub blocks: Vec<u8>,
    checksum: Adler,
}

impl Pixels {
    fn row_bytes(&self, width: u32) -> usize {
        (width as usize * self.bits()).div_ceil(8)
    }

    fn strip_rows(&self, width: u32) -> u32 {
        (STRIP_BYTES / self.row_bytes(width)).max(1) as u32
    }

    /// Cuts rows into batches that are worth one call of [`deflate`](Self::deflate) each.
    pub(super) fn batches(&self, width: u32, rows: Range<u32>) -> Vec<Range<u32>> {
        cut(rows, self.strip_rows(width).saturating_mul(STRIPS_A_CORE * crate::parallel::cores() as u32))
    }

    /// Compresses rows. They come in groups of `repeat` equal ones, of which only one need be filled.
    pub(super) fn deflate(&self, width: u32, rows: Range<u32>, repeat: u32, fill: &Fill<'_>) -> Result<Vec<Packed>> {
        let deflater = || Deflater::new(self.row_bytes(width), matches!(self, Self::Indexed(_)));
        let deflate = |deflater: &mut Deflater, rows| Ok(deflater.strip(rows, repeat, fill)?);
        crate::parallel::map_with(cut(rows, self.strip_rows(width)), deflater, deflate).into_iter().collect()
    }
}

/// Joins strips into a zlib stream.
#[derive(Default)]
pub(super) struct Joiner(Adler);

impl Joiner {
    /// The bytes that add a strip to the stream.
    pub(super) fn add(&mut self, strip: &Packed) -> Vec<u8> {
        let header = if self.0.len == 0 { ZLIB_HEADER.as_slice() } else { &[] };
        self.0 = self.0.then(strip.checksum);
        [header, &strip.blocks].concat()
    }

    /// The bytes that close the stream.
    pub(super) fn end(self) -> Vec<u8> {
        [LAST_BLOCK.as_slice(), &self.0.value.to_be_bytes()].concat()
    }
}

/// A file that takes its strips in order.
pub(super) struct PngWriter<W: Write> {
    writer: png::Writer<W>,
    joiner: Joiner,
}

impl<W: Write> PngWriter<W> {
    pub(super) fn new(out: W, size: (u32, u32), pixels: &Pixels, metadata: &Metadata) -> Result<Self> {
        let writer = encoder(out, size, pixels, metadata)?.write_header().map_err(failure)?;
        Ok(Self { writer, joiner: Joiner::default() })
    }

    pub(super) fn add(&mut self, strip: &Packed) -> Result<()> {
        self.writer.write_chunk(png::chunk::IDAT, &self.joiner.add(strip)).map_err(failure)
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.writer.write_chunk(png::chunk::IDAT, &self.joiner.end()).map_err(failure)?;
        self.writer.finish().map_err(failure)
    }
}

pub(super) fn cut(rows: Range<u32>, most: u32) -> Vec<Range<u32>> {
    rows.clone().step_by(most as usize).map(|top| top..rows.end.min(top.saturating_add(most))).collect()
}

/// Filters and compresses strips into deflate blocks that end on a byte, so that they can be joined.
struct Deflater {
    compress: Compress,
    is_indexed: bool,
    row: Vec<u8>,
    above: Vec<u8>,
    filtered: Vec<u8>,
    packed: Vec<u8>,
}

impl Deflater {
    fn new(row_bytes: usize, is_indexed: bool) -> Self {
        let compress = Compress::new(Compression::new(LEVEL), true);
        let row = vec![0; row_bytes];
        Self { compress, is_indexed, above: row.clone(), row, filtered: Vec::new(), packed: Vec::new() }
    }

    fn strip(&mut self, rows: Range<u32>, repeat: u32, fill: &Fill<'_>) -> io::Result<Packed> {
        self.compress.reset();
        self.packed.clear();
        for y in rows.clone() {
            if y == rows.start || y % repeat == 0 {
                std::mem::swap(&mut self.row, &mut self.above);
                fill(y, &mut self.row);
                self.filter(y == rows.start);
            } else {
                self.filtered.push(UP);
                self.filtered.resize(self.filtered.len() + self.row.len(), 0);
            }
            if self.filtered.len() >= FEED_BYTES {
                self.feed(FlushCompress::None)?;
            }
        }
        self.feed(FlushCompress::Sync)?;
        let blocks = self.packed[ZLIB_HEADER.len()..].to_vec();
        // Closing the stream yields the checksum, which the compressor has kept all along.
        self.feed(FlushCompress::Finish)?;
        let value = u32::from_be_bytes(*self.packed.last_chunk().expect("a zlib stream ends with its checksum"));
        Ok(Packed { rows, blocks, checksum: Adler { value, len: self.compress.total_in() } })
    }

    /// Indexed rows compress best as they are, and smooth colours as differences from the row above.
    fn filter(&mut self, is_first: bool) {
        if is_first || self.is_indexed {
            self.filtered.push(UNFILTERED);
            self.filtered.extend_from_slice(&self.row);
        } else {
            self.filtered.push(UP);
            self.filtered.extend(self.row.iter().zip(&self.above).map(|(byte, above)| byte.wrapping_sub(*above)));
        }
    }

    fn feed(&mut self, flush: FlushCompress) -> io::Result<()> {
        let start = self.compress.total_in();
        loop {
            self.packed.reserve(FEED_BYTES);
            let taken = (self.compress.total_in() - start) as usize;
            self.compress.compress_vec(&self.filtered[taken..], &mut self.packed, flush)?;
            // It stops early only when it runs out of room.
            if self.packed.len() < self.packed.capacity() {
                self.filtered.clear();
                return Ok(());
            }
        }
    }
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

    /// The checksum of these bytes followed by those.
    fn then(self, next: Self) -> Self {
        let halves = |sum: Self| (u64::from(sum.value & 0xffff), u64::from(sum.value >> 16));
        let ((low, high), (next_low, next_high)) = (halves(self), halves(next));
        let carried = low + Self::MODULUS - 1;
        let high = (high + next_high + next.len % Self::MODULUS * carried) % Self::MODULUS;
        Self { value: ((high << 16) | ((carried + next_low) % Self::MODULUS)) as u32, len: self.len + next.len }
    }
}
