//! Checks a rule, and tells the page all that it needs to show it.

use caracole::board::{Board, Grid, Offset, Rect};
use caracole::picture::Palette;
use caracole::piece::Piece;
use caracole::rule::{PlacementRule, Process, RuleSpec, WalkRule, WalkSpec};
use caracole::{Result, pattern, proof};
use serde::Deserialize;
use serde_json::{Value, json};

use super::colouring::Colouring;
use super::draft::Draft;
use super::{spec_named, spot};
use crate::source::horizon;
use crate::wording::Fields;

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Order {
    Named {
        name: String,
        #[serde(flatten)]
        colouring: Colouring,
    },
    Saved {
        spec: Box<RuleSpec>,
    },
    Typed {
        draft: Draft,
    },
}

/// A rule that the explorer can show.
pub enum Checked {
    Placement(Box<PlacementRule>, Box<Palette>),
    Walk(Box<WalkRule>),
}

impl Checked {
    pub fn new(spec: &RuleSpec) -> Result<Self> {
        let palette = Palette::of(spec)?;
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
    /// Gives the `rule` or its `fault`, and either way a `sketch` of its pieces.
    pub(crate) fn describe(self) -> Value {
        let spec = match &self {
            Self::Saved { spec } => Ok(RuleSpec::clone(spec)),
            Self::Typed { draft } => draft.spec(),
            Self::Named { name, colouring } => spec_named(name).map(|spec| colouring.apply(spec)),
        };
        let rule = match spec.and_then(|spec| described(&spec)) {
            Ok(rule) => rule,
            Err(error) => {
                let fault = json!({ "message": error.worded(&Fields), "key": error.key(), "piece": error.item() });
                let sketch = if let Self::Typed { draft } = &self { sketch(&draft.bare_spec()) } else { Value::Null };
                return json!({ "fault": fault, "sketch": sketch });
            }
        };
        let sketch = json!({ "geometry": rule["board"], "pieces": rule["pieces"], "moves": rule["moves"] });
        json!({ "rule": rule, "sketch": sketch })
    }
}

/// Each piece that can be read by itself.
fn sketch(spec: &RuleSpec) -> Value {
    let on_board = |text: &String| {
        let mut alone = spec.clone();
        alone.pieces = vec![text.clone()];
        described(&alone).unwrap_or_default()
    };
    let rules: Vec<Value> = spec.pieces.iter().map(on_board).collect();
    let each = |field: &str| rules.iter().map(|rule| rule[field][0].clone()).collect::<Value>();
    json!({ "geometry": board(&spec.checked_board().unwrap_or_default()), "pieces": each("pieces"), "moves": each("moves") })
}

pub(crate) fn moves(piece: &Piece) -> Value {
    let pairs = |offsets: &[Offset]| offsets.iter().map(|offset| [offset.dx, offset.dy]).collect::<Vec<_>>();
    let rides = piece.rays().map(|ray| json!([ray.step.dx, ray.step.dy, ray.steps]));
    json!({ "leaps": pairs(piece.leaps()), "rides": rides.collect::<Value>() })
}

fn board(board: &Board) -> Value {
    let rings = board.last_ring().map_or(8, |last| last.clamp(1, 8));
    let Rect { min, max } = board.bounds(rings);
    let [left, right, bottom, top] = [min.x, max.x, min.y, max.y].map(|edge| edge as f64 / rings as f64);
    json!({
        "name": board.name(),
        "hex": board.grid() == Grid::Hex,
        "downwards": board.is_drawn_downwards(),
        "overlay": match board.name() {
            "domino" => Some("domino"),
            "digits" => Some("digit"),
            _ => None,
        },
        "horizon": horizon(board),
        "finite": board.last_ring() == Some(horizon(board)),
        "extent": { "left": left, "right": right, "bottom": bottom, "top": top },
    })
}

/// Its draft in canonical spelling, with more fields.
fn described(spec: &RuleSpec) -> Result<Value> {
    let (draft, mut rule) = match Checked::new(spec)? {
        Checked::Placement(rule, palette) => (Draft::of(&rule.spec(), Colouring::of(spec, &palette)), placement(&rule)),
        Checked::Walk(rule) => (Draft::of(&rule.spec(), Colouring::default()), walk(&rule)),
    };
    for (name, value) in json!(draft).as_object().into_iter().flatten() {
        rule[name] = value.clone();
    }
    Ok(rule)
}

fn placement(rule: &PlacementRule) -> Value {
    let armies = 0..rule.armies();
    let row = |attacker| armies.clone().map(|target| rule.bars().bars(attacker, target)).collect::<Vec<_>>();
    let order = |other: &pattern::TurnOrder| json!({ "order": other.order, "rule": other.rule.name() });
    json!({
        "name": rule.name(),
        "board": board(rule.board()),
        "moves": rule.cycles().iter().map(|cycle| cycle.iter().map(moves).collect::<Value>()).collect::<Value>(),
        "bars": armies.clone().map(row).collect::<Vec<_>>(),
        "round": rule.turns().round(),
        "otherOrders": pattern::turn_orders(rule).iter().skip(1).map(order).collect::<Vec<_>>(),
        "whyUnprovable": proof::supports(rule).err().map(|error| error.worded(&Fields)),
    })
}

fn walk(rule: &WalkRule) -> Value {
    json!({
        "name": rule.name(),
        "board": board(rule.board()),
        "moves": (0..rule.walkers()).map(|walker| rule.pieces(walker).next().flatten().map(|piece| [moves(piece)])).collect::<Vec<_>>(),
        "start": spot(rule.start(), rule.label(rule.start())),
    })
}
