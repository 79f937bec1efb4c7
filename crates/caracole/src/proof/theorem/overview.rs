//! Each army's share of rectangles too large to visit, for pictures.

use std::ops::Range;

use super::crop::rings_of;
use super::{Crop, Sector, Theorem};
use crate::board::{Cell, Rect};
use crate::error::bad_input;
use crate::number::{bytes, grouped};
use crate::place::{Line, Options, Run, Sink};
use crate::proof::check::place_of;
use crate::proof::paint::bits_from;
use crate::{Result, Status};

/// Where pixels are at most so many cells wide, every cell is counted. Wider ones hide the texture anyway.
const EXACT_SCALE: u64 = 48;
/// How many rings are read of a rectangle that a seam crosses. Most textures' periods divide it.
const SAMPLES: u64 = 120;

/// A picture's worth of shares, computed a budget at a time.
///
/// Pixel (0, 0) starts at the rectangle's least x and y; pixels of the last row and column may be cut short.
/// Shares are exact up to 48 cells a pixel, and close estimates beyond.
pub struct Overview {
    theorem: Theorem,
    pixels: Pixels,
    /// The cells that are counted one by one, until they are done.
    crop: Option<Crop>,
    /// Whether the crop holds the cells inside the proof's ring, and whether it holds all the others.
    crop_has_core: bool,
    crop_has_all: bool,
    finished_rows: usize,
}

struct Pixels {
    rect: Rect,
    scale: u64,
    columns: usize,
    rows: usize,
    armies: usize,
    counts: Vec<u64>,
    shares: Vec<f32>,
}

impl Theorem {
    /// Each army's share of a rectangle's cells: a close estimate, with no simulation.
    /// Cells inside the proof's ring count as their average.
    pub fn shares(&self, rect: Rect) -> Result<Vec<f64>> {
        self.check_rect(rect)?;
        let mut counts = self.estimate_outside(rect);
        self.add_average_core(rect, &mut counts);
        Ok(counts.into_iter().map(|count| count / area(rect)).collect())
    }

    /// Prepares an overview. The cells inside the proof's ring are simulated, unless they are smaller than a pixel.
    pub fn overview(&self, rect: Rect, cells_per_pixel: u64, options: &Options) -> Result<Overview> {
        self.check_rect(rect)?;
        let (scale, armies) = (cells_per_pixel, self.rule().armies());
        if scale == 0 {
            return Err(bad_input!("a pixel must be at least one cell wide"));
        }
        let (columns, rows) = (rect.width().div_ceil(scale), rect.height().div_ceil(scale));
        let memory = (u128::from(columns) * u128::from(rows)).saturating_mul(12 * armies as u128);
        if memory > u128::from(options.memory).min(isize::MAX as u128) {
            return Err(bad_input!(
                "an overview of {} by {} pixels is over the memory ceiling of {}; about {} pixels would fit",
                grouped(columns),
                grouped(rows),
                bytes(options.memory.into()),
                grouped(options.memory / (12 * armies as u64))
            ));
        }
        let (columns, rows, crop_has_all) = (columns as usize, rows as usize, scale <= EXACT_SCALE);
        let counted = if crop_has_all { Some(rect) } else { self.core_of(rect).filter(|_| scale < 2 * self.ring()) };
        let crop = counted.map(|counted| self.crop(counted, options)).transpose()?;
        let (counts, shares) = (vec![0; columns * rows * armies], vec![0.0; columns * rows * armies]);
        let pixels = Pixels { rect, scale, columns, rows, armies, counts, shares };
        Ok(Overview {
            theorem: self.clone(),
            pixels,
            crop_has_core: crop.is_some(),
            crop_has_all,
            crop,
            finished_rows: 0,
        })
    }

    /// The part of a rectangle that lies inside the proof's ring.
    fn core_of(&self, rect: Rect) -> Option<Rect> {
        let edge = self.ring() as i64 - 1;
        let min = Cell::new(rect.min.x.max(-edge), rect.min.y.max(-edge));
        let max = Cell::new(rect.max.x.min(edge), rect.max.y.min(edge));
        (min.x <= max.x && min.y <= max.y).then_some(Rect { min, max })
    }

    fn add_average_core(&self, rect: Rect, counts: &mut [f64]) {
        let Some(core) = self.core_of(rect) else { return };
        for (count, &inside) in counts.iter_mut().zip(&self.certificate().counts) {
            *count += inside as f64 * area(core) / self.cells_inside() as f64;
        }
    }

    /// The sector that holds all of a rectangle, clear of its seams.
    fn sector_holding(&self, rect: Rect) -> Option<&Sector> {
        if *rings_of(rect).start() < self.ring() || rect.width().min(rect.height()) <= EXACT_SCALE {
            return None;
        }
        let place = |corner| place_of(self.rule().board().index(corner).expect("the rectangle was checked"));
        let [first, others @ ..] = rect.corners().map(place);
        let sector = self.sectors().iter().find(|sector| sector.holds(first));
        sector.filter(|sector| others.into_iter().all(|corner| sector.holds(corner)))
    }

    /// About how many pieces of each army the pattern puts in a rectangle.
    fn estimate_outside(&self, rect: Rect) -> Vec<f64> {
        if let Some(sector) = self.sector_holding(rect) {
            return sector.shares.iter().map(|share| share * area(rect)).collect();
        }
        let rings = rings_of(rect);
        let (mut counts, mut cells) = (vec![0.0; self.rule().armies()], 0.0);
        for ring in sample(self.ring().max(*rings.start()), rings.end() + 1) {
            for (side, _, _, positions) in self.sides_in(ring, rect) {
                cells += (positions.end - positions.start) as f64;
                for (army, count) in counts.iter_mut().enumerate() {
                    let rank = |position| self.rank(army, ring.into(), side, position);
                    *count += (rank(positions.end) - rank(positions.start)) as f64;
                }
            }
        }
        let outside = area(rect) - self.core_of(rect).map_or(0.0, area);
        counts.into_iter().map(|count| count * outside / f64::max(cells, 1.0)).collect()
    }
}

/// Rings from `start` up to `end`, evenly spread and with every remainder, so that no texture fools them.
fn sample(start: u64, end: u64) -> impl Iterator<Item = u64> {
    let rings = u128::from(end.saturating_sub(start));
    let samples = rings.min(SAMPLES.into());
    (0..samples).map(move |number| {
        let (from, to) = (rings * number / samples, rings * (number + 1) / samples);
        start + (from + (number + samples - from % samples) % samples % (to - from)) as u64
    })
}

fn area(rect: Rect) -> f64 {
    rect.width() as f64 * rect.height() as f64
}

impl Overview {
    /// Works for very roughly `budget` nanoseconds.
    pub fn advance(&mut self, budget: u64) -> Result<Status> {
        if let Some(crop) = &mut self.crop {
            let status = crop.advance(budget, &mut self.pixels)?;
            self.crop.take_if(|_| status == Status::Done);
            return Ok(Status::Running);
        }
        let rows = 1 + usize::try_from(budget / 300).unwrap_or(usize::MAX / 2) / self.columns();
        for row in (self.finished_rows..self.rows()).take(rows) {
            self.finish_pixels(0..self.columns(), row);
            self.finished_rows += 1;
        }
        Ok(if self.finished_rows == self.rows() { Status::Done } else { Status::Running })
    }

    /// Runs to the end.
    pub fn finish(&mut self) -> Result<()> {
        while self.advance(Run::SLICE)? == Status::Running {}
        Ok(())
    }

    /// How many pixels wide it is.
    pub fn columns(&self) -> usize {
        self.pixels.columns
    }

    /// How many pixels tall it is.
    pub fn rows(&self) -> usize {
        self.pixels.rows
    }

    /// Each army's share of a pixel, once the overview is done. Rows count from the least y.
    pub fn shares(&self, column: usize, row: usize) -> &[f32] {
        &self.pixels.shares[(row * self.columns() + column) * self.pixels.armies..][..self.pixels.armies]
    }

    /// Most of a far picture lies within sectors, and is filled many pixels at a time.
    fn finish_pixels(&mut self, columns: Range<usize>, row: usize) {
        if self.crop_has_all || columns.len() == 1 {
            return columns.for_each(|column| self.finish_pixel(column, row));
        }
        let pixels = &mut self.pixels;
        let rect = Rect { min: pixels.cells_of(columns.start, row).min, ..pixels.cells_of(columns.end - 1, row) };
        if let Some(sector) = self.theorem.sector_holding(rect) {
            let shares = pixels.shares[(row * pixels.columns + columns.start) * pixels.armies..].iter_mut();
            for (share, &value) in shares.take(columns.len() * pixels.armies).zip(sector.shares.iter().cycle()) {
                *share = value as f32;
            }
        } else {
            let middle = columns.start.midpoint(columns.end);
            self.finish_pixels(columns.start..middle, row);
            self.finish_pixels(middle..columns.end, row);
        }
    }

    fn finish_pixel(&mut self, column: usize, row: usize) {
        let (rect, first) = (self.pixels.cells_of(column, row), (row * self.columns() + column) * self.pixels.armies);
        let mut estimates = if self.crop_has_all { Vec::new() } else { self.theorem.estimate_outside(rect) };
        if !self.crop_has_core {
            self.theorem.add_average_core(rect, &mut estimates);
        }
        for army in 0..self.pixels.armies {
            let count = self.pixels.counts[first + army] as f64 + estimates.get(army).unwrap_or(&0.0);
            self.pixels.shares[first + army] = (count / area(rect)) as f32;
        }
    }
}

impl Pixels {
    fn cells_of(&self, column: usize, row: usize) -> Rect {
        let (Rect { min, max }, scale) = (self.rect, self.scale);
        let corner = Cell::new(min.x + (column as u64 * scale) as i64, min.y + (row as u64 * scale) as i64);
        let last = |first: i64, most: i64| first.saturating_add_unsigned(scale - 1).min(most);
        Rect { min: corner, max: Cell::new(last(corner.x, max.x), last(corner.y, max.y)) }
    }
}

impl Sink for Pixels {
    fn line(&mut self, line: &Line<'_>) {
        let (span, scale) = (line.span(), self.scale);
        let (x, y) = (span.start.x.abs_diff(self.rect.min.x), span.start.y.abs_diff(self.rect.min.y));
        let into = if span.step.dx == 0 { y % scale } else { x % scale };
        let opening = if span.step.dx + span.step.dy > 0 { scale - into } else { into + 1 };
        let stride = span.step.dx as isize + span.step.dy as isize * self.columns as isize;
        for army in (0..self.armies).filter(|&army| line.count(army) > 0) {
            let mut pixel = (y / scale) as usize * self.columns + (x / scale) as usize;
            let (plane, mut from, mut to) = (line.plane(army), 0, opening as usize);
            while from < span.len {
                let ones = |at: usize| (bits_from(plane, at) << (64 - (to - at).min(64))).count_ones();
                let pieces: u32 = (from..to.min(span.len)).step_by(64).map(ones).sum();
                self.counts[pixel * self.armies + army] += u64::from(pieces);
                (from, to, pixel) = (to, to + scale as usize, pixel.wrapping_add_signed(stride));
            }
        }
    }
}
