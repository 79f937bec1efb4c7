//! Pixels that are made on demand, a strip at a time, so that a picture need not fit in memory.

use std::sync::Arc;

use super::png_file::{Packed, Pixels};
use super::{Colour, Point};
use crate::job::Progress;
use crate::{Pace, Result, Script};

pub(super) trait Layer: Send + Sync {
    /// The width and height.
    fn size(&self) -> (u32, u32);

    /// The most compact way to store it.
    fn pixels(&self) -> Pixels;

    /// Its rows come in groups of so many equal ones.
    fn repeat(&self) -> u32 {
        1
    }

    /// A job that prepares rows from `top` on, as many as fit. `top` is 0, or the end of the strip before.
    fn strip(&self, top: u32) -> Script<'_, Strip<'_>>;
}

/// A layer on its page.
#[derive(Clone)]
pub(super) struct Placed {
    pub corner: (u32, u32),
    pub layer: Arc<dyn Layer>,
}

impl Placed {
    /// Its corner and its size.
    pub(super) fn frame(&self) -> (Point, Point) {
        let (width, height) = self.layer.size();
        ((self.corner.0 as f32, self.corner.1 as f32), (width as f32, height as f32))
    }
}

/// Rows that are ready to be read.
pub(super) struct Strip<'a> {
    /// The row after its last.
    pub end: u32,
    pub rows: Box<dyn Rows + 'a>,
}

impl<'a> Strip<'a> {
    /// Rows that need no preparing.
    pub(super) fn ready(end: u32, rows: impl Rows + 'a) -> Script<'a, Self> {
        Script::new(|_| async move { Ok(Self { end, rows: Box::new(rows) }) })
    }
}

pub(super) trait Rows: Send + Sync {
    /// Row `y` of the layer, in full colour.
    fn row(&self, y: u32, rgba: &mut [u8]);

    /// Row `y` as places in the layer's list of colours, if it has one, packed as PNG packs them.
    fn indexed_row(&self, _y: u32, _bits: usize, _bytes: &mut [u8]) {
        unreachable!("the layer has no list of colours")
    }
}

impl<F: Fn(u32, &mut [u8]) + Send + Sync> Rows for F {
    fn row(&self, y: u32, rgba: &mut [u8]) {
        self(y, rgba);
    }
}

/// Compresses a whole layer, from the top. Where `pixels` store no opacity, it lies on `ground`.
pub(super) async fn pack(
    layer: &dyn Layer,
    pixels: &Pixels,
    ground: Colour,
    take: &mut (dyn FnMut(Packed) -> Result<()> + Send),
    pace: &Pace,
) -> Result<()> {
    let (width, height) = layer.size();
    let mut top = 0;
    while top < height {
        let strip = pace.run(layer.strip(top)).await?;
        let fill = |y: u32, bytes: &mut [u8]| match pixels {
            Pixels::Indexed(_) => strip.rows.indexed_row(y, pixels.bits(), bytes),
            Pixels::Rgba => strip.rows.row(y, bytes),
            Pixels::Rgb => {
                let mut rgba = vec![0; 4 * width as usize];
                strip.rows.row(y, &mut rgba);
                rgba.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = Colour(*pixel).over(ground).0);
                pixels.pack(&rgba, bytes);
            }
        };
        for batch in pixels.batches(width, top..strip.end) {
            pixels.deflate(width, batch.clone(), layer.repeat(), &fill)?.into_iter().try_for_each(&mut *take)?;
            pace.spend(u64::MAX, Progress::new(batch.end.into(), u64::from(height), "rows")).await;
        }
        top = strip.end;
    }
    Ok(())
}
