//! Cuts lines down to a result.

use crate::Pace;
use crate::board::{Board, Offset, Span};
use crate::job::Progress;
use crate::place::{Line, LineBuffer, Sink, Size};
use crate::rule::PlacementRule;

/// Drops the cells beyond a radius or a number of cells, and can add those that no army has reached.
pub(crate) struct Framed<'a, S: ?Sized> {
    board: &'a Board,
    armies: usize,
    radius: u64,
    /// One more than the last label to show, counted from 0.
    end: u128,
    /// The first label that has not gone by, counted from 0.
    next: u128,
    sink: &'a mut S,
}

impl<'a, S: Sink + ?Sized> Framed<'a, S> {
    pub(crate) fn new(rule: &'a PlacementRule, radius: u64, size: Size, sink: &'a mut S) -> Self {
        let end = if let Size::Cells(cells) = size { cells.into() } else { rule.board().end_within(radius) };
        Self { board: rule.board(), armies: rule.armies(), radius, end, next: 0, sink }
    }

    /// Sends the rest of the frame as undecided.
    pub(crate) async fn finish(mut self, pace: &Pace) {
        let mut vacant = LineBuffer::default();
        while !self.is_full() {
            let Some(start) = self.board.cell_at(self.next) else { return };
            let single = Span { start, step: Offset::new(1, 0), len: 1, label: 0, ring: self.board.ring(start) };
            let span = self.board.lines().map_or(single, |lines| {
                let (line, position) = lines.line_of(self.next as u64);
                let span = lines.span(line);
                Span { start, len: span.len - position as usize, ..span }
            });
            if !self.sink.wants(&span) {
                self.next += span.len as u128;
                pace.spend(100, Progress::new(self.next as u64, self.end as u64, "cells")).await;
                continue;
            }
            vacant.reset(self.armies, span.len);
            self.line(&vacant.line(Span { label: self.next + self.board.first(), ..span }, 0));
            pace.spend(100 + span.len as u64 / 4, Progress::new(self.next as u64, self.end as u64, "cells")).await;
        }
    }
}

impl<S: Sink + ?Sized> Sink for Framed<'_, S> {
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
