//! The pieces of armies that are too sparse to see, to be drawn as dots.

use std::collections::BTreeMap;

use super::super::bits;
use super::super::clip::clip;
use crate::board::{Rect, Span};
use crate::picture::{Layout, Palette, Point, Scene, Style};
use crate::place::{Line, Sink};

/// So many dots would fit along the longer side, unless they were then narrower than so many pixels.
const DOTS_A_SIDE: f64 = 240.0;
const LEAST_DIAMETER: f64 = 2.4;
/// An army is not sparse if it holds more than one cell in so many, or has pieces in more than one square in so many.
const SPARSE_CELLS: u128 = 50;
const SPARSE_SQUARES: f64 = 5.0;

/// The [`Sink`] that keeps one piece of each army in each small square of the page, until they prove too many.
#[derive(Clone, Debug)]
pub(super) struct Specks {
    rect: Rect,
    layout: Layout,
    /// That of a dot, in pixels. A square is half as wide.
    diameter: f64,
    /// `None` for an army that is not sparse.
    armies: Vec<Option<Sparse>>,
}

#[derive(Clone, Debug, Default)]
struct Sparse {
    pieces: u64,
    squares: BTreeMap<(i32, i32), Point>,
}

impl Specks {
    pub(super) fn new(armies: usize, rect: Rect, layout: Layout) -> Self {
        let (width, height) = layout.size();
        let diameter = (width.max(height) as f64 / DOTS_A_SIDE).max(LEAST_DIAMETER);
        let are_cells_small = layout.exact_scale() < 0.7 * diameter;
        Self { rect, layout, diameter, armies: vec![are_cells_small.then(Sparse::default); armies] }
    }

    /// Those whose pieces are few even where they stand, unlike a small solid patch.
    fn dotted(&self) -> impl Iterator<Item = (usize, &Sparse)> {
        let cells_a_square = (self.diameter / 2.0 / self.layout.exact_scale()).powi(2);
        let is_scattered = move |army: &&Sparse| {
            army.pieces > 0 && army.pieces as f64 <= army.squares.len() as f64 * (cells_a_square / 4.0).max(1.0)
        };
        self.armies
            .iter()
            .enumerate()
            .filter_map(move |(number, army)| Some((number, army.as_ref().filter(is_scattered)?)))
    }

    pub(super) fn are_needed(&self) -> bool {
        self.dotted().next().is_some()
    }

    pub(super) fn draw(&self, scene: &mut Scene, palette: &Palette) {
        let mut dots: Vec<_> =
            self.dotted().flat_map(|(army, own)| own.squares.iter().map(move |dot| (dot, army))).collect();
        // No army lies wholly over another.
        dots.sort_by_key(|&((square, _), _)| (square.1, square.0));
        for ((_, &centre), army) in dots {
            scene.circle(centre, self.diameter as f32 / 2.0, Style::fill(palette.army(army)));
        }
    }
}

impl Sink for Specks {
    fn line(&mut self, line: &Line<'_>) {
        let (inside, side) = (clip(line.span(), self.rect), self.diameter / 2.0);
        let (width, height) = self.layout.size();
        let most_squares = (width * height) as f64 / (side * side) / SPARSE_SQUARES;
        let stride = (side / self.layout.exact_scale() / line.span().step.reach().max(1) as f64) as usize + 1;
        for (number, slot) in self.armies.iter_mut().enumerate().filter(|&(number, _)| line.count(number) > 0) {
            let Some(army) = slot else { continue };
            let plane = line.plane(number);
            let is_whole = inside.len() == line.span().len;
            army.pieces += if is_whole { line.count(number) } else { bits::weigh(Some(plane), inside.clone()).0 };
            let mut from = inside.start;
            while let Some(position) = bits::next(plane, from..inside.end) {
                let (x, y) = self.layout.exact_centre(line.span().cell(position));
                army.squares.entry(((x / side) as i32, (y / side) as i32)).or_insert((x as f32, y as f32));
                from = position + stride;
            }
            let is_dense = u128::from(army.pieces) > self.rect.area() / SPARSE_CELLS;
            slot.take_if(|army| is_dense || army.squares.len() as f64 > most_squares);
        }
    }

    fn wants(&self, span: &Span) -> bool {
        !self.is_full() && !clip(span, self.rect).is_empty()
    }

    fn is_full(&self) -> bool {
        self.armies.iter().all(Option::is_none)
    }
}
