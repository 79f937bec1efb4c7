//! The rules that proofs cover: armies of leapers that take one turn each, on a board of straight lines.

use super::sides::Sides;
use crate::Result;
use crate::error::bad_input;
use crate::rule::PlacementRule;

/// No piece in a proof has a longer leg.
pub(super) const MAX_REACH: u64 = 32;

/// A rule as the checker sees it.
#[derive(Debug)]
pub(in crate::proof) struct Game {
    /// The rule that was asked about.
    pub rule: PlacementRule,
    /// The same game with an army for each turn: the rule itself, unless it has a turn order or cycles.
    pub plain: PlacementRule,
    /// For each army of `plain`, the army of `rule` that it plays for.
    pub army_of: Vec<usize>,
    /// How many rounds of `rule` a round of `plain` is.
    pub rounds: u64,
    pub sides: Sides,
    /// No leap crosses more rings.
    pub depth: u64,
}

impl Game {
    /// The error says why the method does not apply.
    pub(crate) fn of(rule: &PlacementRule) -> Result<Self> {
        let board = rule.board();
        let sides = Sides::of(board).ok_or_else(|| {
            bad_input!("proofs cover boards whose rings are straight lines, and the {} board is not one", board.name())
                .at("board")
        })?;
        if rule.has_riders() {
            let why = "a rider attacks from any distance, so no local check will do";
            return Err(bad_input!("proofs cover only leapers: {why}").at("pieces"));
        }
        let reach = rule.reach();
        if !(1..=MAX_REACH).contains(&reach) {
            let refusal = bad_input!("proofs cover pieces of reach 1 to {MAX_REACH}, and this rule has reach {reach}");
            return Err(refusal.at("pieces"));
        }
        let plain = rule.clone();
        let depth = sides.depth(plain.pieces().iter().flat_map(|piece| piece.leaps()).copied());
        Ok(Self { rule: rule.clone(), army_of: (0..plain.armies()).collect(), rounds: 1, plain, sides, depth })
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

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule
    }
}
