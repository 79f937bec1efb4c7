//! Where the cells of a ring lie, and putting rings together from lines.

use std::ops::Range;

use super::ring::Ring;
use crate::Result;
use crate::board::{Board, Cell, Grid, Offset};
use crate::error::bad_input;
use crate::place::Line;

/// On ring r it opens at `corner * r + shift`, and holds `growth * r + extra` cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    corner: Offset,
    shift: Offset,
    pub step: Offset,
    pub growth: u64,
    extra: u64,
}

impl Side {
    fn len(&self, ring: u64) -> u64 {
        self.growth * ring + self.extra
    }
}

/// The sides of a board's rings. Boards that run back and forth are read in the direction of their odd rings.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub sides: Vec<Side>,
    alternates: bool,
    grid: Grid,
    downwards: bool,
}

impl Shape {
    pub(super) fn of(board: &Board) -> Result<Self> {
        let Some(lines) = board.lines() else {
            return Err(bad_input!(
                "cannot classify on the {} board: its labels do not run along straight sides, one ring after \
                 another; use a board like spiral, diamond or hex",
                board.name()
            )
            .at("board"));
        };
        let sides = lines.sides(1).map(|side| Side {
            corner: side.corner,
            shift: side.shift,
            step: side.step,
            growth: side.growth,
            extra: side.extra,
        });
        let (sides, alternates) = (sides.collect(), !lines.sides(2).eq(lines.sides(1)));
        Ok(Self { sides, alternates, grid: board.grid(), downwards: board.is_drawn_downwards() })
    }

    /// The cells of one side, counted along a ring other than ring 0.
    pub(super) fn side(&self, side: usize, ring: u64) -> Range<usize> {
        let start: u64 = self.sides[..side].iter().map(|side| side.len(ring)).sum();
        start as usize..(start + self.sides[side].len(ring)) as usize
    }

    pub(super) fn len(&self, ring: u64) -> usize {
        if ring == 0 { 1 } else { self.side(self.sides.len() - 1, ring).end }
    }

    /// The cell `at` steps along a ring, going round again past its end.
    pub(super) fn cell(&self, ring: u64, at: usize) -> Cell {
        let at = at % self.len(ring);
        let mut sides = self.sides.iter().enumerate().map(|(number, side)| (side, self.side(number, ring)));
        let found = sides.find(|(_, cells)| ring > 0 && cells.contains(&at));
        found.map_or(Cell::ORIGIN, |(side, cells)| {
            Cell::ORIGIN + side.corner * ring as i64 + side.shift + side.step * (at - cells.start) as i64
        })
    }

    /// The offset that goes `rings` outwards and `along` cells along a side.
    pub(super) fn offset(&self, side: usize, rings: i64, along: i64) -> Offset {
        let side = &self.sides[side];
        Cell::ORIGIN + side.corner * rings + side.step * along - Cell::ORIGIN
    }

    /// The ring and the position along a side of any cell, as if that side had no ends.
    pub(super) fn locate(&self, side: usize, cell: Cell) -> (i64, i64) {
        let side = &self.sides[side];
        let (offset, sign) = (cell - side.shift - Cell::ORIGIN, cross(side.corner, side.step));
        (cross(offset, side.step) * sign, cross(side.corner, offset) * sign)
    }

    /// How many steps along a ring a cell lies, if it is on that ring.
    pub(super) fn position(&self, ring: u64, cell: Cell) -> Option<usize> {
        if ring == 0 {
            return (cell == Cell::ORIGIN).then_some(0);
        }
        (0..self.sides.len()).find_map(|side| {
            let (number, along) = self.locate(side, cell);
            let is_on_side = number == ring as i64 && (0..self.sides[side].len(ring) as i64).contains(&along);
            is_on_side.then(|| self.side(side, ring).start + along as usize)
        })
    }

    /// Whether each ring ends where it began.
    pub(super) fn is_closed(&self) -> bool {
        let last = self.sides.len() - 1;
        self.offset(last, 1, self.sides[last].growth as i64) == self.sides[0].corner
    }

    /// Whether the rings are squares around the origin.
    pub(super) fn is_square(&self) -> bool {
        self.is_closed() && self.sides.len() == 4 && self.sides.iter().all(|side| side.growth == 2)
    }

    /// Whether the rings run anticlockwise as the board is drawn.
    pub(super) fn is_anticlockwise(&self) -> bool {
        (cross(self.sides[0].corner, self.sides[0].step) > 0) != self.downwards
    }

    /// Degrees anticlockwise from east, as the board is drawn.
    pub(super) fn angle(&self, offset: Offset) -> f64 {
        let (x, y) = (offset.dx as f64, if self.downwards { -offset.dy } else { offset.dy } as f64);
        let (x, y) = if self.grid == Grid::Hex { (x + offset.dy as f64 / 2.0, y * 3_f64.sqrt() / 2.0) } else { (x, y) };
        // Rounding keeps the last digits of the platform's arctangent out of reports.
        (y.atan2(x).to_degrees().rem_euclid(360.0) * 1e6).round() / 1e6
    }
}

pub(super) fn cross(a: Offset, b: Offset) -> i64 {
    a.dx * b.dy - a.dy * b.dx
}

/// Joins the lines of a run into rings.
#[derive(Clone, Debug)]
pub(super) struct Joiner {
    shape: Shape,
    symbols: Vec<usize>,
    ring: Ring,
    filled: usize,
}

impl Joiner {
    /// Each army's cells get the symbol listed for it.
    pub(super) fn new(shape: Shape, symbols: Vec<usize>) -> Self {
        Self { shape, symbols, ring: Ring::default(), filled: 0 }
    }

    /// Returns the ring that the line completes, if it is all final. The caller may swap it for a spare.
    pub(super) fn add(&mut self, line: &Line<'_>) -> Option<&mut Ring> {
        let span = line.span();
        if self.ring.number != span.ring || self.filled == 0 {
            self.ring.reset(span.ring, self.shape.len(span.ring), Ring::planes_for(self.symbols.len()));
            self.filled = 0;
        }
        self.ring.add_line(self.filled, line, &self.symbols);
        self.filled += line.decided();
        if self.filled < self.ring.len {
            return None;
        }
        self.filled = 0;
        if self.shape.alternates && span.ring.is_multiple_of(2) {
            self.ring = self.ring.reversed();
        }
        Some(&mut self.ring)
    }
}
