//! The cells near the origin, where a leap may pass two corners and must be looked up by its coordinates.

use crate::board::{Cell, Lines};

/// The line and position of every cell on the first lines. Small boards spend much of their time here.
#[derive(Debug)]
pub(super) struct Centre {
    /// The table spans this many cells each way from the origin.
    radius: i64,
    places: Vec<Option<(u16, u16)>>,
}

impl Centre {
    /// Holds the lines up to `last`.
    pub(super) fn new(lines: &Lines, last: u64) -> Self {
        let spans = || (0..=last).map(|line| lines.span(line));
        let ends = spans().flat_map(|span| [span.start, span.cell(span.len - 1)]);
        let radius = ends.map(Cell::chebyshev).max().unwrap_or(0) as i64;
        let mut centre = Self { radius, places: vec![None; (2 * radius as usize + 1).pow(2)] };
        let small = |number: usize| u16::try_from(number).expect("leaps within the engine's reach");
        for (line, span) in spans().enumerate() {
            for position in 0..span.len {
                let at = centre.slot(span.cell(position));
                centre.places[at] = Some((small(line), small(position)));
            }
        }
        centre
    }

    /// The line and position of a cell, if it is held.
    #[inline(always)]
    pub(super) fn place_of(&self, cell: Cell) -> Option<(u64, i64)> {
        if cell.x.abs().max(cell.y.abs()) > self.radius {
            return None;
        }
        self.places[self.slot(cell)].map(|(line, position)| (line.into(), position.into()))
    }

    #[inline(always)]
    fn slot(&self, cell: Cell) -> usize {
        ((cell.y + self.radius) * (2 * self.radius + 1) + cell.x + self.radius) as usize
    }
}
