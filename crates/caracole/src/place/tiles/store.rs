//! The cells near the cursors, in square tiles.

use std::ops::BitOrAssign;

use crate::board::{Cell, Offset, Rect};
use crate::hash::{HashMap, table_bytes};

/// A tile is 32 cells a side: small enough for a lone piece far out, large enough that most leaps stay inside.
const SHIFT: u32 = 5;
pub(super) const SIDE: i64 = 1 << SHIFT;
const AREA: usize = (SIDE * SIDE) as usize;

/// How many tiles can be found without hashing. A ring at radius 4,000 crosses a thousand.
const RECENT: usize = 1 << 12;

/// What is known of a cell: a bit for each army that it is closed to, and above those the kind of its piece, from 1.
/// Rules use the narrowest that will do.
pub(in crate::place) trait Word: Copy + Default + BitOrAssign + Into<u64> + Send + 'static {
    fn from_bits(bits: u64) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn from_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
words!(u8, u16, u64);

/// The leaps of a piece.
pub(super) struct Stencil {
    leaps: Vec<Offset>,
    /// The same within a tile, as steps through its words.
    inside: Vec<isize>,
    /// A piece whose place in its tile, less `reach`, is below `width` both ways, leaps only within that tile.
    reach: i64,
    width: u64,
}

impl Stencil {
    pub(super) fn new(leaps: &[Offset]) -> Self {
        let reach = leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0) as i64;
        let inside = leaps.iter().map(|leap| (leap.dy * SIDE + leap.dx) as isize).collect();
        Self { leaps: leaps.to_vec(), inside, reach, width: (SIDE - 2 * reach).max(0) as u64 }
    }

    pub(super) fn len(&self) -> usize {
        self.leaps.len()
    }
}

pub(super) struct Store<W> {
    /// The tiles, one after another and row by row. The first stays blank, and stands for all that are not kept.
    words: Vec<W>,
    /// Where each tile opens.
    starts: HashMap<u64, usize>,
    recent: Box<[(u64, usize); RECENT]>,
    spare: Vec<usize>,
    /// How many tiles were kept at the last sweep.
    swept: usize,
}

/// No tile has this key, as no cell lies so far out.
const NO_KEY: u64 = 1 << 63;

#[inline(always)]
fn key(cell: Cell) -> u64 {
    u64::from((cell.x >> SHIFT) as u32) << 32 | u64::from((cell.y >> SHIFT) as u32)
}

fn corner(key: u64) -> Cell {
    Cell::new(i64::from((key >> 32) as i32) << SHIFT, i64::from(key as i32) << SHIFT)
}

#[inline(always)]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - RECENT.ilog2())) as usize
}

#[inline(always)]
fn place_in_tile(cell: Cell) -> usize {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as usize
}

impl<W: Word> Store<W> {
    pub(super) fn new() -> Self {
        let recent = Box::new([(NO_KEY, 0); RECENT]);
        Self { words: vec![W::default(); AREA], starts: HashMap::default(), recent, spare: Vec::new(), swept: 0 }
    }

    /// Where a cell's word lies; in the blank tile if its own is not kept.
    #[inline(always)]
    fn find(&mut self, cell: Cell) -> usize {
        let key = key(cell);
        let (known, start) = self.recent[slot(key)];
        place_in_tile(cell) + if known == key { start } else { self.look_up(key) }
    }

    #[inline(never)]
    fn look_up(&mut self, key: u64) -> usize {
        let start = self.starts.get(&key).copied().unwrap_or(0);
        self.recent[slot(key)] = (key, start);
        start
    }

    /// A cell's word, and where it lies.
    #[inline(always)]
    pub(super) fn read(&mut self, cell: Cell) -> (u64, usize) {
        let at = self.find(cell);
        (self.words[at].into(), at)
    }

    /// Where to write a cell that was found at `at`.
    #[inline(always)]
    fn writable(&mut self, cell: Cell, at: usize) -> usize {
        if at < AREA { at + self.open(key(cell)) } else { at }
    }

    #[cold]
    fn open(&mut self, key: u64) -> usize {
        let start = self.spare.pop().unwrap_or(self.words.len());
        self.words.resize(self.words.len().max(start + AREA), W::default());
        self.starts.insert(key, start);
        self.recent[slot(key)] = (key, start);
        start
    }

    /// Marks a cell that was just read at `at` with `piece`, and the cells that it leaps to with `barred`.
    #[inline(always)]
    pub(super) fn put(&mut self, cell: Cell, at: usize, piece: W, stencil: &Stencil, barred: W) {
        let at = self.writable(cell, at);
        let words = &mut self.words[..];
        words[at] |= piece;
        let is_clear = |coordinate: i64| (((coordinate & (SIDE - 1)) - stencil.reach) as u64) < stencil.width;
        if is_clear(cell.x) & is_clear(cell.y) {
            stencil.inside.iter().for_each(|&leap| words[at.wrapping_add_signed(leap)] |= barred);
        } else {
            self.leap_across(cell, stencil, barred);
        }
    }

    #[inline(never)]
    fn leap_across(&mut self, from: Cell, stencil: &Stencil, barred: W) {
        for &leap in &stencil.leaps {
            let at = self.find(from + leap);
            let at = self.writable(from + leap, at);
            self.words[at] |= barred;
        }
    }

    /// Whether there are so many new tiles that a sweep would cost little for each.
    pub(super) fn has_grown(&self) -> bool {
        self.starts.len() > self.swept + self.swept / 4 + 16
    }

    /// Frees the tiles that are stale.
    pub(super) fn sweep(&mut self, is_stale: impl Fn(Rect) -> bool) {
        self.starts.retain(|&key, &mut start| {
            let is_stale = is_stale(Rect::between(corner(key), corner(key) + Offset::new(SIDE - 1, SIDE - 1)));
            if is_stale {
                self.words[start..start + AREA].fill(W::default());
                self.spare.push(start);
                self.recent[slot(key)] = (NO_KEY, 0);
            }
            !is_stale
        });
        self.swept = self.starts.len();
    }

    /// Each tile's least cell, and its words.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Cell, &[W])> {
        self.starts.iter().map(|(&key, &start)| (corner(key), &self.words[start..start + AREA]))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
            + table_bytes::<(u64, usize)>(self.starts.len()) as usize
            + size_of_val(&*self.recent)
    }
}
