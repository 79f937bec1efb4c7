//! Terms for each step of one walk.

use crate::board::{Cell, Offset};
use crate::error::bad_input;
use crate::expr::Expr;
use crate::rule::{WalkName, WalkRule};
use crate::sequence::{Ending, Limit, List, Source, Term};
use crate::walk::{MoveNames, Run, Sink, Step, StepKind};
use crate::{Advice, Result, Status};

enum Reading {
    Labels,
    Coordinates,
    /// The label of each cell that a piece retreats from.
    Retreats,
    Formula(Expr),
}

pub(super) struct Steps {
    run: Run,
    reader: Reader,
    limit_is_chosen: bool,
}

struct Reader {
    rule: WalkRule,
    reading: Reading,
    conditions: Vec<Expr>,
    /// Each walker's last move.
    previous: Vec<Offset>,
    has_started: bool,
    terms: Vec<Term>,
}

impl Steps {
    pub(super) fn new(run: Run, list: &List, limit_is_chosen: bool) -> Result<Self> {
        let (rule, vocabulary) = (run.rule().clone(), &WalkName::vocabulary(run.rule().board()));
        let reading = match list.source() {
            ("labels", None) => Reading::Labels,
            ("coordinates", None) => Reading::Coordinates,
            ("retreats", None) if rule.backtrack => Reading::Retreats,
            ("retreats", None) => return Err(bad_input!("this piece never retreats").advise(Advice::Set("backtrack"))),
            ("moves", None) => return Err(super::unknown_source("moves")),
            _ => Reading::Formula(about_a_step(super::formula(list, "cells", vocabulary)?)?),
        };
        let conditions = list.selectors.iter().map(|selector| match selector.name.as_str() {
            "where" => about_a_step(Expr::parse(selector.required("walker==1")?, vocabulary)?),
            other => Err(bad_input!("`{other}` does not apply to a walk; try where:CONDITION")),
        });
        let (conditions, previous) = (conditions.collect::<Result<_>>()?, vec![Offset::default(); rule.walkers()]);
        Ok(Self {
            run,
            limit_is_chosen,
            reader: Reader { rule, reading, conditions, previous, has_started: false, terms: Vec::new() },
        })
    }
}

fn about_a_step(expr: Expr) -> Result<Expr> {
    let name = WalkName::used_in(&expr).find(|name| name.needs_history());
    name.map_or(Ok(expr), |name| Err(bad_input!("`{}` can choose a move, but is not known to a list", name.word())))
}

impl Reader {
    fn read(&mut self, step: &Step) -> Result<()> {
        let previous = std::mem::replace(&mut self.previous[step.walker], step.to - step.from);
        let value = |expr| MoveNames::of_step(&self.rule, step, previous, expr);
        for condition in &self.conditions {
            if value(condition)? == 0 {
                return Ok(());
            }
        }
        // All walkers start on one cell, which is listed once.
        if std::mem::replace(&mut self.has_started, true) && step.kind == StepKind::Start {
            return Ok(());
        }
        let label = |cell: Cell| self.rule.board().require_label(cell).map(|label| label as Term);
        match &self.reading {
            Reading::Labels => self.terms.push(label(step.to)?),
            Reading::Coordinates => self.terms.extend([step.to.x, step.to.y].map(Term::from)),
            Reading::Retreats if step.kind == StepKind::Retreat => self.terms.push(label(step.from)?),
            Reading::Retreats => {}
            Reading::Formula(expr) => self.terms.push(value(expr)?),
        }
        Ok(())
    }
}

impl Sink for Reader {
    fn steps(&mut self, steps: &[Step]) -> Result<()> {
        steps.iter().filter(|step| step.kind != StepKind::Shift).try_for_each(|step| self.read(step))
    }
}

impl Source for Steps {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>> {
        let status = self.run.advance(budget, &mut self.reader);
        terms.append(&mut self.reader.terms);
        Ok((status? == Status::Done).then(|| match self.run.outcome().trapped {
            true => Ending::Whole,
            false => Ending::Cut(Limit::Moves { moves: self.run.moves(), is_chosen: self.limit_is_chosen }),
        }))
    }
}
