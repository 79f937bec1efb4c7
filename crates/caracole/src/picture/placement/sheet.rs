//! Some rows of a flat picture, after the run that fills them.

use super::plan::{Method, Plan};
use super::proved::Shares;
use super::{Overview, Window, magnify};
use crate::picture::Colour;
use crate::picture::png_file::Pixels;

pub(super) enum Sheet {
    Cells {
        window: Box<Window>,
        /// The row of the picture at which the window begins, if its cells are blocks.
        top: u32,
        /// The colour of each code, and its light.
        colours: Vec<[u8; 4]>,
        light: Vec<[f32; 4]>,
    },
    Averaged(Box<Overview>),
    Proved(Box<Shares>),
}

impl Sheet {
    pub(super) fn of_cells(mut window: Window, top: u32, colours: &[Colour]) -> Self {
        window.flush();
        let light = colours.iter().map(|colour| colour.light()).collect();
        Self::Cells { window: Box::new(window), top, colours: colours.iter().map(|colour| colour.0).collect(), light }
    }

    /// Row `y` of the picture, in full colour.
    pub(super) fn row(&self, plan: &Plan, y: u32, rgba: &mut [u8]) {
        match (self, plan.method) {
            (Self::Averaged(overview), _) => overview.row(y, rgba),
            (Self::Proved(shares), _) => shares.row(plan, y, rgba),
            (Self::Cells { window, top, colours, .. }, Method::Blocks(scale)) => {
                blocks(window, (y - top) / scale, scale, colours, rgba.as_chunks_mut().0);
            }
            (Self::Cells { window, light, .. }, _) => magnify::row(window, &plan.layout, light, y, rgba),
        }
    }

    /// Row `y` of the picture, as a PNG file stores it.
    pub(super) fn packed_row(&self, plan: &Plan, pixels: &Pixels, y: u32, bytes: &mut [u8]) {
        let width = plan.size.0 as usize;
        let (Self::Cells { window, top, .. }, Method::Blocks(scale), Pixels::Indexed(_)) = (self, plan.method, pixels)
        else {
            let mut rgba = vec![0; 4 * width];
            self.row(plan, y, &mut rgba);
            return pixels.pack(&rgba, bytes);
        };
        let (row, depth) = ((y - top) / scale, pixels.bits());
        match (scale, depth) {
            (1, 2) => window.pack::<2>(row as usize, bytes),
            (1, 4) => window.pack::<4>(row as usize, bytes),
            (1, _) => window.pack::<8>(row as usize, bytes),
            _ => {
                let mut codes = vec![0; bytes.len() * 8 / depth];
                blocks(window, row, scale, &std::array::from_fn::<u8, 256, _>(|code| code as u8), &mut codes[..width]);
                for (byte, codes) in bytes.iter_mut().zip(codes.chunks_exact(8 / depth)) {
                    *byte = codes.iter().fold(0, |packed, &code| packed << depth | u16::from(code)) as u8;
                }
            }
        }
    }
}

/// A row of cells, each `scale` times over.
fn blocks<T: Copy>(window: &Window, row: u32, scale: u32, table: &[T], pixels: &mut [T]) {
    let (scale, cells) = (scale as usize, window.rect.width() as usize);
    window.look_up(row as usize, table, &mut pixels[..cells]);
    if scale > 1 {
        for cell in (0..cells).rev() {
            let value = pixels[cell];
            pixels[cell * scale..][..scale].fill(value);
        }
    }
}
