//! A board with a label formula. The formula gives a cell's label; the way back is found by reading it ring by ring,
//! which also shows whether it repeats or skips a label.

use std::collections::BTreeMap;

use super::definition::Definition;
use super::pages::{Pages, Stretch};
use super::rings::Segment;
use super::{Books, Labels, MAX_RING};
use crate::board::{Cell, Offset};
use crate::expr::Expr;
use crate::number::grouped;
use crate::{Result, bad_input};

/// A label below one on ring r must lie within ring `LAG.0 * r + LAG.1`, or else it counts as skipped.
const LAG: (u64, u64) = (4, 50);

/// A question that needs more cells to be read first is refused, since nothing can interrupt the reading.
const MOST_UNREAD: u64 = 1 << 30;

/// So many cells are read in a blink.
const FEW: u64 = 1 << 20;

/// Milestones lie at least so many labels apart.
const MILE: u64 = 4096;

/// Higher labels can never be reached, and count as this one.
const UNREACHABLE: u64 = 1 << 60;

#[derive(Debug)]
pub(super) struct ByFormula {
    formula: Expr,
    pages: Pages,
    /// Every label below this one has its cell. Only those are given out.
    complete: u64,
    /// For each ring that has been read, the highest label on it or inside it.
    highest: Vec<Highest>,
    /// Rings that have not been read, and the ends that they were said to have.
    foreseen: BTreeMap<u64, u64>,
    /// Some labels, rising, each with the outermost ring of the labels below it.
    milestones: Vec<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Highest {
    /// One more than the label.
    end: u64,
    cell: Cell,
}

impl ByFormula {
    pub(super) fn new(formula: Expr) -> Self {
        Self {
            formula,
            pages: Pages::default(),
            complete: 0,
            highest: Vec::new(),
            foreseen: BTreeMap::new(),
            milestones: vec![(0, 0)],
        }
    }

    fn labelled(&self, definition: &Definition, ring: u64) -> Result<(Vec<Cell>, Vec<u64>)> {
        let mut cells = Vec::new();
        definition.gather(ring, &mut cells)?;
        let labels = match definition.column(&self.formula, &cells, Some(ring)) {
            Some(labels) if labels.iter().all(|label| (0..UNREACHABLE as i64).contains(label)) => {
                labels.into_iter().map(i64::unsigned_abs).collect()
            }
            _ => {
                let label = |&cell| Ok(definition.label(&self.formula, cell)?.min(UNREACHABLE.into()) as u64);
                cells.iter().map(label).collect::<Result<_>>()?
            }
        };
        Ok((cells, labels))
    }

    /// Reads the next ring. After an error other than a lack of memory it must not be called again.
    fn read_ring(&mut self, books: &mut Books) -> Result<()> {
        let ring = self.highest.len() as u64;
        if ring > MAX_RING {
            return Err(super::too_far());
        }
        books.claim(self.pages.bytes() + self.highest.capacity() * size_of::<Highest>(), ring)?;
        let (cells, labels) = self.labelled(&books.definition, ring)?;
        let mut highest = self.highest.last().copied().unwrap_or_default();
        let mut at = 0;
        while at < cells.len() {
            let (label, run) = first_run(&cells[at..], &labels[at..]);
            if label + run.len > highest.end {
                highest = Highest { end: label + run.len, cell: run.last() };
            }
            if label < UNREACHABLE {
                self.enter(label, run)?;
            }
            at += run.len as usize;
        }
        self.highest.push(highest);
        if let Some((&foreseen, &end)) = self.foreseen.first_key_value()
            && highest.end > end
        {
            return Err(bad_input!(
                "the board's label formula gives {} to {}, above every label of ring {foreseen}",
                highest.end - 1,
                highest.cell
            ));
        }
        self.foreseen.remove(&ring);
        self.advance();
        while self.foreseen.is_empty() && self.complete < highest.end && self.follow_line(&books.definition, ring)? {
            self.advance();
        }
        self.check_skips(books, ring)
    }

    fn enter(&mut self, label: u64, run: Segment) -> Result<()> {
        self.pages.enter(label, run).map_err(|(label, one, other)| {
            bad_input!(
                "the board's label formula gives {label} to both {one} and {other}; each cell needs a label of its \
                 own (to rank a walk by numbers that repeat, write the formula as its `prefer`)"
            )
        })
    }

    fn advance(&mut self) {
        while let Stretch::Known(run) = self.pages.from(self.complete) {
            self.complete += run.len;
        }
    }

    /// Looks for the first missing labels further along the line of the two before them, and says if it found any.
    ///
    /// A board that is numbered row by row is thus read a row at a time, and not across all its rows for one of them.
    fn follow_line(&mut self, definition: &Definition, ring: u64) -> Result<bool> {
        let Some(earlier) = self.complete.checked_sub(2) else { return Ok(false) };
        let mut last = [Cell::ORIGIN; 2];
        self.pages.read(earlier, &mut last);
        let step = last[1] - last[0];
        let outermost = definition.radius.unwrap_or((LAG.0 * ring + LAG.1).min(MAX_RING));
        let line = Segment { start: last[1] + step, step, len: 2 * outermost };
        let goes_on = |&(label, cell): &(u64, Cell)| {
            definition.rings.of(cell) <= outermost
                && definition.holds(cell).unwrap_or(false)
                && definition.label(&self.formula, cell).is_ok_and(|found| found == label.into())
        };
        let mut len = 0;
        while len < line.len {
            // Most lines end at once. A long one is tried in ever longer parts, and cell by cell where one fails.
            let rest = line.split_at(len).1;
            let part = rest.split_at(rest.len.min(len.clamp(16, 512))).0;
            let is_inside = len > 0 && definition.rings.of(part.last()) <= outermost;
            let found = match is_inside && self.counts_up(definition, self.complete + len, part) {
                true => part.len,
                false => (self.complete + len..).zip(part.cells()).take_while(goes_on).count() as u64,
            };
            len += found;
            if found < part.len {
                break;
            }
        }
        self.enter(self.complete, Segment { len, ..line })?;
        Ok(len > 0)
    }

    /// If it says so, the cells of a segment are on the board, and have the labels from `first` on.
    fn counts_up(&self, definition: &Definition, first: u64, segment: Segment) -> bool {
        let cells = Vec::from_iter(segment.cells());
        let values = |expr| definition.column(expr, &cells, None);
        definition.region.iter().all(|region| values(region).is_some_and(|tests| !tests.contains(&0)))
            && values(&self.formula)
                .is_some_and(|labels| labels.into_iter().eq(first as i64..(first + segment.len) as i64))
    }

    fn check_skips(&self, books: &mut Books, ring: u64) -> Result<()> {
        let due = match books.definition.radius {
            Some(radius) => (ring == radius).then_some(ring),
            None => ring.checked_sub(LAG.1).map(|rings| rings / LAG.0),
        };
        if let Some(due) = due.map(|due| self.highest[due as usize]).filter(|due| due.end > self.complete) {
            let fix = if self.complete == 0 { "count from 0, and set `first` apart" } else { "leave no label out" };
            return Err(bad_input!(
                "the board's label formula skips {}: no cell out to ring {ring} has it, though {} has {}; {fix}",
                self.complete,
                due.cell,
                books.definition.label(&self.formula, due.cell)?
            ));
        }
        let has_stalled = ring > 0 && self.highest[ring as usize].end == self.highest[ring as usize - 1].end;
        if has_stalled { books.census.check_gap(&books.definition, ring) } else { Ok(()) }
    }

    /// Reads on until the labels below `end` are known, or a finite board is all read.
    fn complete_to(&mut self, books: &mut Books, end: u64) -> Result<()> {
        self.refuse_if_far(end)?;
        while self.complete < end && books.definition.radius.is_none_or(|last| self.highest.len() as u64 <= last) {
            self.read_ring(books)?;
        }
        Ok(())
    }

    fn refuse_if_far(&self, labels: u64) -> Result<()> {
        if labels.saturating_sub(self.complete) > MOST_UNREAD {
            return Err(bad_input!(
                "a board with a label formula finds the cell of a label by numbering all before it, and does that for \
                 at most {} at once; ask for less",
                grouped(MOST_UNREAD)
            ));
        }
        Ok(())
    }

    pub(super) fn read_to(&mut self, books: &mut Books, radius: u64) -> Result<()> {
        (self.highest.len() as u64..=radius).try_for_each(|_| self.read_ring(books))
    }

    /// Reads rings 0 to `radius`, and on until no label below their highest is missing. Gives one more than that.
    fn settle(&mut self, books: &mut Books, radius: u64) -> Result<u64> {
        self.read_to(books, radius)?;
        let end = self.highest[radius as usize].end;
        while self.complete < end {
            self.read_ring(books)?;
        }
        Ok(end)
    }

    /// Whether the rings so far hold just the known labels.
    fn has_no_stragglers(&self) -> bool {
        self.highest.last().is_some_and(|highest| highest.end == self.complete)
    }

    /// Whether a far ring holds just the labels that it would if the board goes on ring by ring.
    fn goes_ring_by_ring(&self, books: &mut Books, ring: u64, end: u64) -> Result<bool> {
        if !self.has_no_stragglers() {
            return Ok(false);
        }
        let (_, labels) = self.labelled(&books.definition, ring)?;
        Ok(labels.iter().max() == Some(&(end - 1)) && labels.iter().min() == Some(&(end - labels.len() as u64)))
    }
}

/// The cells at the head of a list that lie in a line and count up or down by one, from their lowest label.
fn first_run(cells: &[Cell], labels: &[u64]) -> (u64, Segment) {
    let (&[start, second, ..], &[label, next, ..]) = (cells, labels) else {
        return (labels[0], Segment { start: cells[0], step: Offset::default(), len: 1 });
    };
    let step = second - start;
    let change = next.wrapping_sub(label);
    let goes_on = |&at: &usize| cells[at] - cells[at - 1] == step && labels[at].wrapping_sub(labels[at - 1]) == change;
    let len = if next.abs_diff(label) == 1 { 1 + (1..cells.len()).take_while(goes_on).count() } else { 1 };
    match next < label {
        true => (labels[len - 1], Segment { start: cells[len - 1], step: -step, len: len as u64 }),
        false => (label, Segment { start, step, len: len as u64 }),
    }
}

impl Labels for ByFormula {
    fn index(&mut self, books: &mut Books, cell: Cell, ring: u64) -> Result<u128> {
        self.settle(books, ring)?;
        books.definition.label(&self.formula, cell)
    }

    fn cells(&mut self, books: &mut Books, first: u64, out: &mut [Cell]) -> Result<usize> {
        self.complete_to(books, first.saturating_add(1))?;
        let known = self.complete.saturating_sub(first).min(out.len() as u64) as usize;
        self.pages.read(first, &mut out[..known]);
        Ok(known)
    }

    fn end_within(&mut self, books: &mut Books, radius: u64) -> Result<u64> {
        if radius >= self.highest.len() as u64 {
            let cells = books.census.within(&books.definition, radius)?.cells;
            if books.definition.radius == Some(radius) || self.foreseen.contains_key(&radius) {
                return Ok(cells);
            }
            // A long run should not wait for all its rings to be read. If this is wrong, reading them will show it.
            if cells > self.complete + FEW && self.goes_ring_by_ring(books, radius, cells)? {
                self.foreseen.insert(radius, cells);
                return Ok(cells);
            }
            self.refuse_if_far(cells)?;
        }
        self.settle(books, radius)
    }

    /// A search would read up to twice as many rings as are needed.
    fn rings_before(&self, index: u64) -> Option<u64> {
        let rings = self.highest.partition_point(|highest| highest.end <= index);
        (rings < self.highest.len()).then_some(rings as u64)
    }

    fn radius_holding(&mut self, books: &mut Books, cells: u64) -> Result<u64> {
        let rings_done = self.highest.partition_point(|highest| highest.end < cells) as u64;
        let Some(ring) = books.census.ring_past(&books.definition, cells - 1, rings_done)? else {
            return Ok(books.definition.radius.unwrap_or(MAX_RING));
        };
        // Where labels cut across the rings, reading out to that ring would be work in vain.
        let is_worth_asking = ring < self.highest.len() as u64 || self.has_no_stragglers();
        if is_worth_asking && self.end_within(books, ring)? == books.census.within(&books.definition, ring)?.cells {
            return Ok(ring);
        }
        self.complete_to(books, cells)?;
        let (mut label, mut outermost) =
            self.milestones[self.milestones.partition_point(|&(label, _)| label <= cells) - 1];
        while label < cells
            && let Stretch::Known(run) = self.pages.from(label)
        {
            // Rings are convex, so a run lies furthest out at one of its ends.
            let run = run.split_at(run.len.min(cells - label)).0;
            outermost = outermost.max(books.definition.rings.of(run.start)).max(books.definition.rings.of(run.last()));
            label += run.len;
            if self.milestones.last().is_some_and(|&(last, _)| label >= last + MILE) {
                self.milestones.push((label, outermost));
            }
        }
        Ok(outermost)
    }
}
