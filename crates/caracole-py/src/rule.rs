//! Rules, boards and pieces. A rule travels as the JSON of a `RuleSpec`.

use caracole::board::{Cell, Label};
use caracole::picture::{BoardChart, Layout, MoveChart};
use caracole::piece::Piece;
use caracole::place::Size;
use caracole::rule::{Key, Preset, Process, RuleSpec};
use pyo3::prelude::*;

use crate::job::{Outcome, bad_input, from_json, to_json};
use crate::picture::Scene;

/// `radius`, `cells` or `pieces`, and how many.
pub fn size((kind, amount): (String, u64)) -> Outcome<Size> {
    match kind.as_str() {
        "radius" => Ok(Size::Radius(amount)),
        "cells" => Ok(Size::Cells(amount)),
        "pieces" => Ok(Size::Pieces(amount)),
        _ => Err(bad_input(format!("{kind} is no kind of size"))),
    }
}

pub fn fitted(layout: Layout, width: Option<u32>) -> Layout {
    width.map_or(layout, |width| layout.fitted(width))
}

#[pyfunction]
pub fn spec_of_words(words: Vec<String>) -> Outcome<String> {
    Ok(to_json(&RuleSpec::from_words(&words)?))
}

#[pyfunction]
pub fn spec_of_file(contents: &[u8]) -> Outcome<String> {
    Ok(to_json(&RuleSpec::from_toml(contents)?))
}

#[pyfunction]
pub fn spec_of_preset(name: &str) -> Outcome<String> {
    Ok(to_json(&RuleSpec::preset(name)?))
}

/// The keys that a process takes, each with whether it is a switch.
#[pyfunction]
pub fn keys(process: &str) -> Outcome<Vec<(&'static str, bool)>> {
    let process = process.parse()?;
    Ok(Key::all().filter(|key| key.applies_to(process)).map(|key| (key.name, key.value.is_none())).collect())
}

#[pyfunction]
pub fn amended(spec: &str, process: &str, changes: Vec<(String, Option<String>)>) -> Outcome<String> {
    let mut spec: RuleSpec = from_json(spec)?;
    let process: Process = process.parse()?;
    let changes = changes.into_iter().map(|(name, value)| {
        Key::find(&name, process).map(|key| (key, value)).ok_or_else(|| bad_input(format!("{name} is no key")))
    });
    spec.amend(&changes.collect::<Outcome<Vec<_>>>()?)?;
    spec.process.get_or_insert(process);
    Ok(to_json(&spec))
}

#[pyfunction]
pub fn presets() -> Vec<(&'static str, &'static str)> {
    Preset::all().iter().map(|preset| (preset.name.as_str(), preset.rule.as_str())).collect()
}

#[pyfunction]
pub fn label(spec: &str, x: i64, y: i64) -> Outcome<Label> {
    Ok(from_json::<RuleSpec>(spec)?.checked_board()?.require_label(Cell::new(x, y))?)
}

#[pyfunction]
pub fn cell(spec: &str, label: Label) -> Outcome<(i64, i64)> {
    let Cell { x, y } = from_json::<RuleSpec>(spec)?.checked_board()?.require_cell(label)?;
    Ok((x, y))
}

#[pyfunction]
pub fn board_picture(
    py: Python<'_>,
    spec: &str,
    radius: Option<u64>,
    highlights: Vec<String>,
    width: Option<u32>,
) -> Outcome<Scene> {
    py.detach(|| {
        let mut chart = BoardChart::new(&from_json::<RuleSpec>(spec)?.checked_board()?, radius)?;
        highlights.iter().try_for_each(|test| chart.highlight(test))?;
        Ok(Scene(chart.scene(fitted(chart.layout(), width))?))
    })
}

#[pyfunction]
pub fn piece_picture(py: Python<'_>, spec: &str, piece: &str, width: Option<u32>) -> Outcome<Scene> {
    py.detach(|| {
        let board = from_json::<RuleSpec>(spec)?.checked_board()?;
        let chart = MoveChart::new(&Piece::parse(piece, board.grid())?, board.is_drawn_downwards())?;
        Ok(Scene(chart.scene(fitted(chart.layout(), width))?))
    })
}
