//! A layer that gives each part of a lattice the colour of its point.

use super::mesh::Lattice;
use crate::Script;
use crate::picture::layer::{Layer, Strip};
use crate::picture::png_file::Pixels;
use crate::picture::{Colour, Layout};

pub(super) struct Map {
    pub points: Lattice,
    /// By rows, from the least y.
    pub colours: Vec<Colour>,
    pub layout: Layout,
}

impl Map {
    /// Four spots of each pixel smooth the edges.
    pub(super) fn row(&self, y: u32, rgba: &mut [u8]) {
        let Lattice { rect, columns, rows } = self.points;
        let per_cell = (columns as f64 / rect.width() as f64, rows as f64 / rect.height() as f64);
        let colour = |x: f64, y: f64| {
            let (across, up) = self.layout.cells_from(rect.min, (x, y));
            let (column, row) = ((across + 0.5) * per_cell.0, (up + 0.5) * per_cell.1);
            let is_inside = (0.0..columns as f64).contains(&column) && (0.0..rows as f64).contains(&row);
            if is_inside { self.colours[row as usize * columns + column as usize] } else { Colour::CLEAR }
        };
        for (x, pixel) in (0..).zip(rgba.as_chunks_mut().0) {
            let spots = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)];
            let spots = spots.map(|(dx, dy)| colour(f64::from(x) + dx, f64::from(y) + dy));
            *pixel = if spots == [spots[0]; 4] { spots[0] } else { Colour::mean(spots) }.0;
        }
    }
}

impl Layer for Map {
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
