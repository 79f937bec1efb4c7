//! The labels that a trapped walk never reached.

use crate::board::Label;
use crate::sequence::{Ending, Limit, Source, Term};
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
}

impl Unvisited {
    pub(super) fn new(run: Run, is_counted: bool) -> Self {
        Self { next: run.rule().board().first(), run, is_counted, visited: 0 }
    }
}

impl Source for Unvisited {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>> {
        if self.run.advance(budget, &mut ())? == Status::Running {
            return Ok(None);
        }
        let (outcome, rule) = (self.run.outcome(), self.run.rule().clone());
        if !outcome.trapped {
            let limit = Limit::Moves { moves: outcome.moves, is_chosen: false };
            return Err(limit.error().within("no cell is known to stay unvisited"));
        }
        for _ in 0..=budget / LABEL_COST {
            if self.visited == outcome.cells_visited && !self.is_counted && !rule.is_finite() {
                return Ok(Some(Ending::Cut(Limit::AllFrom(self.next))));
            }
            let Some(cell) = rule.board().cell(self.next).filter(|_| rule.end().is_none_or(|end| self.next < end))
            else {
                return rule.board().check().map(|()| Some(Ending::Whole));
            };
            if self.run.has_visited(cell) {
                self.visited += 1;
            } else if rule.label(cell).is_some() {
                terms.push(self.next as Term);
            }
            self.next += 1;
        }
        Ok(None)
    }
}
