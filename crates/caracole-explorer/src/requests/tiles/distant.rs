//! Tiles of a proved pattern with so many cells to a pixel that only their shares can be known.

use std::collections::VecDeque;

use caracole::job::Budget;
use caracole::picture::Palette;
use caracole::place::Options;
use caracole::proof::{Overview, Theorem};
use caracole::{Result, Status};

use super::canvas::Place;
use super::grid::{Grid, Patch};

/// From this level on, a proof does not visit the cells.
pub(crate) const LEAST_LEVEL: u32 = 6;

pub(crate) struct Distant {
    pub theorem: Theorem,
    pub palette: Palette,
    pub grid: Grid,
    pub options: Options,
    pub queue: VecDeque<(Place, Patch)>,
    /// That of the first tile in the queue.
    pub overview: Option<Overview>,
}

impl Distant {
    /// Works on the next tile, and gives it once it is finished.
    pub(crate) fn advance(&mut self, budget: Budget) -> Result<Option<(Place, Vec<u8>)>> {
        let Some((place, patch)) = self.queue.front() else { return Ok(None) };
        let start = || self.theorem.overview(patch.cells, 1 << self.grid.level, &self.options);
        let mut overview = self.overview.take().map_or_else(start, Ok)?;
        if overview.advance(budget.work)? == Status::Running {
            self.overview = Some(overview);
            return Ok(None);
        }
        let finished = (*place, patch.tile(&self.pixels(&overview), &[0; 4]));
        self.queue.pop_front();
        Ok(Some(finished))
    }

    fn pixels(&self, overview: &Overview) -> Vec<u8> {
        let mut pixels = Vec::with_capacity(4 * overview.columns() * overview.rows());
        let mut last: (&[f32], [u8; 4]) = (&[], [0; 4]);
        for row in 0..overview.rows() {
            let row = if self.grid.downwards { row } else { overview.rows() - 1 - row };
            for shares in (0..overview.columns()).map(|column| overview.shares(column, row)) {
                if shares != last.0 {
                    last = (shares, self.palette.mix(shares).rgba());
                }
                pixels.extend(last.1);
            }
        }
        pixels
    }
}
