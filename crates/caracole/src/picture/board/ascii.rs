//! A board in plain ASCII, for places that take nothing else.

use super::{BoardChart, Typewriter};
use crate::board::Cell;

impl BoardChart {
    /// The numbered board, where each cell's note, if it has one, follows its label in brackets.
    pub(crate) fn ascii(&self, note: impl Fn(Cell) -> Option<String>) -> String {
        let entry = |&(label, cell): &(u128, Cell)| {
            (cell, note(cell).map_or_else(|| label.to_string(), |note| format!("{label}[{note}]")))
        };
        let entries: Vec<_> = self.cells.iter().map(entry).collect();
        let width = entries.iter().map(|(_, text)| text.len()).max().unwrap_or(0) + 1;
        let mut page = Typewriter::new(self.board.grid(), self.board.is_drawn_downwards(), width);
        self.path().for_each(|(from, to)| page.join(from, to, '-'));
        entries.iter().for_each(|(cell, text)| page.write(*cell, text));
        page.finish().replace('│', "|").replace('╱', "/").replace('╲', "\\")
    }
}
