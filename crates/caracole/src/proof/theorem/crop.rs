//! The cells of a rectangle, as lines.

use std::ops::{Range, RangeInclusive};

use super::Theorem;
use crate::board::{Cell, MAX_COORDINATE, Offset, Rect, Span};
use crate::error::bad_input;
use crate::number::grouped;
use crate::place::{Line, MAX_RADIUS, Options, Run, Sink, Size};
use crate::proof::check::{Growing, Place, on_line};
use crate::proof::paint::Canvas;
use crate::{Result, Status};

/// No crop is wider or taller.
const MAX_SIDE: u64 = 2 * MAX_RADIUS + 1;

/// Gives a sink the parts of lines that lie in a rectangle, in label order, a budget at a time.
pub struct Crop {
    theorem: Theorem,
    rect: Rect,
    /// Plays the rings inside the proof's, until they are done.
    inner: Option<Run>,
    /// The rings of the pattern that are still to come.
    outer: RangeInclusive<u64>,
    canvas: Canvas,
}

impl Theorem {
    /// Prepares a crop. The cells inside the proof's ring are simulated.
    pub fn crop(&self, rect: Rect, options: &Options) -> Result<Crop> {
        self.check_rect(rect)?;
        if rect.width().max(rect.height()) > MAX_SIDE {
            return Err(bad_input!(
                "a crop can be at most {} cells a side; draw an overview instead",
                grouped(MAX_SIDE)
            ));
        }
        let rings = self.rings_meeting(rect);
        let last_inner = (self.ring() - 1).min(*rings.end());
        let play = || Run::with_options(self.rule(), Size::Radius(last_inner), options);
        let inner = (*rings.start() <= last_inner).then(play).transpose()?;
        let outer = self.ring().max(*rings.start())..=*rings.end();
        Ok(Crop { theorem: self.clone(), rect, inner, outer, canvas: Canvas::default() })
    }

    pub(super) fn check_rect(&self, rect: Rect) -> Result<()> {
        if rect.min.x > rect.max.x || rect.min.y > rect.max.y {
            return Err(bad_input!("the rectangle from {} to {} is inside out; swap its corners", rect.min, rect.max));
        }
        match [rect.min, rect.max].into_iter().find(|corner| corner.chebyshev() > MAX_COORDINATE) {
            Some(corner) => self.rule().board().require_label(corner).map(drop),
            None => Ok(()),
        }
    }

    /// The rings that meet a rectangle, and no more unless it reaches off the board.
    pub(super) fn rings_meeting(&self, rect: Rect) -> RangeInclusive<u64> {
        let nearest = Cell::new(0.clamp(rect.min.x, rect.max.x), 0.clamp(rect.min.y, rect.max.y));
        let (mut first, mut last) = (i128::from(nearest.chebyshev()), 0);
        for side in self.layout().sides.of_ring(1) {
            let rings = rect.corners().map(|corner| on_line(side, [corner.x, corner.y].map(Growing::fixed)).0.start);
            first = first.max(rings.into_iter().fold(i128::MAX, i128::min));
            last = rings.into_iter().fold(last, i128::max);
        }
        first as u64..=last as u64
    }

    /// The sides of a ring that meet a rectangle: the number of each, and its positions inside.
    pub(super) fn sides_in(&self, ring: u64, rect: Rect) -> impl Iterator<Item = (usize, Range<i128>)> {
        let sides = self.layout().sides.of_ring(ring.into()).iter().enumerate();
        sides.filter_map(move |(number, side)| {
            Some((number, clip(side.start(ring), side.step, side.len(ring).into(), rect)?))
        })
    }
}

impl Crop {
    /// Leaves out the rings of the pattern.
    pub(super) fn without_pattern(self) -> Self {
        Self { outer: RangeInclusive::new(1, 0), ..self }
    }

    /// Works for very roughly `budget` nanoseconds. It is done when the rectangle is, or when the sink is full.
    pub fn advance(&mut self, budget: u64, sink: &mut dyn Sink) -> Result<Status> {
        if let Some(run) = &mut self.inner {
            let status = run.advance(budget, &mut Clipped { rect: self.rect, canvas: &mut self.canvas, sink })?;
            self.inner.take_if(|_| status == Status::Done);
            return Ok(Status::Running);
        }
        let mut work = 0;
        while work <= budget && !sink.is_full() {
            let Some(ring) = self.outer.next() else { break };
            let sides = &self.theorem.layout().sides;
            work += 100;
            for (side, positions) in self.theorem.sides_in(ring, self.rect) {
                let line = sides.of_ring(ring.into())[side];
                let index = sides.index(Place { ring: ring.into(), side, position: positions.start });
                let len = (positions.end - positions.start) as usize;
                let start = line.start(ring) + line.step * positions.start as i64;
                let span =
                    Span { start, step: line.step, len, label: self.theorem.rule().board().first() + index, ring };
                if sink.wants(&span) {
                    self.canvas.paint(self.theorem.layout(), ring.into(), side, positions);
                    sink.line(&self.canvas.line(span));
                    work += 500 + len as u64 / 2;
                }
            }
        }
        Ok(if self.outer.is_empty() || sink.is_full() { Status::Done } else { Status::Running })
    }

    /// Runs to the end.
    pub fn finish(&mut self, sink: &mut dyn Sink) -> Result<()> {
        while self.advance(Run::SLICE, sink)? == Status::Running {}
        Ok(())
    }
}

/// Passes on the part of each simulated line that lies in the rectangle.
struct Clipped<'a> {
    rect: Rect,
    canvas: &'a mut Canvas,
    sink: &'a mut dyn Sink,
}

impl Clipped<'_> {
    fn part_of(&self, span: &Span) -> Option<(Span, Range<usize>)> {
        let positions = clip(span.start, span.step, span.len as i128, self.rect)?;
        let (from, to) = (positions.start as usize, positions.end as usize);
        Some((Span { start: span.cell(from), len: to - from, label: span.label + from as u128, ..*span }, from..to))
    }
}

impl Sink for Clipped<'_> {
    fn line(&mut self, line: &Line<'_>) {
        match self.part_of(line.span()) {
            Some((span, _)) if span == *line.span() => self.sink.line(line),
            Some((span, positions)) => {
                self.canvas.copy(line, positions);
                self.sink.line(&self.canvas.line(span));
            }
            None => {}
        }
    }

    fn wants(&self, span: &Span) -> bool {
        self.part_of(span).is_some_and(|(span, _)| self.sink.wants(&span))
    }

    fn is_full(&self) -> bool {
        self.sink.is_full()
    }
}

/// The positions of a line that lie in a rectangle, if any do.
fn clip(start: Cell, step: Offset, len: i128, rect: Rect) -> Option<Range<i128>> {
    let mut positions = 0..len;
    for (from, step, low, high) in
        [(start.x, step.dx, rect.min.x, rect.max.x), (start.y, step.dy, rect.min.y, rect.max.y)]
    {
        let (low, high) = (i128::from(low) - i128::from(from), i128::from(high) - i128::from(from));
        let (first, last) = match step {
            0 if (low..=high).contains(&0) => continue,
            0 => return None,
            1 => (low, high),
            _ => (-high, -low),
        };
        positions = positions.start.max(first)..positions.end.min(last + 1);
    }
    (!positions.is_empty()).then_some(positions)
}
