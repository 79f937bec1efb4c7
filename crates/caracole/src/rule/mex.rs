//! A checked rule for mex labelling.

use super::{Process, RuleSpec, name};
use crate::Result;
use crate::board::Board;
use crate::error::bad_input;
use crate::piece::Piece;

/// One piece on a board, whose cells take Sprague-Grundy values.
#[derive(Clone, Debug)]
pub struct MexRule {
    pub(crate) board: Board,
    pub(crate) piece: Piece,
}

impl RuleSpec {
    /// Checks it as a mex labelling.
    pub fn mex_rule(&self) -> Result<MexRule> {
        let spec = self.meant_for(Process::Mex)?;
        let board = spec.board_without_repeats()?;
        let [piece] =
            <[Piece; 1]>::try_from(spec.each_piece(|text| Piece::parse(text, board.grid()))?).map_err(|_| {
                bad_input!("mex labelling takes one piece; join several with +, like knight+wazir").at("pieces")
            })?;
        Ok(MexRule { board, piece })
    }
}

impl MexRule {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The rule in canonical spelling, to save or to vary.
    pub fn spec(&self) -> RuleSpec {
        RuleSpec::canonical(Process::Mex, &self.board, vec![self.piece.to_string()])
    }

    /// The canonical name: one shell word that regenerates the rule.
    pub fn name(&self) -> String {
        name::write(&self.spec())
    }
}
