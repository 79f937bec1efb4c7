//! How far the explorer looks.

use caracole::board::{Board, Cell, MAX_COORDINATE, Rect};
use caracole::job::Progress;

/// The explorer simulates no further. On the spiral that is 1.6e11 cells.
const HORIZON: u64 = 200_000;
/// A board of one's own is a table, which each task must fill again.
const CUSTOM_HORIZON: u64 = 1000;

pub(crate) fn is_custom(board: &Board) -> bool {
    board.name() == "custom"
}

/// The last ring that is simulated.
pub(crate) fn horizon(board: &Board) -> u64 {
    if is_custom(board) { CUSTOM_HORIZON.min(board.last_ring().unwrap_or(u64::MAX)) } else { HORIZON }
}

/// The part of a rectangle whose coordinates are at most `reach` from 0.
pub(crate) fn within(rect: Rect, reach: u64) -> Option<Rect> {
    let reach = reach.min(MAX_COORDINATE) as i64;
    rect.overlap(Rect::between(Cell::new(-reach, -reach), Cell::new(reach, reach)))
}

pub(crate) fn share(progress: Progress) -> f64 {
    progress.done as f64 / progress.total.unwrap_or(0).max(1) as f64
}
