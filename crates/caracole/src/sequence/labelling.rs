//! The lists of a mex labelling, and of a board alone.

use super::corners::Corners;
use super::view::View;
use super::{Ending, List, Request, Sequence, Source, Term};
use crate::board::{Board, CellNames, Label, Span};
use crate::job::Progress;
use crate::mex::{self, Value};
use crate::place::Size;
use crate::rule::MexRule;
use crate::{Result, Status, bad_input, number, text};

/// About how many nanoseconds it takes to make a term of a cell.
const COST_OF_A_CELL: u64 = 100;

impl Sequence {
    /// A list of a mex labelling: `values`, `value:K`, `cells`, `rings` or `corners`, with any steps.
    pub fn of_mex(rule: &MexRule, list: &List, request: &Request) -> Result<Self> {
        let (only, value) = match list.source() {
            ("corners", _) => {
                list.source.bare(()).and(list.refuse_selectors())?;
                if request.size.is_some() || request.terms.is_none() {
                    return Err(bad_input!(
                        "`corners` has a board for each term, so it takes a number of terms and no size"
                    )
                    .at("terms"));
                }
                return Self::new(Corners::new(rule), list, request);
            }
            ("values", _) => (None, list.source.bare(Some("value"))?),
            ("value", _) => (Some(number::parse(list.source.required("0")?)?), None),
            ("cells" | "rings", value) => (None, value.or(Some("value"))),
            (name, _) => {
                let hint = "a mex labelling has values, value:K, cells, rings and corners";
                return Err(text::unknown("list", name, ["values", "value", "cells", "rings", "corners"], hint));
            }
        };
        let view = View::new(rule.board(), list, value, &["value"])?;
        let size = match request.size {
            Some(size) => size,
            None => Size::Cells(search(&view, list, request, only.is_none(), !rule.piece().rides().is_empty())?),
        };
        // A search may end long before its size, so only a size that was given is refused beforehand.
        let start = if request.size.is_some() { mex::Run::with_options } else { mex::Run::unforeseen };
        Self::new(Mex { run: start(rule, size, &request.options)?, only, view, size }, list, request)
    }

    /// A list of a board alone: `cells:EXPR`, `rings:EXPR` or one name such as `x`, with any steps.
    pub fn of_board(board: &Board, list: &List, request: &Request) -> Result<Self> {
        board.draw_on(&request.options.account());
        let value = match list.source() {
            ("cells", value) => value,
            ("rings", value) => value.or(Some("1")),
            (name, None) if CellNames::vocabulary().slot(name).is_some() => Some(name),
            (name, _) => {
                let hint = "a board has x, y, ring, cells:EXPR and rings:EXPR";
                return Err(text::unknown("list", name, ["cells", "rings", "ring"], hint));
            }
        };
        let view = View::new(board, list, value, &[])?;
        let cells = search(&view, list, request, true, false)?;
        Self::new(Cells { board: board.clone(), view, next: 0, cells }, list, request)
    }
}

/// How many cells to search when no size is given.
fn search(view: &View, list: &List, request: &Request, every_cell: bool, sparse: bool) -> Result<u64> {
    let needed = list.source_terms(request.terms).filter(|&needed| needed > 0 && every_cell && view.takes_all());
    match view.all_cells() {
        Some(all) => Ok(all),
        None => needed.map_or_else(|| view.default_cells(list, request, sparse), Ok),
    }
}

struct Mex {
    run: mex::Run,
    /// The value whose cells are listed, if not all are.
    only: Option<Value>,
    view: View,
    size: Size,
}

impl Source for Mex {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>> {
        let mut outcome = Ok(());
        let mut read = |span: &Span, values: &[Value]| {
            let picked = self.view.positions(span).filter(|&at| self.only.is_none_or(|only| only == values[at]));
            for at in picked {
                if outcome.is_ok() {
                    outcome = self.view.visit(span.cell(at), span.label + at as Label, &[values[at].into()], terms);
                }
            }
        };
        let status = self.run.advance(budget.div_ceil(10), &mut read);
        outcome?;
        Ok((status? == Status::Done).then(|| self.view.searched(self.size)))
    }

    fn progress(&self) -> Option<Progress> {
        Some(self.run.progress())
    }

    fn bytes(&self) -> u64 {
        self.view.bytes()
    }

    fn waits_for(&self) -> Option<String> {
        self.view.waits_for()
    }
}

struct Cells {
    board: Board,
    view: View,
    next: u64,
    cells: u64,
}

impl Source for Cells {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>> {
        let mut work = 0;
        while work <= budget {
            let Some(span) = self.board.span_between(self.next, self.cells) else {
                return self.board.check().map(|()| Some(self.view.searched(Size::Cells(self.cells))));
            };
            let positions = self.view.positions(&span);
            work += COST_OF_A_CELL * (1 + positions.len() as u64);
            for at in positions {
                self.view.visit(span.cell(at), self.board.first() + span.label + at as Label, &[], terms)?;
            }
            self.next += span.len as u64;
        }
        Ok(None)
    }

    fn bytes(&self) -> u64 {
        self.view.bytes()
    }

    fn waits_for(&self) -> Option<String> {
        self.view.waits_for()
    }
}
