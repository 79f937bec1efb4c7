//! The interface that every board implements.

use std::fmt::Debug;

use super::{BoardSpec, Cell, Grid, Lines, Rect};
use crate::expr::NamedTable;
use crate::{Memory, Result};

/// An order on some of the cells of a grid. An *index* is a label counted from 0.
///
/// Coordinates passed in are at most twice [`MAX_COORDINATE`](super::MAX_COORDINATE).
pub(crate) trait Numbering: Debug + Send + Sync {
    /// `None` off the board.
    fn index(&self, cell: Cell) -> Option<u128>;

    /// `None` past the last cell.
    fn cell(&self, index: u128) -> Option<Cell>;

    /// Fills `out` with the cells from index `first` on, and says how many there are: fewer only at the board's end.
    fn cells(&self, first: u64, out: &mut [Cell]) -> usize {
        (u128::from(first)..).zip(out).map_while(|(index, out)| self.cell(index).map(|cell| *out = cell)).count()
    }

    /// An index such that the cells from `first` up to it lie in rectangles that pass a test. It lets a cursor jump
    /// over what riders bar, on a board that has no lines.
    fn skip(&self, first: u64, _is_closed: &dyn Fn(Rect) -> bool) -> u64 {
        first
    }

    /// A bound above the indices in a rectangle, if the board knows a closer one than its rings give.
    fn end_in(&self, _rect: Rect) -> Option<u128> {
        None
    }

    fn ring(&self, cell: Cell) -> u64;

    /// How many cells lie on rings 0 to `radius`.
    fn cells_within(&self, radius: u64) -> u128;

    /// One more than the highest index on rings 0 to `radius`.
    fn end_within(&self, radius: u64) -> u128 {
        self.cells_within(radius)
    }

    /// The outermost ring of the first `cells` indices. The default suits boards that finish each ring in turn.
    fn radius_holding(&self, cells: u64) -> u64 {
        self.cell(cells.saturating_sub(1).into()).map_or(0, |cell| self.ring(cell))
    }

    /// How many rings lie wholly before an index, if the board knows without a search.
    fn rings_before(&self, _index: u64) -> Option<u64> {
        None
    }

    /// A rectangle around rings 0 to `radius`.
    fn bounds(&self, radius: u64) -> Rect {
        Rect::centred(radius)
    }

    fn grid(&self) -> Grid {
        Grid::Square
    }

    fn is_drawn_downwards(&self) -> bool {
        false
    }

    /// The straight lines that make up the rings, if there are any.
    fn lines(&self) -> Option<Lines> {
        None
    }

    /// How many paths from the first cell take labels in turn.
    fn arms(&self) -> u128 {
        1
    }

    /// `None` if the board is infinite.
    fn last_ring(&self) -> Option<u64> {
        None
    }

    /// Fails if a cell or an index that should have an answer got `None`.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Whatever it stores is claimed on this account from now on.
    fn draw_on(&self, _memory: &Memory) {}

    /// Whether its definition calls the table.
    fn calls(&self, _table: &NamedTable) -> bool {
        false
    }

    /// The definition of a user's board, in canonical spelling.
    fn spec(&self) -> Option<BoardSpec> {
        None
    }
}
