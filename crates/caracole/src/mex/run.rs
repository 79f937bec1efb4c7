//! A mex labelling in progress.

use super::Value;
use super::fast::Fast;
use super::plain::Plain;
use crate::board::Span;
use crate::error::bad_input;
use crate::number::{bytes, grouped};
use crate::place::{self, Engine, Options, Progress, Size};
use crate::rule::MexRule;
use crate::{Result, Status};

/// What the engines have in common.
pub(super) trait Labeller: Send {
    /// The values of the next line, whose label is counted from 0, and roughly how many nanoseconds they took.
    fn label(&mut self, span: &Span) -> Result<(&[Value], u64)>;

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
    memory: u64,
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
        let needs = |cells| run.labeller.least_bytes(cells);
        if needs(run.end) > run.memory {
            let fewer = std::iter::successors(Some(run.end), |&cells| (cells > 0).then(|| cells - cells.div_ceil(8)));
            return Err(bad_input!(
                "the labelling would need {} or more, over the memory ceiling of {}; at most about {} cells would fit",
                bytes(needs(run.end).into()),
                bytes(run.memory.into()),
                grouped(fewer.into_iter().find(|&cells| needs(cells) <= run.memory).unwrap_or(0))
            ));
        }
        Ok(run)
    }

    /// A run that meets the memory ceiling only when it gets there.
    pub(crate) fn unforeseen(rule: &MexRule, size: Size, options: &Options) -> Result<Self> {
        size.check(rule.board(), 1)?;
        let end = match size {
            Size::Radius(radius) => u64::try_from(rule.board().end_within(radius)).unwrap_or(u64::MAX),
            Size::Cells(cells) => cells,
            Size::Pieces(_) => return Err(bad_input!("a mex labelling has no rounds; give --radius or --cells")),
        };
        rule.board().check()?;
        let labeller: Box<dyn Labeller> = match options.engine {
            Engine::Plain => Box::new(Plain::new(rule)),
            _ => Box::new(Fast::new(rule)),
        };
        Ok(Self { rule: rule.clone(), size, labeller, next: 0, end, memory: options.memory, counts: Vec::new() })
    }

    /// Works for very roughly `budget` nanoseconds, and gives `sink` each line of cells with their values.
    pub fn advance(&mut self, budget: u64, sink: &mut dyn FnMut(&Span, &[Value])) -> Result<Status> {
        let mut work = 0_u64;
        while let Some(span) = self.rule.board().span_between(self.next, self.end) {
            if work > budget {
                return Ok(Status::Running);
            }
            if self.labeller.bytes() > self.memory {
                return Err(crate::failed!(
                    "the labelling reached the memory ceiling of {} at radius {}; ask for less, or raise --memory",
                    bytes(self.memory.into()),
                    grouped(span.ring)
                ));
            }
            let (values, cost) = self.labeller.label(&span)?;
            self.rule.board().check()?;
            work = work.saturating_add(cost);
            self.next += span.len as u64;
            if !matches!(self.size, Size::Radius(radius) if span.ring > radius) {
                let highest = values.iter().max().map_or(0, |&value| value as usize);
                self.counts.resize(self.counts.len().max(highest + 1), 0);
                values.iter().for_each(|&value| self.counts[value as usize] += 1);
                sink(&Span { label: span.label + self.rule.board().first(), ..span }, values);
            }
        }
        self.rule.board().check().map(|()| Status::Done)
    }

    /// Runs to the end.
    pub fn finish(&mut self, sink: &mut dyn FnMut(&Span, &[Value])) -> Result<()> {
        while self.advance(place::Run::SLICE, sink)? == Status::Running {}
        Ok(())
    }

    /// How many cells so far hold each value, from 0 to the highest.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// How far it has come, in cells.
    pub fn progress(&self) -> Progress {
        Progress { done: self.next, total: self.end }
    }
}
