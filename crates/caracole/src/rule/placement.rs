//! A checked rule for placing armies.

use std::str::FromStr;

use super::{Bars, Cycle, Facing, Process, RuleSpec, Turn, Turns, name};
use crate::board::Board;
use crate::error::bad_input;
use crate::piece::{Piece, Riding};
use crate::{Error, Result};

/// No placement has more armies.
pub const MAX_ARMIES: usize = 32;

/// What an army, counted from 0, is called: its usual colour, or its number from the ninth on.
pub fn army_name(army: usize) -> String {
    const COLOURS: [&str; 8] = ["black", "red", "blue", "yellow", "green", "sky", "pink", "orange"];
    COLOURS.get(army).map_or_else(|| format!("army {}", army + 1), |&colour| colour.to_owned())
}

/// Armies that take turns on a board. Rules with the same canonical name are equal.
///
/// An engine or a prover takes it apart without `..`, so that a new field does not compile until each has handled or
/// declined it.
#[derive(Clone, Debug)]
pub struct PlacementRule {
    pub(crate) board: Board,
    /// The pieces of each army.
    pub(crate) cycles: Vec<Cycle<Piece>>,
    pub(crate) bars: Bars,
    pub(crate) turns: Turns,
    /// One for each army, unless they all follow the board's own order.
    pub(crate) facing: Option<Vec<Facing>>,
    /// Whether pieces end the rays of riders. It is false if no piece rides.
    pub(crate) blocked: bool,
    /// The head of each cycle.
    pub(crate) first_pieces: Vec<Piece>,
}

impl RuleSpec {
    /// Checks it as a placement.
    pub fn placement_rule(&self) -> Result<PlacementRule> {
        let spec = self.meant_for(Process::Place)?;
        let Self {
            pieces,
            bars,
            turns,
            facing,
            blocked,
            board: _,
            rotate: _,
            mirror: _,
            first: _,
            table: _,
            numbering: _,
            process: _,
            colours: _,
            palette: _,
            empty_colour: _,
            walk: _,
        } = &spec;
        let armies = pieces.len();
        if armies > MAX_ARMIES {
            return Err(bad_input!("the rule has {armies} armies; the limit is {MAX_ARMIES}").at("pieces"));
        }
        let board = spec.board_without_repeats()?;
        let riding = Riding { can_be_stopped: *blocked, range: None };
        let cycles = spec.each_piece(|text| Cycle::parse(text, |text| Piece::parse_for(text, board.grid(), riding)))?;
        let bars = bars.as_deref().map_or_else(|| Ok(Bars::usual(armies)), |text| Bars::parse(text, armies));
        let turns = Turns::new(turns.as_deref(), cycles.iter().map(|cycle| cycle.len()));
        let facing = facing.as_deref().map_or(Ok(None), |text| Facing::parse_list(text, &board, armies));
        Ok(PlacementRule {
            bars: bars.map_err(|error| error.at("bars"))?,
            turns: turns.map_err(|error| error.at("turns"))?,
            facing: facing.map_err(|error| error.at("facing"))?,
            blocked: *blocked && cycles.iter().flat_map(|cycle| cycle.iter()).any(Piece::is_rider),
            first_pieces: cycles.iter().map(|cycle| cycle[0].clone()).collect(),
            cycles,
            board,
        })
    }
}

impl PlacementRule {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces that each army places in rotation. Most armies have just one.
    pub fn cycles(&self) -> &[Cycle<Piece>] {
        &self.cycles
    }

    /// Each army's first piece. See [`cycles`](Self::cycles) for the others.
    pub fn pieces(&self) -> &[Piece] {
        &self.first_pieces
    }

    /// Every piece of every army.
    pub fn all_pieces(&self) -> impl Iterator<Item = &Piece> {
        self.cycles.iter().flat_map(|cycle| cycle.iter())
    }

    /// How many armies there are.
    pub fn armies(&self) -> usize {
        self.cycles.len()
    }

    /// Who bars whom.
    pub fn bars(&self) -> &Bars {
        &self.bars
    }

    /// Whose turn it is, and with which piece.
    pub fn turns(&self) -> &Turns {
        &self.turns
    }

    /// Which way each army faces, unless they all follow the board's own order.
    pub fn facing(&self) -> Option<&[Facing]> {
        self.facing.as_deref()
    }

    /// The numbering in whose order an army looks at cells.
    pub fn board_of(&self, army: usize) -> &Board {
        self.facing.as_ref().map_or(&self.board, |facing| facing[army].board())
    }

    /// Whether pieces end the rays of riders.
    pub fn is_blocked(&self) -> bool {
        self.blocked
    }

    /// Whether a new piece can cut a ray, and so reopen cells that an army has passed. With the usual matrix and one
    /// piece an army it cannot: only the rider's own kind may stand on the ray, and that carries it on.
    pub fn can_reopen(&self) -> bool {
        self.blocked && !(self.bars.is_usual() && self.cycles.iter().all(|cycle| cycle.len() == 1))
    }

    /// Whether each army places its pieces in the order of their labels.
    pub fn places_in_label_order(&self) -> bool {
        self.facing.is_none() && !self.can_reopen()
    }

    /// The piece that a turn places.
    pub fn piece(&self, turn: Turn) -> &Piece {
        &self.cycles[turn.army][turn.piece]
    }

    /// Each army with each piece of its cycle, in the order of [`all_pieces`](Self::all_pieces).
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Turn> {
        self.cycles.iter().enumerate().flat_map(|(army, cycle)| (0..cycle.len()).map(move |piece| Turn { army, piece }))
    }

    /// Whether any piece rides without limit.
    pub fn has_riders(&self) -> bool {
        self.all_pieces().any(|piece| !piece.rides().is_empty())
    }

    /// The longest leg of any piece's leaps and riding steps.
    pub fn reach(&self) -> u64 {
        self.all_pieces().map(Piece::reach).max().unwrap_or(0)
    }

    /// Fails if the rule has turns, cycles, facing or blocking. `who` is the subject of "cannot take".
    pub fn decline_variants(&self, who: &str) -> Result<()> {
        let Self { cycles, turns, facing, blocked, board: _, bars: _, first_pieces: _ } = self;
        let variants = [
            (cycles.iter().any(|cycle| cycle.len() > 1), "pieces", "a cycle of pieces"),
            (!turns.are_in_order(), "turns", "an order of turns"),
            (facing.is_some(), "facing", "armies with their own facing"),
            (*blocked, "blocked", "blocked riders"),
        ];
        let used = variants.into_iter().find(|&(is_used, ..)| is_used);
        used.map_or(Ok(()), |(_, key, what)| Err(bad_input!("{who} cannot take {what}").at(key)))
    }

    /// The rule in canonical spelling, to save or to vary.
    pub fn spec(&self) -> RuleSpec {
        self.spelt(Piece::to_string)
    }

    /// The canonical name: one shell word that regenerates the rule.
    pub fn name(&self) -> String {
        name::write(&self.spelt(Piece::in_name))
    }

    fn spelt(&self, spell: fn(&Piece) -> String) -> RuleSpec {
        let Self { board, cycles, bars, turns, facing, blocked, first_pieces: _ } = self;
        RuleSpec {
            bars: (!bars.is_usual()).then(|| bars.to_string()),
            turns: (!turns.are_in_order()).then(|| turns.to_string()),
            facing: facing.as_ref().map(|list| list.iter().map(Facing::to_string).collect::<Vec<_>>().join(",")),
            blocked: *blocked,
            ..RuleSpec::canonical(Process::Place, board, cycles.iter().map(|cycle| cycle.spelt(spell)).collect())
        }
    }
}

impl PartialEq for PlacementRule {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl FromStr for PlacementRule {
    type Err = Error;

    /// Reads a canonical name, or pieces separated by spaces.
    fn from_str(text: &str) -> Result<Self> {
        RuleSpec::from_words(&text.split_whitespace().collect::<Vec<_>>())?.placement_rule()
    }
}
