//! The values of a labelling, laid out as on the board.

use std::io::{self, Write};

use super::Value;
use super::run::no_rounds;
use crate::board::{Board, Cell, Rect, Span};
use crate::place::{Size, foresee};
use crate::{Claim, Memory, Result};

/// The values within a size, for pictures and arrays. Give it the lines of a [`Run`](super::Run).
///
/// ```
/// use caracole::board::Cell;
/// use caracole::mex::{Run, Table};
/// use caracole::place::Size;
///
/// let (rule, size) = (caracole::rule::RuleSpec::from_words(&["queen"])?.mex_rule()?, Size::Radius(3));
/// let mut table = Table::new(rule.board(), size, 1_000_000)?;
/// Run::new(&rule, size)?.finish(&mut |span, values| table.fill(span, values))?;
/// assert_eq!(table.value(Cell::new(3, 0)), Some(7));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Debug)]
pub struct Table {
    board: Board,
    rect: Rect,
    values: Vec<Value>,
    highest: Value,
    _claim: Claim,
}

impl Table {
    /// Stands for a cell that is off the board or outside the size.
    pub const OUTSIDE: Value = Value::MAX;

    /// An empty table, unless it would not fit in `memory`: an account, or a number of bytes.
    pub fn new(board: &Board, size: Size, memory: impl Into<Memory>) -> Result<Self> {
        size.check(board, 1)?;
        let radius = size.radius(board).ok_or_else(no_rounds)?;
        let cells = |radius| board.bounds(radius).width().saturating_mul(board.bounds(radius).height());
        let need = |radius| cells(radius).saturating_mul(size_of::<Value>() as u64);
        let memory = memory.into();
        foresee(&memory, radius, need)?;
        Ok(Self {
            _claim: memory.reserve(need(radius), "a table of the values")?,
            board: board.clone(),
            rect: board.bounds(radius),
            values: vec![Self::OUTSIDE; cells(radius) as usize],
            highest: 0,
        })
    }

    /// Takes in a line of the run.
    pub fn fill(&mut self, span: &Span, values: &[Value]) {
        for (position, &value) in values.iter().enumerate() {
            if let Some(at) = self.place_of(span.cell(position)) {
                self.values[at] = value;
                self.highest = self.highest.max(value);
            }
        }
    }

    fn place_of(&self, cell: Cell) -> Option<usize> {
        let Rect { min, max } = self.rect;
        let row = if self.board.is_drawn_downwards() { cell.y.abs_diff(min.y) } else { cell.y.abs_diff(max.y) };
        self.rect.contains(cell).then(|| (row * self.rect.width() + cell.x.abs_diff(min.x)) as usize)
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells that it spans.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The value of a cell, if it has one.
    pub fn value(&self, cell: Cell) -> Option<Value> {
        Some(self.values[self.place_of(cell)?]).filter(|&value| value != Self::OUTSIDE)
    }

    /// The highest value.
    pub fn highest(&self) -> Value {
        self.highest
    }

    /// The rows as they are drawn, the top one first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Value]> {
        self.values.chunks(self.rect.width() as usize)
    }

    /// The rows, one after another.
    pub fn into_values(self) -> Vec<Value> {
        self.values
    }

    /// Writes the rows as a NumPy array of 16-bit unsigned integers, or 32-bit if the values need it.
    /// The type's greatest number stands for a cell outside the result.
    pub fn write_npy(&self, out: &mut dyn Write) -> io::Result<()> {
        let width = if self.highest < u16::MAX.into() { 2 } else { 4 };
        let (rows, columns) = (self.rect.height(), self.rect.width());
        let header = format!("{{'descr': '<u{width}', 'fortran_order': False, 'shape': ({rows}, {columns}), }}");
        out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
        writeln!(out, "{header:117}")?;
        self.rows().try_for_each(|row| {
            out.write_all(&row.iter().flat_map(|value| value.to_le_bytes().into_iter().take(width)).collect::<Vec<_>>())
        })
    }
}
