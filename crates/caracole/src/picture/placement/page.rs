//! The pixels of an overview, and the pens that add lines to them.

use std::ops::Range;

use super::axis::{Axis, Course, Sum};
use super::bits;
use crate::board::{Grid, Span};
use crate::picture::Layout;
use crate::picture::diagram::HEX_ROW;

/// Light as `Colour::light` gives it, less that of an empty cell; and then how much of the pixel the result covers.
pub(super) type Ink = [f32; 5];

/// A ring has at most this many level and upright sides.
const OPEN_SUMS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Pen {
    pub ink: Ink,
    sums: Vec<OpenSum>,
    uses: u64,
}

#[derive(Clone, Debug)]
struct OpenSum {
    /// Whether its lines run down the page, and which gap they lie in.
    key: (bool, usize),
    last_use: u64,
    sum: Sum,
}

#[derive(Clone, Debug)]
pub(super) struct Page {
    /// At one pixel a cell.
    layout: Layout,
    pub size: (u32, u32),
    /// Pixels a cell, across and down.
    pitch: (f64, f64),
    /// Across and down; hexagons have none.
    axes: Option<[Axis; 2]>,
    /// The rows that are kept.
    pub rows: Range<u32>,
    pub pixels: Vec<Ink>,
}

impl Pen {
    pub(super) fn new(ink: Ink) -> Self {
        Self { ink, sums: Vec::new(), uses: 0 }
    }

    /// Adds the set cells at some positions of a line; with no plane, all of them.
    pub(super) fn add(&mut self, page: &mut Page, span: &Span, plane: Option<&[u64]>, positions: Range<usize>) {
        if positions.is_empty() {
            return;
        }
        let start = page.layout.exact_centre(span.cell(positions.start));
        let step = page.layout.exact_step(span.step);
        let straight = positions.len() > 1 && step.0.abs() + step.1.abs() == 1.0;
        let Some(axes) = page.axes.as_ref().filter(|_| straight) else {
            return page.add_slanted(self.ink, start, step, plane, positions);
        };
        let upright = step.0 == 0.0;
        let (along, across) = if upright { (start.1 as i64, start.0 as i64) } else { (start.0 as i64, start.1 as i64) };
        let (backwards, first) = (step.0 + step.1 < 0.0, positions.start as i64);
        let gap = axes[usize::from(!upright)].gap(across);
        let sides = axes[usize::from(!upright)].shares(gap, across, 1, 0);
        let course = Course { origin: if backwards { along + first } else { along - first }, backwards, sides };
        let sum = self.sum(page, (upright, gap));
        sum.add(page.axis(upright), course, plane, positions);
    }

    fn sum(&mut self, page: &mut Page, key: (bool, usize)) -> &mut Sum {
        self.uses += 1;
        let at = self.sums.iter().position(|open| open.key == key).unwrap_or_else(|| {
            if self.sums.len() < OPEN_SUMS {
                let sum = Sum::new(page.axis(false).gaps().max(page.axis(true).gaps()));
                self.sums.push(OpenSum { key, last_use: 0, sum });
            }
            let oldest = self.sums.iter_mut().enumerate().min_by_key(|(_, open)| open.last_use);
            let (at, open) = oldest.expect("a sum has been opened");
            page.add_sum(self.ink, std::mem::replace(&mut open.key, key), &mut open.sum);
            at
        });
        self.sums[at].last_use = self.uses;
        &mut self.sums[at].sum
    }

    pub(super) fn flush(&mut self, page: &mut Page) {
        self.sums.iter_mut().for_each(|open| page.add_sum(self.ink, open.key, &mut open.sum));
    }
}

impl Page {
    pub(super) fn new(layout: Layout, size: (u32, u32), rows: Range<u32>) -> Self {
        let (layout, cells) = (layout.scaled(1.0), layout.extent());
        let pitch = (f64::from(size.0) / cells.0, f64::from(size.1) / cells.1);
        let axes = (layout.grid() == Grid::Square)
            .then(|| [Axis::new(cells.0 as u64, size.0), Axis::new(cells.1 as u64, size.1)]);
        // Writing the zeros takes one page fault where lazily zeroed memory, which is read first, would take two.
        let pixels = std::iter::repeat_n(std::hint::black_box([0.0; 5]), rows.len() * size.0 as usize).collect();
        Self { layout, size, pitch, axes, pixels, rows }
    }

    /// How many cells a pixel holds.
    pub(super) fn cells_a_pixel(&self) -> f64 {
        let row = if self.axes.is_some() { 1.0 } else { HEX_ROW };
        1.0 / (self.pitch.0 * self.pitch.1 * row)
    }

    fn axis(&self, upright: bool) -> &Axis {
        &self.axes.as_ref().expect("only square cells are summed along axes")[usize::from(upright)]
    }

    fn add_sum(&mut self, ink: Ink, (upright, gap): (bool, usize), sum: &mut Sum) {
        let axes = self.axes.take();
        if let Some(axes) = &axes {
            sum.drain(&axes[usize::from(upright)], |along, sides| {
                for (across, amount) in [(gap, sides[0]), (gap + 1, sides[1])] {
                    self.add(ink, if upright { (across, along) } else { (along, across) }, amount);
                }
            });
        }
        self.axes = axes;
    }

    /// Cuts a line where it passes a row or column of pixel centres, and weighs each part at its centre of mass.
    fn add_slanted(
        &mut self,
        ink: Ink,
        start: (f64, f64),
        step: (f64, f64),
        plane: Option<&[u64]>,
        range: Range<usize>,
    ) {
        let start = (start.0 * self.pitch.0 + 0.5, start.1 * self.pitch.1 + 0.5);
        let step = (step.0 * self.pitch.0, step.1 * self.pitch.1);
        let pace = (1.0 / step.0.abs(), 1.0 / step.1.abs());
        // An upright crop of hexagons leaves some of its cells off the page.
        let [near, far] = [0.0, f64::from(self.size.0) + 1.0].map(|edge| (edge - start.0) / step.0);
        let (first, mut range) = (range.start, range);
        range.end = range.end.min(first.saturating_add((near.max(far) + 1.0) as usize));
        let mut position = first.saturating_add(near.min(far).ceil() as usize);
        while position < range.end {
            let gone = (position - first) as f64;
            let (x, y) = (start.0 + step.0 * gone, start.1 + step.1 * gone);
            let (column, row) = (x as usize, y as usize);
            let (x, y) = (x - column as f64, y - row as f64);
            let room = |into: f64, step: f64, pace: f64| if step < 0.0 { into * pace } else { (1.0 - into) * pace };
            let len = (room(x, step.0, pace.0).min(room(y, step.1, pace.1)) as usize).min(range.end - position - 1) + 1;
            let (count, moment) = bits::weigh(plane, position..position + len);
            if count > 0 {
                let (count, middle) = (count as f64, moment as f64 / count as f64);
                let (x, y) = (x + step.0 * middle, y + step.1 * middle);
                // The product of x and y also depends on how the cells are spread: evenly, it is assumed.
                let corner = count * x * y + (count - 1.0) * step.0 * step.1 * (len * (len + 1)) as f64 / 12.0;
                self.add(ink, (column, row), count * (1.0 - x - y) + corner);
                self.add(ink, (column + 1, row), count * x - corner);
                self.add(ink, (column, row + 1), count * y - corner);
                self.add(ink, (column + 1, row + 1), corner);
            }
            position += len;
        }
    }

    /// Pixels are counted from the one before the first. What falls beyond an edge goes to the pixel on it.
    #[inline(always)]
    fn add(&mut self, ink: Ink, (column, row): (usize, usize), amount: f64) {
        let (width, height) = (self.size.0 as usize, self.size.1 as usize);
        let (x, y) = (column.saturating_sub(1).min(width - 1), row.saturating_sub(1).min(height - 1));
        if self.rows.contains(&(y as u32)) {
            let pixel = &mut self.pixels[(y - self.rows.start as usize) * width + x];
            pixel.iter_mut().zip(ink).for_each(|(sum, ink)| *sum += ink * amount as f32);
        }
    }
}
