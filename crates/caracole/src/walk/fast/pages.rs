//! Closed cells in square pages: a list while a page is sparse, a bitmap once it is not, and nothing once it is full.

use rustc_hash::FxHashMap;

use crate::board::{Cell, Offset};
use crate::walk::field::{Closed, table_bytes};

/// Larger pages have fewer edges, where the window cannot go, but the front of a walk keeps more bits alive.
pub(super) const SIDE: i64 = 512;
const CELLS: u32 = (SIDE * SIDE) as u32;

/// A word is a block of 8 by 8 cells, a byte to a row, so that neighbours share a cache line.
pub(super) const BLOCKS_ACROSS: usize = SIDE as usize / 8;
pub(super) const BLOCKS: usize = BLOCKS_ACROSS * BLOCKS_ACROSS;
pub(super) type Bitmap = [u64; BLOCKS];

/// A longer list becomes a bitmap, which then costs 32 bytes a cell at worst.
const LONGEST_LIST: usize = 1024;

/// So many pages are bitmaps from the first cell on, since most walks fill them.
const FREE_BITMAPS: usize = 256;

/// The cache has a place for each page in a square of this many pages a side.
const CACHE_ACROSS: usize = 32;

/// The bitmaps that stand in for all empty and all full pages.
const EMPTY: u32 = 0;
const FULL: u32 = 1;

type Key = (i64, i64);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    /// The number of a bitmap.
    Bits(u32),
    /// The bit of its only cell.
    Lone(u32),
    /// The number of a sorted list of bits.
    Listed(u32),
}

pub(super) struct Pages {
    pages: FxHashMap<Key, Page>,
    cache: Box<[(Key, Page); CACHE_ACROSS * CACHE_ACROSS]>,
    #[expect(clippy::vec_box, reason = "growing the vector must not copy the bitmaps")]
    bitmaps: Vec<Box<Bitmap>>,
    counts: Vec<u32>,
    spare_bitmaps: Vec<u32>,
    lists: Vec<Vec<u32>>,
    listed: u64,
}

/// The origin lies in the middle of a page, so that a short walk needs only one.
#[inline(always)]
fn key(cell: Cell) -> Key {
    ((cell.x + SIDE / 2) >> SIDE.ilog2(), (cell.y + SIDE / 2) >> SIDE.ilog2())
}

/// The cell of least x and y on the page that holds `cell`.
#[inline(always)]
pub(super) fn corner(cell: Cell) -> Cell {
    let (column, row) = key(cell);
    Cell::new(column * SIDE - SIDE / 2, row * SIDE - SIDE / 2)
}

/// The bit of the cell that lies so far from its page's corner.
#[inline(always)]
pub(super) fn bit(Offset { dx, dy }: Offset) -> u32 {
    let (x, y) = (dx as u32, dy as u32);
    (y / 8 * BLOCKS_ACROSS as u32 + x / 8) * 64 + y % 8 * 8 + x % 8
}

#[inline(always)]
fn bit_of(cell: Cell) -> u32 {
    bit(Offset::new((cell.x + SIDE / 2) & (SIDE - 1), (cell.y + SIDE / 2) & (SIDE - 1)))
}

#[inline(always)]
pub(super) fn set(bitmap: &mut Bitmap, bit: u32) {
    bitmap[bit as usize / 64 % BLOCKS] |= 1 << (bit % 64);
}

#[inline(always)]
fn cache_place((column, row): Key) -> usize {
    row as usize % CACHE_ACROSS * CACHE_ACROSS + column as usize % CACHE_ACROSS
}

impl Pages {
    pub fn new() -> Self {
        Self {
            pages: FxHashMap::default(),
            // No cell has this key.
            cache: Box::new([((i64::MAX, 0), Page::Bits(EMPTY)); _]),
            bitmaps: vec![Box::new([0; _]), Box::new([!0; _])],
            counts: vec![0, CELLS],
            spare_bitmaps: Vec::new(),
            lists: Vec::new(),
            listed: 0,
        }
    }

    #[inline(always)]
    fn page(&mut self, key: Key) -> Page {
        match self.cache[cache_place(key)] {
            (cached, page) if cached == key => page,
            _ => self.fetch(key),
        }
    }

    #[cold]
    fn fetch(&mut self, key: Key) -> Page {
        let page = self.pages.get(&key).copied().unwrap_or(Page::Bits(EMPTY));
        self.cache[cache_place(key)] = (key, page);
        page
    }

    fn replace(&mut self, key: Key, page: Page) {
        self.pages.insert(key, page);
        self.cache[cache_place(key)] = (key, page);
    }

    /// Lends the bitmap round a cell, if its page has one of its own. `fill` returns how many bits it set.
    #[inline(always)]
    pub fn with_bitmap(&mut self, cell: Cell, fill: impl FnOnce(&mut Bitmap) -> u32) -> Option<u32> {
        let Page::Bits(number @ 2..) = self.page(key(cell)) else { return None };
        let added = fill(&mut self.bitmaps[number as usize]);
        self.counts[number as usize] += added;
        if self.counts[number as usize] == CELLS {
            self.spare_bitmaps.push(number);
            self.replace(key(cell), Page::Bits(FULL));
        }
        Some(added)
    }

    fn new_bitmap(&mut self, bits: &[u32]) -> Page {
        let number = self.spare_bitmaps.pop().unwrap_or_else(|| {
            self.bitmaps.push(Box::new([0; _]));
            self.counts.push(0);
            self.counts.len() as u32 - 1
        });
        let bitmap = &mut self.bitmaps[number as usize];
        bitmap.fill(0);
        bits.iter().for_each(|&bit| set(bitmap, bit));
        self.counts[number as usize] = bits.len() as u32;
        Page::Bits(number)
    }

    #[cold]
    fn insert_sparse(&mut self, cell: Cell) {
        let (key, bit) = (key(cell), bit_of(cell));
        let page = match self.page(key) {
            Page::Bits(_) if self.bitmaps.len() < FREE_BITMAPS || !self.spare_bitmaps.is_empty() => {
                self.new_bitmap(&[bit])
            }
            Page::Bits(_) => Page::Lone(bit),
            Page::Lone(other) => {
                self.lists.push(vec![bit.min(other), bit.max(other)]);
                self.listed += 2;
                Page::Listed(self.lists.len() as u32 - 1)
            }
            Page::Listed(number) => {
                let list = &mut self.lists[number as usize];
                list.insert(list.partition_point(|&lower| lower < bit), bit);
                self.listed += 1;
                if list.len() < LONGEST_LIST {
                    return;
                }
                let list = std::mem::take(list);
                self.listed -= list.len() as u64;
                self.new_bitmap(&list)
            }
        };
        self.replace(key, page);
    }

    #[cold]
    fn is_listed(&self, number: u32, bit: u32) -> bool {
        self.lists[number as usize].binary_search(&bit).is_ok()
    }
}

impl Closed for Pages {
    #[inline(always)]
    fn contains(&mut self, cell: Cell) -> bool {
        let bit = bit_of(cell);
        match self.page(key(cell)) {
            Page::Bits(number) => self.bitmaps[number as usize][bit as usize / 64 % BLOCKS] >> (bit % 64) & 1 == 1,
            Page::Lone(only) => only == bit,
            Page::Listed(number) => self.is_listed(number, bit),
        }
    }

    #[inline(always)]
    fn insert(&mut self, cell: Cell) {
        debug_assert!(!self.contains(cell));
        let close = |bitmap: &mut Bitmap| {
            set(bitmap, bit_of(cell));
            1
        };
        if self.with_bitmap(cell, close).is_none() {
            self.insert_sparse(cell);
        }
    }

    fn bytes(&self) -> u64 {
        // A list has a header, a block from the allocator, and up to as much again unused.
        let lists = self.lists.len() as u64 * 56 + self.listed * 8;
        table_bytes::<(Key, Page)>(self.pages.len()) + (self.bitmaps.len() * size_of::<Bitmap>()) as u64 + lists
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;

    #[test]
    fn every_form_of_page_holds_the_same_cells_as_a_set() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut pages, mut set) = (Pages::new(), FxHashSet::default());
        for spread in [1 << 59, 1 << 15, 1 << 12, 1 << 9] {
            for _ in 0..30_000 {
                let cell = Cell::new(random.i64(-spread..spread), random.i64(-spread..spread));
                assert_eq!(pages.contains(cell), !set.insert(cell));
                if !pages.contains(cell) {
                    pages.insert(cell);
                }
            }
        }
        assert!(set.iter().all(|&cell| pages.contains(cell)));
        assert!(pages.bitmaps.len() > FREE_BITMAPS && pages.listed > 0);
    }

    #[test]
    fn full_pages_are_dropped() {
        let mut pages = Pages::new();
        let cells = || (0..4 * SIDE).flat_map(|x| (0..SIDE).map(move |y| corner(Cell::ORIGIN) + Offset::new(x, y)));
        cells().for_each(|cell| pages.insert(cell));
        assert_eq!(pages.bitmaps.len(), 3);
        assert!(cells().all(|cell| pages.contains(cell)) && !pages.contains(Cell::new(0, SIDE)));
    }
}
