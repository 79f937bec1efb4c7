//! The steps that turn one sequence into another.

use std::collections::BTreeMap;

use super::Term;
use super::list::Part;
use crate::error::bad_input;
use crate::expr::{Expr, Vocabulary};
use crate::hash::HashSet;
use crate::{Error, Result, number};

/// A step, with what it remembers of the terms so far.
#[derive(Clone, Debug)]
pub(super) enum Transform {
    Differences(Option<Term>),
    Sums(Term),
    /// The value of the open run, and its length.
    RunLengths(Option<(Term, Term)>),
    Distinct(HashSet<Term>),
    Sorted(Vec<Term>),
    Records(Option<Term>),
    /// The next position, and the positions that wait for their turn.
    Inverse(Term, InOrder),
    Every {
        step: u64,
        seen: u64,
    },
    Skip(u64),
    Take(u64),
    Map(Formula),
    Keep(Formula),
    Positions(Formula),
}

impl Transform {
    pub(super) const NAMES: [&str; 13] = [
        "differences",
        "sums",
        "run-lengths",
        "distinct",
        "sorted",
        "records",
        "inverse",
        "every",
        "skip",
        "take",
        "map",
        "keep",
        "positions",
    ];

    /// `None` if there is no step of that name.
    pub(super) fn read(part: &Part) -> Result<Option<Self>> {
        let count = |least: u64| match number::parse(part.required("2")?)? {
            count if count < least => Err(bad_input!("`{}` takes a number from {least} up", part.name)),
            count => Ok(count),
        };
        Ok(Some(match part.name.as_str() {
            "differences" => part.bare(Self::Differences(None))?,
            "sums" => part.bare(Self::Sums(0))?,
            "run-lengths" => part.bare(Self::RunLengths(None))?,
            "distinct" => part.bare(Self::Distinct(HashSet::default()))?,
            "sorted" => part.bare(Self::Sorted(Vec::new()))?,
            "records" => part.bare(Self::Records(None))?,
            "inverse" => {
                let least = part.argument.as_deref().map_or(Ok(1), number::parse::<i64>)?.into();
                Self::Inverse(least, InOrder::from(least))
            }
            "every" => Self::Every { step: count(1)?, seen: 0 },
            "skip" => Self::Skip(count(0)?),
            "take" => Self::Take(count(1)?),
            "map" => Self::Map(Formula::read(part.required("term+1")?)?),
            "keep" => Self::Keep(Formula::read(part.required("term>0")?)?),
            "positions" => Self::Positions(Formula::read(part.required("term==0")?)?),
            _ => return Ok(None),
        }))
    }

    /// How many terms it reads to give `output`, if that is known.
    pub(super) fn input_terms(&self, output: Option<u64>) -> Option<u64> {
        match *self {
            Self::Take(most) => Some(output.map_or(most, |output| output.min(most))),
            Self::Sums(_) | Self::Map(_) => output,
            Self::Differences(_) => output?.checked_add(1),
            Self::Skip(skipped) => output?.checked_add(skipped),
            Self::Every { step, .. } => output?.saturating_sub(1).checked_mul(step)?.checked_add(1),
            _ => None,
        }
    }

    /// Takes one term, and gives those that follow from it.
    pub(super) fn feed(&mut self, term: Term, output: &mut Vec<Term>) -> Result<()> {
        let overflow = || Error::Failed("a term passes 128 bits; ask for fewer terms".into());
        match self {
            Self::Differences(last) => {
                output.extend(last.replace(term).map(|last| term.checked_sub(last).ok_or_else(overflow)).transpose()?);
            }
            Self::Sums(sum) => {
                *sum = sum.checked_add(term).ok_or_else(overflow)?;
                output.push(*sum);
            }
            Self::RunLengths(Some((value, length))) if *value == term => *length += 1,
            Self::RunLengths(run) => output.extend(run.replace((term, 1)).map(|(_, length)| length)),
            Self::Distinct(seen) => output.extend(seen.insert(term).then_some(term)),
            Self::Sorted(held) => held.push(term),
            Self::Records(Some(record)) if *record >= term => {}
            Self::Records(record) => output.push(*record.insert(term)),
            Self::Inverse(position, waiting) => {
                waiting.put(term, *position, output).map_err(|fault| bad_input!("`inverse` {fault}"))?;
                *position += 1;
            }
            Self::Every { step, seen } => {
                output.extend(seen.is_multiple_of(*step).then_some(term));
                *seen += 1;
            }
            Self::Skip(0) => output.push(term),
            Self::Take(0) => {}
            Self::Skip(left) => *left -= 1,
            Self::Take(left) => {
                *left -= 1;
                output.push(term);
            }
            Self::Map(formula) => output.push(formula.next(term)?),
            Self::Keep(formula) => output.extend((formula.next(term)? != 0).then_some(term)),
            Self::Positions(formula) => output.extend((formula.next(term)? != 0).then_some(formula.position)),
        }
        Ok(())
    }

    /// Gives what it held back. The last run counts only if its input was `whole`, since it might have gone on.
    pub(super) fn close(&mut self, whole: bool, output: &mut Vec<Term>) {
        match self {
            Self::RunLengths(run) if whole => output.extend(run.take().map(|(_, length)| length)),
            Self::Sorted(held) => {
                held.sort_unstable();
                output.append(held);
            }
            _ => {}
        }
    }

    /// Whether it will give no more terms, whatever follows.
    pub(super) fn is_spent(&self) -> bool {
        matches!(self, Self::Take(0))
    }

    /// Roughly how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Distinct(seen) => seen.capacity() * (size_of::<Term>() + 1),
            Self::Sorted(held) => held.capacity() * size_of::<Term>(),
            Self::Inverse(_, waiting) => waiting.bytes(),
            _ => 0,
        }
    }
}

/// An expression in `term` and its position `n`, counted from 1.
#[derive(Clone, Debug)]
pub(super) struct Formula {
    expr: Expr,
    position: Term,
}

impl Formula {
    fn read(text: &str) -> Result<Self> {
        Ok(Self { expr: Expr::parse(text, &Vocabulary::new().variable("term").variable("n"))?, position: 0 })
    }

    fn next(&mut self, term: Term) -> Result<Term> {
        self.position += 1;
        let failed = |fault| bad_input!("`{}` fails at n = {}, term = {term}: {fault}", self.expr, self.position);
        self.expr.eval(&mut [term, self.position]).map_err(failed)
    }
}

/// Gives terms in the order of their keys, which are consecutive and come in any order.
#[derive(Clone, Debug)]
pub(super) struct InOrder {
    least: Term,
    next: Term,
    waiting: BTreeMap<Term, Term>,
}

impl InOrder {
    pub(super) fn from(least: Term) -> Self {
        Self { least, next: least, waiting: BTreeMap::new() }
    }

    /// The error completes a sentence that opens with the name of the step.
    pub(super) fn put(&mut self, key: Term, term: Term, output: &mut Vec<Term>) -> Result<(), String> {
        if key < self.next || self.waiting.insert(key, term).is_some() {
            let again = if key < self.least { "" } else { " twice" };
            return Err(format!("needs each number from {} up just once, but {key} comes{again}", self.least));
        }
        while let Some(term) = self.waiting.remove(&self.next) {
            output.push(term);
            self.next += 1;
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        // The nodes of a B-tree are at least half full.
        self.waiting.len() * 4 * size_of::<Term>()
    }
}
