//! The layer of a picture in which each cell, or each pixel's cells, take their own colours.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::geometry::{Geometry, Method};
use super::overview::BYTES_A_PIXEL;
use super::proved::Shares;
use super::window::Coding;
use super::{Drawing, Overview, Window, magnify};
use crate::board::{Cell, Grid, Rect};
use crate::picture::Colour;
use crate::picture::layer::{Layer, Rows, Strip};
use crate::picture::png_file::{Pixels, cut};
use crate::place::{Sink, Size};
use crate::{Advice, Claim, Pace, Result, Script};

/// No strip is thinner, in pixels or in cells, since each takes a run.
const LEAST_ROWS: u64 = 64;

pub(super) struct Flat {
    drawing: Drawing,
    /// Rows that each fit in memory, however mixed the cells are.
    strips: Vec<Range<u32>>,
    bytes_a_strip: u64,
    /// The first strip, if it was drawn to choose the look.
    first: Mutex<Option<Strip<'static>>>,
    /// That of the averages, if the first strip has set it.
    gain: OnceLock<f32>,
}

impl Flat {
    pub(super) fn new(drawing: &Drawing) -> Result<Self> {
        let Geometry { rect, size: (width, height), method, .. } = drawing.geometry;
        let row_of_cells = (rect.width().next_multiple_of(64) / 8).saturating_mul(drawing.coding().bits() as u64);
        let armies = drawing.source.rule().armies() as u64;
        let (rows, cost) = match method {
            Method::Board => (height, 1),
            Method::Blocks(scale) => (scale, row_of_cells),
            Method::Magnified => (1, row_of_cells),
            Method::Averaged if Shares::suit(&drawing.source, &drawing.geometry) => (1, u64::from(width) * 16 * armies),
            Method::Averaged => (1, u64::from(width) * BYTES_A_PIXEL),
        };
        // The other half is for the run, and for rows on their way to the file.
        let memory = drawing.source.options().account();
        let fitting = drawing.settings.memory.min(memory.room() / 2) / cost;
        let units = u64::from(height / rows);
        if fitting < units.min(LEAST_ROWS) {
            let needed = crate::number::bytes((2 * cost * units.min(LEAST_ROWS)).into());
            let error = crate::bad_input!("even a strip of this picture needs {needed}, over the memory ceiling");
            let error = error.advise(Advice::Raise("memory"));
            return Err(match method {
                Method::Averaged => error.at_most("width", u64::from(width) * fitting / LEAST_ROWS),
                _ => error.advise(Advice::Set("crop")),
            });
        }
        let even = units.div_ceil(units.div_ceil(fitting));
        Ok(Self {
            drawing: drawing.clone(),
            strips: cut(0..height, even as u32 * rows),
            bytes_a_strip: even * cost,
            first: Mutex::default(),
            gain: OnceLock::new(),
        })
    }

    /// Draws the first strip now, darkened if it is faint, and shows the whole picture's lines to an onlooker.
    pub(super) async fn begin(&mut self, onlooker: &mut (dyn Sink + Send), pace: &Pace) -> Result<()> {
        let strip = self.fill(self.strips[0].clone(), Some(onlooker), pace).await?;
        self.first = Mutex::new(Some(strip));
        Ok(())
    }

    pub(super) fn is_darkened(&self) -> bool {
        self.gain.get().is_some_and(|&gain| gain > 1.0)
    }

    /// The cells that some rows show.
    fn cells_of(&self, rows: &Range<u32>) -> Rect {
        let Geometry { mut rect, layout, size, method } = self.drawing.geometry;
        let (top, bottom) = (f64::from(rows.start), f64::from(rows.end));
        let near = match method {
            _ if rows.len() == size.1 as usize => rect.min.y..=rect.max.y,
            Method::Blocks(_) => layout.rows_between(top + 0.5, bottom - 0.5),
            _ => layout.rows_between(top - 2.0, bottom + 2.0),
        };
        rect.min.y = rect.min.y.max(*near.start());
        rect.max.y = rect.max.y.min(*near.end());
        rect
    }

    async fn fill(
        &self,
        rows: Range<u32>,
        onlooker: Option<&mut (dyn Sink + Send)>,
        pace: &Pace,
    ) -> Result<Strip<'static>> {
        let Drawing { source, geometry, settings, shading, .. } = &self.drawing;
        let rect = self.cells_of(&rows);
        let end = rows.end;
        if let (0, runs @ 2..) = (rows.start, self.strips.len()) {
            pace.note(format!(
                "note: the picture is too large to hold, so it takes {} runs",
                crate::number::grouped(runs)
            ));
        }
        if geometry.method == Method::Averaged && Shares::suit(source, geometry) {
            let shares = Shares::new(source, (*geometry, self.drawing.radius), rect, &settings.palette, pace).await?;
            return Ok(Strip { end, rows: Box::new(shares) });
        }
        let claim = source.options().account().reserve(self.bytes_a_strip, "the picture")?;
        let is_trial = onlooker.is_some();
        let region = shading.is_none().then_some(if is_trial { geometry.rect } else { rect });
        if geometry.method == Method::Averaged {
            let page = (geometry.layout, geometry.size);
            let mut overview = Overview::of_rows(source.rule(), rect, page, rows, &settings.palette, shading.clone());
            self.play(region, &mut overview, onlooker, pace).await?;
            overview.flush();
            overview.gain = *self.gain.get_or_init(|| if is_trial { overview.needed_gain() } else { 1.0 });
            let row = move |y, rgba: &mut [u8]| {
                let _held = &claim;
                overview.row(y, rgba);
            };
            return Ok(Strip { end, rows: Box::new(row) });
        }
        let mut window = Window::coded(source.rule(), rect, self.drawing.coding(), shading.clone());
        self.play(region, &mut window, onlooker, pace).await?;
        window.flush();
        let colours = self.drawing.coding().colours(&settings.palette);
        let light = colours.iter().map(|colour| colour.light()).collect();
        let colours = colours.iter().map(|colour| colour.0).collect();
        let cells = Cells { window, geometry: *geometry, top: rows.start, colours, light, _claim: claim };
        Ok(Strip { end, rows: Box::new(cells) })
    }

    async fn play(
        &self,
        region: Option<Rect>,
        sink: &mut (dyn Sink + Send),
        onlooker: Option<&mut (dyn Sink + Send)>,
        pace: &Pace,
    ) -> Result<()> {
        match onlooker {
            Some(onlooker) => self.drawing.play(region, &mut (sink, onlooker), pace).await,
            None => self.drawing.play(region, sink, pace).await,
        }
    }
}

impl Layer for Flat {
    fn size(&self) -> (u32, u32) {
        self.drawing.geometry.size
    }

    fn pixels(&self) -> Pixels {
        let drawing = &self.drawing;
        let board = drawing.source.rule().board();
        let mut colours = drawing.coding().colours(&drawing.settings.palette);
        let inside = |cell: Cell| board.label(cell).is_some() && board.ring(cell) <= drawing.radius;
        let convex = board.lines().is_some() && board.grid() == Grid::Square && !matches!(drawing.size, Size::Cells(_));
        if convex && drawing.geometry.rect.corners().into_iter().all(inside) {
            // No cell is outside the result, so the picture needs no transparency for them.
            let unused = colours.iter_mut().zip(drawing.coding().bytes()).filter(|(_, byte)| *byte == Window::OUTSIDE);
            unused.for_each(|(colour, _)| *colour = Colour::WHITE);
        }
        match drawing.geometry.method {
            Method::Blocks(_) if colours.len() <= 256 => Pixels::Indexed(colours),
            Method::Blocks(_) | Method::Averaged if colours.iter().all(|colour| colour.is_opaque()) => Pixels::Rgb,
            _ => Pixels::Rgba,
        }
    }

    fn repeat(&self) -> u32 {
        if let Method::Blocks(scale) = self.drawing.geometry.method { scale } else { 1 }
    }

    fn strip(&self, top: u32) -> Script<'_, Strip<'_>> {
        let rows = self.strips.iter().find(|rows| rows.contains(&top)).expect("strips cover the picture").clone();
        let drawn = self.first.lock().unwrap_or_else(PoisonError::into_inner).take().filter(|_| top == 0);
        Script::new(|pace| async move {
            match drawn {
                Some(strip) => Ok(strip),
                None => self.fill(rows, None, &pace).await,
            }
        })
    }
}

impl Drawing {
    fn coding(&self) -> Coding {
        let undecided = matches!(self.moment, Size::Pieces(_));
        Coding { armies: self.source.rule().armies(), undecided, shaded: self.settings.shade_by_turn }
    }
}

/// A strip whose cells are no smaller than pixels.
struct Cells {
    window: Window,
    geometry: Geometry,
    /// The row of the picture at which the window begins, if its cells are blocks.
    top: u32,
    /// The colour of each code, and its light.
    colours: Vec<[u8; 4]>,
    light: Vec<[f32; 4]>,
    _claim: Claim,
}

impl Rows for Cells {
    fn row(&self, y: u32, rgba: &mut [u8]) {
        match self.geometry.method {
            Method::Blocks(scale) => {
                blocks(&self.window, (y - self.top) / scale, scale, &self.colours, rgba.as_chunks_mut().0);
            }
            _ => magnify::row(&self.window, &self.geometry.layout, &self.light, y, rgba),
        }
    }

    fn indexed_row(&self, y: u32, bits: usize, bytes: &mut [u8]) {
        let Method::Blocks(scale) = self.geometry.method else { unreachable!("only blocks have a list of colours") };
        let row = (y - self.top) / scale;
        match (scale, bits) {
            (1, 2) => self.window.pack::<2>(row as usize, bytes),
            (1, 4) => self.window.pack::<4>(row as usize, bytes),
            (1, _) => self.window.pack::<8>(row as usize, bytes),
            _ => {
                let itself: [u8; 256] = std::array::from_fn(|code| code as u8);
                let mut codes = vec![0; bytes.len() * 8 / bits];
                blocks(&self.window, row, scale, &itself, &mut codes[..self.geometry.size.0 as usize]);
                for (byte, codes) in bytes.iter_mut().zip(codes.chunks_exact(8 / bits)) {
                    *byte = codes.iter().fold(0, |packed, &code| packed << bits | u16::from(code)) as u8;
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
