//! The steps that turn one sequence into another.

use std::collections::BTreeMap;

use super::list::Part;
use super::{Ending, Term};
use crate::error::bad_input;
use crate::expr::{Expr, Vocabulary};
use crate::hash::{HashMap, table_bytes};
use crate::{Error, Result, number};

/// A step, with what it remembers of the terms so far.
#[derive(Clone, Debug)]
pub(super) enum Transform {
    Differences(Option<Term>),
    Sums(Term),
    /// The value of the open run, and its length.
    RunLengths(Option<(Term, Term)>),
    Distinct(Seen),
    /// The position of the last term too.
    Firsts(Seen, Term),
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
    pub(super) const NAMES: [&str; 14] = [
        "differences",
        "sums",
        "run-lengths",
        "distinct",
        "firsts",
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
            "distinct" => part.bare(Self::Distinct(Seen::default()))?,
            "firsts" => part.bare(Self::Firsts(Seen::default(), 0))?,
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
            Self::Firsts(seen, position) => {
                *position += 1;
                output.extend(seen.insert(term).then_some(*position));
            }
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

    /// Gives what it held back, unless later terms could change it.
    pub(super) fn close(&mut self, ending: &Ending, output: &mut Vec<Term>) {
        match (self, ending) {
            (Self::RunLengths(run), Ending::Whole) => output.extend(run.take().map(|(_, length)| length)),
            (Self::Sorted(_), Ending::Cut(limit)) if !limit.is_meant() => {}
            (Self::Sorted(held), _) => {
                held.sort_unstable();
                std::mem::swap(output, held);
            }
            _ => {}
        }
    }

    /// Whether it has terms that it could not sort.
    pub(super) fn is_holding(&self) -> bool {
        matches!(self, Self::Sorted(held) if !held.is_empty())
    }

    /// Whether it will give no more terms, whatever follows.
    pub(super) fn is_spent(&self) -> bool {
        matches!(self, Self::Take(0))
    }

    /// The most bytes that it holds while it takes so many more terms.
    pub(super) fn bytes_with(&self, more: usize) -> u64 {
        match self {
            Self::Distinct(seen) | Self::Firsts(seen, _) => table_bytes::<(Term, u128)>(seen.0.len() + more),
            // A step that follows makes a copy.
            Self::Sorted(held) => 2 * (held.len() + more) as u64 * size_of::<Term>() as u64,
            Self::Inverse(_, waiting) => waiting.bytes(),
            _ => 0,
        }
    }

    /// What it holds terms back for.
    pub(super) fn waits_for(&self) -> Option<String> {
        if let Self::Inverse(_, waiting) = self { waiting.waits_for("inverse") } else { None }
    }
}

/// A bit for each term that has come, in words of 128.
#[derive(Clone, Debug, Default)]
pub(super) struct Seen(HashMap<Term, u128>);

impl Seen {
    /// Whether the term is new.
    fn insert(&mut self, term: Term) -> bool {
        let word = self.0.entry(term >> 7).or_default();
        let bit = 1 << (term & 127);
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

/// An expression in `term` and its position `n`, counted from 1.
#[derive(Clone, Debug)]
pub(super) struct Formula {
    pub expr: Expr,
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

    pub(super) fn waits_for(&self, step: &str) -> Option<String> {
        (!self.waiting.is_empty()).then(|| format!("while `{step}` waited for the number {}", self.next))
    }

    pub(super) fn bytes(&self) -> u64 {
        // The nodes of a B-tree are at least half full.
        self.waiting.len() as u64 * 5 * size_of::<Term>() as u64
    }
}
