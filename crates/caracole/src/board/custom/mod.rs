//! Boards that users define: a region, and a label formula or ordering keys.
//!
//! No definition is trusted. Its rings are numbered and checked as they are asked for, and a question that meets a
//! fault gets `None` until [`Numbering::check`] tells why.

mod definition;
mod formula;
mod order;
mod pages;
mod region;
mod rings;
mod sorting;

use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use definition::BoardSpec;

use super::{Cell, Grid, Numbering, Rect};
use crate::expr::NamedTable;
use crate::number::grouped;
use crate::{Claim, Error, Fault, Memory, Result, bad_input};
use definition::{Definition, Labelling};
use formula::ByFormula;
use order::ByOrder;
use region::Census;

/// No ring beyond this one is ever numbered. It is as far as a simulation goes.
const MAX_RING: u64 = 10_000_000;

/// Rings checked before anything runs, so that most faults are refused at once.
const FIRST_RINGS: u64 = 70;

/// A finite board of at most so many cells is checked whole before anything runs.
const SMALL_BOARD: u64 = 1 << 20;

/// A formula is checked before it gives a label within this ring. A walk may go on in a straight line, so beyond here
/// checking every cell inside it would cost far more than the walk.
const CHECKED_RINGS: u64 = 2000;

/// What a board may store until it is given an account.
const OWN_MEMORY: u64 = 1 << 30;

/// One way of numbering the region.
trait Labels: Debug + Send {
    /// The index of a cell of the board.
    fn index(&mut self, books: &mut Books, cell: Cell, ring: u64) -> Result<u128>;

    /// Writes some of the cells from `first` on, and says how many: none only past the board's end.
    fn cells(&mut self, books: &mut Books, first: u64, out: &mut [Cell]) -> Result<usize>;

    /// For a radius within the board.
    fn end_within(&mut self, books: &mut Books, radius: u64) -> Result<u64>;

    /// For at least one cell.
    fn radius_holding(&mut self, books: &mut Books, cells: u64) -> Result<u64>;

    /// See [`Numbering::rings_before`].
    fn rings_before(&self, _index: u64) -> Option<u64> {
        None
    }
}

/// What both ways of numbering work with.
#[derive(Debug)]
struct Books {
    definition: Arc<Definition>,
    census: Census,
    claim: Claim,
}

impl Books {
    fn claim(&mut self, bytes: usize, ring: u64) -> Result<()> {
        if self.claim.try_resize((bytes + self.census.bytes()) as u64) {
            return Ok(());
        }
        Err(self.claim.memory().overrun("the board's labels", format!("at ring {}", grouped(ring))))
    }
}

#[derive(Debug)]
struct State {
    books: Books,
    labels: Box<dyn Labels>,
    /// The first fault in the definition.
    fault: Option<Fault>,
    /// A lack of memory, which another account may cure.
    overrun: Option<Fault>,
}

#[derive(Debug)]
pub(super) struct Custom {
    definition: Arc<Definition>,
    state: Mutex<State>,
    /// On so many rings, a label formula needs no more checks and so no lock.
    checked_rings: AtomicU64,
}

impl Custom {
    pub(super) fn new(spec: &BoardSpec, tables: &[NamedTable]) -> Result<Self> {
        let definition = Arc::new(Definition::new(spec, tables)?);
        let claim = Memory::new(OWN_MEMORY).claim();
        let mut books = Books { definition: definition.clone(), census: Census::default(), claim };
        let outermost = definition.radius.unwrap_or(FIRST_RINGS);
        books.census.check_gap(&definition, outermost)?;
        let is_small = definition.radius.is_some() && books.census.within(&definition, outermost)?.cells <= SMALL_BOARD;
        let first_rings = if is_small { outermost } else { FIRST_RINGS };
        let labels: Box<dyn Labels> = match &definition.labelling {
            Labelling::Formula(formula) => {
                let mut labels = ByFormula::new(formula.clone());
                labels.read_to(&mut books, first_rings)?;
                Box::new(labels)
            }
            Labelling::Order(keys) => {
                let mut labels = ByOrder::new(keys.clone(), is_small);
                match (0..=first_rings).try_for_each(|ring| labels.keep(&mut books, ring).map(drop)) {
                    Err(_) if definition.radius.is_some() && !is_small => Box::new(ByOrder::new(keys.clone(), true)),
                    checked => Box::new(checked.map(|()| labels)?),
                }
            }
        };
        let state = Mutex::new(State { books, labels, fault: None, overrun: None });
        Ok(Self { definition, state, checked_rings: AtomicU64::new(0) })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ask<T>(&self, question: impl FnOnce(&mut dyn Labels, &mut Books) -> Result<T>) -> Option<T> {
        let State { books, labels, fault: fault @ None, overrun } = &mut *self.state() else { return None };
        match question(&mut **labels, books) {
            Ok(answer) => return Some(answer),
            Err(Error::Input(found)) => *fault = Some(found),
            Err(Error::Failed(found)) => *overrun = Some(found),
            Err(other) => *fault = Some(other.to_string().into()),
        }
        None
    }

    #[inline]
    fn unless_faulty<T>(&self, result: Result<T>) -> Option<T> {
        result.map_or_else(|error| self.ask(|_, _| Err(error)), Some)
    }

    /// The extent of rings 0 to `radius`. It is no fault if that is too far out to count.
    fn extent(&self, radius: u64) -> Option<region::Extent> {
        // Sizes are checked against the farthest ring, and counting that far would delay every run.
        let radius = Some(radius).filter(|&radius| radius < MAX_RING || self.definition.radius.is_some())?;
        self.state().books.census.within(&self.definition, radius).ok()
    }
}

fn too_far() -> Error {
    bad_input!("a board of your own is numbered only out to ring {}; ask for less", grouped(MAX_RING))
}

impl Numbering for Custom {
    fn index(&self, cell: Cell) -> Option<u128> {
        let definition = &*self.definition;
        let ring = self.ring(cell);
        if definition.radius.is_some_and(|last| ring > last) || !self.unless_faulty(definition.holds(cell))? {
            return None;
        }
        if let Labelling::Formula(formula) = &definition.labelling
            && (ring > CHECKED_RINGS || ring < self.checked_rings.load(Ordering::Relaxed))
        {
            return self.unless_faulty(definition.label(formula, cell));
        }
        let index = self.ask(|labels, books| labels.index(books, cell, ring))?;
        self.checked_rings.fetch_max(ring + 1, Ordering::Relaxed);
        Some(index)
    }

    fn cell(&self, index: u128) -> Option<Cell> {
        let mut cell = [Cell::ORIGIN];
        (self.cells(u64::try_from(index).unwrap_or(u64::MAX), &mut cell) == 1).then_some(cell[0])
    }

    fn cells(&self, first: u64, out: &mut [Cell]) -> usize {
        let mut found = 0;
        self.ask(|labels, books| {
            let count = books.definition.radius.map(|last| books.census.within(&books.definition, last)).transpose()?;
            while found < out.len() && count.is_none_or(|count| first + (found as u64) < count.cells) {
                match labels.cells(books, first + found as u64, &mut out[found..])? {
                    0 => break,
                    more => found += more,
                }
            }
            Ok(())
        });
        found
    }

    fn ring(&self, cell: Cell) -> u64 {
        self.definition.rings.of(cell)
    }

    /// Too far out to count, only an upper bound.
    fn cells_within(&self, radius: u64) -> u128 {
        self.extent(radius).map_or_else(|| (2 * u128::from(radius) + 1).pow(2), |extent| extent.cells.into())
    }

    fn end_within(&self, radius: u64) -> u128 {
        let radius = radius.min(self.definition.radius.unwrap_or(radius));
        self.ask(|labels, books| labels.end_within(books, radius)).map_or(0, u128::from)
    }

    fn radius_holding(&self, cells: u64) -> u64 {
        self.ask(|labels, books| labels.radius_holding(books, cells.max(1))).unwrap_or(0)
    }

    fn rings_before(&self, index: u64) -> Option<u64> {
        self.state().labels.rings_before(index)
    }

    fn bounds(&self, radius: u64) -> Rect {
        let radius = radius.min(self.definition.radius.unwrap_or(radius));
        // A rectangle of hexagons does not turn into another, so it must hold every orientation.
        let extent = (self.grid() == Grid::Square).then(|| self.extent(radius)).flatten();
        extent.map_or(Rect::centred(radius), |extent| extent.bounds.unwrap_or(Rect::centred(0)))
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

    fn check(&self) -> Result<()> {
        let state = self.state();
        let fault = state.fault.clone().map(|fault| Error::Input(fault).at("board"));
        fault.or_else(|| state.overrun.clone().map(Error::Failed)).map_or(Ok(()), Err)
    }

    fn draw_on(&self, memory: &Memory) {
        let mut state = self.state();
        state.books.claim = memory.claim();
        state.overrun = None;
    }

    fn calls(&self, table: &NamedTable) -> bool {
        self.definition.expressions().any(|expr| expr.calls(table))
    }

    fn spec(&self) -> Option<BoardSpec> {
        Some(self.definition.spec())
    }
}
