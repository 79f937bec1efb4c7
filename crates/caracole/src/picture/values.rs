//! Pictures of values: the terms of a sequence, and a mex labelling.

use super::diagram::HEX_ROW;
use super::{Colour, Diagram, Layout, Mark, Plot, Raster, Scene, Series};
use crate::Result;
use crate::board::{Cell, Grid};
use crate::mex::{Table, Value};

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
    /// Where its cells lie, at a scale that suits their number.
    pub fn layout(&self) -> Layout {
        let (board, rect) = (self.board(), self.rect());
        let layout = if board.grid() == Grid::Hex && board.lines().is_some() {
            let radius = rect.max.x;
            Layout::of(board, [(radius, 0), (-radius, 0), (0, radius), (0, -radius)].map(|(x, y)| Cell::new(x, y)))
        } else {
            Layout::of(board, rect.corners())
        };
        match rect.width().max(rect.height()) {
            side @ ..=1200 => layout.scaled((1200 / side).min(40) as f64),
            1201..=8192 => layout,
            _ => layout.fitted(4096),
        }
    }

    /// Draws the labelling. Value v takes colour v of `colours`, which repeat; with none, values run from violet at 0
    /// to yellow at the highest. Large cells also show their values.
    pub fn scene(&self, layout: Layout, colours: &[Colour]) -> Result<Scene> {
        let colour = |value: Value| match colours.len() {
            0 => Colour::ramp(f64::from(value) / f64::from(self.highest().max(1))),
            count => colours[value as usize % count],
        };
        let colours: Vec<Colour> = (0..=self.highest()).map(colour).collect();
        if layout.scale() >= SHAPES_FROM && self.rect().width() * self.rect().height() <= MOST_SHAPES {
            return self.diagram(layout, &colours);
        }
        let mut scene = layout.scene()?;
        let raster = self.raster(layout, (scene.width(), scene.height()), &colours)?;
        scene.raster((0.0, 0.0), (scene.width() as f32, scene.height() as f32), raster);
        Ok(scene)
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

    /// Each cell is a rectangle, and each pixel the mean of what covers it, in linear light.
    fn raster(&self, layout: Layout, (width, height): (u32, u32), colours: &[Colour]) -> Result<Raster> {
        let mut raster = Raster::new(width, height, Colour::CLEAR)?;
        let lights: Vec<[f32; 4]> = colours.iter().map(|colour| colour.light()).collect();
        let (rect, across) =
            (self.rect(), layout.exact_centre(Cell::new(1, 0)).0 - layout.exact_centre(Cell::ORIGIN).0);
        let down = if self.board().grid() == Grid::Hex { across * HEX_ROW } else { across };
        let (mut sums, mut open) = (vec![[0.0; 4]; width as usize], 0);
        let mut close = |sums: &mut [[f32; 4]], y: u32| {
            (0..).zip(sums).for_each(|(x, sum)| raster.set(x, y, Colour::from_light(std::mem::take(sum))));
        };
        for (number, row) in (0..).zip(self.rows()) {
            let y = if self.board().is_drawn_downwards() { rect.min.y + number } else { rect.max.y - number };
            let (left, middle) = layout.exact_centre(Cell::new(rect.min.x, y));
            for (pixel_row, tall) in covered(middle, down, height) {
                if pixel_row > open {
                    close(&mut sums, std::mem::replace(&mut open, pixel_row));
                }
                for (column, light) in
                    row.iter().enumerate().filter_map(|(at, &value)| Some((at, lights.get(value as usize)?)))
                {
                    for (x, wide) in covered(left + column as f64 * across, across, width) {
                        sums[x as usize].iter_mut().zip(light).for_each(|(sum, light)| *sum += light * wide * tall);
                    }
                }
            }
        }
        close(&mut sums, open);
        Ok(raster)
    }
}

/// The pixels below `limit` that a length covers when centred on `middle`, and how much of each.
#[inline]
fn covered(middle: f64, length: f64, limit: u32) -> impl Iterator<Item = (u32, f32)> {
    let (from, to) = (middle - length / 2.0, middle + length / 2.0);
    let share = move |pixel: u32| (to.min(f64::from(pixel) + 1.0) - from.max(pixel.into())) as f32;
    (from as u32..limit).map(move |pixel| (pixel, share(pixel))).take_while(|&(_, share)| share > 0.0)
}
