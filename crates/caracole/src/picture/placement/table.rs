//! A placement as data: CSV and NumPy files.

use std::io::{self, Write};

use super::clip::{area, clip};
use super::plan::region;
use super::window::{Coding, check_coordinates};
use super::{Player, Settings, Window, proved};
use crate::board::{MAX_COORDINATE, Rect, Span};
use crate::error::bad_input;
use crate::number::grouped;
use crate::picture::MAX_SIDE;
use crate::place::{Line, Sink, Size};
use crate::rule::PlacementRule;
use crate::{Error, Result};

/// No CSV file has more rows: they take about 30 GB.
const MOST_ROWS: u128 = 1_000_000_000;
/// No array has more cells, each a byte.
const MOST_BYTES: u128 = 100_000_000_000;

/// Writes `label,x,y,army` for each final cell and each piece, in label order. Armies count from 1; 0 is empty.
/// Of the settings, only the crop matters.
pub fn write_csv<P: Player>(
    rule: &PlacementRule,
    size: Size,
    settings: &Settings,
    player: &mut P,
    out: &mut dyn Write,
) -> Result<(), P::Error> {
    let board = rule.board();
    let rect = region(board, size.radius(board).unwrap_or(MAX_COORDINATE), settings.crop)?;
    let cells = match size {
        Size::Radius(radius) => board.cells_within(radius),
        Size::Cells(cells) => cells.into(),
        Size::Pieces(rounds) => u128::from(rounds) * rule.armies() as u128,
    };
    check_cells(cells.min(area(rect)), MOST_ROWS, "a CSV file")?;
    let mut rows = Rows { rect, written: out.write_all(b"label,x,y,army\n"), out, text: Vec::new() };
    proved::play((rule, size), player, settings.crop, &mut rows)?;
    Ok(rows.written.map_err(Error::from)?)
}

struct Rows<'a> {
    rect: Rect,
    out: &'a mut dyn Write,
    text: Vec<u8>,
    written: io::Result<()>,
}

impl Sink for Rows<'_> {
    fn line(&mut self, line: &Line<'_>) {
        let (span, mut digits) = (line.span(), itoa::Buffer::new());
        self.text.clear();
        for position in clip(span, self.rect) {
            let (cell, army) = (span.cell(position), line.army_at(position).map_or(0, |army| army as i64 + 1));
            if army > 0 || position < line.decided() {
                self.text.extend(digits.format(span.label + position as u128).as_bytes());
                for value in [cell.x, cell.y, army] {
                    self.text.push(b',');
                    self.text.extend(digits.format(value).as_bytes());
                }
                self.text.push(b'\n');
            }
        }
        if self.written.is_ok() {
            self.written = self.out.write_all(&self.text);
        }
    }

    fn wants(&self, span: &Span) -> bool {
        !clip(span, self.rect).is_empty()
    }

    fn is_full(&self) -> bool {
        self.written.is_err()
    }
}

/// Writes a NumPy array of unsigned bytes, top row first: 0 for empty, k for army k, and 255 for a cell that is
/// outside the result or undecided. Of the settings, only the crop and the memory matter.
pub fn write_npy<P: Player>(
    rule: &PlacementRule,
    size: Size,
    settings: &Settings,
    player: &mut P,
    out: &mut dyn Write,
) -> Result<(), P::Error> {
    let board = rule.board();
    settings.crop.map_or(Ok(()), check_coordinates)?;
    let radius = size.radius(board).map_or_else(|| player.count(size).map(|counts| counts.radius), Ok)?;
    let rect = region(board, radius, settings.crop)?;
    let (width, height) = (rect.width(), rect.height());
    check_cells(area(rect), MOST_BYTES, "an array")?;
    check_cells(width.max(height).into(), MAX_SIDE.into(), "one side of an array")?;
    out.write_all(&npy_header(width, height)).map_err(Error::from)?;
    let coding = Coding { armies: rule.armies(), undecided: true, shaded: false };
    let table: Vec<u8> =
        coding.bytes().iter().map(|&byte| if byte == Window::UNDECIDED { Window::OUTSIDE } else { byte }).collect();
    let strip = (settings.memory / (width.next_multiple_of(64) / 8 * coding.bits() as u64)).clamp(64, height.max(64));
    let mut bytes = vec![0; width as usize];
    for top in (0..height).step_by(strip as usize) {
        let (mut part, rows) = (rect, strip.min(height - top));
        part.min.y += if board.is_drawn_downwards() { top } else { height - top - rows } as i64;
        part.max.y = part.min.y + rows as i64 - 1;
        let mut window = Window::coded(rule, part, coding, None);
        proved::play((rule, size), player, Some(part), &mut window)?;
        window.flush();
        for row in 0..rows {
            window.look_up(row as usize, &table, &mut bytes);
            out.write_all(&bytes).map_err(Error::from)?;
            player.wrote(top + row + 1, height)?;
        }
    }
    Ok(())
}

fn npy_header(width: u64, height: u64) -> Vec<u8> {
    const LENGTH: usize = 118;
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    [b"\x93NUMPY\x01\x00".as_slice(), &[LENGTH as u8, 0], format!("{fields:0$}\n", LENGTH - 1).as_bytes()].concat()
}

fn check_cells(cells: u128, most: u128, what: &str) -> Result<()> {
    if cells > most {
        return Err(bad_input!(
            "{} cells are too many for {what}; crop it to at most {}",
            grouped(cells),
            grouped(most)
        ));
    }
    Ok(())
}
