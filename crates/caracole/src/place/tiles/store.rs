//! The cells near the cursors, in square tiles.

use fearless_simd::{Level, Simd, dispatch};

use super::grain::{AREA, Grain, SHIFT, SIDE};
use super::stencil::Stencil;
use super::word::Word;
use crate::board::{Board, Cell, Offset, Rect};
use crate::hash::{HashMap, table_bytes};

/// How many tiles can be found without hashing. A ring at radius 4,000 crosses a thousand.
const RECENT: usize = 1 << 12;

/// A tile with no more marked cells is packed into a list, until it is needed again.
const SPARSE: u32 = 32;

/// The number and grain of a tile. Tile 0 stays blank, and stands for all that are not kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    pub number: u32,
    pub grain: Grain,
    /// Whether a sweep has found it too full to pack.
    is_dense: bool,
}

/// Where a cell's word lies in the store. It is good until the next sweep.
pub(super) type Place = usize;

impl Tile {
    #[inline(always)]
    pub(super) fn place(self, cell: Cell) -> Place {
        self.number as usize * AREA + self.grain.word_of(cell)
    }
}

/// Where a tile lies, and the numbers of the tiles round it, row by row: 0 until one is needed, or if its grain differs.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    key: u64,
    grain: Grain,
    /// Nine are used. With 16, an index needs no check.
    tiles: [u32; 16],
}

pub(super) struct Store<W> {
    pub level: Level,
    board: Board,
    words: Vec<[W; AREA]>,
    surroundings: Vec<Surroundings>,
    tiles: HashMap<u64, Tile>,
    recent: Box<[(u64, Tile); RECENT]>,
    spare: Vec<u32>,
    /// The marked words of sparse tiles, and how many those are in all.
    packed: HashMap<u64, Box<[(u16, W)]>>,
    packed_words: usize,
    /// How many tiles were kept whole at the last sweep.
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
fn square(key: u64) -> Rect {
    Rect { min: corner(key), max: corner(key) + Offset::new(SIDE - 1, SIDE - 1) }
}

#[inline(always)]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - RECENT.ilog2())) as usize
}

impl<W: Word> Store<W> {
    pub(super) fn new(board: &Board, level: Level) -> Self {
        Self {
            level,
            board: board.clone(),
            words: vec![[W::default(); AREA]],
            surroundings: vec![Surroundings::default()],
            tiles: HashMap::default(),
            recent: Box::new([(NO_KEY, Tile::default()); RECENT]),
            spare: Vec::new(),
            packed: HashMap::default(),
            packed_words: 0,
            swept: 0,
        }
    }

    /// The tile of a cell, or the blank one.
    #[inline(always)]
    pub(super) fn find(&mut self, cell: Cell) -> Tile {
        let (known, tile) = self.recent[slot(key(cell))];
        if known == key(cell) { tile } else { self.look_up(key(cell)) }
    }

    #[inline(never)]
    fn look_up(&mut self, key: u64) -> Tile {
        let tile = self.tiles.get(&key).copied().or_else(|| self.unpack(key)).unwrap_or_default();
        self.recent[slot(key)] = (key, tile);
        tile
    }

    /// The tile of a cell, which is kept from now on.
    #[inline(always)]
    pub(super) fn keep(&mut self, cell: Cell) -> Tile {
        let tile = self.find(cell);
        if tile.number == 0 { self.open(key(cell)) } else { tile }
    }

    #[cold]
    fn open(&mut self, key: u64) -> Tile {
        let number = self.spare.pop().unwrap_or_else(|| {
            self.words.push([W::default(); AREA]);
            self.surroundings.push(Surroundings::default());
            self.words.len() as u32 - 1
        });
        let tile = Tile { number, grain: Grain::of_tile(&self.board, corner(key)), is_dense: false };
        self.surroundings[number as usize] = Surroundings { key, grain: tile.grain, tiles: [0; 16] };
        self.tiles.insert(key, tile);
        self.recent[slot(key)] = (key, tile);
        tile
    }

    fn unpack(&mut self, key: u64) -> Option<Tile> {
        let marked = self.packed.remove(&key)?;
        self.packed_words -= marked.len();
        let tile = self.open(key);
        marked.iter().for_each(|&(at, word)| self.words_of(tile)[usize::from(at)] = word);
        Some(tile)
    }

    #[inline(always)]
    pub(super) fn words_of(&mut self, tile: Tile) -> &mut [W; AREA] {
        &mut self.words[tile.number as usize]
    }

    #[inline(always)]
    pub(super) fn read(&mut self, cell: Cell) -> u64 {
        let place = self.find(cell).place(cell);
        self.word(place)
    }

    #[inline(always)]
    pub(super) fn word(&self, place: Place) -> u64 {
        self.words.as_flattened()[place].into()
    }

    #[inline(always)]
    pub(super) fn place(&mut self, cell: Cell) -> Place {
        self.keep(cell).place(cell)
    }

    /// The places of any cells of a board without lines, and a rectangle that holds them.
    pub(super) fn place_cells(&mut self, cells: &[Cell], places: &mut [Place]) -> Rect {
        dispatch!(self.level, _simd => self.place_cells_inline(cells, places))
    }

    #[inline(always)]
    fn place_cells_inline(&mut self, cells: &[Cell], places: &mut [Place]) -> Rect {
        let place = |tile: Tile, cell| Tile { grain: Grain::Level, ..tile }.place(cell);
        let mut bounds = Rect { min: cells[0], max: cells[0] };
        for &cell in cells {
            bounds = bounds.union(Rect { min: cell, max: cell });
        }
        if key(bounds.min) == key(bounds.max) {
            let tile = self.keep(bounds.min);
            for (out, &cell) in places.iter_mut().zip(cells) {
                *out = place(tile, cell);
            }
        } else {
            for (out, &cell) in places.iter_mut().zip(cells) {
                *out = place(self.keep(cell), cell);
            }
        }
        bounds
    }

    /// Which of some places, the first as bit 0, are closed to an army.
    pub(super) fn closed(&self, places: &[Place], army: usize) -> u64 {
        places.iter().rev().fold(0, |closed, &place| 2 * closed + u64::from(self.word(place) & 1 << army != 0))
    }

    /// Marks a place with `piece`, and the cells that it leaps to with `barred`.
    #[inline(always)]
    pub(super) fn put(&mut self, place: Place, piece: W, stencil: &Stencil, barred: W) {
        let (tile, at) = (&mut self.words[place / AREA], place % AREA);
        let surroundings = &self.surroundings[place / AREA];
        tile[at] |= piece;
        let imprint = stencil.on(surroundings.grain);
        if imprint.rim[at / SIDE as usize] >> (at % SIDE as usize) & 1 == 0 {
            for four in &imprint.inside {
                four.iter().for_each(|&step| tile[(at + usize::from(step)) % AREA] |= barred);
            }
            return;
        }
        let leaps = stencil.leaps.len();
        let Some(landings) = imprint.landings.get(at * leaps..(at + 1) * leaps) else {
            return self.leap_anywhere(place, stencil, barred);
        };
        let (tiles, words) = (&surroundings.tiles, &mut self.words[1..]);
        for &(around, at) in landings {
            // One test catches the blank tile too.
            match words.get_mut((tiles[usize::from(around) % 16] as usize).wrapping_sub(1)) {
                Some(tile) => tile[usize::from(at) % AREA] |= barred,
                None => return self.leap_anywhere(place, stencil, barred),
            }
        }
    }

    #[inline(never)]
    fn leap_anywhere(&mut self, place: Place, stencil: &Stencil, barred: W) {
        let (Surroundings { key, grain, .. }, at) = (self.surroundings[place / AREA], place % AREA);
        let from = corner(key) + grain.offset_of(at);
        let landings = stencil.on(grain).landings.get(at * stencil.leaps.len()..).unwrap_or_default();
        for (number, &leap) in stencil.leaps.iter().enumerate() {
            let tile = self.keep(from + leap);
            self.words_of(tile)[tile.grain.word_of(from + leap)] |= barred;
            if let Some(&(around, _)) = landings.get(number).filter(|_| tile.grain == grain) {
                self.surroundings[place / AREA].tiles[usize::from(around)] = tile.number;
            }
        }
    }

    /// Whether there are so many new tiles that a sweep would cost little for each.
    pub(super) fn has_grown(&self) -> bool {
        self.tiles.len() > self.swept + self.swept / 2 + self.packed.len() / 16 + 32
    }

    /// Frees the tiles that are stale, and packs those that are sparse.
    pub(super) fn sweep(&mut self, is_stale: impl Fn(Rect) -> bool) {
        self.packed.retain(|&key, _| !is_stale(square(key)));
        self.tiles.retain(|&key, tile| {
            let words = &mut self.words[tile.number as usize];
            if !is_stale(square(key)) {
                tile.is_dense = tile.is_dense || dispatch!(self.level, simd => count_marked(simd, words)) > SPARSE;
                if tile.is_dense {
                    return true;
                }
                self.packed.insert(key, marked(words).collect());
            }
            words.fill(W::default());
            self.spare.push(tile.number);
            self.recent[slot(key)] = (NO_KEY, Tile::default());
            false
        });
        self.surroundings.iter_mut().for_each(|around| around.tiles = [0; 16]);
        self.packed_words = self.packed.values().map(|marked| marked.len()).sum();
        self.swept = self.tiles.len();
    }

    /// The marked cells of each tile, row by row, with their words.
    pub(super) fn tiles(&self) -> impl Iterator<Item = Vec<(Cell, W)>> {
        let whole = self.tiles.iter().map(|(&key, tile)| (key, marked(&self.words[tile.number as usize]).collect()));
        whole.chain(self.packed.iter().map(|(&key, marked)| (key, marked.clone()))).map(|(key, marked)| {
            let grain = Grain::of_tile(&self.board, corner(key));
            let mut cells: Vec<_> =
                marked.iter().map(|&(at, word)| (corner(key) + grain.offset_of(at.into()), word)).collect();
            cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
            cells
        })
    }

    pub(super) fn bytes(&self) -> usize {
        // The allocator's least block is 32 bytes.
        let packed = table_bytes::<(u64, Box<[W]>)>(self.packed.len()) as usize
            + 32 * self.packed.len()
            + self.packed_words * size_of::<(u16, W)>();
        size_of_val(&self.words[..])
            + size_of_val(&self.surroundings[..])
            + table_bytes::<(u64, Tile)>(self.tiles.len()) as usize
            + size_of_val(&*self.recent)
            + packed
    }
}

#[inline(always)]
fn count_marked<S: Simd, W: Word>(simd: S, words: &[W; AREA]) -> u32 {
    let mut count = 0;
    for strand in words.as_chunks().0 {
        count += W::from_bits(u64::MAX).found_in(simd, strand).count_ones();
    }
    count
}

/// The words of a tile that are not blank, with their numbers.
fn marked<W: Word>(words: &[W; AREA]) -> impl Iterator<Item = (u16, W)> {
    let strands = (0..).step_by(SIDE as usize).zip(words.as_chunks::<{ SIDE as usize }>().0);
    strands
        .filter(|(_, strand)| **strand != [W::default(); _])
        .flat_map(|(first, strand)| (first..).zip(strand.iter().copied()))
        .filter(|&(_, word)| word != W::default())
}
