//! Boards that users define: a region, and a label formula or ordering keys.
//!
//! No formula is trusted. The rings are numbered and checked one by one, as far out as anyone asks.

mod definition;
mod rings;
mod table;

use std::sync::{OnceLock, PoisonError, RwLock};

pub use definition::BoardSpec;

use super::{Cell, Grid, Numbering, Rect};
use crate::error::bad_input;
use crate::number::grouped;
use crate::{Error, Result};
use definition::Definition;
use table::Table;

/// A user's board ends at this ring, where its table holds some 130 MB.
pub(super) const MAX_CUSTOM_RADIUS: u64 = 2000;

/// Rings checked before anything runs, so that most faults are refused at once.
const FIRST_RINGS: u64 = 70;

#[derive(Debug)]
pub(super) struct Custom {
    definition: Definition,
    table: RwLock<Table>,
    /// Why some question went without an answer.
    fault: OnceLock<String>,
}

impl Custom {
    pub(super) fn new(spec: &BoardSpec) -> Result<Self> {
        let definition = Definition::new(spec)?;
        let mut table = Table::default();
        while table.rings() <= definition.radius.unwrap_or(FIRST_RINGS) {
            table.grow(&definition)?;
        }
        Ok(Self { definition, table: RwLock::new(table), fault: OnceLock::new() })
    }

    /// Grows the table until it holds the answer.
    fn look_up<T>(&self, question: impl Fn(&Table) -> Option<T>) -> Option<T> {
        let known = question(&self.table.read().unwrap_or_else(PoisonError::into_inner));
        if known.is_some() || self.definition.radius.is_some() {
            return known;
        }
        let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
        loop {
            let answer = question(&table);
            if answer.is_some() || self.fault.get().is_some() {
                return answer;
            }
            let grown = if table.rings() > MAX_CUSTOM_RADIUS { Err(too_far()) } else { table.grow(&self.definition) };
            if let Err(error) = grown {
                return self.fail(&error);
            }
        }
    }

    fn fail<T>(&self, error: &Error) -> Option<T> {
        self.fault.get_or_init(|| error.to_string());
        None
    }

    /// The last ring that can hold a cell, of rings 0 to `radius`; `None` past the limit.
    fn outermost(&self, radius: u64) -> Option<u64> {
        Some(radius.min(self.definition.radius.unwrap_or(radius))).filter(|&ring| ring <= MAX_CUSTOM_RADIUS)
    }
}

fn too_far() -> Error {
    bad_input!("a board of your own reaches only to ring {}; ask for less", grouped(MAX_CUSTOM_RADIUS))
}

impl Numbering for Custom {
    fn index(&self, cell: Cell) -> Option<u128> {
        let ring = self.ring(cell);
        if self.definition.radius.is_some_and(|radius| ring > radius) {
            return None;
        }
        if ring > MAX_CUSTOM_RADIUS {
            return match self.definition.holds(cell) {
                Ok(false) => None,
                _ => self.fail(&too_far()),
            };
        }
        self.look_up(|table| table.index(cell, ring))?
    }

    fn cell(&self, index: u128) -> Option<Cell> {
        if self.definition.radius.is_none() && index >= table::MAX_CELLS as u128 {
            return self.fail(&too_far());
        }
        self.look_up(|table| table.cell(index))
    }

    fn ring(&self, cell: Cell) -> u64 {
        self.definition.rings.of(cell)
    }

    /// Past the limit, only an upper bound.
    fn cells_within(&self, radius: u64) -> u128 {
        let counted = self.outermost(radius).and_then(|ring| self.look_up(|table| table.within(ring)));
        counted.map_or_else(|| (2 * u128::from(radius) + 1).pow(2), |within| within.cells as u128)
    }

    fn end_within(&self, radius: u64) -> u128 {
        let ring = self.outermost(radius).or_else(|| self.fail(&too_far()));
        ring.and_then(|ring| self.look_up(|table| table.within(ring))).map_or(0, |within| within.end)
    }

    fn radius_holding(&self, cells: u64) -> u64 {
        (0..cells).map_while(|index| self.cell(index.into())).map(|cell| self.ring(cell)).max().unwrap_or(0)
    }

    fn bounds(&self, radius: u64) -> Rect {
        match self.outermost(radius) {
            // A rectangle of hexagons does not turn into another, so it must hold every orientation.
            Some(ring) if self.grid() == Grid::Hex => Rect::centred(ring),
            Some(ring) => self
                .look_up(|table| table.within(ring)?.bounds.or(Some(Rect::centred(0))))
                .unwrap_or(Rect::centred(ring)),
            None => Rect::centred(radius),
        }
    }

    fn grid(&self) -> Grid {
        self.definition.rings.grid()
    }

    fn is_drawn_downwards(&self) -> bool {
        self.definition.downwards
    }

    fn last_ring(&self) -> Option<u64> {
        self.definition.radius
    }

    fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    fn spec(&self) -> Option<BoardSpec> {
        Some(self.definition.spec())
    }
}
