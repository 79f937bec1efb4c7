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
#[serde(default)]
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
    /// How many armies there are; if absent, as many as the keys speak of, or else 2.
    pub armies: Option<usize>,
    /// The keys that all rules share, such as the board. Its pieces are not read, and its `bars` may be `all`.
    #[serde(flatten)]
    pub model: RuleSpec,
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
            model: RuleSpec::default(),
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
        let has_keys = self.model.numbering.is_some() || self.model.settings().next().is_some();
        match (&self.rules, self.reach, lists_pieces) {
            (None, None, false) => Err(bad_input!("say what to survey: a reach, some pieces, or a list of rules")),
            (Some(_), None, false) if self.armies.is_some() || has_keys => {
                Err(bad_input!("each rule of a list has its own armies, bars and board; leave those out"))
            }
            (Some(rules), None, false) => Space::list(rules.iter().map(|rule| rule.parse())),
            (None, Some(_), false) | (None, None, true) => self.product(),
            _ => Err(bad_input!("give only one of a reach, some pieces, and a list of rules")),
        }
    }

    fn product(&self) -> Result<Space> {
        let mut model = self.model.clone();
        let all_bars = model.bars.take_if(|bars| bars.trim().eq_ignore_ascii_case("all")).is_some();
        let armies = self.armies.unwrap_or_else(|| armies_of(&model));
        if !(1..=MAX_ARMIES).contains(&armies) {
            return Err(bad_input!("a rule cannot have {armies} armies; take 1 to {MAX_ARMIES}"));
        }
        let pieces = self.checked_pieces(&model)?;
        model.pieces = vec![pieces.spelling(0); armies];
        let rule = model.placement_rule()?;
        pattern::supports(&rule)?;
        // The first rule may have no rider, and would then forget that riders are blocked.
        let blocked = model.blocked;
        model = rule.spec();
        model.blocked = blocked;
        Ok(Space::Product(Box::new(Product { model, pieces, all_bars })))
    }

    fn checked_pieces(&self, model: &RuleSpec) -> Result<Pieces> {
        match self.reach {
            Some(reach @ 1..=MAX_REACH) => return Ok(Pieces::Reach(reach)),
            Some(reach) => return Err(bad_input!("the reach is {reach}; it must be from 1 to {MAX_REACH}")),
            None => {}
        }
        let grid = model.checked_board()?.grid();
        let named = self.set.as_deref().map_or(Ok(Vec::new()), |name| set(name, grid))?;
        // A rule spells its piece, which may be a cycle, in a way that depends on whether riders are blocked.
        let mut lone = model.clone();
        for key in [&mut lone.bars, &mut lone.turns, &mut lone.facing] {
            *key = None;
        }
        let mut spellings = Vec::new();
        for piece in named.iter().map(Piece::to_string).chain(self.pieces.iter().cloned()) {
            lone.pieces = vec![piece];
            spellings.extend(lone.placement_rule()?.spec().pieces);
        }
        let mut seen = std::collections::HashSet::new();
        spellings.retain(|spelling| seen.insert(spelling.clone()));
        Ok(Pieces::Listed(spellings))
    }
}

/// The number of armies that suits the keys: 2 if it does, or else the least that does.
fn armies_of(model: &RuleSpec) -> usize {
    let suits = |&armies: &usize| {
        let mut spec = model.clone();
        spec.pieces = vec!["code:1".to_owned(); armies];
        spec.placement_rule().is_ok()
    };
    [2].into_iter().chain(1..=MAX_ARMIES).find(suits).unwrap_or(2)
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
