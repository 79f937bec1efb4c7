//! A placement as data: CSV and NumPy files.

use std::io;

use super::clip::clip;
use super::geometry::region;
use super::window::{Coding, check_coordinates};
use super::{Settings, Window};
use crate::board::{MAX_COORDINATE, Rect, Span};
use crate::error::bad_input;
use crate::job::Progress;
use crate::number::grouped;
use crate::picture::{MAX_SIDE, Out};
use crate::place::{Line, Sink, Size};
use crate::source::Source;
use crate::{Advice, Pace, Result, Script};

/// Writing a cell as text takes about so many times as long as playing it.
const TEXT_COST: u64 = 500;
/// No CSV file has more rows: they take about 30 GB.
const MOST_ROWS: u128 = 1_000_000_000;
/// No array has more cells, each a byte.
const MOST_BYTES: u128 = 100_000_000_000;

/// A job that writes `label,x,y,army` for each final cell and each piece, in label order. Armies count from 1; 0 is
/// empty.
pub fn write_csv<'a>(source: &'a Source, size: Size, crop: Option<Rect>, out: Out<'a>) -> Script<'a, ()> {
    Script::new(|pace| async move {
        let board = source.rule().board();
        let rect = region(board, size.radius(board).unwrap_or(MAX_COORDINATE), crop)?;
        let cells = match size {
            Size::Radius(radius) => board.cells_within(radius),
            Size::Cells(cells) => cells.into(),
            Size::Pieces(rounds) => u128::from(rounds) * source.rule().armies() as u128,
        };
        check_cells(cells.min(rect.area()), MOST_ROWS, "a CSV file")?;
        let mut rows = Rows { rect, written: out.write_all(b"label,x,y,army\n"), out, text: Vec::new() };
        source.feed(size, crop)?.pour(&mut rows, TEXT_COST, &pace).await?;
        Ok(rows.written?)
    })
}

struct Rows<'a> {
    rect: Rect,
    out: Out<'a>,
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

/// A job that writes a NumPy array of unsigned bytes, top row first: 0 for empty, k for army k, and 255 for a cell that
/// is outside the result or undecided.
pub fn write_npy<'a>(source: &'a Source, size: Size, crop: Option<Rect>, out: Out<'a>) -> Script<'a, ()> {
    Script::new(|pace| async move {
        let board = source.rule().board();
        crop.map_or(Ok(()), check_coordinates)?;
        let radius = match size.radius(board) {
            Some(radius) => radius,
            None => pace.run(source.totals(size)).await?.radius,
        };
        let rect = region(board, radius, crop)?;
        check_array(rect)?;
        out.write_all(&npy_header(rect.width(), rect.height()))?;
        each_row(source, (size, rect), Window::OUTSIDE, &mut |row| out.write_all(row), &pace).await
    })
}

/// A job that gives the cells of a rectangle as [`Window::bytes`] does, or refuses more than fit in memory.
pub fn array(source: &Source, size: Size, rect: Rect) -> Script<'_, Vec<u8>> {
    Script::new(|pace| async move {
        check_coordinates(rect)?;
        let claim = source.options().account().reserve(rect.area(), "the array");
        let _claim = claim.map_err(|error| error.advise(Advice::Set("crop")))?;
        check_array(rect)?;
        let mut cells = Vec::with_capacity(rect.area() as usize);
        let mut keep = |row: &[u8]| io::Write::write_all(&mut cells, row);
        each_row(source, (size, rect), Window::UNDECIDED, &mut keep, &pace).await?;
        Ok(cells)
    })
}

/// Visits the rows of a rectangle from the top, with a run for each strip that fits in memory.
async fn each_row(
    source: &Source,
    (size, rect): (Size, Rect),
    undecided: u8,
    visit: &mut (dyn FnMut(&[u8]) -> io::Result<()> + Send),
    pace: &Pace,
) -> Result<()> {
    let (width, height) = (rect.width(), rect.height());
    let coding = Coding { armies: source.rule().armies(), undecided: true, shaded: false };
    let table: Vec<u8> =
        coding.bytes().into_iter().map(|byte| if byte == Window::UNDECIDED { undecided } else { byte }).collect();
    let memory = source.options().account();
    let bytes_a_row = width.next_multiple_of(64) / 8 * coding.bits() as u64;
    let strip = (Settings::default().memory.min(memory.room() / 2) / bytes_a_row).max(64).min(height);
    let _claim = memory.reserve(strip * bytes_a_row, "a strip of the array")?;
    let mut bytes = vec![0; width as usize];
    for top in (0..height).step_by(strip as usize) {
        let rows = strip.min(height - top);
        let mut part = rect;
        part.min.y += if source.rule().board().is_drawn_downwards() { top } else { height - top - rows } as i64;
        part.max.y = part.min.y + rows as i64 - 1;
        let mut window = Window::coded(source.rule(), part, coding, None);
        pace.run(source.play(size, Some(part), &mut window)).await?;
        window.flush();
        for row in 0..rows {
            window.look_up(row as usize, &table, &mut bytes);
            visit(&bytes)?;
            pace.spend(2 * width, Progress::new(top + row + 1, height, "rows")).await;
        }
    }
    Ok(())
}

fn check_array(rect: Rect) -> Result<()> {
    check_cells(rect.area(), MOST_BYTES, "an array")?;
    check_cells(rect.width().max(rect.height()).into(), MAX_SIDE.into(), "one side of an array")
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
        )
        .at("crop"));
    }
    Ok(())
}
