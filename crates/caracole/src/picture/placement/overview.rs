//! Averages many cells into each pixel.

use std::ops::Range;

use super::bits;
use super::clip::{clip, overlap};
use super::page::{Ink, Page, Pen};
use super::shading::{Shading, shaded};
use super::window::check_coordinates;
use crate::Result;
use crate::board::{Grid, Rect, Span};
use crate::error::bad_input;
use crate::number::grouped;
use crate::picture::{Colour, Layout, Palette, Raster};
use crate::place::{Line, MAX_RADIUS, Sink};
use crate::rule::PlacementRule;

pub(super) const BYTES_A_PIXEL: u64 = size_of::<Ink>() as u64;
/// An overview that is read whole has no more pixels: they take 1.3 GB.
const MAX_PIXELS: u64 = 1 << 26;
/// With few cells to a pixel, the cover of a pixel inside the result wavers, but never falls below this.
const FULL_COVER: f32 = 0.7;
/// A picture is faint if all but a fiftieth of its pixels have less [`strength`].
const FAINT: f32 = 0.25;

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
    /// How many times as strong as they are the armies' colours are drawn.
    pub(super) gain: f32,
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

    /// One that fills the page of a layout.
    pub(super) fn laid_out(rule: &PlacementRule, rect: Rect, layout: Layout, palette: &Palette) -> Result<Self> {
        check_coordinates(rect)?;
        check_span(rect)?;
        let size = (layout.size().0 as u32, layout.size().1 as u32);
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
        let page = Page::new(layout, size, rows);
        let colours = (0..rule.armies()).map(|army| palette.army(army)).chain([palette.undecided]);
        let inks = colours.map(|colour| ink(colour, palette)).chain([[0.0, 0.0, 0.0, 0.0, 1.0]]);
        let pens = inks.map(Pen::new).collect();
        Self { rect, page, palette: palette.clone(), shading, pens, received: 0, gain: 1.0 }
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
        let full = FULL_COVER * self.page.cells_a_pixel() as f32;
        let pixels = &self.page.pixels[(y - self.page.rows.start) as usize * width..][..width];
        for (pixel, to) in pixels.iter().zip(rgba.as_chunks_mut().0) {
            let share = 1.0 / pixel[4].max(full);
            let gain = if self.gain > 1.0 { self.gain.min(1.0 / strength(pixel, empty)) } else { 1.0 };
            *to = Colour::from_light(std::array::from_fn(|at| (pixel[at] * gain + empty[at] * pixel[4]) * share)).0;
        }
    }

    /// The gain that would let a faint picture show; 1 if it shows as it is.
    pub(super) fn needed_gain(&mut self) -> f32 {
        self.flush();
        let empty = self.palette.empty.light();
        // A prime stride falls in step with no texture.
        let stride = if self.page.pixels.len() > 100_000 { 37 } else { 1 };
        let covered = self.page.pixels.iter().step_by(stride).filter(|pixel| pixel[4] > 0.0);
        let mut strengths: Vec<f32> = covered.map(|pixel| strength(pixel, empty)).collect();
        let Some(last) = strengths.len().checked_sub(1) else { return 1.0 };
        let strong = *strengths.select_nth_unstable_by(last - last / 50, f32::total_cmp).1;
        if (1e-5..FAINT).contains(&strong) { 0.9 / strong } else { 1.0 }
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
        self.received == self.rect.area()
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

/// How far a pixel has gone from the empty colour towards the end of the range, in the channel that has gone furthest.
fn strength(pixel: &Ink, empty: [f32; 4]) -> f32 {
    let room = |at: usize| if pixel[at] < 0.0 { empty[at] } else { 1.0 - empty[at] };
    (0..4).map(|at| pixel[at].abs() / (pixel[4] * room(at).max(0.05))).fold(0.0, f32::max)
}

fn ink(colour: Colour, palette: &Palette) -> Ink {
    let (light, empty) = (colour.light(), palette.empty.light());
    std::array::from_fn(|at| if at < 4 { light[at] - empty[at] } else { 0.0 })
}
