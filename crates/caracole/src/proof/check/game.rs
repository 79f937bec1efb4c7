//! The rules that proofs cover: leapers on a board of straight lines.
//!
//! An order of turns, or a cycle of pieces, becomes more armies with one turn and one piece each. The armies that stand
//! for one army of the rule are barred by the same armies, so each takes just the cell that the rule's army would.

use super::sides::Sides;
use crate::Result;
use crate::board::{Board, Offset};
use crate::error::bad_input;
use crate::rule::{MAX_ARMIES, PlacementRule};

/// No piece in a proof has a longer leg.
const MAX_REACH: u64 = 32;

/// A rule as the checker sees it.
#[derive(Debug)]
pub(in crate::proof) struct Game {
    /// The rule that was asked about.
    pub rule: PlacementRule,
    /// The same game with an army for each turn: the rule itself, unless it has a turn order or cycles.
    pub plain: PlacementRule,
    /// For each army of `plain`, the army of `rule` that it plays for.
    pub army_of: Vec<usize>,
    pub sides: Sides,
    /// No leap crosses more rings.
    pub depth: u64,
}

impl Game {
    /// The error says why the method does not apply.
    pub(crate) fn of(rule: &PlacementRule) -> Result<Self> {
        let PlacementRule { board, cycles, bars, turns, facing, blocked, first_pieces: _ } = rule;
        if facing.is_some() {
            return Err(bad_input!("proofs do not cover armies with their own facing").at("facing"));
        }
        if *blocked {
            return Err(bad_input!("proofs do not cover blocked riders").at("blocked"));
        }
        let sides = sides_of(board)?;
        if rule.has_riders() {
            let why = "a rider attacks from any distance, so no local check will do";
            return Err(bad_input!("proofs cover only leapers: {why}").at("pieces"));
        }
        let reach = rule.reach();
        if !(1..=MAX_REACH).contains(&reach) {
            let refusal = bad_input!("proofs cover pieces of reach 1 to {MAX_REACH}, and this rule has reach {reach}");
            return Err(refusal.at("pieces"));
        }
        let period = turns.period(MAX_ARMIES).ok_or_else(|| {
            bad_input!("proofs cover turns and cycles that repeat within {MAX_ARMIES} turns, and these take longer")
                .at("turns")
        })?;
        let army_of: Vec<usize> = period.iter().map(|turn| turn.army).collect();
        let mut spec = rule.spec();
        spec.pieces = period.iter().map(|turn| cycles[turn.army][turn.piece].to_string()).collect();
        spec.bars = Some(bars.among(&army_of).to_string());
        spec.turns = None;
        Ok(Self {
            rule: rule.clone(),
            plain: spec.placement_rule()?,
            depth: sides.depth(rule.all_pieces().flat_map(|piece| piece.leaps()).copied()),
            army_of,
            sides,
        })
    }

    /// The leaps of an army of the plain game.
    pub(crate) fn leaps(&self, army: usize) -> &[Offset] {
        self.plain.cycles()[army][0].leaps()
    }

    /// Whether each army of the rule is one of the plain game.
    pub(crate) fn is_plain(&self) -> bool {
        self.rule == self.plain
    }

    /// Bit j: the attacks of this army of the plain game bar army j.
    pub(super) fn barred_by(&self, army: usize) -> u32 {
        (0..self.plain.armies()).filter(|&target| self.plain.bars().bars(army, target)).map(|target| 1 << target).sum()
    }
}

/// The sides of a board, or why proofs do not cover it.
pub(in crate::proof) fn sides_of(board: &Board) -> Result<Sides> {
    Sides::of(board).ok_or_else(|| {
        bad_input!("proofs cover boards whose rings are straight lines, and the {} board is not one", board.name())
            .at("board")
    })
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule
    }
}
