//! A mex labelling in progress.

use super::fast::Fast;
use super::plain::Plain;
use super::{Table, Value};
use crate::board::Span;
use crate::error::bad_input;
use crate::job::{self, Budget, Job, Progress};
use crate::number::grouped;
use crate::place::{Engine, Options, Size, foresee};
use crate::rule::MexRule;
use crate::{Advice, Claim, Result, Status};

/// About how many nanoseconds it takes to start a line.
const COST_OF_A_LINE: u64 = 50;

/// What the engines have in common.
pub(super) trait Labeller: Send {
    /// The values of the next cells, whose labels are counted from 0.
    fn label(&mut self, span: &Span) -> &[Value];

    /// Roughly how many nanoseconds the next cell takes.
    fn cost_of_a_cell(&self) -> u64;

    /// Roughly how much memory it holds.
    fn bytes(&self) -> u64;

    /// The least that it will hold after this many cells.
    fn least_bytes(&self, cells: u64) -> u64;
}

/// Labels the cells of a board, a budget at a time.
pub struct Run {
    rule: MexRule,
    size: Size,
    labeller: Box<dyn Labeller>,
    next: u64,
    end: u64,
    claim: Claim,
    counts: Vec<u64>,
}

impl Run {
    /// Prepares a run with the usual options.
    pub fn new(rule: &MexRule, size: Size) -> Result<Self> {
        Self::with_options(rule, size, &Options::default())
    }

    /// Prepares a run, or refuses one that is past a limit or cannot fit in memory.
    pub fn with_options(rule: &MexRule, size: Size, options: &Options) -> Result<Self> {
        let run = Self::unforeseen(rule, size, options)?;
        let board = rule.board();
        let need = |radius| run.labeller.least_bytes(run.end.min(board.cells_within(radius) as u64));
        foresee(run.claim.memory(), size.radius(board).unwrap_or(0), need)?;
        Ok(run)
    }

    /// A run that meets the memory ceiling only when it gets there.
    pub(crate) fn unforeseen(rule: &MexRule, size: Size, options: &Options) -> Result<Self> {
        rule.board().draw_on(&options.account());
        size.check(rule.board(), 1)?;
        let end = match size {
            Size::Radius(radius) => u64::try_from(rule.board().end_within(radius)).unwrap_or(u64::MAX),
            Size::Cells(cells) => cells,
            Size::Pieces(_) => return Err(no_rounds()),
        };
        rule.board().check()?;
        let labeller: Box<dyn Labeller> = match options.engine {
            Engine::Plain => Box::new(Plain::new(rule)),
            _ => Box::new(Fast::new(rule)),
        };
        Ok(Self {
            rule: rule.clone(),
            size,
            labeller,
            next: 0,
            end,
            claim: options.account().claim(),
            counts: Vec::new(),
        })
    }

    /// Works for very roughly `budget` nanoseconds, and gives `sink` each straight run of cells with their values.
    pub fn advance(&mut self, budget: u64, sink: &mut dyn FnMut(&Span, &[Value])) -> Result<Status> {
        let board = self.rule.board();
        let mut work = 0_u64;
        while let Some(span) = board.span_between(self.next, self.end) {
            if work > budget {
                return Ok(Status::Running);
            }
            if !self.claim.try_resize(self.labeller.bytes()) {
                let overrun =
                    self.claim.memory().overrun("the labelling", format_args!("at radius {}", grouped(span.ring)));
                return Err(overrun.advise(Advice::Lower(self.size.key())));
            }
            let cost = self.labeller.cost_of_a_cell();
            let span = Span { len: span.len.min((job::SLICE / cost).max(1) as usize), ..span };
            let values = self.labeller.label(&span);
            board.check()?;
            work = work.saturating_add(COST_OF_A_LINE + cost * span.len as u64);
            self.next += span.len as u64;
            if !matches!(self.size, Size::Radius(radius) if span.ring > radius) {
                let highest = values.iter().max().map_or(0, |&value| value as usize);
                self.counts.resize(self.counts.len().max(highest + 1), 0);
                values.iter().for_each(|&value| self.counts[value as usize] += 1);
                sink(&Span { label: span.label + board.first(), ..span }, values);
            }
        }
        board.check().map(|()| Status::Done)
    }

    /// The run and a sink as one job, which ends if the sink fails.
    pub fn feeding<'a>(
        &'a mut self,
        sink: impl FnMut(&Span, &[Value]) -> Result<()> + 'a,
    ) -> impl Job<Output = ()> + 'a {
        Feeding { run: self, sink }
    }

    /// The job of filling a table of the same size.
    pub fn filling<'a>(&'a mut self, table: &'a mut Table) -> impl Job<Output = ()> + 'a {
        self.feeding(|span, values| {
            table.fill(span, values);
            Ok(())
        })
    }

    /// Runs to the end.
    pub fn finish(&mut self, sink: &mut dyn FnMut(&Span, &[Value])) -> Result<()> {
        let infallible = |span: &Span, values: &[Value]| {
            sink(span, values);
            Ok(())
        };
        job::drive(&mut self.feeding(infallible), &mut ())
    }

    /// How many cells so far hold each value, from 0 to the highest.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// How far it has come, in cells.
    pub fn progress(&self) -> Progress {
        Progress::new(self.next, self.end, "cells")
    }
}

pub(super) fn no_rounds() -> crate::Error {
    bad_input!("a mex labelling has no rounds").at("pieces").advise(Advice::Set("radius")).advise(Advice::Set("cells"))
}

struct Feeding<'a, S> {
    run: &'a mut Run,
    sink: S,
}

impl<S: FnMut(&Span, &[Value]) -> Result<()>> Job for Feeding<'_, S> {
    type Output = ();

    fn advance(&mut self, budget: Budget) -> Result<Status> {
        let mut outcome = Ok(());
        let status = self.run.advance(budget.work, &mut |span, values| {
            if outcome.is_ok() {
                outcome = (self.sink)(span, values);
            }
        });
        outcome.and(status)
    }

    fn progress(&self) -> Progress {
        self.run.progress()
    }

    fn output(&mut self) -> Result<()> {
        Ok(())
    }
}
