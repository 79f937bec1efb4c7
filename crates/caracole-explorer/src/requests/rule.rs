//! Checks a rule, and tells the page all that it needs to show it.

use caracole::board::{Board, Grid, Offset, Rect};
use caracole::picture::Palette;
use caracole::piece::Piece;
use caracole::rule::{PlacementRule, Process, RuleSpec, WalkRule, WalkSpec};
use caracole::{Result, pattern, proof};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{spec_named, spot};
use crate::source::horizon;
use crate::wording::Fields;

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Order {
    Named { name: String, colours: Vec<String> },
    Typed { spec: Box<RuleSpec> },
}

/// A rule that the explorer can show.
pub enum Checked {
    Placement(Box<PlacementRule>, Box<Palette>),
    Walk(Box<WalkRule>),
}

impl Checked {
    pub fn new(spec: &RuleSpec) -> Result<Self> {
        let palette = Palette::with_colours(&spec.colours)?;
        Ok(match spec.process {
            Some(Process::Mex) => {
                let advice = "the explorer shows placements and walks; `caracole mex` draws this rule";
                return Err(caracole::Error::Input(advice.into()));
            }
            Some(Process::Walk) => Self::Walk(Box::new(spec.walk_rule()?)),
            None if spec.walk != WalkSpec::default() => Self::Walk(Box::new(spec.walk_rule()?)),
            _ => Self::Placement(Box::new(spec.placement_rule()?), Box::new(palette)),
        })
    }
}

impl Order {
    /// Gives either the `rule`, or an `error` and the `field` that it belongs beside.
    pub(crate) fn describe(self) -> Value {
        let spec = match self {
            Self::Typed { spec } => *spec,
            Self::Named { name, colours } => match spec_named(&name) {
                Ok(mut spec) => {
                    spec.colours = colours;
                    spec
                }
                Err(error) => return json!({ "error": error.worded(&Fields), "field": "rule" }),
            },
        };
        match Checked::new(&spec) {
            Ok(Checked::Placement(rule, palette)) => json!({ "rule": placement(&rule, &palette) }),
            Ok(Checked::Walk(rule)) => json!({ "rule": walk(&rule) }),
            Err(error) => json!({ "error": error.worded(&Fields), "field": field_at_fault(&spec, &error.to_string()) }),
        }
    }
}

/// The piece that gives the same error alone, or else the field without which the error goes away.
fn field_at_fault(spec: &RuleSpec, message: &str) -> String {
    let grid = spec.checked_board().map_or(Grid::Square, |board| board.grid());
    let is_at_fault = |text: &String| Piece::parse(text, grid).is_err_and(|error| error.to_string() == message);
    if let Some(army) = spec.pieces.iter().position(is_at_fault) {
        return format!("piece-{army}");
    }
    type Clear = fn(&mut RuleSpec);
    let fields: [(&str, Clear); 5] = [
        ("bars", |spec| spec.bars = None),
        ("start", |spec| (spec.walk.start, spec.walk.start_cell) = (None, None)),
        ("prefer", |spec| spec.walk.prefer = None),
        ("allow", |spec| spec.walk.allow = None),
        ("board", |spec| (spec.board, spec.numbering, spec.first, spec.rotate) = (None, None, None, None)),
    ];
    let cures = |clear: &Clear| {
        let mut without = spec.clone();
        clear(&mut without);
        Checked::new(&without).err().is_none_or(|error| error.to_string() != message)
    };
    fields.iter().find(|(_, clear)| cures(clear)).map_or("rule", |(field, _)| field).to_owned()
}

pub(crate) fn moves(piece: &Piece) -> Value {
    let pairs = |offsets: &[Offset]| offsets.iter().map(|offset| [offset.dx, offset.dy]).collect::<Vec<_>>();
    json!({ "leaps": pairs(piece.leaps()), "rides": pairs(piece.rides()) })
}

fn board(board: &Board) -> Value {
    let rings = board.last_ring().map_or(8, |last| last.clamp(1, 8));
    let Rect { min, max } = board.bounds(rings);
    let [left, right, bottom, top] = [min.x, max.x, min.y, max.y].map(|edge| edge as f64 / rings as f64);
    json!({
        "name": board.name(),
        "hex": board.grid() == Grid::Hex,
        "downwards": board.is_drawn_downwards(),
        "first": board.first().to_string(),
        "horizon": horizon(board),
        "finite": board.last_ring() == Some(horizon(board)),
        "extent": { "left": left, "right": right, "bottom": bottom, "top": top },
    })
}

fn placement(rule: &PlacementRule, palette: &Palette) -> Value {
    let armies = 0..rule.armies();
    let row = |attacker| armies.clone().map(|target| rule.bars().bars(attacker, target)).collect::<Vec<_>>();
    let order = |other: &pattern::TurnOrder| json!({ "order": other.order, "rule": other.rule.name() });
    json!({
        "name": rule.name(),
        "spec": rule.spec(),
        "board": board(rule.board()),
        "moves": rule.pieces().iter().map(moves).collect::<Vec<_>>(),
        "colours": armies.clone().map(|army| palette.army(army).to_string()).collect::<Vec<_>>(),
        "bars": armies.clone().map(row).collect::<Vec<_>>(),
        "otherOrders": pattern::turn_orders(rule).iter().skip(1).map(order).collect::<Vec<_>>(),
        "whyUnprovable": proof::supports(rule).err().map(|error| error.to_string()),
    })
}

fn walk(rule: &WalkRule) -> Value {
    json!({
        "name": rule.name(),
        "spec": rule.spec(),
        "board": board(rule.board()),
        "moves": (0..rule.walkers()).map(|walker| rule.piece(walker).map(moves)).collect::<Vec<_>>(),
        "start": spot(rule.start(), rule.label(rule.start())),
    })
}
