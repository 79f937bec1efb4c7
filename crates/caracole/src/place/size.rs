//! How much of a placement is wanted.

use crate::Result;
use crate::board::Board;
use crate::error::bad_input;
use crate::number::grouped;

/// No simulation goes further.
pub const MAX_RADIUS: u64 = 10_000_000;

/// Where a run stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// Rings 0 to this one.
    Radius(u64),
    /// The first so many labels.
    Cells(u64),
    /// So many rounds. The cells between the cursors stay undecided.
    Pieces(u64),
}

impl Size {
    pub(crate) fn check(self, board: &Board, armies: usize) -> Result<()> {
        let most_cells = || board.cells_within(MAX_RADIUS);
        let (what, value, least, most) = match self {
            Self::Radius(radius) => ("radius", radius, 0, MAX_RADIUS.into()),
            Self::Cells(cells) => ("number of cells", cells, 1, most_cells()),
            Self::Pieces(pieces) => ("number of pieces", pieces, 1, most_cells() / armies as u128),
        };
        if value < least {
            return Err(bad_input!("the {what} must be at least {least}"));
        }
        if u128::from(value) > most {
            return Err(bad_input!(
                "the {what} {} is too large to simulate; the limit is {}",
                grouped(value),
                grouped(most)
            ));
        }
        Ok(())
    }

    /// The outermost ring of the result. For [`Size::Pieces`] only a run can tell: see [`Counts::radius`](super::Counts).
    pub fn radius(self, board: &Board) -> Option<u64> {
        match self {
            Self::Radius(radius) => Some(radius),
            Self::Cells(cells) => Some(board.radius_holding(cells)),
            Self::Pieces(_) => None,
        }
    }
}
