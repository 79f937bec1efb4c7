//! The definition of a mex labelling. The fast engine is tested against it.

use std::collections::BTreeSet;

use super::Value;
use super::run::Labeller;
use crate::board::{Cell, Span};
use crate::rule::MexRule;

const BYTES_A_CELL: u64 = (size_of::<Cell>() + size_of::<Value>()) as u64;

pub(super) struct Plain {
    rule: MexRule,
    cells: Vec<Cell>,
    values: Vec<Value>,
}

impl Plain {
    pub(super) fn new(rule: &MexRule) -> Self {
        Self { rule: rule.clone(), cells: Vec::new(), values: Vec::new() }
    }

    /// The values of the earlier cells that attack a cell.
    fn attackers(&self, cell: Cell) -> BTreeSet<Value> {
        let piece = self.rule.piece();
        if piece.rides().is_empty() {
            let value_of = |from| self.values.get(usize::try_from(self.rule.board().index(from)?).ok()?);
            return piece.leaps().iter().filter_map(|&leap| value_of(cell - leap)).copied().collect();
        }
        let earlier = self.cells.iter().zip(&self.values);
        earlier.filter(|&(&from, _)| piece.attacks(cell - from)).map(|(_, &value)| value).collect()
    }
}

impl Labeller for Plain {
    fn label(&mut self, span: &Span) -> &[Value] {
        for cell in (0..span.len).map(|position| span.cell(position)) {
            let taken = self.attackers(cell);
            self.values.extend((0..).find(|value| !taken.contains(value)));
            self.cells.push(cell);
        }
        &self.values[span.label as usize..]
    }

    fn cost_of_a_cell(&self) -> u64 {
        let piece = self.rule.piece();
        let tried = if piece.rides().is_empty() { piece.leaps().len() } else { self.cells.len() };
        20 * (tried as u64 + 1)
    }

    fn bytes(&self) -> u64 {
        self.least_bytes(self.cells.len() as u64)
    }

    fn least_bytes(&self, cells: u64) -> u64 {
        cells.saturating_mul(BYTES_A_CELL)
    }
}
