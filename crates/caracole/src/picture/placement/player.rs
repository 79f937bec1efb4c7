//! Where a picture gets its cells.

use crate::board::{Board, Offset, Rect, Span};
use crate::place::{Counts, Line, LineBuffer, Options, Run, Sink, Size};
use crate::proof::Theorem;
use crate::rule::PlacementRule;
use crate::{Error, Result};

/// Plays a rule as often as a picture needs. Implement it to show progress, to stop early, or to use checkpoints.
pub trait Player {
    /// Why it may fail.
    type Error: From<Error>;

    /// Counts a result.
    fn count(&mut self, size: Size) -> Result<Counts, Self::Error>;

    /// Gives a sink the lines of a result. If there is a `region`, lines that miss it may be left out.
    fn play(&mut self, size: Size, region: Option<Rect>, sink: &mut dyn Sink) -> Result<(), Self::Error>;

    /// Hears how many rows of the output are written. An error stops the work.
    fn wrote(&mut self, _rows: u64, _total: u64) -> Result<(), Self::Error> {
        Ok(())
    }

    /// A theorem about the rule. If there is one, cells come from it and not from [`play`](Self::play), however far out.
    fn theorem(&self) -> Option<(&Theorem, &Options)> {
        None
    }

    /// Is called every few milliseconds while cells come from a theorem. An error stops the work.
    fn waiting(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// The [`Player`] that simply runs a rule.
#[derive(Clone, Debug)]
pub struct Simulator {
    rule: PlacementRule,
    options: Options,
    theorem: Option<Theorem>,
}

impl Simulator {
    /// A player for a rule.
    pub fn new(rule: &PlacementRule, options: &Options) -> Self {
        Self { rule: rule.clone(), options: options.clone(), theorem: None }
    }

    /// A player that simulates only what lies inside a theorem's ring.
    pub fn from_proof(theorem: &Theorem, options: &Options) -> Self {
        Self { theorem: Some(theorem.clone()), ..Self::new(theorem.rule(), options) }
    }
}

impl Player for Simulator {
    type Error = Error;

    fn count(&mut self, size: Size) -> Result<Counts> {
        Run::with_options(&self.rule, size, &self.options)?.finish(&mut ())
    }

    fn play(&mut self, size: Size, _: Option<Rect>, sink: &mut dyn Sink) -> Result<()> {
        Run::with_options(&self.rule, size, &self.options)?.finish(sink).map(drop)
    }

    fn theorem(&self) -> Option<(&Theorem, &Options)> {
        Some((self.theorem.as_ref()?, &self.options))
    }
}

/// Drops the cells beyond a radius or a number of cells, and can add those that no army has reached.
pub(super) struct Framed<'a> {
    board: &'a Board,
    armies: usize,
    radius: u64,
    /// One more than the last label to show, counted from 0.
    end: u128,
    /// The first label that has not gone by, counted from 0.
    next: u128,
    sink: &'a mut dyn Sink,
}

impl<'a> Framed<'a> {
    pub(super) fn new(rule: &'a PlacementRule, radius: u64, size: Size, sink: &'a mut dyn Sink) -> Self {
        let end = if let Size::Cells(cells) = size { cells.into() } else { rule.board().end_within(radius) };
        Self { board: rule.board(), armies: rule.armies(), radius, end, next: 0, sink }
    }

    /// Sends the rest of the frame as undecided.
    pub(super) fn finish(mut self) {
        let mut vacant = LineBuffer::default();
        while !self.is_full() {
            let Some(start) = self.board.cell_at(self.next) else { return };
            let single = Span { start, step: Offset::new(1, 0), len: 1, label: 0, ring: self.board.ring(start) };
            let span = self.board.lines().map_or(single, |lines| {
                let (line, position) = lines.line_of(self.next as u64);
                let span = lines.span(line);
                Span { start, len: span.len - position as usize, ..span }
            });
            vacant.reset(self.armies, span.len);
            self.line(&vacant.line(Span { label: self.next + self.board.first(), ..span }, 0));
        }
    }
}

impl Sink for Framed<'_> {
    fn line(&mut self, line: &Line<'_>) {
        let (span, index) = (*line.span(), line.span().label - self.board.first());
        self.next = index + span.len as u128;
        let len = self.end.saturating_sub(index).min(span.len as u128) as usize;
        if span.ring > self.radius || len == 0 || !self.sink.wants(&span) {
            return;
        }
        if len == span.len {
            return self.sink.line(line);
        }
        let mut shortened = LineBuffer::default();
        shortened.reset(self.armies, len);
        for army in 0..self.armies {
            line.positions(army).take_while(|&at| at < len).for_each(|at| shortened.put(army, at));
        }
        self.sink.line(&shortened.line(Span { len, ..span }, line.decided().min(len)));
    }

    fn is_full(&self) -> bool {
        self.next >= self.end || self.sink.is_full()
    }
}
