//! The labels of a user's board, both ways, as far as they have been checked.

use super::MAX_CUSTOM_RADIUS;
use super::definition::{Definition, Labelling};
use crate::board::builtin::SPIRAL;
use crate::board::{Cell, Numbering, Rect};
use crate::error::bad_input;
use crate::expr::Expr;
use crate::{Error, Result};

/// No table holds more cells.
pub(super) const MAX_CELLS: usize = (2 * MAX_CUSTOM_RADIUS as usize + 1).pow(2);

/// So many rings without a cell, and the board has probably ended.
const LONGEST_GAP: usize = 50;

/// A label below one on ring r must lie within ring `LAG.0 * r + LAG.1`, or else it counts as skipped.
const LAG: (usize, usize) = (4, 50);

/// A cell that is not on the board, or a label that no cell has yet.
const NONE: u32 = u32::MAX;

/// Cells are stored as their *places*: their labels on the spiral.
#[derive(Debug, Default)]
pub(super) struct Table {
    index_by_place: Vec<u32>,
    place_by_index: Vec<u32>,
    /// Every index below this one has its cell. Only those are given out.
    complete: usize,
    /// For each ring that is done, what it and the rings inside it hold.
    totals: Vec<Within>,
    /// Under ordering keys, the last cell so far and its keys.
    last: Option<(Vec<i128>, Cell)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Within {
    pub cells: usize,
    /// One more than the highest index.
    pub end: u128,
    highest: Cell,
    pub bounds: Option<Rect>,
}

fn place(cell: Cell) -> usize {
    SPIRAL.index(cell).expect("the spiral covers the plane") as usize
}

fn set(entries: &mut Vec<u32>, at: usize, value: usize) {
    if entries.len() <= at {
        entries.resize(at + 1, NONE);
    }
    entries[at] = value as u32;
}

impl Table {
    /// How many rings are done.
    pub(super) fn rings(&self) -> u64 {
        self.totals.len() as u64
    }

    /// `None` if it is not known yet, and `Some(None)` off the board.
    pub(super) fn index(&self, cell: Cell, ring: u64) -> Option<Option<u128>> {
        match self.index_by_place.get(place(cell)).copied().unwrap_or(NONE) {
            _ if ring >= self.rings() => None,
            NONE => Some(None),
            index => ((index as usize) < self.complete).then_some(Some(index.into())),
        }
    }

    pub(super) fn cell(&self, index: u128) -> Option<Cell> {
        SPIRAL.cell((*self.place_by_index[..self.complete].get(usize::try_from(index).ok()?)?).into())
    }

    pub(super) fn within(&self, radius: u64) -> Option<Within> {
        self.totals.get(radius as usize).copied().filter(|within| within.end <= self.complete as u128)
    }

    /// Numbers the next ring. After an error the table must not grow again.
    pub(super) fn grow(&mut self, definition: &Definition) -> Result<()> {
        let first_ring = self.rings();
        // Keys may order a finite board in any way, row by row for one, so it is sorted whole.
        let last_ring = definition.radius.filter(|_| matches!(definition.labelling, Labelling::Order(_)));
        let rings = first_ring..=last_ring.unwrap_or(first_ring);
        let mut cells = Vec::new();
        for cell in rings.clone().flat_map(|ring| definition.rings.cells(ring)) {
            cells.extend(definition.holds(cell)?.then_some(cell));
        }
        let indices = match &definition.labelling {
            Labelling::Formula(formula) => cells.iter().map(|&cell| label(definition, formula, cell)).collect(),
            Labelling::Order(keys) => self.ranks(definition, keys, &cells),
        }?;
        let mut labelled = cells.into_iter().zip(indices).peekable();
        for ring in rings {
            let mut within = self.totals.last().copied().unwrap_or_default();
            while let Some((cell, index)) = labelled.next_if(|&(cell, _)| definition.rings.of(cell) == ring) {
                self.enter(cell, index)?;
                within.add(cell, index);
            }
            self.totals.push(within);
        }
        self.complete += self.place_by_index[self.complete..].iter().take_while(|&&place| place != NONE).count();
        self.check_gaps(definition.radius)
    }

    fn enter(&mut self, cell: Cell, index: u128) -> Result<()> {
        // So high an index can never be given out, so it need not be exact.
        let index = index.min(MAX_CELLS as u128) as usize;
        if index < MAX_CELLS {
            let taken = self.place_by_index.get(index).filter(|&&place| place != NONE);
            if let Some(other) = taken.and_then(|&place| SPIRAL.cell(place.into())) {
                return Err(bad_input!(
                    "the board's label formula gives {index} to both {other} and {cell}; each cell needs a label of \
                     its own (to rank a walk by numbers that repeat, write the formula as its `prefer`)"
                ));
            }
            set(&mut self.place_by_index, index, place(cell));
        }
        set(&mut self.index_by_place, place(cell), index);
        Ok(())
    }

    /// The index of each of `cells`, which all come after the cells so far.
    fn ranks(&mut self, definition: &Definition, keys: &[Expr], cells: &[Cell]) -> Result<Vec<u128>> {
        const MOST_KEYS: usize = 4_000_000;
        if cells.len().saturating_mul(keys.len()) > MOST_KEYS {
            return Err(bad_input!(
                "the board has too many cells to sort: with these keys the limit is {}; give a label formula",
                crate::number::grouped(MOST_KEYS / keys.len())
            ));
        }
        let values = cells.iter().flat_map(|&cell| keys.iter().map(move |key| definition.value("order", key, cell)));
        let values = values.collect::<Result<Vec<_>>>()?;
        let mut sorted: Vec<_> = values.chunks(keys.len()).zip(0..).collect();
        sorted.sort_unstable();
        let mut previous = self.last.as_ref().map(|(tuple, cell)| (tuple.as_slice(), *cell));
        let mut ranks = vec![0; cells.len()];
        for (index, &(tuple, at)) in (self.complete as u128..).zip(&sorted) {
            if let Some((earlier, other)) = previous.filter(|&(earlier, _)| earlier >= tuple) {
                return Err(misordered(other, cells[at], earlier == tuple));
            }
            (ranks[at], previous) = (index, Some((tuple, cells[at])));
        }
        self.last = previous.map(|(tuple, cell)| (tuple.to_vec(), cell));
        Ok(ranks)
    }

    /// Refuses a board that skips a label, or that seems to have ended without saying so.
    fn check_gaps(&self, radius: Option<u64>) -> Result<()> {
        let ring = self.totals.len() - 1;
        let cells = self.totals[ring].cells;
        let due = match radius {
            Some(radius) if radius > ring as u64 => return Ok(()),
            Some(_) => Some(ring),
            None => ring.checked_sub(LAG.1).map(|rings| rings / LAG.0),
        };
        if let Some(due) = due.map(|due| self.totals[due]).filter(|due| due.end > self.complete as u128) {
            let fix = if self.complete == 0 { "count from 0, and set `first` apart" } else { "leave no label out" };
            return Err(bad_input!(
                "the board's label formula skips {}: no cell out to ring {ring} has it, though {} has {}; {fix}",
                self.complete,
                due.highest,
                due.end - 1
            ));
        }
        let filled = self.totals.partition_point(|within| within.cells < cells);
        match radius {
            _ if cells == 0 && (radius.is_some() || ring >= LONGEST_GAP) => {
                Err(bad_input!("the board's region holds no cell out to ring {ring}; move it to the origin"))
            }
            None if ring - filled >= LONGEST_GAP => Err(bad_input!(
                "the board's region holds no cell on rings {} to {ring}; if it ends there, give it radius = {filled}",
                filled + 1
            )),
            _ => Ok(()),
        }
    }
}

impl Within {
    fn add(&mut self, cell: Cell, index: u128) {
        self.cells += 1;
        if index >= self.end {
            (self.end, self.highest) = (index + 1, cell);
        }
        self.bounds = Some(self.bounds.map_or(Rect::between(cell, cell), |bounds| Rect {
            min: Rect::between(bounds.min, cell).min,
            max: Rect::between(bounds.max, cell).max,
        }));
    }
}

fn label(definition: &Definition, formula: &Expr, cell: Cell) -> Result<u128> {
    let label = definition.value("label", formula, cell)?;
    label.try_into().map_err(|_| bad_input!("the board's label formula gives {label} to {cell}; labels start at 0"))
}

fn misordered(first: Cell, second: Cell, tied: bool) -> Error {
    if tied {
        return bad_input!("the board's order ties {first} with {second}; add a key that tells them apart");
    }
    bad_input!(
        "the board's order puts {second} before {first}, which is on an inner ring; an infinite board is ordered ring \
         by ring, so make `ring` the first key, or set `rings` to the shape that the keys follow"
    )
}
