//! How much of a placement is wanted.

use crate::board::Board;
use crate::error::bad_input;
use crate::number::{bytes, grouped, last_where};
use crate::{Advice, Memory, Result};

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
    pub(crate) fn check(self, board: &Board, turns_a_round: usize) -> Result<()> {
        let most_cells = || board.cells_within(MAX_RADIUS);
        let (what, value, least, most) = match self {
            Self::Radius(radius) => ("radius", radius, 0, MAX_RADIUS.into()),
            Self::Cells(cells) => ("number of cells", cells, 1, most_cells()),
            Self::Pieces(pieces) => ("number of pieces", pieces, 1, most_cells() / turns_a_round as u128),
        };
        if value < least {
            return Err(bad_input!("the {what} must be at least {least}").at(self.key()));
        }
        if u128::from(value) > most {
            let error =
                bad_input!("the {what} {} is too large to simulate; the limit is {}", grouped(value), grouped(most));
            return Err(error.at(self.key()));
        }
        Ok(())
    }

    /// The setting that gives it.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Radius(_) => "radius",
            Self::Cells(_) => "cells",
            Self::Pieces(_) => "pieces",
        }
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

/// Refuses a radius that is known not to fit in memory, and names one that would. `need` gives the bytes for a radius.
pub(crate) fn foresee(memory: &Memory, radius: u64, need: impl Fn(u64) -> u64) -> Result<()> {
    let room = memory.room();
    if need(radius) <= room {
        return Ok(());
    }
    let fits = last_where(radius, |radius| need(radius) <= room);
    let refusal = bad_input!(
        "radius {} needs about {}, over the memory ceiling of {}; radius {} would fit",
        grouped(radius),
        bytes(u128::from(need(radius)) + u128::from(memory.ceiling() - room)),
        bytes(memory.ceiling().into()),
        grouped(fits)
    );
    Err(refusal.advise(Advice::Raise("memory")).at("memory"))
}
