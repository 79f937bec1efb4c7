//! A survey as it was asked for.

use caracole::board::Grid;
use caracole::piece::Piece;
use caracole::rule::{MAX_ARMIES, RuleSpec};
use caracole::{Result, pattern};
use serde::Deserialize;

use super::space::{MAX_REACH, Pieces, Product, Space};

const CHESS: [&str; 5] = ["king", "knight", "bishop", "rook", "queen"];
/// The single leaps within reach 4 are the first bits of a piece's code.
const LEAPERS: u32 = 14;

/// What a survey is to hold, before it is checked. Give `reach`, or `pieces` and `set`, or `rules`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Choice {
    /// Armies choose from every symmetric leaper within this reach.
    pub reach: Option<u32>,
    /// Armies choose from these pieces, in any notation.
    pub pieces: Vec<String>,
    /// And from a named list: `chess`, `leapers` (the 14 single leaps within reach 4), or `named` (all that have names).
    pub set: Option<String>,
    /// Whole rules, each a canonical name or pieces separated by spaces.
    pub rules: Option<Vec<String>>,
    /// How many armies there are; 2 if absent.
    pub armies: Option<usize>,
    /// One matrix, or `all`; the usual one if absent.
    pub bars: Option<String>,
    /// The name of the board; the spiral if absent.
    pub board: Option<String>,
    /// Only so many of the rules, drawn at random.
    pub sample: Option<u64>,
    /// Which sample is drawn; 0 if absent.
    pub seed: Option<u64>,
    /// The width of a thumbnail in pixels, or 0 for none; 96 unless set.
    pub thumbnail: u32,
    /// Whether each rule is compared with its other turn orders; true unless set.
    pub orders: bool,
}

impl Default for Choice {
    fn default() -> Self {
        Self {
            reach: None,
            pieces: Vec::new(),
            set: None,
            rules: None,
            armies: None,
            bars: None,
            board: None,
            sample: None,
            seed: None,
            thumbnail: 96,
            orders: true,
        }
    }
}

impl Choice {
    pub(super) fn space(&self) -> Result<Space> {
        let lists_pieces = !self.pieces.is_empty() || self.set.is_some();
        match (&self.rules, self.reach, lists_pieces) {
            (None, None, false) => Err(bad_input!("say what to survey: a reach, some pieces, or a list of rules")),
            (Some(_), None, false) if self.armies.is_some() || self.bars.is_some() || self.board.is_some() => {
                Err(bad_input!("each rule of a list has its own armies, bars and board; leave those out"))
            }
            (Some(rules), None, false) => Space::list(rules.iter().map(|rule| rule.parse())),
            (None, Some(_), false) | (None, None, true) => self.product(),
            _ => Err(bad_input!("give only one of a reach, some pieces, and a list of rules")),
        }
    }

    fn product(&self) -> Result<Space> {
        let all_bars = self.bars.as_deref().is_some_and(|bars| bars.trim().eq_ignore_ascii_case("all"));
        let mut model = RuleSpec::default();
        model.board = self.board.clone();
        model.bars = self.bars.clone().filter(|_| !all_bars);
        let groups = model.bars.as_ref().map(|bars| bars.split([',', ' ']).filter(|group| !group.is_empty()).count());
        let armies = self.armies.or(groups).unwrap_or(2);
        if !(1..=MAX_ARMIES).contains(&armies) {
            return Err(bad_input!("a rule cannot have {armies} armies; take 1 to {MAX_ARMIES}"));
        }
        let pieces = self.checked_pieces(model.checked_board()?.grid())?;
        model.pieces = vec![pieces.spelling(0); armies];
        let model = model.placement_rule()?;
        pattern::supports(&model)?;
        Ok(Space::Product(Box::new(Product { model: model.spec(), pieces, all_bars })))
    }

    fn checked_pieces(&self, grid: Grid) -> Result<Pieces> {
        match self.reach {
            Some(reach @ 1..=MAX_REACH) => return Ok(Pieces::Reach(reach)),
            Some(reach) => return Err(bad_input!("the reach is {reach}; it must be from 1 to {MAX_REACH}")),
            None => {}
        }
        let mut pieces = self.set.as_deref().map_or(Ok(Vec::new()), |name| set(name, grid))?;
        for piece in &self.pieces {
            pieces.push(Piece::parse(piece, grid)?);
        }
        let mut seen = std::collections::HashSet::new();
        Ok(Pieces::Listed(pieces.iter().filter(|&piece| seen.insert(piece)).map(Piece::to_string).collect()))
    }
}

fn set(name: &str, grid: Grid) -> Result<Vec<Piece>> {
    let parsed = |name: &str| Piece::parse(name, grid);
    match crate::named("set of pieces", name, &["chess", "leapers", "named"], |name| name)? {
        "chess" => CHESS.into_iter().map(parsed).collect(),
        "leapers" => (0..LEAPERS).map(|bit| Piece::from_code(1 << bit, grid)).collect(),
        // Some names mean nothing on hexagons.
        _ => Ok(Piece::names().flat_map(parsed).collect()),
    }
}
