//! Cells as text, with strokes between neighbours.

use std::collections::BTreeMap;

use crate::board::{Cell, Grid};

/// A page of text. Cells stand on every other line; hexagons are staggered by half a cell.
pub(in crate::picture) struct Typewriter {
    grid: Grid,
    downwards: bool,
    /// Characters from one cell to the next; an even number.
    pitch: i64,
    /// By line, then by column.
    marks: BTreeMap<i64, BTreeMap<i64, char>>,
}

impl Typewriter {
    /// A page for cells of up to `width` characters.
    pub(crate) fn new(grid: Grid, downwards: bool, width: usize) -> Self {
        Self { grid, downwards, pitch: (width + 1).next_multiple_of(2) as i64, marks: BTreeMap::new() }
    }

    /// The line and column of a cell's middle.
    fn centre(&self, cell: Cell) -> (i64, i64) {
        let stagger = if self.grid == Grid::Hex { cell.y * self.pitch / 2 } else { 0 };
        (if self.downwards { 2 * cell.y } else { -2 * cell.y }, cell.x * self.pitch + stagger)
    }

    /// Writes on a cell, over any stroke.
    pub(crate) fn write(&mut self, cell: Cell, text: &str) {
        let (line, column) = self.centre(cell);
        let start = column - text.chars().count() as i64 / 2;
        self.marks.entry(line).or_default().extend((start..).zip(text.chars()));
    }

    /// Joins two cells that touch. Side by side, they are joined with `across`.
    pub(crate) fn join(&mut self, a: Cell, b: Cell, across: char) {
        let (first, second) = (self.centre(a).min(self.centre(b)), self.centre(a).max(self.centre(b)));
        let marks = self.marks.entry(first.0.midpoint(second.0)).or_default();
        if first.0 == second.0 {
            return marks.extend((first.1..second.1).map(|column| (column, across)));
        }
        let stroke = ['╱', '│', '╲'][((second.1 - first.1).signum() + 1) as usize];
        marks.insert((first.1 + second.1).div_euclid(2), stroke);
    }

    pub(crate) fn finish(self) -> String {
        let left = self.marks.values().filter_map(|marks| marks.keys().next()).min().copied().unwrap_or(0);
        let has_strokes = self.marks.keys().any(|line| line % 2 != 0);
        let (top, bottom) = (self.marks.keys().next(), self.marks.keys().next_back());
        let typed = |line| {
            let (mut text, mut next) = (String::new(), left);
            for (&column, &mark) in self.marks.get(&line).into_iter().flatten() {
                text.extend((next..column).map(|_| ' ').chain([mark]));
                next = column + 1;
            }
            text
        };
        let lines = (*top.unwrap_or(&0)..=*bottom.unwrap_or(&0)).filter(|line| has_strokes || line % 2 == 0);
        lines.map(typed).collect::<Vec<_>>().join("\n")
    }
}
