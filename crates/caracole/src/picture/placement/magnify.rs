//! Draws cells larger than pixels with smooth edges: hexagons, and squares that are not a whole number of pixels.

use super::Window;
use crate::board::{Cell, Grid};
use crate::picture::diagram::HEX_ROW;
use crate::picture::{Colour, Layout};

/// Level cuts through each row of pixels where hexagons have slanted edges.
const CUTS: u32 = 4;

/// A row of cells as it crosses a row of pixels.
struct Slice {
    y: i64,
    /// How much of the pixels' height it takes.
    weight: f32,
    /// How much of each cell's width it takes.
    breadth: f64,
}

/// Colours a row of pixels by how much of each the cells cover. `light` is that of each code.
pub(super) fn row(window: &Window, layout: &Layout, light: &[[f32; 4]], y: u32, rgba: &mut [u8]) {
    let (rect, scale) = (window.rect, layout.exact_scale());
    let mut pixels = vec![[0.0; 4]; rgba.len() / 4];
    let mut cells = vec![[0.0; 4]; rect.width() as usize];
    for slice in slices(layout, y).into_iter().filter(|slice| (rect.min.y..=rect.max.y).contains(&slice.y)) {
        let first = Cell::new(rect.min.x, slice.y);
        window.look_up(window.place(first).1 as usize, light, &mut cells);
        let left = layout.exact_centre(first).0 - slice.breadth * scale / 2.0;
        for (column, light) in cells.iter().enumerate().filter(|(_, light)| light[3] > 0.0) {
            let from = left + column as f64 * scale;
            cover(&mut pixels, from, from + slice.breadth * scale, light.map(|value| value * slice.weight));
        }
    }
    pixels.into_iter().zip(rgba.as_chunks_mut().0).for_each(|(light, to)| *to = Colour::from_light(light).0);
}

fn cover(pixels: &mut [[f32; 4]], from: f64, to: f64, light: [f32; 4]) {
    for (x, pixel) in pixels.iter_mut().enumerate().take(to as usize + 1).skip(from as usize) {
        let share = (to.min(x as f64 + 1.0) - from.max(x as f64)).max(0.0) as f32;
        pixel.iter_mut().zip(light).for_each(|(sum, value)| *sum += value * share);
    }
}

fn slices(layout: &Layout, y: u32) -> Vec<Slice> {
    let (top, scale) = (f64::from(y), layout.exact_scale());
    let near = layout.rows_between(top, top + 1.0);
    let slice = |y: i64| {
        let centre = layout.exact_centre(Cell::new(0, y)).1;
        if layout.grid() == Grid::Square {
            let weight = ((centre + scale / 2.0).min(top + 1.0) - (centre - scale / 2.0).max(top)) as f32;
            return vec![Slice { y, weight, breadth: 1.0 }];
        }
        let cut = |cut: u32| {
            let distance = (top + (f64::from(cut) + 0.5) / f64::from(CUTS) - centre).abs() / scale;
            Slice { y, weight: 1.0 / CUTS as f32, breadth: (2.0 - 4.0 * HEX_ROW * distance).min(1.0) }
        };
        let cuts: Vec<_> = (0..CUTS).map(cut).collect();
        if cuts.iter().all(|cut| cut.breadth == 1.0) { vec![Slice { y, weight: 1.0, breadth: 1.0 }] } else { cuts }
    };
    near.flat_map(slice).filter(|slice| slice.weight > 0.0 && slice.breadth > 0.0).collect()
}
