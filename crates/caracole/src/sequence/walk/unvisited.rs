//! The labels that a trapped walk never reached.

use crate::board::Label;
use crate::number::grouped;
use crate::sequence::{Ending, Source, Term};
use crate::walk::Run;
use crate::{Result, Status};

/// Roughly the nanoseconds that it takes to look up one label.
const LABEL_COST: u64 = 50;

pub(super) struct Unvisited {
    run: Run,
    /// Whether to go on past the highest visited label, on an endless board.
    is_counted: bool,
    next: Label,
    visited: u64,
    ending: Ending,
}

impl Unvisited {
    pub(super) fn new(run: Run, is_counted: bool) -> Self {
        Self { next: run.rule().board().first(), run, is_counted, visited: 0, ending: Ending::Whole }
    }
}

impl Source for Unvisited {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Status> {
        if self.run.advance(budget, &mut ())? == Status::Running {
            return Ok(Status::Running);
        }
        let (outcome, rule) = (self.run.outcome(), self.run.rule().clone());
        if !outcome.trapped {
            return Err(crate::failed!(
                "the walk is still moving after {} moves, so no cell is known to stay unvisited; raise --max-moves",
                grouped(outcome.moves)
            ));
        }
        for _ in 0..=budget / LABEL_COST {
            if self.visited == outcome.cells_visited && !self.is_counted && !rule.is_finite() {
                self.ending = Ending::Cut(format!("every label from {} on is unvisited too; add --terms N", self.next));
                return Ok(Status::Done);
            }
            let Some(cell) = rule.board().cell(self.next).filter(|_| rule.end().is_none_or(|end| self.next < end))
            else {
                return rule.board().check().map(|()| Status::Done);
            };
            if self.run.has_visited(cell) {
                self.visited += 1;
            } else if rule.label(cell).is_some() {
                terms.push(self.next as Term);
            }
            self.next += 1;
        }
        Ok(Status::Running)
    }

    fn ending(&self) -> Ending {
        self.ending.clone()
    }
}
