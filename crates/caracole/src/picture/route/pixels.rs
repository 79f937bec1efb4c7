//! A long route, drawn straight into pixels.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::Course;
use crate::board::Cell;
use crate::job::Progress;
use crate::picture::layer::{Layer, Strip};
use crate::picture::png_file::Pixels;
use crate::picture::{Colour, Layout};
use crate::{Claim, Memory, Pace, Result, Script};

/// Lines that would set more pixels than this, for each pixel of the picture, only hide each other.
/// Then the cells are drawn instead.
const MOST_OVERDRAW: f64 = 12.0;
/// A strip takes no more bytes, and each takes a pass over the route.
const LARGEST_STRIP: u64 = 256_000_000;
/// The steps between two pauses.
const STEPS_AT_ONCE: usize = 4096;

/// The last strip that was drawn, which the next frame of a film can go on from.
pub(super) type Kept = Arc<Mutex<Option<Canvas>>>;

/// The layer that shows so many steps of each walker.
pub(super) struct Trace {
    pub course: Arc<Course>,
    pub layout: Layout,
    pub shown: usize,
    pub memory: Memory,
    pub kept: Kept,
}

pub(super) struct Canvas {
    layout: Layout,
    rows: Range<u32>,
    pixels: Arc<Vec<[u8; 4]>>,
    /// How many steps it shows.
    shown: usize,
    _claim: Claim,
}

impl Trace {
    async fn draw(&self, top: u32, pace: &Pace) -> Result<Strip<'static>> {
        let (width, height) = self.size();
        let kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner).take();
        let is_reusable =
            |kept: &Canvas| (kept.layout, kept.rows.start) == (self.layout, top) && kept.shown <= self.shown;
        let mut canvas = kept.filter(is_reusable).map_or_else(|| self.blank(top), Ok)?;
        let scale = f64::from(self.layout.scale());
        let draws_lines = self.course.length as f64 * scale <= MOST_OVERDRAW * f64::from(width) * f64::from(height);
        let stretches: Vec<_> = self.course.stretches(canvas.shown, self.shown).collect();
        for (done, &(colour, cells)) in (0..).zip(&stretches) {
            for from in (0..cells.len()).step_by(STEPS_AT_ONCE) {
                let part = &cells[from..cells.len().min(from + STEPS_AT_ONCE + 1)];
                let work = canvas.draw(part, colour, draws_lines);
                pace.spend(work, Progress::new(done, stretches.len() as u64, "stretches")).await;
            }
        }
        canvas.shown = self.shown;
        let (end, pixels) = (canvas.rows.end, canvas.pixels.clone());
        *self.kept.lock().unwrap_or_else(PoisonError::into_inner) = Some(canvas);
        let row = move |y: u32, rgba: &mut [u8]| {
            rgba.copy_from_slice(pixels[(y - top) as usize * width as usize..][..width as usize].as_flattened());
        };
        Ok(Strip { end, rows: Box::new(row) })
    }

    fn blank(&self, top: u32) -> Result<Canvas> {
        let (width, height) = self.size();
        let bytes_a_row = 4 * u64::from(width);
        let rows = (LARGEST_STRIP.min(self.memory.room() / 2) / bytes_a_row).max(64).min((height - top).into());
        Ok(Canvas {
            _claim: self.memory.reserve(rows * bytes_a_row, "a strip of the picture")?,
            layout: self.layout,
            rows: top..top + rows as u32,
            pixels: Arc::new(vec![Colour::CLEAR.0; rows as usize * width as usize]),
            shown: 0,
        })
    }
}

impl Layer for Trace {
    fn size(&self) -> (u32, u32) {
        let (width, height) = self.layout.size();
        (width as u32, height as u32)
    }

    fn pixels(&self) -> Pixels {
        Pixels::Rgba
    }

    fn strip(&self, top: u32) -> Script<'_, Strip<'_>> {
        Script::new(|pace| async move { self.draw(top, &pace).await })
    }
}

impl Canvas {
    /// Draws the steps between some cells, and says how much work that was.
    fn draw(&mut self, cells: &[Cell], colour: Colour, draws_lines: bool) -> u64 {
        let width = self.layout.size().0 as u32;
        let pixels = Arc::make_mut(&mut self.pixels);
        let mut work = 10 * cells.len() as u64;
        let mut set = |x: u32, y: u32| {
            work += 3;
            if x < width && self.rows.contains(&y) {
                pixels[(y - self.rows.start) as usize * width as usize + x as usize] = colour.0;
            }
        };
        let half = f64::from(self.layout.scale()) / 2.0;
        for &[from, to] in cells.array_windows() {
            let (x, y) = self.layout.exact_centre(to);
            let (from_x, from_y) = self.layout.exact_centre(from);
            if y.max(from_y) + half < self.rows.start.into() || y.min(from_y) - half > self.rows.end.into() {
                continue;
            }
            if !draws_lines {
                let span =
                    |centre: f64| (centre - half) as u32..((centre + half) as u32).max((centre - half) as u32 + 1);
                span(y).for_each(|row| span(x).for_each(|column| set(column, row)));
                continue;
            }
            let (dx, dy) = (x - from_x, y - from_y);
            let dots = dx.abs().max(dy.abs()) as u32 + 1;
            for share in (0..dots).map(|dot| f64::from(dot) / f64::from(dots)) {
                set((x - dx * share) as u32, (y - dy * share) as u32);
            }
        }
        work
    }
}
