//! The cells near the cursors, in square tiles.

use std::ops::BitOrAssign;

use crate::bits::{below, ones};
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
    /// The same as steps through the words of one tile, four at a time. Spare steps are 0, and mark the piece's own cell.
    inside: Vec<[u16; 4]>,
    /// For each row of a tile, the cells from which no leap leaves it.
    clear: [u32; SIDE as usize],
    /// For each cell of a tile and each leap, which of the tiles round it the leap lands in, and where. It is left
    /// empty if it would be large, or if a leap can pass those tiles.
    landings: Vec<(u8, u16)>,
}

impl Stencil {
    pub(super) fn new(leaps: &[Offset]) -> Self {
        let reach = leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0) as i64;
        let middle = (below(SIDE - reach) & !below(reach)) as u32;
        let step = |leap: &Offset| (leap.dy * SIDE + leap.dx) as u16;
        let cells =
            (0..SIDE * SIDE).map(|at| Cell::new(at % SIDE, at / SIDE)).filter(|_| reach <= SIDE && leaps.len() <= 32);
        let landing = |to: Cell| (((to.y >> SHIFT) * 3 + (to.x >> SHIFT) + 4) as u8, place_in_tile(to) as u16);
        Self {
            landings: cells.flat_map(|cell| leaps.iter().map(move |&leap| landing(cell + leap))).collect(),
            leaps: leaps.to_vec(),
            inside: leaps.chunks(4).map(|four| std::array::from_fn(|at| four.get(at).map_or(0, step))).collect(),
            clear: std::array::from_fn(|row| middle * (middle >> row & 1)),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.leaps.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.landings[..])
    }
}

/// Where a tile lies, and where the words of the tiles round it open, row by row; 0 until one is needed.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    corner: Cell,
    /// Nine are used. With 16, an index needs no check.
    starts: [usize; 16],
}

/// A *place* is where a cell's word lies in the store.
pub(super) struct Store<W> {
    /// The tiles, one after another and row by row. The first stays blank, and stands for all that are not kept.
    words: Vec<W>,
    surroundings: Vec<Surroundings>,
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

#[inline(always)]
fn corner(key: u64) -> Cell {
    Cell::new(i64::from((key >> 32) as i32) << SHIFT, i64::from(key as i32) << SHIFT)
}

#[inline(always)]
fn tile(key: u64) -> Rect {
    Rect { min: corner(key), max: corner(key) + Offset::new(SIDE - 1, SIDE - 1) }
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
        Self {
            words: vec![W::default(); AREA],
            surroundings: vec![Surroundings::default()],
            starts: HashMap::default(),
            recent,
            spare: Vec::new(),
            swept: 0,
        }
    }

    /// Where a tile opens; at the blank one if it is not kept.
    #[inline(always)]
    fn find(&mut self, key: u64) -> usize {
        let (known, start) = self.recent[slot(key)];
        if known == key { start } else { self.look_up(key) }
    }

    #[inline(never)]
    fn look_up(&mut self, key: u64) -> usize {
        let start = self.starts.get(&key).copied().unwrap_or(0);
        self.recent[slot(key)] = (key, start);
        start
    }

    #[inline(always)]
    pub(super) fn read(&mut self, cell: Cell) -> u64 {
        let start = self.find(key(cell));
        self.word(start + place_in_tile(cell))
    }

    #[inline(always)]
    pub(super) fn word(&self, place: usize) -> u64 {
        self.words[place].into()
    }

    /// The place of a cell, in a tile that is kept from now on.
    #[inline(always)]
    pub(super) fn place(&mut self, cell: Cell) -> usize {
        let start = self.find(key(cell));
        place_in_tile(cell) + if start == 0 { self.open(key(cell)) } else { start }
    }

    /// Finds the places of cells in a straight line, whose step is to a neighbour, and returns which are
    /// [`closed`](Self::closed).
    pub(super) fn place_run(&mut self, mut cell: Cell, step: Offset, places: &mut [usize], army: usize) -> u64 {
        let room = |at: i64, way: i64| match way {
            0 => usize::MAX,
            1 => (SIDE - (at & (SIDE - 1))) as usize,
            _ => (at & (SIDE - 1)) as usize + 1,
        };
        // It runs backwards, so that each bit can be shifted in from below.
        cell = cell + step * (places.len() as i64 - 1);
        let (mask, stride) = (1 << army, (step.dy * SIDE + step.dx) as usize);
        let mut left = places.len();
        let mut closed = 0;
        while left > 0 {
            let count = room(cell.x, -step.dx).min(room(cell.y, -step.dy)).min(left);
            let mut place = self.place(cell);
            let tile = &self.words.as_chunks::<AREA>().0[place / AREA];
            for out in places[left - count..left].iter_mut().rev() {
                *out = place;
                closed = 2 * closed + u64::from(tile[place % AREA].into() & mask != 0);
                place = place.wrapping_sub(stride);
            }
            cell = cell - step * count as i64;
            left -= count;
        }
        closed
    }

    /// The places of any cells, and a rectangle that holds them.
    pub(super) fn place_cells(&mut self, cells: &[Cell], places: &mut [usize]) -> Rect {
        let mut bounds = tile(key(cells[0]));
        let (mut last_key, mut start) = (NO_KEY, 0);
        for (&cell, place) in cells.iter().zip(places) {
            if key(cell) != last_key {
                last_key = key(cell);
                start = self.place(cell) - place_in_tile(cell);
                bounds = bounds.union(tile(last_key));
            }
            *place = start + place_in_tile(cell);
        }
        bounds
    }

    /// Which of some places, the first as bit 0, are closed to an army.
    pub(super) fn closed(&self, places: &[usize], army: usize) -> u64 {
        places.iter().rev().fold(0, |closed, &place| 2 * closed + u64::from(self.word(place) & 1 << army != 0))
    }

    #[cold]
    fn open(&mut self, key: u64) -> usize {
        let start = self.spare.pop().unwrap_or(self.words.len());
        self.words.resize(self.words.len().max(start + AREA), W::default());
        self.surroundings.resize(self.words.len() / AREA, Surroundings::default());
        self.surroundings[start / AREA] = Surroundings { corner: corner(key), starts: [0; 16] };
        self.starts.insert(key, start);
        self.recent[slot(key)] = (key, start);
        start
    }

    /// Marks a place with `piece`, and the cells that it leaps to with `barred`.
    #[inline(always)]
    pub(super) fn put(&mut self, place: usize, piece: W, stencil: &Stencil, barred: W) {
        let tile = &mut self.words.as_chunks_mut::<AREA>().0[place / AREA];
        tile[place % AREA] |= piece;
        if stencil.inside.is_empty() {
            return;
        }
        if stencil.clear[place % AREA / SIDE as usize] >> (place % SIDE as usize) & 1 == 0 {
            return self.leap_across(place, stencil, barred);
        }
        for four in &stencil.inside {
            four.iter().for_each(|&step| tile[(place + usize::from(step)) % AREA] |= barred);
        }
    }

    /// The same for each place whose bit is set.
    #[inline(always)]
    pub(super) fn put_all(&mut self, places: &[usize; 64], bits: u64, piece: W, stencil: &Stencil, barred: W) {
        if stencil.inside.is_empty() {
            let words = &mut self.words[..];
            ones(bits).for_each(|bit| words[places[bit % 64]] |= piece);
        } else {
            ones(bits).for_each(|bit| self.put(places[bit % 64], piece, stencil, barred));
        }
    }

    #[inline(always)]
    fn leap_across(&mut self, place: usize, stencil: &Stencil, barred: W) {
        let leaps = stencil.leaps.len();
        let Some(landings) = stencil.landings.get(place % AREA * leaps..(place % AREA + 1) * leaps) else {
            return self.leap_anywhere(place, stencil, barred);
        };
        let (starts, words) = (&self.surroundings[place / AREA].starts, &mut self.words[..]);
        for &(around, at) in landings {
            match starts[usize::from(around) % 16] {
                0 => return self.leap_anywhere(place, stencil, barred),
                start => words[start + usize::from(at)] |= barred,
            }
        }
    }

    #[inline(never)]
    fn leap_anywhere(&mut self, place: usize, stencil: &Stencil, barred: W) {
        let corner = self.surroundings[place / AREA].corner;
        let from = corner + Offset::new(place as i64 % SIDE, (place % AREA) as i64 / SIDE);
        for (number, &leap) in stencil.leaps.iter().enumerate() {
            let to = self.place(from + leap);
            self.words[to] |= barred;
            if let Some(&(around, _)) = stencil.landings.get(place % AREA * stencil.leaps.len() + number) {
                self.surroundings[place / AREA].starts[usize::from(around)] = to - to % AREA;
            }
        }
    }

    /// Whether there are so many new tiles that a sweep would cost little for each.
    pub(super) fn has_grown(&self) -> bool {
        self.starts.len() > self.swept + self.swept / 2 + 32
    }

    /// Frees the tiles that are stale.
    pub(super) fn sweep(&mut self, is_stale: impl Fn(Rect) -> bool) {
        self.starts.retain(|&key, &mut start| {
            let is_stale = is_stale(tile(key));
            if is_stale {
                self.words[start..start + AREA].fill(W::default());
                self.spare.push(start);
                self.recent[slot(key)] = (NO_KEY, 0);
            }
            !is_stale
        });
        self.surroundings.iter_mut().for_each(|tile| tile.starts = [0; 16]);
        self.swept = self.starts.len();
    }

    /// Each tile's least cell, and its words.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Cell, &[W])> {
        self.starts.iter().map(|(&key, &start)| (corner(key), &self.words[start..start + AREA]))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
            + size_of_val(&self.surroundings[..])
            + table_bytes::<(u64, usize)>(self.starts.len()) as usize
            + size_of_val(&*self.recent)
    }
}
