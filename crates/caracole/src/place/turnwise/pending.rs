//! The pieces that have not been sent, and the sending of them.

use std::ops::Range;

use super::OUT;
use super::queue::Queue;
use crate::bits::{below, ones};
use crate::board::{Board, Cell, Offset, Span};
use crate::place::crop::Outlet;
use crate::place::engine::Goal;
use crate::place::{Line, Needs, Planes};
use crate::rule::{MAX_ARMIES, PlacementRule};

/// About how many nanoseconds it takes to send a line, and to take a word out of a queue.
const COST_OF_A_LINE: u64 = 100;
const COST_OF_A_WORD: u64 = 20;

pub(in crate::place) struct Pending {
    board: Board,
    goal: Goal,
    /// Each army's pieces.
    words: Vec<Queue>,
    sent: u64,
    /// The number and cell of each turn since the sink last heard, if it is to hear.
    pub log: Option<Vec<(u64, Cell)>>,
    /// They stay all zero between lines, so a long line with few pieces costs only as much as they do.
    planes: Vec<u64>,
    touched: Vec<usize>,
}

impl Pending {
    pub(super) fn new(rule: &PlacementRule, goal: Goal, sent: u64, by_turns: bool) -> Self {
        let words = vec![Queue::default(); rule.armies()];
        let log = by_turns.then(Vec::new);
        Self { board: rule.board().clone(), goal, words, sent, log, planes: Vec::new(), touched: Vec::new() }
    }

    /// Takes in an army's pieces: bit b stands for the index `first + b`.
    pub(in crate::place) fn add(&mut self, army: usize, first: u64, bits: u64) {
        let before = |index: u64| below(index.saturating_sub(first).min(64) as i64);
        let pair = u128::from(bits & before(self.goal.cells) & !before(self.sent)) << (first % 64);
        self.words[army].add(first / 64, pair as u64);
        self.words[army].add(first / 64 + 1, (pair >> 64) as u64);
    }

    /// How many cells have been sent.
    pub(super) fn sent(&self) -> u64 {
        self.sent
    }

    /// Sends some of the first `prefix` cells, in whole lines. Returns the work done, if there was any to do.
    pub(super) fn send_final(&mut self, prefix: u64, budget: u64, outlet: &mut Outlet<'_>) -> Option<u64> {
        let end = match self.board.lines() {
            _ if prefix >= self.goal.cells => self.on_board(self.goal.cells),
            Some(lines) => prefix - lines.line_of(prefix).1,
            None => self.on_board(prefix),
        };
        self.send(std::slice::from_ref(&(0..end)), end, budget, outlet)
    }

    /// After the last round: sends some of the lines up to the last that holds a piece or a final cell.
    pub(super) fn send_rest(&mut self, decided: &[Range<u64>], budget: u64, outlet: &mut Outlet<'_>) -> Option<u64> {
        let past = self
            .words
            .iter()
            .filter_map(|words| Some(words.last()? + 1))
            .chain(decided.last().map(|range| range.end))
            .max()?;
        let last = self.board.span_at(self.on_board(past).checked_sub(1)?)?;
        self.send(decided, last.label as u64 + last.len as u64, budget, outlet)
    }

    /// A number of cells, or all of a finite board.
    fn on_board(&self, cells: u64) -> u64 {
        let is_past_the_end = cells == OUT || (cells > self.sent && self.board.cell_at((cells - 1).into()).is_none());
        if is_past_the_end { self.board.cell_count().map_or(self.sent, |all| all as u64) } else { cells }
    }

    fn send(&mut self, decided: &[Range<u64>], end: u64, budget: u64, outlet: &mut Outlet<'_>) -> Option<u64> {
        if self.sent >= end {
            return None;
        }
        let mut work = 0;
        while self.sent < end && work <= budget {
            // The next cells are final up to one index, and then undecided up to another.
            let later = &decided[decided.partition_point(|range| range.end <= self.sent)..];
            let (final_to, later) = match later {
                [range, later @ ..] if range.start <= self.sent => (range.end.min(end), later),
                _ => (self.sent, later),
            };
            let stretch = Stretch { final_to, end: later.first().map_or(end, |range| range.start.min(end)) };
            work += self.send_some(stretch, outlet);
        }
        let reached = self.board.radius_holding(self.sent);
        outlet.reach(reached.min(self.goal.radius.unwrap_or(reached)));
        Some(work)
    }

    fn send_some(&mut self, stretch: Stretch, outlet: &mut Outlet<'_>) -> u64 {
        let needs = outlet.sink.needs();
        let first_needed = match needs {
            Needs::Cells => self.sent,
            Needs::Pieces => self.words.iter().filter_map(Queue::first).min().unwrap_or(OUT),
            Needs::Nothing => OUT,
        };
        if first_needed > self.sent && !self.goal.skips_cells {
            let end = if stretch.final_to > self.sent { stretch.final_to } else { stretch.end };
            return self.pass_over(end.min(first_needed), stretch.final_to > self.sent, outlet);
        }
        if let Some(radius) = self.goal.radius.filter(|_| self.goal.skips_cells) {
            let inside = self.board.skip(self.sent, &|rect| *self.board.rings_meeting(rect).end() <= radius);
            if inside.min(first_needed) > self.sent {
                return self.pass_over(inside.min(first_needed).min(stretch.end), true, outlet);
            }
            // It need not look at the endless rest of the board.
            let is_outside = |rect| (radius + 1..=4 * radius + 64).contains(self.board.rings_meeting(rect).start());
            let outside = self.board.skip(self.sent, &is_outside);
            if outside > self.sent {
                return self.pass_over(outside.min(stretch.end), false, outlet);
            }
        }
        match self.board.lines().and_then(|_| self.board.span_between(self.sent, stretch.end)) {
            Some(span) if needs == Needs::Pieces => {
                self.send_line(Span { len: span.len.min(64), ..span }, stretch, outlet)
            }
            Some(span) => self.send_line(span, stretch, outlet),
            None => self.send_cells(stretch, needs, outlet),
        }
    }

    /// Moves on to `end`, and gives `visit` each army's pieces on the way, as the index of bit 0 and a word.
    fn take(words: &mut [Queue], end: u64, mut visit: impl FnMut(usize, u64, u64)) -> u64 {
        let mut work = COST_OF_A_LINE;
        for (army, words) in words.iter_mut().enumerate() {
            words.take(end, |first, bits| {
                visit(army, first, bits);
                work += COST_OF_A_WORD;
            });
        }
        work
    }

    /// Passes cells that the sink does not need, and counts them if they are final cells of the result.
    fn pass_over(&mut self, end: u64, are_counted: bool, outlet: &mut Outlet<'_>) -> u64 {
        let mut counts = [0; MAX_ARMIES];
        let work = Self::take(&mut self.words, end, |army, _, bits| counts[army] += u64::from(bits.count_ones()));
        if are_counted {
            outlet.count(end - self.sent, &counts);
        }
        self.sent = end;
        work
    }

    fn send_line(&mut self, span: Span, stretch: Stretch, outlet: &mut Outlet<'_>) -> u64 {
        let (armies, stride) = (self.words.len(), span.len.div_ceil(64));
        self.planes.resize(self.planes.len().max(armies * stride), 0);
        let mut counts = [0; MAX_ARMIES];
        let work = Self::take(&mut self.words, self.sent + span.len as u64, |army, first, bits| {
            counts[army] += u64::from(bits.count_ones());
            let position = first.saturating_sub(self.sent) as usize;
            let pair = u128::from(bits >> self.sent.saturating_sub(first)) << (position % 64);
            for (at, word) in (army * stride + position / 64..).zip([pair as u64, (pair >> 64) as u64]) {
                if word != 0 {
                    self.planes[at] |= word;
                    self.touched.push(at);
                }
            }
        });
        let decided = (stretch.final_to - self.sent).min(span.len as u64) as usize;
        let planes = Planes::Strided { words: &self.planes, stride };
        outlet.send(&Line { span, decided, planes, counts: &counts[..armies] });
        self.touched.drain(..).for_each(|at| self.planes[at] = 0);
        self.sent += span.len as u64;
        work + span.len as u64 / 8
    }

    /// On a board without lines each cell is sent as one. This deals with the rest of a word of them.
    fn send_cells(&mut self, stretch: Stretch, needs: Needs, outlet: &mut Outlet<'_>) -> u64 {
        let (armies, first) = (self.words.len(), self.sent);
        let mut cells = [Cell::ORIGIN; 64];
        let cells = &mut cells[..(stretch.end - first).min(64 - first % 64) as usize];
        self.board.cells_from(first, cells);
        self.sent += cells.len() as u64;
        let mut pieces = [0; MAX_ARMIES];
        let work = Self::take(&mut self.words, self.sent, |army, _, bits| pieces[army] |= bits >> (first % 64));
        let shown = match needs {
            Needs::Cells => below(cells.len() as i64),
            Needs::Pieces => pieces.iter().fold(0, |any, bits| any | bits),
            Needs::Nothing => 0,
        };
        let decided = below((stretch.final_to - first).min(cells.len() as u64) as i64);
        let is_inside = |&bit: &usize| self.goal.radius.is_none_or(|radius| self.board.ring(cells[bit]) <= radius);
        let counted = ones(decided & !shown).filter(is_inside).fold(0_u64, |bits, bit| bits | 1 << bit);
        outlet.count(counted.count_ones().into(), &pieces.map(|bits| (bits & counted).count_ones().into()));
        let mut planes = [0; MAX_ARMIES];
        for bit in ones(shown) {
            planes.iter_mut().zip(&pieces[..armies]).for_each(|(plane, bits)| *plane = bits >> bit & 1);
            let (start, label) = (cells[bit], (first + bit as u64).into());
            outlet.send(&Line {
                span: Span { start, step: Offset::new(1, 0), len: 1, label, ring: self.board.ring(start) },
                decided: (decided >> bit & 1) as usize,
                planes: Planes::Strided { words: &planes, stride: 1 },
                counts: &planes[..armies],
            });
        }
        work + COST_OF_A_LINE * (2 + u64::from(shown.count_ones()))
    }

    pub(super) fn bytes(&self) -> u64 {
        let words: usize = self.words.iter().map(Queue::bytes).sum();
        (words + (self.planes.capacity() + self.touched.capacity()) * size_of::<u64>()) as u64
    }
}

/// The next cells to send: they are final before `final_to`, and undecided from there to `end`.
#[derive(Clone, Copy)]
struct Stretch {
    final_to: u64,
    end: u64,
}
