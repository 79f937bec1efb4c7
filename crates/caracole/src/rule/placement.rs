//! A checked rule for placing armies.

use std::str::FromStr;

use super::{Bars, Process, RuleSpec, name};
use crate::board::Board;
use crate::error::bad_input;
use crate::piece::Piece;
use crate::{Error, Result};

/// No placement has more armies.
pub const MAX_ARMIES: usize = 32;

/// What an army, counted from 0, is called: its usual colour, or its number from the ninth on.
pub fn army_name(army: usize) -> String {
    const COLOURS: [&str; 8] = ["black", "red", "blue", "yellow", "green", "sky", "pink", "orange"];
    COLOURS.get(army).map_or_else(|| format!("army {}", army + 1), |&colour| colour.to_owned())
}

/// Armies that take turns on a board. Rules with the same canonical name are equal.
#[derive(Clone, Debug)]
pub struct PlacementRule {
    board: Board,
    pieces: Vec<Piece>,
    bars: Bars,
}

impl RuleSpec {
    /// Checks it as a placement.
    pub fn placement_rule(&self) -> Result<PlacementRule> {
        let armies = self.pieces.len();
        if armies > MAX_ARMIES {
            return Err(bad_input!("the rule has {armies} armies; the limit is {MAX_ARMIES}"));
        }
        let (board, pieces) = self.checked_for(Process::Place)?;
        let bars = self.bars.as_deref().map_or_else(|| Ok(Bars::usual(armies)), |text| Bars::parse(text, armies))?;
        Ok(PlacementRule { board, pieces, bars })
    }
}

impl PlacementRule {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Each army's piece, in turn order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// How many armies there are.
    pub fn armies(&self) -> usize {
        self.pieces.len()
    }

    /// Who bars whom.
    pub fn bars(&self) -> &Bars {
        &self.bars
    }

    /// Whether any piece rides without limit.
    pub fn has_riders(&self) -> bool {
        self.pieces.iter().any(|piece| !piece.rides().is_empty())
    }

    /// The longest leg of any piece's leaps and riding steps.
    pub fn reach(&self) -> u64 {
        self.pieces.iter().map(Piece::reach).max().unwrap_or(0)
    }

    /// The rule in canonical spelling, to save or to vary.
    pub fn spec(&self) -> RuleSpec {
        let bars = (!self.bars.is_usual()).then(|| self.bars.to_string());
        RuleSpec { bars, ..RuleSpec::canonical(Process::Place, &self.board, &self.pieces) }
    }

    /// The canonical name: one shell word that regenerates the rule.
    pub fn name(&self) -> String {
        name::write(&self.spec())
    }
}

impl PartialEq for PlacementRule {
    fn eq(&self, other: &Self) -> bool {
        self.spec() == other.spec()
    }
}

impl FromStr for PlacementRule {
    type Err = Error;

    /// Reads a canonical name, or pieces separated by spaces.
    fn from_str(text: &str) -> Result<Self> {
        RuleSpec::from_words(&text.split_whitespace().collect::<Vec<_>>())?.placement_rule()
    }
}
