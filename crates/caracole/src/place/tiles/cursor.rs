//! An army's cursor, which goes through its numbering in windows of 64 indices.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::gate::{Gate, Heading};
use super::grain::Grain;
use super::run::Run;
use super::store::{Place, Store};
use super::word::Word;
use crate::bits::below;
use crate::board::{Board, Cell, Lines, Offset, Rect, Span};
use crate::piece::Ride;
use crate::place::turnwise::OUT;

pub(super) struct Cursor {
    /// The cells of the window that it has not looked at, and that may be open. Bit b is the index `first + b`.
    pub open: u64,
    pub first: u64,
    /// Where the store keeps each of those cells, if it `is_located`, and a rectangle that holds them.
    pub places: [Place; 64],
    pub is_located: bool,
    pub bounds: Rect,
    /// The index that follows the window, or [`OUT`].
    pub end: u64,
    /// The first index that it has not passed.
    pub index: u64,
    /// No cell of any window so far has a greater coordinate.
    pub reach: u64,
    pub board: Board,
    /// On a board of lines, bit b is the cell `origin + step * b`. On any other, the cells are listed.
    origin: Cell,
    step: Offset,
    listed: Option<Box<[Cell; 64]>>,
    gates: Option<Gates>,
}

/// What riders bar on the lines of a board.
struct Gates {
    lines: Lines,
    line: u64,
    span: Span,
    /// The rides of the armies that bar this one, each once; then the army's own, if it watches them.
    rides: Vec<Ride>,
    barring: usize,
    /// A gate for each of those rides, on each side of the rings.
    by_side: Vec<Vec<Gate>>,
    /// Which of them serve each side of an even ring, then each side of an odd one.
    sides: Vec<usize>,
    /// Those of the current line. The first line has none, and needs none: the first turn takes its one cell.
    side: Option<usize>,
}

impl Cursor {
    pub(super) fn new(board: &Board, rides: Vec<Ride>, own: &[Ride]) -> Self {
        Self {
            open: 0,
            places: [0; 64],
            is_located: false,
            bounds: Rect::centred(0),
            first: 0,
            end: 0,
            index: 0,
            reach: 0,
            board: board.clone(),
            origin: Cell::ORIGIN,
            step: Offset::new(0, 0),
            listed: board.lines().is_none().then(|| Box::new([Cell::ORIGIN; 64])),
            gates: board.lines().map(|lines| Gates::new(lines, rides, own)),
        }
    }

    /// Whether it never offers a cell that lies on one of its rides.
    pub(super) fn has_gates(&self) -> bool {
        self.gates.is_some()
    }

    #[inline(always)]
    pub(super) fn cell(&self, bit: u32) -> Cell {
        match &self.listed {
            Some(cells) => cells[bit as usize % 64],
            None => self.origin + self.step * i64::from(bit),
        }
    }

    /// Takes in a rider whose ray goes on for ever.
    pub(super) fn bar(&mut self, ride: &Ride, rider: Cell) {
        let Some(gates) = &mut self.gates else { return };
        let Some(number) = gates.rides[..gates.barring].iter().position(|known| known == ride) else { return };
        gates.by_side.iter_mut().for_each(|side| side[number].add(rider));
        if let Some(side) = gates.side.filter(|_| self.open != 0) {
            self.open &= !gates.by_side[side][number].window(self.first as i64 - gates.span.label as i64);
        }
    }

    /// Takes in a rider of its own army, for the ride of this number.
    pub(super) fn hold(&mut self, ride: usize, rider: Cell) {
        if let Some(gates) = self.gates.as_mut().filter(|gates| gates.barring < gates.rides.len()) {
            gates.by_side.iter_mut().for_each(|side| side[gates.barring + ride].add(rider));
        }
    }

    /// Cells of the window that its own army is known to attack along every one of its rides.
    pub(super) fn held(&self) -> u64 {
        let Some((gates, side)) = self.gates.as_ref().and_then(|gates| Some((gates, gates.side?))) else { return 0 };
        let from = self.first as i64 - gates.span.label as i64;
        gates.by_side[side][gates.barring..].iter().map(|gate| gate.window(from)).reduce(|a, b| a & b).unwrap_or(0)
    }

    /// The bits of the window from its first open cell to its last.
    fn extent(&self) -> Range<usize> {
        if self.open == 0 { 0..0 } else { self.open.trailing_zeros() as usize..self.open.ilog2() as usize + 1 }
    }

    /// The cell of bit 0 and the step to the next, if the window is straight.
    #[inline(always)]
    pub(super) fn line(&self) -> Option<(Cell, Offset)> {
        self.listed.is_none().then_some((self.origin, self.step))
    }

    /// Whether a straight window runs against its grain, so that the bits of a [`Run`] are reversed.
    #[inline(always)]
    fn is_reversed(&self) -> bool {
        self.step == -Grain::along(self.step).step()
    }

    /// Some cells of the window, if it is straight.
    #[inline(always)]
    pub(super) fn run(&self, bits: u64) -> Option<Run> {
        let (origin, step) = self.line()?;
        let (first, bits) = if self.is_reversed() { (origin + step * 63, bits.reverse_bits()) } else { (origin, bits) };
        Some(Run { first, grain: Grain::along(step), bits: bits.into() })
    }

    /// Finds the places of the window's open cells.
    pub(super) fn locate<W: Word>(&mut self, store: &mut Store<W>) {
        let (extent, flip) = (self.extent(), if self.is_reversed() { 63 } else { 0 });
        self.is_located = true;
        if let Some(run) = self.run(self.open) {
            run.locate(store, |bit, place| self.places[(bit ^ flip) % 64] = place);
        } else if let Some(cells) = self.listed.as_ref().filter(|_| !extent.is_empty()) {
            self.bounds = store.place_cells(&cells[extent.clone()], &mut self.places[extent]);
            self.reach = self.reach.max(self.bounds.min.chebyshev()).max(self.bounds.max.chebyshev());
        }
    }

    /// Drops the cells of the window that pieces and leaps have closed to its army.
    pub(super) fn sift<W: Word>(&mut self, store: &mut Store<W>, army: usize) {
        dispatch!(store.level, simd => self.sift_with(simd, store, army));
    }

    #[inline(always)]
    fn sift_with<S: Simd, W: Word>(&mut self, simd: S, store: &mut Store<W>, army: usize) {
        if let Some(run) = self.run(self.open) {
            let closed = run.closed(simd, store, army, if self.is_reversed() { -1 } else { 1 });
            self.open &= !if self.is_reversed() { closed.reverse_bits() } else { closed };
            return;
        }
        if !self.is_located {
            self.locate(store);
        }
        let extent = self.extent();
        self.open &= !(store.closed(&self.places[extent.clone()], army) << extent.start);
    }

    /// Passes every index before this one.
    pub(super) fn go_to(&mut self, index: u64) {
        self.open = 0;
        self.index = index;
        self.end = index;
        if let Some(gates) = self.gates.as_mut().filter(|_| index != OUT) {
            gates.enter(gates.lines.line_of(index).0);
        }
    }

    /// Passes the window, and opens a later one, which may have no open cell. Returns how many words it read.
    pub(super) fn next_window(&mut self) -> u64 {
        self.index = self.end;
        self.first = self.end - self.end % 64;
        self.is_located = false;
        let Some(gates) = &mut self.gates else { return self.list_window() };
        if u128::from(self.end) == gates.span.label + gates.span.len as u128 {
            gates.enter(gates.line + 1);
        }
        let Span { label, len, start, step, ring } = gates.span;
        let (label, len) = (label as u64, len as i64);
        let gates = gates.side.map_or(&[][..], |side| &gates.by_side[side][..gates.barring]);
        let mut position = (self.end - label) as i64;
        let mut words = 0;
        while position < len && self.open == 0 {
            words += 1 + gates.len() as u64;
            self.index = label + position as u64;
            self.first = self.index - self.index % 64;
            let from = self.first as i64 - label as i64;
            let unpassed = below(len - from) & !below(position - from);
            self.open = gates.iter().fold(unpassed, |open, gate| open & !gate.window(from));
            self.origin = start + step * from;
            position = from + 64;
            if self.open == 0 {
                position = gates.iter().fold(position, |position, gate| gate.skip(position));
            }
        }
        self.step = step;
        self.reach = ring;
        let Range { start, end } = self.extent();
        self.bounds = Rect::between(self.cell(start as u32), self.cell(end.max(1) as u32 - 1));
        self.end = label + position.min(len) as u64;
        words
    }

    fn list_window(&mut self) -> u64 {
        let Some(cells) = &mut self.listed else { return 0 };
        let passed = (self.index % 64) as usize;
        let found = self.board.cells_from(self.index, &mut cells[passed..]);
        self.open = below(found as i64) << passed;
        self.end = self.index + found as u64;
        if found == 0 {
            self.go_to(OUT);
        }
        64
    }

    pub(super) fn bytes(&self) -> usize {
        self.gates.iter().flat_map(|gates| gates.by_side.iter().flatten()).map(Gate::bytes).sum()
    }
}

impl Gates {
    fn new(lines: Lines, mut rides: Vec<Ride>, own: &[Ride]) -> Self {
        let barring = rides.len();
        rides.extend(own);
        let mut distinct = Vec::new();
        let mut sides = Vec::new();
        for side in lines.sides(2).chain(lines.sides(1)) {
            if !distinct.contains(&side) {
                distinct.push(side);
            }
            sides.extend(distinct.iter().position(|&known| known == side));
        }
        let headings = distinct.iter().map(|side| Heading::new(side.step, side.corner));
        let by_side = headings.map(|heading| rides.iter().map(|&ride| Gate::new(ride, heading)).collect()).collect();
        Self { lines, line: 0, span: lines.span(0), rides, barring, by_side, sides, side: None }
    }

    /// Moves to a line, which is no earlier than the last.
    fn enter(&mut self, line: u64) {
        if line == self.line {
            return;
        }
        self.line = line;
        self.span = self.lines.span(line);
        let side = self.sides[((line - 1 + self.lines.sides_per_ring()) % self.sides.len() as u64) as usize];
        self.by_side[side].iter_mut().for_each(|gate| gate.enter(&self.span));
        self.side = Some(side);
    }
}
