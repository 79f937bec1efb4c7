//! The indices of the cells at fixed offsets from a cell that moves along a line.

use crate::board::{Board, Cell, Lines, Offset, Span};

/// On a shorter line, looking for a stretch costs more than it saves.
const SHORTEST_LINE: usize = 16;

/// While a neighbour stays on one line of the board, its index moves by 1 at each step, and needs no formula.
#[derive(Clone, Debug)]
pub(super) struct Neighbours {
    board: Board,
    lines: Option<Lines>,
    span: Option<Span>,
    stretches: Vec<Stretch>,
}

/// Before position `end`, the cell at `offset` has the index `base + slope * position`.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    offset: Offset,
    base: i64,
    slope: i64,
    end: usize,
}

impl Neighbours {
    pub(super) fn new(board: &Board, offsets: impl Iterator<Item = Offset>) -> Self {
        let stretches = offsets.map(|offset| Stretch { offset, base: 0, slope: 0, end: 0 }).collect();
        Self { board: board.clone(), lines: board.lines(), span: None, stretches }
    }

    pub(super) fn len(&self) -> usize {
        self.stretches.len()
    }

    /// Moves to a line. Positions on it must be asked for in rising order.
    pub(super) fn enter(&mut self, span: &Span) {
        if self.span.as_ref() != Some(span) {
            self.span = Some(*span);
            self.stretches.iter_mut().for_each(|stretch| stretch.end = 0);
        }
    }

    /// Calls `visit` with the index of each neighbour of a position. No run comes near an index past 63 bits,
    /// so those are left out.
    #[inline]
    pub(super) fn each(&mut self, position: usize, mut visit: impl FnMut(u64)) {
        let Some(span) = &self.span else { return };
        for stretch in &mut self.stretches {
            if position < stretch.end || stretch.renew(&self.board, self.lines.as_ref(), span, position).is_some() {
                visit((stretch.base + stretch.slope * position as i64) as u64);
            }
        }
    }
}

impl Stretch {
    /// Starts a stretch at a position; `None` if the neighbour is off the board.
    #[inline(never)]
    fn renew(&mut self, board: &Board, lines: Option<&Lines>, span: &Span, position: usize) -> Option<()> {
        let index = |cell: Cell| i64::try_from(board.index(cell)?).ok();
        let cell = span.cell(position) + self.offset;
        (self.base, self.slope, self.end) = (index(cell)?, 0, position + 1);
        let lines = lines.filter(|_| span.len >= SHORTEST_LINE);
        if let Some(lines) = lines.filter(|_| index(cell + span.step).is_some_and(|next| next.abs_diff(self.base) == 1))
        {
            let (line, at) = lines.line_of(self.base as u64);
            let other = lines.span(line);
            if other.step == span.step {
                (self.slope, self.end) = (1, position + other.len - at as usize);
            } else if other.step == -span.step {
                (self.slope, self.end) = (-1, position + at as usize + 1);
            }
            self.base -= self.slope * position as i64;
        }
        Some(())
    }
}
