//! The stream of results: lines of cells as bit planes.

use super::Placed;
use crate::board::Span;

/// A straight run of cells, and who stands on them. Armies are counted from 0.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub(crate) span: Span,
    pub(crate) decided: usize,
    pub(crate) planes: Planes<'a>,
    pub(crate) counts: &'a [u64],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Planes<'a> {
    /// Army k's plane opens at word `k * stride`.
    Strided {
        words: &'a [u64],
        stride: usize,
    },
    Rows(&'a [&'a [u64]]),
}

impl<'a> Line<'a> {
    /// Where the cells lie, and their labels.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// How many of the cells, from the start, are final: all, except at the end of a [`Size::Pieces`](super::Size) run.
    /// A vacant cell further on may yet be taken.
    pub fn decided(&self) -> usize {
        self.decided
    }

    /// How many armies there are.
    pub fn armies(&self) -> usize {
        self.counts.len()
    }

    /// How many pieces of an army stand on the line.
    pub fn count(&self, army: usize) -> u64 {
        self.counts[army]
    }

    /// One bit a cell, set where the army stands: position p is bit `p % 64` of word `p / 64`. Spare bits are 0.
    pub fn plane(&self, army: usize) -> &'a [u64] {
        match self.planes {
            Planes::Strided { words, stride } => &words[army * stride..][..self.span.len.div_ceil(64)],
            Planes::Rows(rows) => rows[army],
        }
    }

    /// The positions that an army holds, in order.
    pub fn positions(&self, army: usize) -> impl Iterator<Item = usize> + use<'a> {
        let plane = if self.counts[army] == 0 { &[] } else { self.plane(army) };
        crate::bits::positions(plane)
    }

    /// The army on the cell at a position, if any.
    pub fn army_at(&self, position: usize) -> Option<usize> {
        (0..self.armies()).find(|&army| self.plane(army)[position / 64] >> (position % 64) & 1 == 1)
    }
}

/// What a sink must be sent. The less it is, the more an engine may pass over without looking at each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Needs {
    /// No line.
    Nothing,
    /// The pieces. Vacant cells may be left out, and lines cut short.
    Pieces,
    /// Every cell.
    Cells,
}

/// Receives the lines of a run, in label order. `()` wants none, a pair feeds both, and a closure takes all.
pub trait Sink {
    /// Takes the next line.
    fn line(&mut self, line: &Line<'_>);

    /// Whether it needs the line that lies here. Lines that nobody wants cost less.
    fn wants(&self, _span: &Span) -> bool {
        true
    }

    /// What it needs of the lines that it wants.
    fn needs(&self) -> Needs {
        Needs::Cells
    }

    /// Hears of each piece as it is placed, if the run was started [by turns](super::Options::by_turns).
    fn turn(&mut self, _placed: &Placed) {}

    /// Whether it has all it needs, so that the run can end early. A few more lines may still arrive.
    fn is_full(&self) -> bool {
        false
    }
}

impl Sink for () {
    fn line(&mut self, _: &Line<'_>) {}

    fn wants(&self, _: &Span) -> bool {
        false
    }

    fn needs(&self) -> Needs {
        Needs::Nothing
    }
}

impl<F: FnMut(&Line<'_>)> Sink for F {
    fn line(&mut self, line: &Line<'_>) {
        self(line);
    }
}

impl<A: Sink + ?Sized, B: Sink + ?Sized> Sink for (&mut A, &mut B) {
    fn line(&mut self, line: &Line<'_>) {
        if self.0.wants(&line.span) {
            self.0.line(line);
        }
        if self.1.wants(&line.span) {
            self.1.line(line);
        }
    }

    fn wants(&self, span: &Span) -> bool {
        self.0.wants(span) || self.1.wants(span)
    }

    fn needs(&self) -> Needs {
        let first = if self.0.is_full() { Needs::Nothing } else { self.0.needs() };
        first.max(if self.1.is_full() { Needs::Nothing } else { self.1.needs() })
    }

    fn turn(&mut self, placed: &Placed) {
        self.0.turn(placed);
        self.1.turn(placed);
    }

    fn is_full(&self) -> bool {
        self.0.is_full() && self.1.is_full()
    }
}

/// Builds lines for producers that do not keep bit planes of their own.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineBuffer {
    planes: Vec<u64>,
    stride: usize,
    counts: Vec<u64>,
}

impl LineBuffer {
    /// Starts a vacant line of `len` cells.
    pub(crate) fn reset(&mut self, armies: usize, len: usize) {
        self.stride = len.div_ceil(64);
        self.planes.clear();
        self.planes.resize(armies * self.stride, 0);
        self.counts.clear();
        self.counts.resize(armies, 0);
    }

    /// Puts a piece on a vacant position.
    pub(crate) fn put(&mut self, army: usize, position: usize) {
        self.put_word(army, position / 64, 1 << (position % 64));
    }

    /// Puts pieces on vacant cells of one word of a plane.
    pub(crate) fn put_word(&mut self, army: usize, word: usize, bits: u64) {
        self.planes[army * self.stride + word] |= bits;
        self.counts[army] += u64::from(bits.count_ones());
    }

    pub(crate) fn armies(&self) -> usize {
        self.counts.len()
    }

    pub(crate) fn line(&self, span: Span, decided: usize) -> Line<'_> {
        Line {
            span,
            decided,
            planes: Planes::Strided { words: &self.planes, stride: self.stride },
            counts: &self.counts,
        }
    }
}
