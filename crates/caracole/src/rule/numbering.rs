//! A user's board as the fields of a canonical name.

use crate::board::BoardSpec;
use crate::{Result, number};

pub(super) const KEYS: [&str; 8] = [
    "board.grid",
    "board.down",
    "board.up",
    "board.rings",
    "board.radius",
    "board.region",
    "board.label",
    "board.order",
];

pub(super) fn fields(board: &BoardSpec) -> impl Iterator<Item = (&'static str, Option<String>)> {
    let valued = [
        ("board.grid", board.grid.clone()),
        ("board.rings", board.rings.clone()),
        ("board.radius", board.radius.map(|radius| radius.to_string())),
        ("board.region", board.region.clone()),
        ("board.label", board.label.clone()),
        ("board.order", board.order.clone()),
    ];
    let drawn = board.downwards.map(|downwards| (if downwards { "board.down" } else { "board.up" }, None));
    drawn.into_iter().chain(valued.into_iter().filter(|(_, value)| value.is_some()))
}

/// Reads one field, and says whether it was well formed.
pub(super) fn set(board: &mut BoardSpec, key: &str, value: Option<&str>) -> Result<bool> {
    match (key, value) {
        ("board.down" | "board.up", None) if board.downwards.is_none() => board.downwards = Some(key == "board.down"),
        ("board.grid", Some(grid)) => board.grid = Some(grid.to_owned()),
        ("board.rings", Some(rings)) => board.rings = Some(rings.to_owned()),
        ("board.radius", Some(radius)) => board.radius = Some(number::parse(radius)?),
        ("board.region", Some(region)) => board.region = Some(region.to_owned()),
        ("board.label", Some(label)) => board.label = Some(label.to_owned()),
        ("board.order", Some(order)) => board.order = Some(order.to_owned()),
        _ => return Ok(false),
    }
    Ok(true)
}
