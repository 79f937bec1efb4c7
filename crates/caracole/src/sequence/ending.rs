//! Why a list has no more terms.

use crate::board::Label;
use crate::number::{counted, grouped};
use crate::place::Size;
use crate::{Advice, Error, failed};

/// Why a sequence gave no more terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It gave as many as were asked for.
    Enough,
    /// It is finite, and these are all.
    Whole,
    /// The search stopped, and there may be more.
    Cut(Limit),
}

/// Where the search for terms stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// It covered this part of the board.
    Size(Size),
    /// The walk is still moving after so many moves.
    Moves {
        /// How many.
        moves: u64,
        /// Whether the user set that limit.
        is_chosen: bool,
    },
    /// The next term needs the end of a walk, which met a limit that the user did not set.
    Undecided {
        /// The values of the parameters, like `n = 4`.
        walk: String,
        /// The limit.
        moves: u64,
    },
    /// Every label from this one on is a term too.
    AllFrom(Label),
}

impl Limit {
    /// Says where the search stopped, and how to go on.
    pub fn error(&self) -> Error {
        let searched = |extent: String, key| failed!("there are no more {extent}").advise(Advice::Raise(key));
        match self {
            Self::Size(Size::Radius(radius)) => searched(format!("within radius {}", grouped(radius)), "radius"),
            Self::Size(Size::Cells(cells)) => searched(format!("in the first {}", counted(cells, "cell")), "cells"),
            Self::Size(Size::Pieces(rounds)) => searched(format!("in {}", counted(rounds, "round")), "pieces"),
            Self::Moves { moves, .. } => {
                failed!("the walk is still moving after {}", counted(moves, "move")).advise(Advice::Raise("max-moves"))
            }
            Self::Undecided { walk, moves } => failed!(
                "the walk for {walk} is still moving after {}, the default limit, and may yet be trapped \
                 (only a proof, or a limit of your own, makes that a term of -1)",
                counted(moves, "move")
            )
            .advise(Advice::Raise("max-moves")),
            Self::AllFrom(label) => {
                failed!("every label from {label} on is unvisited too").advise(Advice::Set("terms"))
            }
        }
    }

    /// Whether the terms before it are all that the user meant, so that they can be sorted.
    pub(super) fn is_meant(&self) -> bool {
        matches!(self, Self::Size(_) | Self::Moves { is_chosen: true, .. } | Self::AllFrom(_))
    }
}
