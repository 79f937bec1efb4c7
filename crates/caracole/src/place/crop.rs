//! Cuts an engine's lines down to the size that was asked for, and counts them.

use super::{Line, LineBuffer, Sink, Size};
use crate::board::{Label, Span};
use crate::number::grouped;
use crate::rule::PlacementRule;
use crate::{Advice, Claim, Result};

/// The final cells of a run. `cells` is always `empty` plus the armies' counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// How many cells are final.
    pub cells: u64,
    /// How many of them stay vacant.
    pub empty: u64,
    /// How many of them each army holds.
    pub armies: Vec<u64>,
    /// The outermost ring of the result; under [`Size::Pieces`], the outermost that holds a piece.
    pub radius: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Crop {
    size: Size,
    first: Label,
    pub counts: Counts,
    shortened: LineBuffer,
}

impl Crop {
    pub(super) fn new(rule: &PlacementRule, size: Size) -> Self {
        let counts = Counts { armies: vec![0; rule.armies()], ..Counts::default() };
        Self { size, first: rule.board().first(), counts, shortened: LineBuffer::default() }
    }

    /// How many cells of a span, labelled from 0, belong to the result.
    fn kept(&self, span: &Span) -> usize {
        match self.size {
            Size::Radius(radius) if span.ring > radius => 0,
            Size::Cells(cells) => (span.len as u64).min(cells.saturating_sub(span.label as u64)) as usize,
            _ => span.len,
        }
    }

    fn relabelled(&self, span: &Span, len: usize) -> Span {
        Span { label: span.label + self.first, len, ..*span }
    }
}

/// Where an engine sends its lines, which it labels from 0.
pub(crate) struct Outlet<'a> {
    pub crop: &'a mut Crop,
    pub sink: &'a mut dyn Sink,
    pub claim: &'a mut Claim,
}

impl Outlet<'_> {
    /// Says how many bytes the engine holds now. Fails, and names the radius reached, if they pass the ceiling.
    pub(super) fn hold(&mut self, bytes: u64) -> Result<()> {
        if self.claim.try_resize(bytes) {
            return Ok(());
        }
        let radius = self.crop.counts.radius.saturating_sub(1);
        let overrun = self.claim.memory().overrun("the run", format_args!("at radius {}", grouped(radius)));
        Err(overrun.advise(Advice::Lower(self.crop.size.key())))
    }

    /// Whether a line that is all final will do without its planes, given its counts.
    pub(super) fn counts_suffice(&self, span: &Span) -> bool {
        let kept = self.crop.kept(span);
        kept == 0 || (kept == span.len && !self.sink.wants(&self.crop.relabelled(span, kept)))
    }

    /// Counts final cells of the result that the sink does not need, given each army's pieces among them.
    pub(super) fn count(&mut self, cells: u64, pieces: &[u64]) {
        self.count_by(cells, pieces.iter().copied().enumerate().take(self.crop.counts.armies.len()));
    }

    /// The same, given armies and their pieces.
    #[inline]
    pub(super) fn count_by(&mut self, cells: u64, pieces: impl Iterator<Item = (usize, u64)>) {
        let counts = &mut self.crop.counts;
        counts.cells += cells;
        counts.empty += cells;
        for (army, more) in pieces {
            counts.armies[army] += more;
            counts.empty -= more;
        }
    }

    /// Says that the result reaches a ring.
    pub(super) fn reach(&mut self, ring: u64) {
        self.crop.counts.radius = self.crop.counts.radius.max(ring);
    }

    pub(super) fn send(&mut self, line: &Line<'_>) {
        let crop = &mut *self.crop;
        let span = crop.relabelled(&line.span, crop.kept(&line.span));
        if span.len == 0 {
            return;
        }
        let line = if span.len == line.span.len {
            Line { span, ..*line }
        } else {
            crop.shortened.reset(line.armies(), span.len);
            for army in 0..line.armies() {
                line.positions(army).take_while(|&at| at < span.len).for_each(|at| crop.shortened.put(army, at));
            }
            crop.shortened.line(span, line.decided.min(span.len))
        };
        crop.counts.add(&line);
        if self.sink.wants(&span) {
            self.sink.line(&line);
        }
    }
}

impl Counts {
    fn add(&mut self, line: &Line<'_>) {
        self.radius = self.radius.max(line.span.ring);
        self.cells += line.decided as u64;
        self.empty += line.decided as u64;
        for (army, total) in self.armies.iter_mut().enumerate() {
            let count = if line.decided == line.span.len {
                line.count(army)
            } else {
                line.positions(army).take_while(|&at| at < line.decided).count() as u64
            };
            *total += count;
            self.empty -= count;
        }
    }
}
