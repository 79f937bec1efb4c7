//! Pictures of values: the terms of a sequence, and a mex labelling.

use super::caption::{Caption, Sign, title};
use super::diagram::HEX_ROW;
use super::layer::{Layer, Strip};
use super::png_file::Pixels;
use super::{Colour, Diagram, Layout, Mark, Metadata, Plot, Scene, Series, Settings};
use crate::board::{Cell, Grid};
use crate::mex::{Table, Value};
use crate::number::grouped;
use crate::rule::MexRule;
use crate::{Result, Script};

/// Up to this many colours, the key lists each.
const MOST_LISTED: usize = 16;
/// From this many pixels a cell, cells are shapes; from the second, they show their values.
const SHAPES_FROM: f32 = 6.0;
const NUMBERS_FROM: f32 = 20.0;
/// More cells than this are pixels at any scale.
const MOST_SHAPES: u64 = 100_000;

impl Plot {
    /// The terms of a sequence against their indices, the first of which is `offset`.
    pub fn of_terms(title: impl Into<String>, terms: &[i128], offset: i64, colour: Colour) -> Self {
        let points = terms.iter().enumerate().map(|(at, &term)| (offset as f64 + at as f64, term as f64));
        let mut plot = Self::new(title, "n", "a(n)");
        plot.series.push(Series::new("", colour, Mark::Points, points.collect()));
        plot
    }
}

impl Table {
    /// Where its cells lie. Call it before the run, to refuse a picture that is too large.
    pub fn layout(&self, settings: &Settings) -> Result<Layout> {
        let (board, rect) = (self.board(), self.rect());
        let layout = if board.grid() == Grid::Hex && board.lines().is_some() {
            let radius = rect.max.x;
            Layout::of(board, [(radius, 0), (-radius, 0), (0, radius), (0, -radius)].map(|(x, y)| Cell::new(x, y)))
        } else {
            Layout::of(board, rect.corners())
        };
        settings.sized(match rect.width().max(rect.height()) {
            side @ ..=1200 => layout.scaled((1200 / side).min(40) as f64),
            1201..=8192 => layout,
            _ => layout.fitted(4096),
        })
    }

    /// Draws the labelling of a rule out to a radius. Value v takes colour v of those chosen, which repeat; with none,
    /// values run from violet at 0 to yellow at the highest. Large cells also show their values.
    pub fn scene(self, rule: &MexRule, radius: u64, settings: &Settings) -> Result<Scene> {
        let colours = settings.palette.chosen();
        let layout = self.layout(settings)?;
        let highest = self.highest();
        let colour = |value: Value| match colours.len() {
            0 => Colour::ramp(f64::from(value) / f64::from(highest.max(1))),
            count => colours[value as usize % count],
        };
        let all: Vec<Colour> = (0..=highest).map(colour).collect();
        let description = format!("radius {}, values 0 to {}", grouped(radius), grouped(highest));
        let caption = Caption {
            title: format!("Mex values of {}", title(&rule.spec(), self.board())),
            detail: description.clone(),
            key: key(&all, colours.len()),
        };
        let mut scene = if layout.scale() >= SHAPES_FROM && self.rect().area() <= MOST_SHAPES.into() {
            self.diagram(layout, &all)?
        } else {
            Scene::of_layer(Values { table: self, layout, lights: all.iter().map(|colour| colour.light()).collect() })?
        };
        scene.background = settings.palette.empty;
        scene.metadata = Metadata { description, ..Metadata::new(rule.name()) };
        let caption = settings.has_key(scene.width()).then_some(caption);
        settings.framed(scene, caption)
    }

    fn diagram(&self, layout: Layout, colours: &[Colour]) -> Result<Scene> {
        let mut diagram = Diagram::new(layout, Diagram::cells_in(self.board(), self.rect())?)?;
        let valued: Vec<_> = diagram.cells.iter().filter_map(|&cell| Some((cell, self.value(cell)?))).collect();
        for &(cell, value) in &valued {
            diagram.fill(cell, colours[value as usize]);
        }
        for &(cell, value) in valued.iter().filter(|_| layout.scale() >= NUMBERS_FROM) {
            diagram.label(cell, value, colours[value as usize].contrasting());
        }
        Ok(diagram.scene)
    }
}

/// `period` is the number of colours that repeat, if they do.
fn key(colours: &[Colour], period: usize) -> Vec<(Sign, String)> {
    let repeats = (1..colours.len()).contains(&period);
    if !repeats && colours.len() > MOST_LISTED {
        let ramp = (0..128).map(|step| colours[step * (colours.len() - 1) / 127]).collect();
        return vec![(Sign::Ramp(ramp, ["0".to_owned(), grouped(colours.len() - 1)]), String::new())];
    }
    let name = |value: usize| if repeats { format!("{value} mod {period}") } else { value.to_string() };
    let listed = colours.iter().take(if repeats { period } else { MOST_LISTED });
    listed.enumerate().map(|(value, &colour)| (Sign::Square(colour), name(value))).collect()
}

/// Each cell is a rectangle, and each pixel the mean of what covers it, in linear light.
struct Values {
    table: Table,
    layout: Layout,
    /// That of each value.
    lights: Vec<[f32; 4]>,
}

impl Values {
    fn row(&self, y: u32, rgba: &mut [u8]) {
        let (rect, layout) = (self.table.rect(), self.layout);
        let across = layout.exact_scale();
        let down = if layout.grid() == Grid::Hex { across * HEX_ROW } else { across };
        let mut sums = vec![[0.0; 4]; rgba.len() / 4];
        let near = layout.rows_between(y.into(), (y + 1).into());
        for row in rect.min.y.max(*near.start())..=rect.max.y.min(*near.end()) {
            let (left, middle) = layout.exact_centre(Cell::new(rect.min.x, row));
            let Some((_, tall)) = covered(middle, down, y + 1).find(|&(pixel, _)| pixel == y) else { continue };
            let number = if layout.is_downwards() { row - rect.min.y } else { rect.max.y - row };
            for (column, &value) in self.table.rows().nth(number as usize).into_iter().flatten().enumerate() {
                let Some(light) = self.lights.get(value as usize) else { continue };
                for (x, wide) in covered(left + column as f64 * across, across, sums.len() as u32) {
                    sums[x as usize].iter_mut().zip(light).for_each(|(sum, light)| *sum += light * wide * tall);
                }
            }
        }
        sums.into_iter().zip(rgba.as_chunks_mut().0).for_each(|(sum, pixel)| *pixel = Colour::from_light(sum).0);
    }
}

impl Layer for Values {
    fn size(&self) -> (u32, u32) {
        let (width, height) = self.layout.size();
        (width as u32, height as u32)
    }

    fn pixels(&self) -> Pixels {
        Pixels::Rgba
    }

    fn strip(&self, _: u32) -> Script<'_, Strip<'_>> {
        Strip::ready(self.size().1, |y, rgba: &mut [u8]| self.row(y, rgba))
    }
}

/// The pixels below `limit` that a length covers when centred on `middle`, and how much of each.
#[inline]
fn covered(middle: f64, length: f64, limit: u32) -> impl Iterator<Item = (u32, f32)> {
    let (from, to) = (middle - length / 2.0, middle + length / 2.0);
    let share = move |pixel: u32| (to.min(f64::from(pixel) + 1.0) - from.max(pixel.into())) as f32;
    (from as u32..limit).map(move |pixel| (pixel, share(pixel))).take_while(|&(_, share)| share > 0.0)
}
