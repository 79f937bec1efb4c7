//! Each army's share of rectangles too large to visit, for pictures.

use std::ops::Range;

use super::{Crop, Sector, Theorem};
use crate::board::{Cell, Rect};
use crate::error::bad_input;
use crate::number::grouped;
use crate::place::{Line, Options, Run, Sink};
use crate::proof::check::Place;
use crate::proof::paint::bits_from;
use crate::{Claim, Result, Status};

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
    _claim: Claim,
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

    /// Prepares an overview. The cells inside the proof's ring are simulated, unless they are a small part of a pixel.
    pub fn overview(&self, rect: Rect, cells_per_pixel: u64, options: &Options) -> Result<Overview> {
        self.check_rect(rect)?;
        let (scale, armies) = (cells_per_pixel, self.rule().armies());
        if scale == 0 {
            return Err(bad_input!("a pixel must be at least one cell wide"));
        }
        let (columns, rows) = (rect.width().div_ceil(scale), rect.height().div_ceil(scale));
        let bytes_a_pixel = 12 * armies as u64;
        let memory = options.account();
        let what = format!(
            "an overview of {} by {} pixels, where {} would fit,",
            grouped(columns),
            grouped(rows),
            grouped(memory.room() / bytes_a_pixel)
        );
        let claim =
            memory.reserve((u128::from(columns) * u128::from(rows)).saturating_mul(bytes_a_pixel.into()), what)?;
        let (columns, rows) = (columns as usize, rows as usize);
        let crop_has_all = scale <= EXACT_SCALE;
        let crop = match self.core_of(rect) {
            _ if crop_has_all => Some(self.crop(rect, options)?),
            Some(core) if scale < 8 * self.ring() => Some(self.crop(core, options)?.without_pattern()),
            _ => None,
        };
        let (counts, shares) = (vec![0; columns * rows * armies], vec![0.0; columns * rows * armies]);
        let pixels = Pixels { rect, scale, columns, rows, armies, counts, shares };
        Ok(Overview {
            theorem: self.clone(),
            pixels,
            crop_has_core: crop.is_some(),
            crop_has_all,
            crop,
            finished_rows: 0,
            _claim: claim,
        })
    }

    /// The least rectangle that holds the rings inside the proof's.
    fn core(&self) -> Rect {
        self.rule().board().bounds(self.ring() - 1)
    }

    fn core_of(&self, rect: Rect) -> Option<Rect> {
        rect.overlap(self.core())
    }

    fn add_average_core(&self, rect: Rect, counts: &mut [f64]) {
        let Some(core) = self.core_of(rect) else { return };
        for (count, &inside) in counts.iter_mut().zip(&self.pattern().counts) {
            *count += inside as f64 * area(core) / area(self.core());
        }
    }

    /// The sector that holds all of a rectangle, clear of its seams.
    fn sector_holding(&self, rect: Rect) -> Option<&Sector> {
        if rect.width().min(rect.height()) <= EXACT_SCALE || *self.rings_meeting(rect).start() < self.ring() {
            return None;
        }
        self.sectors().iter().find(|sector| rect.corners().into_iter().all(|corner| sector.holds(corner)))
    }

    /// About how many pieces of each army the pattern puts in a rectangle.
    fn estimate_outside(&self, rect: Rect) -> Vec<f64> {
        if let Some(sector) = self.sector_holding(rect) {
            return sector.shares.iter().map(|share| share * area(rect)).collect();
        }
        let rings = self.rings_meeting(rect);
        let outer = self.ring().max(*rings.start())..rings.end() + 1;
        let mut counts = vec![0.0; self.rule().armies()];
        let mut cells = 0.0;
        for (ring, weight) in sample(outer.start, outer.end) {
            for (side, positions) in self.sides_in(ring, rect) {
                cells += weight * (positions.end - positions.start) as f64;
                for (army, count) in counts.iter_mut().enumerate() {
                    let rank = |position| self.rank(army, Place { ring: ring.into(), side, position });
                    *count += weight * (rank(positions.end) - rank(positions.start)) as f64;
                }
            }
        }
        // Where the pattern fills the rectangle, its cells are a better measure of the sample than its rings are.
        let is_filled = outer.start == *rings.start()
            && rect.corners().into_iter().all(|corner| self.rule().board().index(corner).is_some());
        let correction = if is_filled { area(rect) / cells } else { 1.0 };
        counts.into_iter().map(|count| count * correction).collect()
    }
}

/// Rings from `start` up to `end`, evenly spread and with every remainder, so that no texture fools them.
/// Each comes with the number of rings that it stands for.
fn sample(start: u64, end: u64) -> impl Iterator<Item = (u64, f64)> {
    let rings = u128::from(end.saturating_sub(start));
    let samples = if rings < 2 * u128::from(SAMPLES) { rings } else { SAMPLES.into() };
    (0..samples).map(move |number| {
        let (from, to) = (rings * number / samples, rings * (number + 1) / samples);
        // Where the samples lie close, each may stray a little from its own share of the rings.
        let modulus = if to - from >= samples {
            samples
        } else if samples < rings {
            12
        } else {
            1
        };
        let ring = from + (number + modulus - from % modulus) % modulus;
        (start + if ring < rings { ring } else { ring - modulus } as u64, (to - from) as f64)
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
        let span = line.span();
        let scale = self.scale as usize;
        // Along each axis: the pixel that the line is in, and the position at which it leaves that pixel.
        let crossing = |start: i64, least: i64, step: i64| {
            let (pixel, into) = num_integer::div_rem(start.abs_diff(least), self.scale);
            let leaves = match step {
                0 => usize::MAX,
                1 => scale - into as usize,
                _ => into as usize + 1,
            };
            (pixel as usize, leaves)
        };
        for army in (0..self.armies).filter(|&army| line.count(army) > 0) {
            let (mut column, mut leaves_column) = crossing(span.start.x, self.rect.min.x, span.step.dx);
            let (mut row, mut leaves_row) = crossing(span.start.y, self.rect.min.y, span.step.dy);
            let plane = line.plane(army);
            let mut from = 0;
            while from < span.len {
                let to = leaves_column.min(leaves_row).min(span.len);
                let ones = |at: usize| (bits_from(plane, at) << (64 - (to - at).min(64))).count_ones();
                let pieces: u32 = (from..to).step_by(64).map(ones).sum();
                self.counts[(row * self.columns + column) * self.armies + army] += u64::from(pieces);
                if to == leaves_column {
                    (column, leaves_column) = (column.wrapping_add_signed(span.step.dx as isize), to + scale);
                }
                if to == leaves_row {
                    (row, leaves_row) = (row.wrapping_add_signed(span.step.dy as isize), to + scale);
                }
                from = to;
            }
        }
    }
}
