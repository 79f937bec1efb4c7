//! Keeps every cell of a rectangle.

use std::ops::Range;

use super::bits;
use super::clip::{clip, overlap};
use super::gather::{Gatherer, Place};
use super::shading::{SHADE_BITS, Shading, shaded};
use super::tiles::Tiles;
use crate::Result;
use crate::board::{Cell, MAX_COORDINATE, Rect, Span};
use crate::error::bad_input;
use crate::number::grouped;
use crate::picture::{Colour, MAX_SIDE, Palette};
use crate::place::{Line, Sink};
use crate::rule::PlacementRule;

/// A window that is read as bytes holds no more cells.
const MAX_CELLS: u128 = 1 << 32;
/// A shorter line is not worth gathering into a bundle.
const SHORT_LINE: usize = 8;

/// How a cell is written in bits, from the lowest: its occupant, whether it is undecided, and its shade.
/// The occupant is 0 outside the result, an army's number from 1, or all ones if vacant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coding {
    pub armies: usize,
    pub undecided: bool,
    pub shaded: bool,
}

impl Coding {
    fn occupant_bits(self) -> usize {
        (self.armies + 1).ilog2() as usize + 1
    }

    /// The code of a cell that stays empty.
    pub(super) fn vacant(self) -> u8 {
        (1 << self.occupant_bits()) - 1
    }

    fn first_shade_bit(self) -> usize {
        self.occupant_bits() + usize::from(self.undecided)
    }

    pub(super) fn bits(self) -> usize {
        self.first_shade_bit() + if self.shaded { SHADE_BITS } else { 0 }
    }

    /// What [`Window::bytes`] gives for each code.
    pub(super) fn bytes(self) -> Vec<u8> {
        let vacant = usize::from(self.vacant());
        let byte = |code: usize| match code & vacant {
            0 => Window::OUTSIDE,
            army if army <= self.armies => army as u8,
            _ if self.undecided && code & (vacant + 1) != 0 => Window::UNDECIDED,
            _ => 0,
        };
        (0..1 << self.bits()).map(byte).collect()
    }

    pub(super) fn colours(self, palette: &Palette) -> Vec<Colour> {
        let colour = |(code, byte): (usize, u8)| match byte {
            0 => palette.empty,
            Window::UNDECIDED => palette.undecided,
            Window::OUTSIDE => Colour::CLEAR,
            army if self.shaded => shaded(palette.army(usize::from(army) - 1), code >> self.first_shade_bit()),
            army => palette.army(usize::from(army) - 1),
        };
        self.bytes().into_iter().enumerate().map(colour).collect()
    }
}

/// A [`Sink`] that keeps the cells of a rectangle, in a few bits each, and far less where they are solid.
/// It is full once it has them all.
///
/// ```
/// use caracole::board::{Cell, Rect};
/// use caracole::picture::Window;
/// use caracole::place::{Run, Size};
///
/// let rule = "knight knight".parse()?;
/// let mut window = Window::new(&rule, Rect::between(Cell::new(0, 0), Cell::new(1, 1)))?;
/// Run::new(&rule, Size::Radius(1))?.finish(&mut window)?;
/// assert_eq!(window.bytes(), [2, 1, 1, 2]);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Window {
    pub(super) rect: Rect,
    downwards: bool,
    coding: Coding,
    shading: Option<Shading>,
    tiles: Tiles,
    gatherer: Gatherer,
    scratch: Vec<u64>,
    received: u128,
}

impl Window {
    /// The byte of a vacant cell that may yet be taken.
    pub const UNDECIDED: u8 = 254;
    /// The byte of a cell that is no part of the result, or has not arrived.
    pub const OUTSIDE: u8 = 255;

    /// An empty window. Refuses one of more than 2^32 cells, or with a side over [`MAX_SIDE`].
    pub fn new(rule: &PlacementRule, rect: Rect) -> Result<Self> {
        check_coordinates(rect)?;
        if rect.area() > MAX_CELLS || rect.width().max(rect.height()) > MAX_SIDE.into() {
            return Err(bad_input!(
                "{} x {} cells are too many to hold; up to {} would fit, with at most {} a side",
                grouped(rect.width()),
                grouped(rect.height()),
                grouped(MAX_CELLS),
                grouped(MAX_SIDE)
            ));
        }
        Ok(Self::coded(rule, rect, Coding { armies: rule.armies(), undecided: true, shaded: false }, None))
    }

    pub(super) fn coded(rule: &PlacementRule, rect: Rect, coding: Coding, shading: Option<Shading>) -> Self {
        let tiles = Tiles::new(coding.bits(), rect.width() as usize, rect.height() as usize);
        let downwards = rule.board().is_drawn_downwards();
        Self {
            rect,
            downwards,
            coding,
            shading,
            tiles,
            gatherer: Gatherer::default(),
            scratch: Vec::new(),
            received: 0,
        }
    }

    /// One byte a cell, by rows, from the top as the board is drawn: 0 if empty, an army's number from 1,
    /// [`UNDECIDED`](Self::UNDECIDED) or [`OUTSIDE`](Self::OUTSIDE). The run may go on afterwards.
    pub fn bytes(&mut self) -> Vec<u8> {
        self.flush();
        let (table, mut bytes) = (self.coding.bytes(), vec![0; self.rect.area() as usize]);
        for (row, bytes) in bytes.chunks_exact_mut(self.rect.width() as usize).enumerate() {
            self.look_up(row, &table, bytes);
        }
        bytes
    }

    /// Call this between the last line and reading rows.
    pub(super) fn flush(&mut self) {
        self.gatherer.flush(&mut self.tiles);
    }

    pub(super) fn place(&self, cell: Cell) -> Place {
        (cell.x - self.rect.min.x, if self.downwards { cell.y - self.rect.min.y } else { self.rect.max.y - cell.y })
    }

    /// Gives each cell of a row the entry of `table` for its code.
    pub(super) fn look_up<T: Copy>(&self, row: usize, table: &[T], cells: &mut [T]) {
        const SPREAD: [u128; 256] = spread_table(16, false);
        for (stack, cells) in self.tiles.row(row).zip(cells.chunks_mut(64)) {
            if let Some(code) = stack.solid() {
                cells.fill(table[usize::from(code)]);
                continue;
            }
            let mut codes = [0; 8];
            for (plane, word) in stack.planes().enumerate() {
                codes
                    .iter_mut()
                    .zip(word.to_le_bytes())
                    .for_each(|(to, byte)| *to |= SPREAD[usize::from(byte)] << plane);
            }
            for (cells, codes) in cells.chunks_mut(8).zip(codes) {
                (0..).zip(cells).for_each(|(lane, cell)| *cell = table[usize::from((codes >> (16 * lane)) as u16)]);
            }
        }
    }

    /// The codes of a cell and the seven to its right, from the lowest byte. Those beyond the window are 0.
    pub(super) fn eight_codes(&self, cell: Cell) -> u64 {
        const SPREAD: [u128; 256] = spread_table(8, false);
        if !self.rect.contains(cell) {
            return 0;
        }
        let (column, row) = self.place(cell);
        let spread =
            |plane| (SPREAD[usize::from(self.tiles.eight_bits(plane, column as usize, row as usize))] as u64) << plane;
        (0..self.coding.bits()).map(spread).sum()
    }

    /// The codes of a row as PNG packs them, `DEPTH` bits each.
    pub(super) fn pack<const DEPTH: usize>(&self, row: usize, bytes: &mut [u8]) {
        let spread: &[u128; 256] = &const { spread_table(DEPTH, true) };
        let each_pixel = (255 / ((1 << DEPTH) - 1)) as u8;
        let pack = |stack: super::tiles::Stack<'_>, bytes: &mut [u8]| {
            if let Some(code) = stack.solid() {
                return bytes.fill(code as u8 * each_pixel);
            }
            let mut groups = [0_u64; 8];
            for (plane, word) in stack.planes().enumerate() {
                let bytes = word.to_le_bytes();
                groups.iter_mut().zip(bytes).for_each(|(to, byte)| *to |= (spread[usize::from(byte)] as u64) << plane);
            }
            for (to, group) in bytes.as_chunks_mut::<DEPTH>().0.iter_mut().zip(groups) {
                to.copy_from_slice(&group.to_be_bytes()[8 - DEPTH..]);
            }
        };
        let (mut stacks, mut whole) = (self.tiles.row(row), bytes.chunks_exact_mut(8 * DEPTH));
        whole.by_ref().zip(stacks.by_ref()).for_each(|(bytes, stack)| pack(stack, bytes));
        if let Some(stack) = stacks.next() {
            let (rest, mut last) = (whole.into_remainder(), [0; 64]);
            pack(stack, &mut last);
            rest.copy_from_slice(&last[..rest.len()]);
        }
    }

    /// Sets a plane on the cells of `range` that `choose` leaves set, given their words, all set.
    fn mark(&mut self, plane: usize, span: &Span, range: Range<usize>, choose: impl FnOnce(&mut [u64], Range<usize>)) {
        if range.is_empty() {
            return;
        }
        let words = bits::words(&range);
        self.scratch.clear();
        self.scratch.resize(words.len(), !0);
        choose(&mut self.scratch, words.clone());
        bits::trim(&mut self.scratch, &range);
        if range.len() >= SHORT_LINE && span.step.reach() == 1 {
            let step = (span.step.dx, if self.downwards { span.step.dy } else { -span.step.dy });
            let start = self.place(span.cell(range.start));
            return self.gatherer.add(&mut self.tiles, plane, (start, step), &self.scratch, range.start % 64);
        }
        for position in range {
            let (column, row) = self.place(span.cell(position));
            let bit = (self.scratch[position / 64 - words.start] >> (position % 64)) & 1;
            self.tiles.set(plane, column, row as usize, bit);
        }
    }

    /// Sets a plane on the cells of `range` that none of some armies holds.
    fn mark_unless(&mut self, plane: usize, line: &Line<'_>, range: Range<usize>, unless: impl Fn(usize) -> bool) {
        let armies = || (0..line.armies()).filter(|&army| line.count(army) > 0 && unless(army));
        if armies().map(|army| line.count(army)).sum::<u64>() < line.span().len as u64 {
            self.mark(plane, line.span(), range, |chosen, words| {
                for army in armies() {
                    chosen.iter_mut().zip(&line.plane(army)[words.clone()]).for_each(|(to, held)| *to &= !held);
                }
            });
        }
    }

    fn mark_shades(&mut self, line: &Line<'_>, army: usize, inside: &Range<usize>) {
        let Some(shading) = &mut self.shading else { return };
        for (range, shade) in shading.cut(line, army) {
            for bit in (0..SHADE_BITS).filter(|bit| (shade >> bit) & 1 == 1) {
                let held = |chosen: &mut [u64], words| chosen.copy_from_slice(&line.plane(army)[words]);
                self.mark(self.coding.first_shade_bit() + bit, line.span(), overlap(&range, inside), held);
            }
        }
    }
}

impl Sink for Window {
    fn line(&mut self, line: &Line<'_>) {
        let inside = clip(line.span(), self.rect);
        self.received += inside.len() as u128;
        for plane in 0..self.coding.occupant_bits() {
            self.mark_unless(plane, line, inside.clone(), |army| ((army + 1) >> plane) & 1 == 0);
        }
        if self.coding.undecided {
            self.mark_unless(self.coding.occupant_bits(), line, inside.start.max(line.decided())..inside.end, |_| true);
        }
        (0..line.armies()).for_each(|army| self.mark_shades(line, army, &inside));
    }

    fn wants(&self, span: &Span) -> bool {
        self.shading.is_some() || !clip(span, self.rect).is_empty()
    }

    fn is_full(&self) -> bool {
        self.received == self.rect.area()
    }
}

pub(super) fn check_coordinates(rect: Rect) -> Result<()> {
    if rect.min.chebyshev().max(rect.max.chebyshev()) > MAX_COORDINATE {
        return Err(bad_input!("the rectangle {} to {} is too far out; coordinates go up to 1e18", rect.min, rect.max));
    }
    Ok(())
}

/// For each byte, its bits `width` apart: the lowest bit in the lowest place, or in the highest if `reversed`.
const fn spread_table(width: usize, reversed: bool) -> [u128; 256] {
    let (mut table, mut at) = ([0; 256], 0);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        table[byte] |= (((byte >> bit) & 1) as u128) << (width * if reversed { 7 - bit } else { bit });
        at += 1;
    }
    table
}
