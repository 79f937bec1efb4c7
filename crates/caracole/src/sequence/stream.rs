//! A sequence being computed: a source of terms, and the steps of a list.

use super::transform::Transform;
use super::{List, Term};
use crate::error::bad_input;
use crate::number::bytes;
use crate::place::{Options, Run, Size};
use crate::{Result, Status};

/// The budget of the first slice. It doubles from there, so that a few terms cost little.
const FIRST_BUDGET: u64 = 10_000;

/// How much of a list is wanted, and how it is computed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The most terms to give.
    pub terms: Option<u64>,
    /// The part of the board to search. With `terms` it may be left out.
    pub size: Option<Size>,
    /// The engine and the memory ceiling.
    pub options: Options,
}

impl Request {
    /// The first so many terms.
    pub fn terms(terms: u64) -> Self {
        Self { terms: Some(terms), ..Self::default() }
    }

    /// All the terms within a size.
    pub fn within(size: Size) -> Self {
        Self { size: Some(size), ..Self::default() }
    }
}

/// Why a sequence gave no more terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It gave as many as were asked for.
    Enough,
    /// It is finite, and these are all.
    Whole,
    /// The search stopped, and there may be more. The text says where it stopped and how to go on.
    Cut(String),
}

/// Where the terms of a [`Sequence`] come from.
pub(crate) trait Source: Send {
    /// Works for very roughly `budget` nanoseconds, and appends the terms that it found.
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Status>;

    /// Why it is done.
    fn ending(&self) -> Ending;

    /// How much of its search is done, from 0 to 1, if it can tell.
    fn share_done(&self) -> Option<f64> {
        None
    }
}

/// Computes the terms of a list, a budget at a time.
pub struct Sequence {
    source: Box<dyn Source>,
    transforms: Vec<Transform>,
    wanted: Option<u64>,
    given: u64,
    memory: u64,
    budget: u64,
    ending: Option<Ending>,
}

impl Sequence {
    /// Passes the terms of a source through the steps of a list, and stops after `terms` of them.
    pub(crate) fn new(source: impl Source + 'static, list: &List, terms: Option<u64>) -> Result<Self> {
        if let Some(selector) = list.selectors.first() {
            return Err(bad_input!("`{}` does not apply to this list; try keep:CONDITION", selector.name));
        }
        Self::after_selectors(source, list, terms)
    }

    pub(super) fn after_selectors(source: impl Source + 'static, list: &List, terms: Option<u64>) -> Result<Self> {
        if terms == Some(0) {
            return Err(bad_input!("the number of terms must be at least 1"));
        }
        let (source, transforms, memory) = (Box::new(source), list.transforms.clone(), Options::default().memory);
        Ok(Self { source, transforms, wanted: terms, given: 0, memory, budget: FIRST_BUDGET, ending: None })
    }

    /// Sets the most bytes that steps such as `sorted` may hold.
    pub(crate) fn within_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// The memory ceiling, for callers that keep the terms.
    #[doc(hidden)]
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// Works for at most about `budget` nanoseconds, and appends the next terms.
    /// Those that it appends before an error are right.
    pub fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Status> {
        if self.ending.is_some() {
            return Ok(Status::Done);
        }
        let start = terms.len();
        let outcome = self.next_batch(budget, terms);
        let room = self.wanted.map_or(u64::MAX, |wanted| wanted - self.given);
        terms.truncate(start.saturating_add(usize::try_from(room).unwrap_or(usize::MAX)));
        self.given += (terms.len() - start) as u64;
        // A fault beyond the last term that was asked for is of no concern.
        self.ending = if Some(self.given) == self.wanted { Some(Ending::Enough) } else { outcome? };
        Ok(if self.ending.is_some() { Status::Done } else { Status::Running })
    }

    fn next_batch(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>> {
        let start = terms.len();
        self.budget = self.budget.saturating_mul(2).min(budget.max(1));
        let status = self.source.advance(self.budget, terms);
        let mut outcome = status.map(|status| (status == Status::Done).then(|| self.source.ending()));
        for transform in &mut self.transforms {
            let input = terms.split_off(start);
            if let Err(error) = input.into_iter().try_for_each(|term| transform.feed(term, terms)) {
                outcome = Err(error);
            }
            if transform.is_spent() {
                outcome = Ok(Some(Ending::Whole));
            }
            if let Ok(Some(ending)) = &outcome {
                transform.close(*ending == Ending::Whole, terms);
            }
        }
        check_memory(self.transforms.iter().map(Transform::bytes).sum(), self.memory)?;
        outcome
    }

    /// Computes all the terms that are left.
    pub fn finish(&mut self) -> Result<Vec<Term>> {
        let mut terms = Vec::new();
        while self.advance(Run::SLICE, &mut terms)? == Status::Running {
            check_memory(size_of_val(terms.as_slice()), self.memory)?;
        }
        Ok(terms)
    }

    /// How many terms it has given.
    pub fn given(&self) -> u64 {
        self.given
    }

    /// How many terms were asked for.
    #[doc(hidden)]
    pub fn wanted(&self) -> Option<u64> {
        self.wanted
    }

    /// How many terms there will be in all, as far as one can tell yet.
    #[doc(hidden)]
    pub fn expected(&self) -> Option<u64> {
        let share = self.source.share_done().filter(|&share| share > 0.0 && self.given > 0);
        self.wanted.or(share.map(|share| (self.given as f64 / share) as u64))
    }

    /// Why it ended; `None` until it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }
}

/// Fails if the terms held back for a list take more than the ceiling.
pub(super) fn check_memory(held: usize, ceiling: u64) -> Result<()> {
    if held as u64 > ceiling {
        let ceiling = bytes(ceiling.into());
        return Err(crate::failed!(
            "the terms that the list must hold reached the memory ceiling of {ceiling}; ask for fewer, or raise --memory"
        ));
    }
    Ok(())
}
