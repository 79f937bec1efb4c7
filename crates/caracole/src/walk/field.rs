//! What the engines share: a field holds the visited cells and chooses each move.

use crate::Result;
use crate::board::{Cell, Offset};
use crate::hash::{HashSet, table_bytes};

/// A walker about to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub walker: usize,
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

pub(super) trait Field: Send {
    fn closed(&mut self) -> &mut dyn Closed;

    /// The best move, if there is one. Adds roughly the nanoseconds that it took to `work`.
    fn choose(&mut self, stand: &Stand, work: &mut u64) -> Result<Option<Cell>>;

    /// Hears of each move that was made.
    fn moved(&mut self, _from: Cell, _to: Cell) {}

    /// The bytes that it holds besides the closed cells.
    fn other_bytes(&self) -> u64 {
        0
    }

    /// Makes up to `most` moves of a lone walker whose cells close at once, and returns how many it made.
    /// It may stop early for any reason, and forgets the previous move. `landings`, if given, receives each cell.
    fn sprint(&mut self, _cell: &mut Cell, _most: u32, _landings: Option<&mut Vec<Cell>>, _work: &mut u64) -> u32 {
        0
    }
}
