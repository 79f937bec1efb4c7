//! Averages many cells into each pixel.

use std::ops::Range;

use super::axis::{Axis, Course, Sum};
use super::bits;
use super::clip::{area, clip, overlap};
use super::shading::{Shading, shaded};
use super::window::check_coordinates;
use crate::Result;
use crate::board::{Grid, Rect, Span};
use crate::error::bad_input;
use crate::number::grouped;
use crate::picture::{Colour, Layout, Palette, Raster};
use crate::place::{Line, MAX_RADIUS, Sink};
use crate::rule::PlacementRule;

/// Light as [`Colour::light`] gives it, less that of an empty cell; and then how much of the pixel the result covers.
type Ink = [f32; 5];

pub(super) const BYTES_A_PIXEL: u64 = size_of::<Ink>() as u64;
/// An overview that is read whole has no more pixels: they take 1.3 GB.
const MAX_PIXELS: u64 = 1 << 26;
/// With few cells to a pixel, the cover of a pixel inside the result wavers, but never falls below this.
const FULL_COVER: f32 = 0.7;
/// A ring has at most this many level and upright sides.
const OPEN_SUMS: usize = 4;

/// A [`Sink`] that averages a rectangle down to a picture, in linear light. Every cell counts, and neighbouring
/// pixels overlap, so that fine textures give no moire. It is full once it has seen every cell.
///
/// ```
/// use caracole::picture::{Overview, Palette};
/// use caracole::place::{Run, Size};
/// use caracole::rule::PlacementRule;
///
/// let (rule, palette): (PlacementRule, _) = ("knight knight".parse()?, Palette::default());
/// let mut overview = Overview::new(&rule, rule.board().bounds(100), (50, 50), &palette)?;
/// Run::new(&rule, Size::Radius(100))?.finish(&mut overview)?;
/// assert_eq!(overview.raster()?.width(), 50);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overview {
    rect: Rect,
    page: Page,
    palette: Palette,
    shading: Option<Shading>,
    /// The ink of each army, of undecided cells, and of cover; with the sums that are open in it.
    pens: Vec<Pen>,
    received: u128,
}

#[derive(Clone, Debug)]
struct Pen {
    ink: Ink,
    /// Whether they run down the page, and which gap they lie in. The one used last comes last.
    sums: Vec<((bool, usize), Sum)>,
}

#[derive(Clone, Debug)]
struct Page {
    /// At one pixel a cell.
    layout: Layout,
    size: (u32, u32),
    /// Pixels a cell, across and down.
    pitch: (f64, f64),
    /// Across and down; hexagons have none.
    axes: Option<[Axis; 2]>,
    /// The rows that are kept.
    rows: Range<u32>,
    pixels: Vec<Ink>,
}

impl Overview {
    /// An empty overview, `size` pixels wide and tall, with no more pixels than cells either way. Hexagons lie in
    /// rows and columns, as their coordinates do; [`Drawing`](super::Drawing) shows them in their true places.
    pub fn new(rule: &PlacementRule, rect: Rect, size: (u32, u32), palette: &Palette) -> Result<Self> {
        check_coordinates(rect)?;
        check_span(rect)?;
        let (width, height) = (u64::from(size.0), u64::from(size.1));
        Raster::check(width, height)?;
        if width * height > MAX_PIXELS || width > rect.width() || height > rect.height() {
            return Err(bad_input!(
                "an overview cannot be {width} x {height} pixels; it has at most one a cell, and {} in all",
                grouped(MAX_PIXELS)
            ));
        }
        let layout = Layout::around(Grid::Square, rule.board().is_drawn_downwards(), rect.corners());
        Ok(Self::of_rows(rule, rect, (layout, size), 0..size.1, palette, None))
    }

    /// Keeps some rows of a larger picture. `rect` holds the cells that they need.
    pub(super) fn of_rows(
        rule: &PlacementRule,
        rect: Rect,
        (layout, size): (Layout, (u32, u32)),
        rows: Range<u32>,
        palette: &Palette,
        shading: Option<Shading>,
    ) -> Self {
        let (layout, cells) = (layout.scaled(1.0), layout.extent());
        let pitch = (f64::from(size.0) / cells.0, f64::from(size.1) / cells.1);
        let axes = (layout.grid() == Grid::Square)
            .then(|| [Axis::new(cells.0 as u64, size.0), Axis::new(cells.1 as u64, size.1)]);
        let page = Page { layout, size, pitch, axes, pixels: vec![[0.0; 5]; rows.len() * size.0 as usize], rows };
        let colours = (0..rule.armies()).map(|army| palette.army(army)).chain([palette.undecided]);
        let inks = colours.map(|colour| ink(colour, palette)).chain([[0.0, 0.0, 0.0, 0.0, 1.0]]);
        let pens = inks.map(|ink| Pen { ink, sums: Vec::new() }).collect();
        Self { rect, page, palette: palette.clone(), shading, pens, received: 0 }
    }

    /// The picture so far; what has not arrived is transparent. The run may go on afterwards.
    pub fn raster(&mut self) -> Result<Raster> {
        self.flush();
        let mut raster = Raster::new(self.page.size.0, self.page.size.1, Colour::CLEAR)?;
        (0..).zip(raster.rgba.chunks_exact_mut(4 * self.page.size.0 as usize)).for_each(|(y, row)| self.row(y, row));
        Ok(raster)
    }

    /// Call this between the last line and reading rows.
    pub(super) fn flush(&mut self) {
        self.pens.iter_mut().for_each(|pen| pen.flush(&mut self.page));
    }

    pub(super) fn row(&self, y: u32, rgba: &mut [u8]) {
        let (width, empty) = (self.page.size.0 as usize, self.palette.empty.light());
        let row_pitch = if self.page.axes.is_some() { 1.0 } else { crate::picture::diagram::HEX_ROW };
        let full = FULL_COVER / (self.page.pitch.0 * self.page.pitch.1 * row_pitch) as f32;
        let pixels = &self.page.pixels[(y - self.page.rows.start) as usize * width..][..width];
        for (pixel, to) in pixels.iter().zip(rgba.as_chunks_mut().0) {
            let share = 1.0 / pixel[4].max(full);
            *to = Colour::from_light(std::array::from_fn(|at| (pixel[at] + empty[at] * pixel[4]) * share)).0;
        }
    }

    fn add_army(&mut self, line: &Line<'_>, army: usize, range: Range<usize>) {
        let (pen, page, span) = (&mut self.pens[army], &mut self.page, line.span());
        match line.count(army) {
            count if count == 0 || range.is_empty() => {}
            count if count == span.len as u64 => pen.add(page, span, None, range),
            _ => bits::stretches(line.plane(army), range, |plane, range| pen.add(page, span, plane, range)),
        }
    }

    fn add_shades(&mut self, line: &Line<'_>, army: usize, parts: Vec<(Range<usize>, usize)>, inside: &Range<usize>) {
        for (range, shade) in parts {
            let ink = ink(shaded(self.palette.army(army), shade), &self.palette);
            if self.pens[army].ink != ink {
                self.pens[army].flush(&mut self.page);
                self.pens[army].ink = ink;
            }
            self.add_army(line, army, overlap(&range, inside));
        }
    }
}

impl Sink for Overview {
    fn line(&mut self, line: &Line<'_>) {
        let (span, armies) = (line.span(), line.armies());
        let inside = clip(span, self.rect);
        self.received += inside.len() as u128;
        self.pens[armies + 1].add(&mut self.page, span, None, inside.clone());
        for army in 0..armies {
            match self.shading.as_mut().map(|shading| shading.cut(line, army)) {
                Some(parts) => self.add_shades(line, army, parts, &inside),
                None => self.add_army(line, army, inside.clone()),
            }
        }
        let undecided = inside.start.max(line.decided())..inside.end;
        if !undecided.is_empty() {
            let mut vacant = vec![!0; span.len.div_ceil(64)];
            for army in (0..armies).filter(|&army| line.count(army) > 0) {
                vacant.iter_mut().zip(line.plane(army)).for_each(|(vacant, held)| *vacant &= !held);
            }
            bits::stretches(&vacant, undecided, |plane, range| {
                self.pens[armies].add(&mut self.page, span, plane, range)
            });
        }
    }

    fn wants(&self, span: &Span) -> bool {
        self.shading.is_some() || !clip(span, self.rect).is_empty()
    }

    fn is_full(&self) -> bool {
        self.received == area(self.rect)
    }
}

/// Refuses a rectangle that is far larger than any run.
pub(super) fn check_span(rect: Rect) -> Result<()> {
    const LONGEST: u64 = 4 * MAX_RADIUS;
    if rect.width().max(rect.height()) > LONGEST {
        return Err(bad_input!("a crop of a simulation can be at most {} cells a side", grouped(LONGEST)));
    }
    Ok(())
}

fn ink(colour: Colour, palette: &Palette) -> Ink {
    let (light, empty) = (colour.light(), palette.empty.light());
    std::array::from_fn(|at| if at < 4 { light[at] - empty[at] } else { 0.0 })
}

impl Pen {
    /// Adds the set cells at some positions of a line; with no plane, all of them.
    fn add(&mut self, page: &mut Page, span: &Span, plane: Option<&[u64]>, positions: Range<usize>) {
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
        let open = self.sums.iter().position(|(own, _)| *own == key);
        let sum = match open.or((self.sums.len() == OPEN_SUMS).then_some(0)).map(|at| self.sums.remove(at)) {
            Some((own, sum)) if own == key => sum,
            Some((own, mut sum)) => {
                page.add_sum(self.ink, own, &mut sum);
                sum
            }
            None => Sum::new(page.axis(false).gaps().max(page.axis(true).gaps())),
        };
        &mut self.sums.push_mut((key, sum)).1
    }

    fn flush(&mut self, page: &mut Page) {
        self.sums.iter_mut().for_each(|(key, sum)| page.add_sum(self.ink, *key, sum));
    }
}

impl Page {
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
        let mut position = range.start;
        while position < range.end {
            let gone = (position - range.start) as f64;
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
    #[inline]
    fn add(&mut self, ink: Ink, (column, row): (usize, usize), amount: f64) {
        let (width, height) = (self.size.0 as usize, self.size.1 as usize);
        let (x, y) = (column.saturating_sub(1).min(width - 1), row.saturating_sub(1).min(height - 1));
        if self.rows.contains(&(y as u32)) {
            let pixel = &mut self.pixels[(y - self.rows.start as usize) * width + x];
            pixel.iter_mut().zip(ink).for_each(|(sum, ink)| *sum += ink * amount as f32);
        }
    }
}
