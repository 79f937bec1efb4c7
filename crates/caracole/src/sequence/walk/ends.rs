//! One term for each walk of a sweep.

use crate::board::CellNames;
use crate::error::bad_input;
use crate::expr::{Expr, Fault, Scope};
use crate::job::Progress;
use crate::proof::endless;
use crate::sequence::{Ending, Limit, List, Request, Source, Term};
use crate::walk::{Family, Member, Plan, Sweep};
use crate::{Result, Status};

/// What the OEIS writes for a walk that is never trapped.
const STILL_MOVING: Term = -1;

/// The names after those of the last cell. The parameters follow them.
const TOTALS: [&str; 4] = ["cells", "moves", "last", "highest"];
const HIGHEST: usize = CellNames::SLOTS + 3;

pub(super) struct Ends {
    family: Family,
    sweep: Sweep,
    plan: Plan,
    formula: Expr,
    given: u64,
}

impl Ends {
    pub(super) fn new(family: Family, plan: &Plan, list: &List, request: &Request) -> Result<Self> {
        let mut vocabulary =
            TOTALS.into_iter().fold(family.first()?.board().vocabulary(), |names, name| names.variable(name));
        for name in family.names() {
            if vocabulary.slot(name).is_some() {
                return Err(bad_input!("`{name}` has a meaning in lists; give the parameter another name, like n"));
            }
            vocabulary = vocabulary.variable(name);
        }
        let formula = super::formula(list, "walks", &vocabulary)?;
        let walks = list.source_terms(request.terms).unwrap_or(u64::MAX);
        let sweep = endless::sweep(family.clone(), plan, &request.options).take(walks);
        let sweep = if formula.uses(HIGHEST) { sweep.with_highest() } else { sweep };
        Ok(Self { family, sweep, plan: plan.clone(), formula, given: 0 })
    }

    fn term(&self, member: &Member) -> Result<Term> {
        if !member.outcome.trapped {
            return Ok(STILL_MOVING);
        }
        let failed = |fault| self.family.about(&member.values, bad_input!("'{}' has no value: {fault}", self.formula));
        self.formula.eval(&mut EndNames(member)).map_err(failed)
    }
}

impl Source for Ends {
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>> {
        let mut members = Vec::new();
        let status = self.sweep.advance(budget, &mut members);
        for member in &members {
            if !member.outcome.trapped && member.outcome.theorem.is_none() && !self.plan.trusts_limit(self.given) {
                let walk = self.family.settings(&member.values);
                return Ok(Some(Ending::Cut(Limit::Undecided { walk, moves: member.outcome.moves })));
            }
            terms.push(self.term(member)?);
            self.given += 1;
        }
        Ok((status? == Status::Done).then_some(Ending::Whole))
    }

    fn progress(&self) -> Option<Progress> {
        Some(self.sweep.progress())
    }
}

struct EndNames<'a>(&'a Member);

impl EndNames<'_> {
    fn last_cell(&self) -> CellNames<'_> {
        CellNames::new(self.0.rule.board(), self.0.outcome.last.cell())
    }
}

impl Scope for EndNames<'_> {
    fn variable(&mut self, slot: usize) -> Result<i128, Fault> {
        let Member { outcome, highest, values, .. } = self.0;
        let Some(own) = slot.checked_sub(CellNames::SLOTS) else { return self.last_cell().variable(slot) };
        let totals = [outcome.cells_visited.into(), outcome.moves.into(), outcome.last.label, highest.unwrap_or(0)];
        Ok(totals.get(own).map_or_else(|| values[own - TOTALS.len()], |&total| total as i128))
    }

    fn call(&mut self, slot: usize, arguments: &[i128]) -> Result<i128, Fault> {
        self.last_cell().call(slot, arguments)
    }
}
