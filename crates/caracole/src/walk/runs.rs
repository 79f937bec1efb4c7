//! Long runs of closed cells on the lines of a rider, so that it passes over each in one step.
//!
//! A closed cell stays closed, so a run that was seen once is right for ever, and can only grow.

use super::field::Closed;
use crate::board::{Cell, Offset};
use crate::hash::{HashMap, table_bytes};

/// Shorter runs are quicker to look along than to look up.
const SHORTEST: i64 = 8;

/// Roughly the nanoseconds that it takes to test one cell.
const CELL_COST: u64 = 5;

/// The first and the last cell of a run, in steps along its line.
type Run = (i64, i64);

#[derive(Default)]
pub(super) struct ClosedRuns {
    /// The runs, in order, by the step of their line and the cell at its position 0.
    lines: HashMap<(Offset, Cell), Vec<Run>>,
    runs: u64,
}

impl ClosedRuns {
    /// How many cells in a row are closed, from one that is.
    #[inline]
    pub(super) fn length(&mut self, closed: &mut impl Closed, cell: Cell, step: Offset, work: &mut u64) -> u64 {
        *work += SHORTEST as u64 * CELL_COST;
        match (1..SHORTEST).find(|&steps| !closed.contains(cell + step * steps)) {
            Some(steps) => steps as u64,
            None => self.long_length(closed, cell, step, work),
        }
    }

    fn long_length(&mut self, closed: &mut impl Closed, cell: Cell, step: Offset, work: &mut u64) -> u64 {
        // Counted along the longer leg, position 0 is no further out than twice the cell.
        let (at, leg) = if step.dx.abs() >= step.dy.abs() { (cell.x, step.dx) } else { (cell.y, step.dy) };
        let first = (at * leg.signum()).div_euclid(leg.abs());
        let runs = self.lines.entry((step, cell - step * first)).or_default();
        let merged_from = runs.partition_point(|&(_, last)| last < first - 1);
        let mut merged_to = merged_from;
        let mut run = (first, first + SHORTEST - 1);
        loop {
            if let Some(&known) = runs.get(merged_to).filter(|known| known.0 <= run.1 + 1) {
                run = (run.0.min(known.0), run.1.max(known.1));
                merged_to += 1;
            } else if closed.contains(cell + step * (run.1 + 1 - first)) {
                run.1 += 1;
                *work += CELL_COST;
            } else {
                break;
            }
        }
        self.runs = self.runs + 1 - (merged_to - merged_from) as u64;
        runs.splice(merged_from..merged_to, [run]);
        (run.1 + 1 - first) as u64
    }

    pub(super) fn bytes(&self) -> u64 {
        let lists = (4 * self.lines.len() as u64 + 2 * self.runs) * size_of::<Run>() as u64;
        table_bytes::<((Offset, Cell), Vec<Run>)>(self.lines.len()) + lists
    }
}
