//! A sequence being computed: a source of terms, and the steps of a list.

use std::io::Write;

use super::transform::Transform;
use super::{Ending, Format, Limit, List, Term, Writer};
use crate::error::bad_input;
use crate::job::{Progress, SLICE};
use crate::number::{counted, grouped};
use crate::place::{Options, Size};
use crate::{Advice, Claim, Error, Pace, Result, Script, Status, failed};

/// The budget of the first slice. It doubles from there, so that a few terms cost little.
const FIRST_BUDGET: u64 = 10_000;

/// The budget stops growing once it brings this many terms, which still fit in the processor's cache.
const BATCH: usize = 1 << 14;

/// How many of its first terms a list that is written keeps, to be looked up.
pub(super) const KEPT_TERMS: usize = 10_000;

/// How much of a list is wanted, and how it is computed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The most terms to give.
    pub terms: Option<u64>,
    /// Whether to give only as many as fit the DATA field of an OEIS entry. It is no fault if there are fewer.
    pub fills_data: bool,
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

    /// As many terms as fit the DATA field of an OEIS entry.
    pub fn data() -> Self {
        Self { fills_data: true, ..Self::terms(Format::MOST_DATA_TERMS) }
    }

    /// The same terms, computed with these options.
    #[must_use]
    pub fn with(self, options: &Options) -> Self {
        Self { options: options.clone(), ..self }
    }
}

/// Where the terms of a [`Sequence`] come from.
pub(super) trait Source: Send {
    /// Works for about the budget, and appends the terms that it found. Says why, once there are no more.
    fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Option<Ending>>;

    /// How much of its search is done, if it can tell.
    fn progress(&self) -> Option<Progress> {
        None
    }

    /// The bytes that it holds, besides those that an engine claims for itself.
    fn bytes(&self) -> u64 {
        0
    }

    /// What it holds them for, if that may be a mistake.
    fn waits_for(&self) -> Option<String> {
        None
    }
}

/// Computes the terms of a list, a budget at a time.
pub struct Sequence {
    source: Box<dyn Source>,
    transforms: Vec<Transform>,
    request: Request,
    held: Claim,
    given: u64,
    /// The characters of DATA that are left, if it fills that field.
    data_room: Option<usize>,
    budget: u64,
    ending: Option<Ending>,
}

/// A list that has ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Listed {
    /// How many terms it gave.
    pub count: u64,
    /// All of them if they were collected; the first 10,000 if they were written.
    pub terms: Vec<Term>,
    /// Why there are no more.
    pub ending: Ending,
    /// Whether it lacks terms that were asked for.
    pub is_short: bool,
    /// What the user should hear of its end, with advice. A list that is short always has a remark.
    pub remark: Option<Error>,
}

impl Sequence {
    /// Passes the terms of a source through the steps of a list that work on terms.
    pub(super) fn new(source: impl Source + 'static, list: &List, request: &Request) -> Result<Self> {
        if request.terms == Some(0) {
            return Err(bad_input!("the number of terms must be at least 1").at("terms"));
        }
        Ok(Self {
            source: Box::new(source),
            transforms: list.transforms.clone(),
            request: request.clone(),
            held: request.options.account().claim(),
            given: 0,
            data_room: request.fills_data.then_some(Format::DATA_ROOM),
            budget: FIRST_BUDGET,
            ending: None,
        })
    }

    /// Works for at most about the budget, and appends the next terms. Those that it appends before an error are right.
    pub fn advance(&mut self, budget: u64, terms: &mut Vec<Term>) -> Result<Status> {
        if self.ending.is_none() {
            let mut batch = Vec::new();
            let outcome = self.next_batch(budget, &mut batch);
            // A fault beyond the last term that was asked for is of no concern.
            let outcome = if self.cut_to_request(&mut batch) { Ok(Some(Ending::Enough)) } else { outcome };
            self.given += batch.len() as u64;
            if terms.is_empty() {
                *terms = batch
            } else {
                terms.append(&mut batch)
            }
            self.ending = outcome?;
        }
        Ok(if self.ending.is_some() { Status::Done } else { Status::Running })
    }

    fn next_batch(&mut self, budget: u64, batch: &mut Vec<Term>) -> Result<Option<Ending>> {
        let mut outcome = self.source.advance(self.budget.min(budget).max(1), batch);
        self.budget =
            if batch.len() > BATCH { self.budget / 2 } else { self.budget.saturating_mul(2).min(budget) }.max(1);
        let held_back = self.transforms.iter().map(|transform| transform.bytes_with(batch.len())).sum::<u64>();
        if !self.held.try_resize(held_back + self.source.bytes()) {
            let waiting = self.transforms.iter().find_map(Transform::waits_for).or_else(|| self.source.waits_for());
            let when = waiting.unwrap_or_else(|| format!("after {}", counted(self.given, "term")));
            outcome = Err(self.held.memory().overrun("the list", when));
            batch.truncate(if held_back > 0 { 0 } else { usize::MAX });
        }
        for transform in &mut self.transforms {
            if let Err(error) = std::mem::take(batch).into_iter().try_for_each(|term| transform.feed(term, batch)) {
                outcome = Err(error);
            }
            if transform.is_spent() {
                outcome = Ok(Some(Ending::Whole));
            }
            if let Ok(Some(ending)) = &outcome {
                transform.close(ending, batch);
            }
        }
        outcome
    }

    /// Drops the terms that are not wanted, and says whether the request is met.
    fn cut_to_request(&mut self, batch: &mut Vec<Term>) -> bool {
        let left = self.request.terms.and_then(|wanted| usize::try_from(wanted - self.given).ok());
        let fitting = self.data_room.as_mut().and_then(|room| Format::first_past_data(batch, room));
        let end = left.into_iter().chain(fitting).min().filter(|&end| end <= batch.len());
        end.inspect(|&end| batch.truncate(end)).is_some()
    }

    /// Computes all the terms that are left.
    pub fn finish(&mut self) -> Result<Vec<Term>> {
        Script::new(|pace| async move { self.collect(&pace, size_of::<Term>() as u64).await }).finish()
    }

    /// The job that keeps every term. `bytes_a_term` is what each will take, with whatever is made of it.
    pub fn collecting(mut self, bytes_a_term: u64) -> Script<'static, Listed> {
        Script::new(|pace| async move {
            let terms = self.collect(&pace, bytes_a_term).await?;
            Ok(self.listed(terms))
        })
    }

    /// The job that writes the terms as they come, and so takes any number of them.
    pub fn writing<'a, W: Write + Send + 'a>(mut self, mut writer: Writer<W>) -> Script<'a, (Listed, W)> {
        Script::new(|pace| async move {
            let mut first = Vec::new();
            let write = |terms: &[Term]| {
                first.extend(terms.iter().take(KEPT_TERMS - first.len()));
                Ok(writer.write(terms)?)
            };
            self.feed(&pace, write).await?;
            Ok((self.listed(first), writer.finish()?))
        })
    }

    async fn collect(&mut self, pace: &Pace, bytes_a_term: u64) -> Result<Vec<Term>> {
        let memory = self.held.memory().clone();
        // A search within a size may find far fewer terms than it is allowed.
        let foreseen = self.request.terms.filter(|_| self.request.size.is_none()).unwrap_or(0);
        let mut claim = memory
            .reserve(u128::from(foreseen) * u128::from(bytes_a_term), "keeping every term")
            .map_err(|error| error.at_most("terms", memory.room() / bytes_a_term))?;
        let mut all = Vec::new();
        let keep = |terms: &[Term]| {
            if !claim.try_resize(((all.len() + terms.len()) as u64).max(foreseen) * bytes_a_term) {
                return Err(memory.overrun("keeping every term", format!("after {}", counted(all.len(), "term"))));
            }
            all.extend_from_slice(terms);
            Ok(())
        };
        self.feed(pace, keep).await?;
        Ok(all)
    }

    async fn feed(&mut self, pace: &Pace, mut take: impl FnMut(&[Term]) -> Result<()>) -> Result<()> {
        while self.ending.is_none() {
            let mut terms = Vec::new();
            let status = self.advance(pace.budget().work.min(SLICE), &mut terms);
            take(&terms).and(status).map(drop)?;
            pace.spend(self.budget, self.progress()).await;
        }
        Ok(())
    }

    fn listed(&self, terms: Vec<Term>) -> Listed {
        let ending = self.ending.clone().expect("it was fed to its end");
        let wanted = self.request.terms.filter(|_| !self.request.fills_data && ending != Ending::Enough);
        let remark = match (&ending, wanted) {
            (Ending::Cut(limit), Some(_)) => Some(limit.error()),
            (_, Some(_)) => Some(failed!("the list ends there")),
            (Ending::Cut(Limit::Size(_)), None) if self.request.size.is_some() => None,
            (Ending::Cut(limit), None) => Some(limit.error()),
            (_, None) => None,
        };
        let place = match wanted {
            Some(wanted) => format!("found {} of the {} terms asked for", grouped(self.given), grouped(wanted)),
            None => format!("the list stops after {}", counted(self.given, "term")),
        };
        let is_short = wanted.is_some() || matches!(ending, Ending::Cut(Limit::Undecided { .. }));
        let is_sorted_short = self.transforms.iter().any(Transform::is_holding);
        let remark = remark.map(|remark| match is_sorted_short {
            true => remark.within("nothing can be sorted").advise(Advice::SetTo("list", "...,take:N,sorted".into())),
            false => remark.within(place),
        });
        Listed { count: self.given, terms, ending, is_short: is_short || is_sorted_short, remark }
    }

    /// How many of the terms that were asked for it has given, or else how much of its size it has searched.
    pub fn progress(&self) -> Progress {
        let search = self.source.progress().filter(|_| self.request.terms.is_none());
        search.unwrap_or(Progress::new(self.given, self.request.terms, "terms"))
    }

    /// Why it ended; `None` until it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }
}
