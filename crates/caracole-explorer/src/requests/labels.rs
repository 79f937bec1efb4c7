//! Converts between cells and labels.

use caracole::board::{Board, Cell, Label, MAX_COORDINATE};
use caracole::number;
use caracole::rule::WalkRule;
use caracole::{Result, bad_input};
use serde::Deserialize;
use serde_json::Value;

use super::rule::Checked;
use super::{spec_named, spot};
use crate::source::{horizon, is_custom};

const MOST_LABELS: u64 = 1 << 17;

/// A rectangle of cells, from its corner of least x and y.
#[derive(Deserialize)]
pub(crate) struct Order {
    rule: String,
    corner: String,
    columns: u32,
    rows: u32,
}

/// The board of a rule, and the walk that may cut it down.
fn board_of(name: &str) -> Result<(Board, Option<Box<WalkRule>>)> {
    Ok(match Checked::new(&spec_named(name)?)? {
        Checked::Placement(rule, _) => (rule.board().clone(), None),
        Checked::Walk(rule) => (rule.board().clone(), Some(rule)),
    })
}

impl Order {
    /// The labels by rows; null off the board.
    pub(crate) fn labels(self) -> Result<Value> {
        if u64::from(self.columns) * u64::from(self.rows) > MOST_LABELS || self.rows as u64 > MOST_LABELS {
            return Err(bad_input!("ask for at most {} labels at once", number::grouped(MOST_LABELS)));
        }
        let ((board, walk), corner) = (board_of(&self.rule)?, self.corner.parse::<Cell>()?);
        let reach = if is_custom(&board) { horizon(&board) } else { MAX_COORDINATE };
        let label = |column: u32, row: u32| -> Option<Label> {
            let cell = Cell::new(corner.x.checked_add(column.into())?, corner.y.checked_add(row.into())?);
            let cell = Some(cell).filter(|cell| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= reach)?;
            walk.as_ref().map_or_else(|| board.label(cell), |walk| walk.label(cell))
        };
        let cells = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)));
        let labels = cells.map(|(column, row)| label(column, row).map(|label| label.to_string())).collect();
        board.check()?;
        Ok(labels)
    }
}

/// A label or a cell, as the user typed it.
#[derive(Deserialize)]
pub(crate) struct LocateOrder {
    rule: String,
    place: String,
}

impl LocateOrder {
    pub(crate) fn locate(self) -> Result<Value> {
        let (board, _) = board_of(&self.rule)?;
        // With a single comma, as in 1,234, it is a cell.
        let is_cell = self.place.matches(',').count() == 1 || self.place.contains('(');
        let cell = if is_cell { self.place.parse()? } else { board.require_cell(number::parse(&self.place)?)? };
        Ok(spot(cell, Some(board.require_label(cell)?)))
    }
}
