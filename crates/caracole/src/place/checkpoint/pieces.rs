//! Version 2: the pieces that can still affect a run, wherever they stand on the grid. It suits every rule.

use std::io::Read;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::damaged;
use crate::Result;
use crate::bits::ones;
use crate::board::{Cell, Offset};
use crate::place::{Counts, MAX_RADIUS};
use crate::rule::{PlacementRule, Turn};

/// No piece stands further out, counted in patches.
const FARTHEST: u32 = 2 * MAX_RADIUS as u32;

/// A run between two turns.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub turns: u64,
    /// The first index that each army has not passed, in its own order; `u64::MAX` if it plays no more.
    pub cursors: Vec<u64>,
    /// How many cells have been sent on, and the counts of those within the run's size.
    pub sent: u64,
    pub counts: Counts,
    /// If an army was dropped or a cell left out, the radius of the run. No larger one can go on from here.
    pub exact_to: Option<u64>,
    pub patches: Arc<[Patch]>,
}

/// The pieces of one kind in a square of 8 by 8 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Patch {
    /// The square's least cell is 8 times this.
    y: i32,
    x: i32,
    army: u16,
    piece: u16,
    /// Bit b is the cell `b % 8` to the right of that, and `b / 8` forward.
    bits: u64,
}

impl Patch {
    /// A single piece.
    pub(crate) fn of(cell: Cell, Turn { army, piece }: Turn) -> Self {
        let bits = 1 << ((cell.y & 7) * 8 + (cell.x & 7));
        Self { y: (cell.y >> 3) as i32, x: (cell.x >> 3) as i32, army: army as u16, piece: piece as u16, bits }
    }

    /// Takes in another's pieces, if they are of the same kind and square.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        let is_alike = *self == Self { bits: self.bits, ..*other };
        self.bits |= if is_alike { other.bits } else { 0 };
        is_alike
    }

    /// The same pieces in order, in the fewest patches.
    pub(crate) fn merged(mut patches: Vec<Self>) -> Vec<Self> {
        patches.sort_unstable();
        patches.dedup_by(|later, earlier| earlier.absorb(later));
        patches
    }

    pub(crate) fn turn(&self) -> Turn {
        Turn { army: self.army.into(), piece: self.piece.into() }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let corner = Cell::new(i64::from(self.x) * 8, i64::from(self.y) * 8);
        ones(self.bits).map(move |bit| corner + Offset::new(bit as i64 % 8, bit as i64 / 8))
    }

    fn to_words(self) -> [u32; 5] {
        [
            self.x as u32,
            self.y as u32,
            u32::from(self.piece) << 16 | u32::from(self.army),
            self.bits as u32,
            (self.bits >> 32) as u32,
        ]
    }

    fn from_words([x, y, kind, low, high]: [u32; 5]) -> Self {
        let bits = u64::from(high) << 32 | u64::from(low);
        Self { y: y as i32, x: x as i32, army: kind as u16, piece: (kind >> 16) as u16, bits }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub rule: String,
    turns: u64,
    cursors: Vec<Option<u64>>,
    sent: u64,
    cells: u64,
    armies: Vec<u64>,
    radius: u64,
    exact_to: Option<u64>,
    patches: u64,
}

impl Snapshot {
    pub(super) fn header(&self, rule: &PlacementRule) -> Header {
        Header {
            rule: rule.name(),
            turns: self.turns,
            cursors: self.cursors.iter().map(|&cursor| (cursor != u64::MAX).then_some(cursor)).collect(),
            sent: self.sent,
            cells: self.counts.cells,
            armies: self.counts.armies.clone(),
            radius: self.counts.radius,
            exact_to: self.exact_to,
            patches: self.patches.len() as u64,
        }
    }

    pub(super) fn body(&self) -> impl Iterator<Item = Vec<u8>> {
        let bytes =
            |patches: &[Patch]| patches.iter().flat_map(|patch| patch.to_words()).flat_map(u32::to_le_bytes).collect();
        self.patches.chunks(1 << 12).map(bytes)
    }

    pub(super) fn read(header: Header, rule: &PlacementRule, body: &mut impl Read) -> Result<Self> {
        let Header { rule: _, turns, cursors, sent, cells, armies, radius, exact_to, patches } = header;
        let farthest = (16 * u64::from(FARTHEST)).pow(2);
        let is_in_place = |cursor: &Option<u64>| cursor.is_none_or(|cursor| cursor < farthest);
        if cursors.len() != rule.armies() || !cursors.iter().all(is_in_place) || turns.max(sent) >= farthest {
            return Err(damaged("its cursors are out of place"));
        }
        let empty = armies.iter().try_fold(cells, |rest, &count| rest.checked_sub(count));
        let empty = empty.filter(|_| armies.len() == rule.armies() && cells <= sent && radius <= FARTHEST.into());
        let counts = Counts { cells, empty: empty.ok_or_else(|| damaged("its counts do not add up"))?, armies, radius };
        let mut read_patch = || {
            let mut words = [[0; 4]; 5];
            body.read_exact(words.as_flattened_mut()).ok()?;
            Some(Patch::from_words(words.map(u32::from_le_bytes)))
        };
        let patches: Option<Vec<Patch>> = (0..patches).map(|_| read_patch()).collect();
        let patches = patches.ok_or_else(|| damaged("some of its pieces are missing"))?;
        if !are_possible(&patches, rule) {
            return Err(damaged("its pieces are out of place"));
        }
        let cursors = cursors.iter().map(|cursor| cursor.unwrap_or(u64::MAX)).collect();
        Ok(Self { turns, cursors, sent, counts, exact_to, patches: patches.into() })
    }
}

/// Whether they are in order, of the rule's kinds and within reach, and no two pieces share a cell.
fn are_possible(patches: &[Patch], rule: &PlacementRule) -> bool {
    let is_possible = |patch: &Patch| {
        let Turn { army, piece } = patch.turn();
        rule.cycles().get(army).is_some_and(|cycle| piece < cycle.len())
            && patch.x.unsigned_abs().max(patch.y.unsigned_abs()) <= FARTHEST
    };
    let are_apart = |square: &[Patch]| {
        square.iter().try_fold(0, |taken, patch| (taken & patch.bits == 0).then_some(taken | patch.bits)).is_some()
    };
    patches.is_sorted()
        && patches.iter().all(is_possible)
        && patches.chunk_by(|a, b| (a.x, a.y) == (b.x, b.y)).all(are_apart)
}
