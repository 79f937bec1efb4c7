//! Keeps only some columns and rows of a rectangle, and closes the gaps between them.
//!
//! ```text
//! a b . . c d
//! e f . . g h        a b c d
//! . . . . . .   ->   e f g h
//! i j . . k l        i j k l
//! ```

use std::ops::Range;

use super::super::Window;
use super::super::clip::clip;
use super::super::window::Coding;
use crate::board::{Cell, Rect, Span};
use crate::place::{Line, LineBuffer, Sink};
use crate::rule::PlacementRule;

/// Evenly spread points of a rectangle, each the middle of its own part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub rect: Rect,
    pub columns: usize,
    pub rows: usize,
}

impl Lattice {
    /// At most `side` points along the longer side, and at most one a cell.
    pub(super) fn new(rect: Rect, side: u64) -> Self {
        let longer = u128::from(rect.width().max(rect.height()));
        let points = |cells: u64| (u128::from(cells) * longer.min(side.into())).div_ceil(longer) as usize;
        Self { rect, columns: points(rect.width()), rows: points(rect.height()) }
    }

    pub(super) fn len(self) -> usize {
        self.columns * self.rows
    }

    pub(super) fn point(self, column: usize, row: usize) -> Cell {
        let middle = |at: usize, count: usize, cells: u64| {
            ((2 * at + 1) as u128 * u128::from(cells) / (2 * count) as u128) as i64
        };
        let x = self.rect.min.x + middle(column, self.columns, self.rect.width());
        Cell::new(x, self.rect.min.y + middle(row, self.rows, self.rect.height()))
    }

    /// The least corner of a square around a point, moved inside the rectangle where it fits.
    pub(super) fn corner(self, column: usize, row: usize, side: usize) -> Cell {
        let (point, Rect { min, max }) = (self.point(column, row), self.rect);
        let first = |middle: i64, min: i64, max: i64| (middle - side as i64 / 2).min(max + 1 - side as i64).max(min);
        Cell::new(first(point.x, min.x, max.x), first(point.y, min.y, max.y))
    }
}

/// The coordinates that are kept along one axis.
#[derive(Clone, Debug)]
struct Kept {
    /// Apart and in order, each with the number of coordinates kept before it.
    runs: Vec<(Range<i64>, i64)>,
    count: i64,
}

impl Kept {
    fn new(mut ranges: Vec<Range<i64>>) -> Self {
        ranges.sort_by_key(|range| range.start);
        let mut kept = Self { runs: Vec::new(), count: 0 };
        for range in ranges {
            match kept.runs.last_mut().filter(|(last, _)| range.start <= last.end) {
                Some((last, _)) => last.end = last.end.max(range.end),
                None => kept.runs.push((range, kept.count)),
            }
            kept.count = kept.runs.last().map_or(0, |(last, before)| before + last.end - last.start);
        }
        kept
    }

    /// Where a coordinate lies once the gaps are closed, if it is kept.
    fn closed(&self, at: i64) -> Option<i64> {
        let (run, before) = self.runs.get(self.runs.partition_point(|(run, _)| run.end <= at))?;
        (run.start <= at).then(|| before + at - run.start)
    }

    /// The stretches of `positions` at which `start + position * step` is kept, in order.
    fn along(&self, start: i64, step: i64, positions: &Range<usize>) -> Vec<Range<usize>> {
        if step == 0 {
            return self.closed(start).map(|_| positions.clone()).into_iter().collect();
        }
        let ends = [positions.start, positions.end - 1].map(|position| start + position as i64 * step);
        let first = self.runs.partition_point(|(run, _)| run.end <= ends[0].min(ends[1]));
        let runs = self.runs[first..].iter().take_while(|(run, _)| run.start <= ends[0].max(ends[1]));
        let stretch = |(run, _): &(Range<i64>, i64)| {
            let [near, far] = if step > 0 {
                [run.start - start, run.end - start]
            } else {
                [start + 1 - run.end, start + 1 - run.start]
            };
            let position = |distance: i64| {
                (distance.max(0) as u64).div_ceil(step.unsigned_abs()).min(positions.end as u64) as usize
            };
            position(near).max(positions.start)..position(far)
        };
        let mut stretches: Vec<_> = runs.map(stretch).filter(|stretch| !stretch.is_empty()).collect();
        if step < 0 {
            stretches.reverse();
        }
        stretches
    }
}

/// The cells that lie in both a kept column and a kept row.
#[derive(Clone, Debug)]
pub(super) struct Mesh {
    rect: Rect,
    columns: Kept,
    rows: Kept,
}

impl Mesh {
    /// Keeps a square of some side around each point of some lattices of one rectangle.
    pub(super) fn new(squares: &[(Lattice, usize)]) -> Self {
        let rect = squares[0].0.rect;
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        for &(lattice, side) in squares {
            let run = |first: i64, last: i64| first..(first + side as i64).min(last + 1);
            columns.extend((0..lattice.columns).map(|column| run(lattice.corner(column, 0, side).x, rect.max.x)));
            rows.extend((0..lattice.rows).map(|row| run(lattice.corner(0, row, side).y, rect.max.y)));
        }
        Self { rect, columns: Kept::new(columns), rows: Kept::new(rows) }
    }

    /// Its cells once the gaps are closed. They start at the origin.
    pub(super) fn closed_rect(&self) -> Rect {
        Rect::between(Cell::ORIGIN, Cell::new(self.columns.count - 1, self.rows.count - 1))
    }

    pub(super) fn closed(&self, cell: Cell) -> Option<Cell> {
        Some(Cell::new(self.columns.closed(cell.x)?, self.rows.closed(cell.y)?))
    }

    pub(super) fn may_meet(&self, span: &Span) -> bool {
        let in_kept = |kept: &Kept, at: i64, step: i64| step != 0 || kept.closed(at).is_some();
        in_kept(&self.columns, span.start.x, span.step.dx)
            && in_kept(&self.rows, span.start.y, span.step.dy)
            && !clip(span, self.rect).is_empty()
    }

    /// The stretches of a line that are kept, in order.
    pub(super) fn crossings(&self, span: &Span) -> Vec<Range<usize>> {
        if !self.may_meet(span) {
            return Vec::new();
        }
        let inside = clip(span, self.rect);
        let mut across = self.columns.along(span.start.x, span.step.dx, &inside).into_iter().peekable();
        let mut down = self.rows.along(span.start.y, span.step.dy, &inside).into_iter().peekable();
        let mut both = Vec::new();
        while let (Some(a), Some(b)) = (across.peek(), down.peek()) {
            both.extend(Some(a.start.max(b.start)..a.end.min(b.end)).filter(|common| !common.is_empty()));
            if a.end < b.end {
                across.next()
            } else {
                down.next()
            };
        }
        both
    }
}

/// A [`Sink`] that keeps the cells of a mesh.
#[derive(Clone, Debug)]
pub(super) struct Sieve {
    pub mesh: Mesh,
    pub window: Window,
    buffer: LineBuffer,
}

impl Sieve {
    pub(super) fn coding(armies: usize) -> Coding {
        Coding { armies, undecided: true, shaded: false }
    }

    pub(super) fn new(rule: &PlacementRule, mesh: Mesh) -> Self {
        let window = Window::coded(rule, mesh.closed_rect(), Self::coding(rule.armies()), None);
        Self { mesh, window, buffer: LineBuffer::default() }
    }

    /// Passes some stretches on as one line.
    fn join(&mut self, line: &Line<'_>, stretches: &[Range<usize>]) {
        let len = stretches.iter().map(Range::len).sum();
        self.buffer.reset(line.armies(), len);
        for army in (0..line.armies()).filter(|&army| line.count(army) > 0) {
            let (plane, mut to) = (line.plane(army), 0);
            for stretch in stretches {
                let mut from = stretch.start;
                while from < stretch.end {
                    let taken = (stretch.end - from).min(64 - from % 64).min(64 - to % 64);
                    let bits = (plane[from / 64] >> (from % 64)) & (!0 >> (64 - taken));
                    self.buffer.put_word(army, to / 64, bits << (to % 64));
                    from += taken;
                    to += taken;
                }
            }
        }
        let decided = stretches.iter().map(|stretch| (stretch.start..stretch.end.min(line.decided())).len()).sum();
        let start = self.mesh.closed(line.span().cell(stretches[0].start)).expect("a crossing is kept");
        self.window.line(&self.buffer.line(Span { start, len, ..*line.span() }, decided));
    }
}

impl Sink for Sieve {
    fn line(&mut self, line: &Line<'_>) {
        let (stretches, step) = (self.mesh.crossings(line.span()), line.span().step);
        if step.reach() > 1 {
            stretches.into_iter().flatten().for_each(|at| self.join(line, std::slice::from_ref(&(at..at + 1))));
        } else {
            // Only level and upright lines stay straight when the gaps close.
            let joined = if step.dx * step.dy == 0 { stretches.len().max(1) } else { 1 };
            stretches.chunks(joined).for_each(|stretches| self.join(line, stretches));
        }
    }

    fn wants(&self, span: &Span) -> bool {
        self.mesh.may_meet(span)
    }

    fn is_full(&self) -> bool {
        self.window.is_full()
    }
}
