//! A long route, drawn straight into pixels.

use crate::Result;
use crate::board::Cell;
use crate::picture::{Colour, Layout, Raster};

/// Lines that would set more pixels than this, for each pixel of the picture, only hide each other.
/// Then the cells are drawn instead.
const MOST_OVERDRAW: f64 = 12.0;

pub(super) struct Pixels {
    pub layout: Layout,
    pub raster: Raster,
    /// How many steps it shows.
    pub shown: usize,
    draws_lines: bool,
}

impl Pixels {
    pub(super) fn new(layout: Layout, routes: &[Vec<Cell>]) -> Result<Self> {
        let (width, height) = layout.size();
        Raster::check(width, height)?;
        let legs = routes.iter().flat_map(|route| route.array_windows().map(|&[from, to]| (to - from).reach()));
        let ink = legs.sum::<u64>() as f64 * f64::from(layout.scale());
        let raster = Raster::new(width as u32, height as u32, Colour::CLEAR)?;
        Ok(Self { layout, raster, shown: 0, draws_lines: ink <= MOST_OVERDRAW * (width * height) as f64 })
    }

    pub(super) fn draw(&mut self, cells: &[Cell], colour: Colour) {
        let half = f64::from(self.layout.scale()) / 2.0;
        for &[from, to] in cells.array_windows() {
            let (x, y) = self.layout.exact_centre(to);
            if !self.draws_lines {
                let span =
                    |centre: f64| (centre - half) as u32..((centre + half) as u32).max((centre - half) as u32 + 1);
                span(y).for_each(|row| span(x).for_each(|column| self.raster.set(column, row, colour)));
                continue;
            }
            let (from_x, from_y) = self.layout.exact_centre(from);
            let (dx, dy) = (x - from_x, y - from_y);
            let dots = dx.abs().max(dy.abs()) as u32 + 1;
            for share in (0..dots).map(|dot| f64::from(dot) / f64::from(dots)) {
                self.raster.set((x - dx * share) as u32, (y - dy * share) as u32, colour);
            }
        }
    }
}
