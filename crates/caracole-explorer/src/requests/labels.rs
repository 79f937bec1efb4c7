//! Converts between cells and labels.

use caracole::board::{Board, Cell, Label, MAX_COORDINATE};
use caracole::number;
use caracole::rule::WalkRule;
use caracole::{Result, bad_input};
use serde::Deserialize;
use serde_json::{Value, json};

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
    /// The labels by rows, null off the board; and the numbers of the dominoes or digits, if the board has them.
    pub(crate) fn labels(self) -> Result<Value> {
        if u64::from(self.columns) * u64::from(self.rows) > MOST_LABELS || self.rows as u64 > MOST_LABELS {
            return Err(bad_input!("ask for at most {} labels at once", number::grouped(MOST_LABELS)));
        }
        let ((board, walk), corner) = (board_of(&self.rule)?, self.corner.parse::<Cell>()?);
        let reach = if is_custom(&board) { horizon(&board) } else { MAX_COORDINATE };
        let label = |column: u32, row: u32| -> Option<(Cell, Label)> {
            let cell = Cell::new(corner.x.checked_add(column.into())?, corner.y.checked_add(row.into())?);
            let cell = Some(cell).filter(|cell| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= reach)?;
            Some((cell, walk.as_ref().map_or_else(|| board.label(cell), |walk| walk.label(cell))?))
        };
        let cells: Vec<_> =
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| label(column, row))).collect();
        let labels: Value = cells.iter().map(|cell| cell.map(|(_, label)| label.to_string())).collect();
        let numbers = cells.iter().map(|cell| number_on(&board, (*cell)?.0));
        let numbers = number_on(&board, Cell::new(0, 0)).map(|_| numbers.collect::<Value>());
        board.check()?;
        Ok(json!({ "labels": labels, "numbers": numbers }))
    }
}

fn number_on(board: &Board, cell: Cell) -> Option<String> {
    board.overlay_number(cell).map(|number| number.to_string())
}

/// A cell or else a label, as the user typed it.
#[derive(Deserialize)]
pub(crate) struct LocateOrder {
    rule: String,
    cell: Option<String>,
    #[serde(default)]
    label: String,
}

impl LocateOrder {
    pub(crate) fn locate(self) -> Result<Value> {
        let (board, _) = board_of(&self.rule)?;
        let cell = match self.cell {
            Some(cell) => cell.parse()?,
            None => board.require_cell(number::parse(&self.label)?)?,
        };
        let mut found = spot(cell, Some(board.require_label(cell)?));
        found["number"] = number_on(&board, cell).into();
        Ok(found)
    }
}
