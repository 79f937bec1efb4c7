//! What an expression may say about a move, besides the names of the cell that it reaches.

use std::sync::LazyLock;

use crate::board::{Board, CellNames};
use crate::expr::{Expr, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WalkName {
    Here,
    Dx,
    Dy,
    PreviousDx,
    PreviousDy,
    Turn,
    Degree,
    Moves,
    Walker,
    Neighbours,
    Exits,
    Routes,
    Crossings,
    Visits,
    Visited,
}

const NAMES: [(&str, WalkName); 16] = [
    ("here", WalkName::Here),
    ("dx", WalkName::Dx),
    ("dy", WalkName::Dy),
    ("previous_dx", WalkName::PreviousDx),
    ("previous_dy", WalkName::PreviousDy),
    ("turn", WalkName::Turn),
    ("degree", WalkName::Degree),
    ("moves", WalkName::Moves),
    ("walker", WalkName::Walker),
    ("neighbours", WalkName::Neighbours),
    ("neighbors", WalkName::Neighbours),
    ("exits", WalkName::Exits),
    ("routes", WalkName::Routes),
    ("crossings", WalkName::Crossings),
    ("visits", WalkName::Visits),
    ("visited", WalkName::Visited),
];

impl WalkName {
    /// The names of a cell, then these.
    pub(crate) fn vocabulary(board: &Board) -> Vocabulary {
        static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
            NAMES.iter().fold(CellNames::vocabulary(), |vocabulary, &(word, name)| match name {
                WalkName::Visited => vocabulary.function(word, 2..=2),
                _ => vocabulary.variable(word),
            })
        });
        VOCABULARY.clone().with_tables(board.tables())
    }

    /// `None` for a name of the cell.
    #[inline]
    pub(crate) fn in_slot(slot: usize) -> Option<Self> {
        NAMES.get(slot.checked_sub(CellNames::SLOTS)?).map(|&(_, name)| name)
    }

    /// Those that an expression mentions.
    pub(crate) fn used_in(expr: &Expr) -> impl Iterator<Item = Self> {
        expr.slots().iter().filter_map(|&slot| Self::in_slot(slot))
    }

    /// Whether its value depends on the whole walk so far.
    pub(crate) fn needs_history(self) -> bool {
        matches!(self, Self::Neighbours | Self::Exits | Self::Routes | Self::Crossings | Self::Visits | Self::Visited)
    }

    pub(crate) fn is_the_same_for_every_candidate(self) -> bool {
        matches!(self, Self::Here | Self::PreviousDx | Self::PreviousDy | Self::Degree | Self::Moves | Self::Walker)
    }

    pub(crate) fn word(self) -> &'static str {
        NAMES.iter().find(|&&(_, name)| name == self).expect("every name is listed").0
    }
}
