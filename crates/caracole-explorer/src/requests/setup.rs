//! What the page offers to choose from.

use caracole::board::{Board, Grid};
use caracole::picture::Look;
use caracole::piece::Piece;
use caracole::place::MAX_RADIUS;
use caracole::rule::{Preset, RuleSpec};
use serde::Deserialize;
use serde_json::{Value, json};

use super::colouring::{self, Colouring};
use super::{draft, rule, tiles};
use crate::store::Store;

pub(crate) fn describe(store: &Store) -> Value {
    let boards = Board::catalogue().map(|(name, description)| {
        let places = format!("rule:wazir:board={name}");
        let places = RuleSpec::from_words(&[places]).and_then(|spec| spec.placement_rule()).is_ok();
        json!({ "name": name, "description": description, "walksOnly": !places })
    });
    let presets = Preset::all().iter().map(|one| json!({ "name": one.name, "rule": one.rule, "credit": one.credit }));
    let looks = Look::ALL.iter().filter(|(look, ..)| *look != Look::Board);
    let looks = looks.map(|(_, name, words)| json!({ "name": name, "words": words }));
    let described = |name: &str| {
        rule::Order::Named { name: name.into(), colouring: Colouring::default() }.describe()["rule"].take()
    };
    json!({
        "placement": described("rule:knight,knight"),
        "walk": described("rule:knight:walk"),
        "opening": store.settings.opening,
        "keys": draft::keys(),
        "mostRadius": MAX_RADIUS,
        "boards": boards.collect::<Vec<_>>(),
        "presets": presets.collect::<Vec<_>>(),
        "palettes": colouring::palettes(),
    "looks": looks.collect::<Value>(),
        "survey": store.settings.survey.as_ref().map(|survey| survey.describe()),
        "batch": tiles::batch_limit(store),
    })
}

#[derive(Deserialize)]
pub(crate) struct PiecesOrder {
    hex: bool,
}

impl PiecesOrder {
    /// Every named piece of a grid, once.
    pub(crate) fn describe(self) -> Value {
        let mut pieces: Vec<(&str, Piece)> = Vec::new();
        for name in Piece::names() {
            let piece = Piece::parse(name, if self.hex { Grid::Hex } else { Grid::Square }).ok();
            let is_new = |piece: &Piece| pieces.iter().all(|(_, other)| other != piece);
            pieces.extend(piece.filter(is_new).map(|piece| (name, piece)));
        }
        pieces.iter().map(|(name, piece)| json!({ "name": name, "moves": rule::moves(piece) })).collect()
    }
}
