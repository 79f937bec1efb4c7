//! Rules, boards and pieces. A rule travels as the JSON of a `RuleSpec`.

use std::fs;
use std::path::PathBuf;

use caracole::board::{Board, Cell, Label};
use caracole::picture::{BoardChart, Layout, MoveChart};
use caracole::piece::Piece;
use caracole::place::Size;
use caracole::rule::{Key, Preset, Process, RuleSpec};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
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
    Ok(to_json(&RuleSpec::from_typed_words(&words)?))
}

#[pyfunction]
pub fn spec_of_file(path: PathBuf, contents: &[u8]) -> Outcome<(String, Vec<String>)> {
    let (mut spec, notes) = RuleSpec::from_toml_with_notes(contents)?;
    spec.move_tables(|table| path.with_file_name(table).display().to_string())?;
    Ok((to_json(&spec), notes))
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
pub fn amended(
    spec: &str,
    process: &str,
    board_of: Option<&str>,
    changes: Vec<(String, Option<String>)>,
) -> Outcome<String> {
    let mut spec: RuleSpec = from_json(spec)?;
    if let Some(other) = board_of {
        spec.take_board(&from_json(other)?)?;
    }
    let process: Process = process.parse()?;
    let changes = changes.into_iter().map(|(name, value)| {
        Key::find(&name, process).map(|key| (key, value)).ok_or_else(|| bad_input(format!("{name} is no key")))
    });
    spec.amend(&changes.collect::<Outcome<Vec<_>>>()?)?;
    spec.read_tables(|path| fs::read(path).map_err(|error| caracole::bad_input!("cannot read {path}: {error}")))?;
    spec.process.get_or_insert(process);
    Ok(to_json(&spec))
}

#[pyfunction]
pub fn presets() -> Vec<(&'static str, &'static str)> {
    Preset::all().iter().map(|preset| (preset.name.as_str(), preset.rule.as_str())).collect()
}

/// A checked board.
#[pyclass(frozen)]
pub struct Numbering(Board);

#[pymethods]
impl Numbering {
    #[new]
    fn new(spec: &str) -> Outcome<Self> {
        Ok(Self(from_json::<RuleSpec>(spec)?.checked_board()?))
    }

    fn label(&self, x: i64, y: i64) -> Outcome<Label> {
        Ok(self.0.require_label(Cell::new(x, y))?)
    }

    fn cell(&self, label: Label) -> Outcome<(i64, i64)> {
        let Cell { x, y } = self.0.require_cell(label)?;
        Ok((x, y))
    }

    fn labels<'py>(
        &self,
        x: PyReadonlyArray1<'py, i64>,
        y: PyReadonlyArray1<'py, i64>,
    ) -> Outcome<Bound<'py, PyArray1<i64>>> {
        let label = |(&x, &y): (&i64, &i64)| {
            let too_high = |_| bad_input(format!("the label of ({x},{y}) passes 64 bits; ask for that cell alone"));
            i64::try_from(self.label(x, y)?).map_err(too_high)
        };
        let labels = x.as_array().into_iter().zip(y.as_array()).map(label).collect::<Outcome<Vec<_>>>()?;
        Ok(labels.into_pyarray(x.py()))
    }

    /// The x and y of each label in turn.
    fn cells<'py>(&self, labels: PyReadonlyArray1<'py, i64>) -> Outcome<Bound<'py, PyArray1<i64>>> {
        let mut coordinates = Vec::with_capacity(2 * labels.as_array().len());
        for &label in labels.as_array() {
            let label = label.try_into().map_err(|_| bad_input(format!("there is no label {label}")))?;
            coordinates.extend(<[i64; 2]>::from(self.cell(label)?));
        }
        Ok(coordinates.into_pyarray(labels.py()))
    }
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
