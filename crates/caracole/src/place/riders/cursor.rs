//! An army's cursor, which skips what riders bar.

use super::gate::{Gate, Heading};
use super::ride::Ride;
use crate::board::{Board, Cell, Lines, Span};

pub(super) struct Cursor {
    /// The first index that it has not passed; `u64::MAX` past the end of a finite board.
    pub index: u64,
    /// The line that it is on, or has just finished.
    pub span: Span,
    lines: Option<Lines>,
    line: u64,
    /// The rides of the armies that bar this one, each once.
    rides: Vec<Ride>,
    /// A gate for each of those rides, on each side of the rings.
    gates: Vec<Vec<Gate>>,
    /// Which of them serve each side of an even ring, then each side of an odd one.
    sides: Vec<usize>,
    side: Option<usize>,
}

impl Cursor {
    /// A cursor on the first line.
    pub(super) fn new(board: &Board, first: Span, rides: Vec<Ride>) -> Self {
        let lines = board.lines();
        let (mut distinct, mut sides) = (Vec::new(), Vec::new());
        for side in lines.iter().flat_map(|lines| lines.sides(2).chain(lines.sides(1))) {
            if !distinct.contains(&side) {
                distinct.push(side);
            }
            sides.extend(distinct.iter().position(|&known| known == side));
        }
        let headings = distinct.iter().map(|side| Heading::new(side.step, side.corner));
        let gates = headings.map(|heading| rides.iter().map(|&ride| Gate::new(ride, heading)).collect()).collect();
        Self { index: 0, span: first, lines, line: 0, rides, gates, sides, side: None }
    }

    /// Whether its gates show the riders' attacks on this line. They do not on a board without lines.
    pub(super) fn sees_riders(&self) -> bool {
        self.side.is_some()
    }

    /// Takes in a rider of an army that bars this one.
    pub(super) fn add(&mut self, ride: &Ride, rider: Cell) {
        if let Some(number) = self.rides.iter().position(|known| known == ride) {
            self.gates.iter_mut().for_each(|gates| gates[number].add(rider));
        }
    }

    pub(super) fn is_past_its_line(&self) -> bool {
        u128::from(self.index) >= self.span.label + self.span.len as u128
    }

    /// Moves to the start of the next line.
    pub(super) fn next_line(&mut self, board: &Board) {
        self.line += 1;
        let Some(lines) = self.lines else {
            match board.span_at(self.index) {
                Some(span) => self.span = span,
                None => self.index = u64::MAX,
            }
            return;
        };
        self.span = lines.span(self.line);
        let side = self.sides[((self.line - 1 + lines.sides_per_ring()) % self.sides.len() as u64) as usize];
        self.gates[side].iter_mut().for_each(|gate| gate.enter(&self.span));
        self.side = Some(side);
    }

    /// Moves just past the next position of the line that is free, and returns that position; or else moves to the
    /// line's end. `marked` gives the word of other obstacles that holds an index. `work` counts the words read.
    #[inline]
    pub(super) fn seek(&mut self, marked: impl Fn(u64) -> u64, work: &mut u64) -> Option<usize> {
        let gates = self.side.map_or(&[][..], |side| &self.gates[side]);
        let (label, len) = (self.span.label as u64, self.span.len as i64);
        let mut position = (self.index - label) as i64;
        while position < len {
            *work += 1 + gates.len() as u64;
            let index = label + position as u64;
            let first = position - (index % 64) as i64;
            let mut closed = gates.iter().fold(!(u64::MAX << (index % 64)), |closed, gate| closed | gate.window(first));
            if closed != u64::MAX {
                closed |= marked(index);
            }
            position = first + i64::from(closed.trailing_ones());
            if closed == u64::MAX {
                position = gates.iter().fold(position, |position, gate| gate.skip(position));
            } else if position < len {
                self.index = label + position as u64 + 1;
                return Some(position as usize);
            }
        }
        self.index = label + len as u64;
        None
    }

    pub(super) fn bytes(&self) -> usize {
        self.gates.iter().flatten().map(Gate::bytes).sum()
    }
}
