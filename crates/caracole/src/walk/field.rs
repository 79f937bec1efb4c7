//! What the engines share: a field holds the visited cells and chooses each move.

use super::visits::Visits;
use crate::Result;
use crate::board::{Cell, Offset, Rect};
use crate::hash::{HashSet, table_bytes};

/// A walker about to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub walker: usize,
    /// Which piece of its cycle it is now.
    pub piece: usize,
    pub cell: Cell,
    /// Its last move; (0,0) before the first.
    pub previous: Offset,
    /// The moves of all walkers so far.
    pub moves: u64,
}

/// The cells that are *closed*: visited as often as the rule allows.
pub(super) trait Closed: Send {
    /// Takes `&mut` so that a look-up may warm a cache.
    fn contains(&mut self, cell: Cell) -> bool;

    /// Closes a cell that is open.
    fn insert(&mut self, cell: Cell);

    fn bytes(&self) -> u64;
}

impl Closed for HashSet<Cell> {
    fn contains(&mut self, cell: Cell) -> bool {
        Self::contains(self, &cell)
    }

    fn insert(&mut self, cell: Cell) {
        Self::insert(self, cell);
    }

    fn bytes(&self) -> u64 {
        table_bytes::<Cell>(self.len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Move(Cell),
    NoMove,
    /// The search is long, and has paused. Ask again, with the same stand.
    Pending,
}

impl From<Option<Cell>> for Choice {
    fn from(cell: Option<Cell>) -> Self {
        cell.map_or(Self::NoMove, Self::Move)
    }
}

/// Many moves in a row, of a lone walker whose cells close at once.
pub(super) struct Sprint<'a> {
    pub cell: Cell,
    /// How many more moves it may make.
    pub left: u32,
    /// Receives each cell, if they are wanted.
    pub landings: Option<&'a mut Vec<Cell>>,
    /// The least rectangle round all visited cells.
    pub bounds: Rect,
    pub work: u64,
}

impl Sprint<'_> {
    /// Records one move.
    #[inline(always)]
    pub(super) fn land(&mut self, cell: Cell) {
        self.cell = cell;
        self.left -= 1;
        self.bounds = self.bounds.union(Rect::between(cell, cell));
        if let Some(landings) = &mut self.landings {
            landings.push(cell);
        }
    }
}

pub(super) trait Field: Send {
    fn closed(&mut self) -> &mut dyn Closed;

    /// Looks for the best move. Adds roughly the nanoseconds that it took to `work`.
    fn choose(&mut self, stand: &Stand, visits: &Visits, work: &mut u64) -> Result<Choice>;

    /// Hears of each move that was made.
    fn moved(&mut self, _from: Cell, _to: Cell) {}

    /// The bytes that it holds besides the closed cells.
    fn other_bytes(&self) -> u64 {
        0
    }

    /// Whether [`sprint`](Self::sprint) does anything.
    fn sprints(&self) -> bool {
        false
    }

    /// Makes moves and closes their cells. It may stop early for any reason, and forgets the previous move.
    fn sprint(&mut self, _sprint: &mut Sprint) {}
}
