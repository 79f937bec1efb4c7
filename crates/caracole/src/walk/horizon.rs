//! Where labels are known to be too high, so that a search by label need not look.

use super::search::ENDS;
use crate::board::{Board, Cell, Label, Offset};
use crate::piece::MAX_REACH;
use crate::rule::WalkRule;

const REMEMBERED_RINGS: usize = 64;

pub(super) struct Horizon {
    board: Board,
    has_lines: bool,
    /// Whether each aligned square of side 2^k holds consecutive labels, from a multiple of 4^k.
    has_nested_squares: bool,
    /// Some rings, each with the lowest label from there on.
    lowest: Vec<(u64, Label)>,
}

impl Horizon {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            has_lines: board.lines().is_some(),
            has_nested_squares: board.name() == "hilbert",
            lowest: Vec::new(),
        }
    }

    /// How many cells of a ray, from `cell` on, are known to have labels above `best`: [`ENDS`] if all are.
    /// Unless the caller `can_skip` cells, it is that or 0.
    pub(super) fn hopeless(&mut self, cell: Cell, step: Offset, best: Label, can_skip: bool) -> u64 {
        let Some(label) = self.board.label(cell).filter(|&label| label > best) else { return 0 };
        let ring = self.board.ring(cell);
        let ring_before = self.board.ring(cell - step);
        // Rings are convex, so a ray that has begun to climb through them never falls again.
        let is_past = if ring > ring_before {
            self.lowest_label_from(ring) > best
        } else {
            ring == ring_before && self.has_lines && self.runs_with_the_labels(label, ring, step)
        };
        match is_past {
            true => ENDS,
            false if can_skip && self.has_nested_squares => {
                // The largest square round the cell that does not hold the best label lies wholly above it.
                let level = ((label - self.board.first()) ^ (best - self.board.first())).ilog2() / 2;
                steps_within_square(cell, step, 1 << level)
            }
            false => 0,
        }
    }

    /// Whether a ray follows the line of a label the way that labels grow, and climbs once that line ends.
    fn runs_with_the_labels(&self, label: Label, ring: u64, step: Offset) -> bool {
        let span = u64::try_from(label - self.board.first()).ok().and_then(|index| self.board.span_at(index));
        span.is_some_and(|span| step.repeats(span.step) && self.board.ring(span.cell(span.len)) > ring)
    }

    /// No cell on this ring or beyond has a lower label.
    fn lowest_label_from(&mut self, ring: u64) -> Label {
        self.lowest.resize(REMEMBERED_RINGS, (0, 0));
        let (remembered, lowest) = &mut self.lowest[ring as usize % REMEMBERED_RINGS];
        if *remembered != ring {
            // Some rings hold exactly the first labels. On the Hilbert curve only those that end a power of two do.
            let inner = [ring - 1, (1 << ring.ilog2()) - 1].into_iter();
            let is_whole = |&radius: &u64| match self.has_nested_squares {
                true => (radius + 1).is_power_of_two(),
                false => !self.board.has_gaps_within(radius),
            };
            *lowest = self.board.first()
                + inner.into_iter().find(is_whole).map_or(0, |radius| self.board.cells_within(radius));
            *remembered = ring;
        }
        *lowest
    }

    /// The most steps between two cells of a finite board.
    pub(super) fn width(&mut self, rule: &WalkRule) -> Option<u64> {
        let end = rule.end()?;
        let beyond_the_end = || (1..=MAX_REACH).find(|&ring| self.lowest_label_from(ring) >= end);
        rule.radius.or(rule.board().last_ring()).or_else(beyond_the_end).map(|radius| 2 * radius)
    }
}

/// How many cells of a ray lie in the aligned square that holds its first. The board may be any quadrant.
fn steps_within_square(cell: Cell, step: Offset, side: u64) -> u64 {
    let along = |at: i64, step: i64| match at.unsigned_abs() % side {
        _ if step == 0 => ENDS,
        // On an axis, the ray may be leaving the board.
        _ if at == 0 => 1,
        within if at.signum() == step.signum() => (side - within).div_ceil(step.unsigned_abs()),
        within => within / step.unsigned_abs() + 1,
    };
    along(cell.x, step.dx).min(along(cell.y, step.dy))
}
