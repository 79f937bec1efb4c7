//! Closed cells in square pages: a list while a page is sparse, a bitmap once it is not, and nothing once it is full.

use fearless_simd::Simd;

use super::window::{self, REACH};
use crate::board::{Cell, Offset};
use crate::expr::{Column, lanes_meeting};
use crate::hash::{HashMap, table_bytes};
use crate::walk::field::Closed;

/// Larger pages have fewer edges, where the window cannot go, but the front of a walk keeps more bits alive.
pub(super) const SIDE: i64 = 1024;
const CELLS: u32 = (SIDE * SIDE) as u32;

/// A word is a block of 8 by 8 cells, a byte to a row, so that neighbours share a cache line.
pub(super) const BLOCKS_ACROSS: usize = SIDE as usize / 8;
const BLOCKS: usize = BLOCKS_ACROSS * BLOCKS_ACROSS;

/// The blocks of a page, and some unused ones for a window at the edge to read.
pub(super) type Bitmap = [u64; BLOCKS + BLOCKS_ACROSS + 1];

/// A longer list becomes a bitmap, which then costs 32 bytes a cell at worst.
const LONGEST_LIST: usize = 4096;

/// So many pages are bitmaps from the first cell on, since most walks fill them.
const FREE_BITMAPS: usize = 64;

const MIRRORED_REACH: i64 = 16;

/// The cache has a place for each page in a square of this many pages a side.
const CACHE_ACROSS: usize = 16;

type Key = (i64, i64);

const NO_KEY: Key = (i64::MAX, 0);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Empty,
    Full,
    /// The number of a bitmap.
    Bits(u32),
    /// The bit of its only cell.
    Lone(u32),
    /// The number of a sorted list of bits.
    Listed(u32),
}

pub(super) struct Pages {
    pages: HashMap<Key, Page>,
    cache: Box<[(Key, Page); CACHE_ACROSS * CACHE_ACROSS]>,
    bitmaps: Vec<Box<Bitmap>>,
    counts: Vec<u32>,
    spare_bitmaps: Vec<u32>,
    lists: Vec<Vec<u32>>,
    listed: u64,
    mirror: Option<Mirror>,
}

/// One listed page as a bitmap too, for a walk that looks at many cells on its way through.
struct Mirror {
    key: Key,
    bits: Vec<u32>,
    bitmap: Box<Bitmap>,
}

fn blank_bitmap() -> Box<Bitmap> {
    // Made as a vector, it never passes through the stack.
    vec![0; size_of::<Bitmap>() / 8].try_into().expect("that is the length of a bitmap")
}

/// The origin lies in the middle of a page, so that a short walk needs only one.
#[inline(always)]
fn key(cell: Cell) -> Key {
    ((cell.x + SIDE / 2) >> SIDE.ilog2(), (cell.y + SIDE / 2) >> SIDE.ilog2())
}

/// A page's own axes. They follow the side of the spiral that it lies on: across it the way that labels grow, and up
/// it outwards. So a walk along any side streams through memory, and meets its moves in the order of their bits.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Which of [`AXES`] it has.
    pub quarter: usize,
    /// The cell in its first column and row.
    corner: Cell,
}

/// The ways across and up a page to the right of the origin, above it, to its left and below it.
const AXES: [[Offset; 2]; 4] = [
    [Offset::new(0, 1), Offset::new(1, 0)],
    [Offset::new(-1, 0), Offset::new(0, 1)],
    [Offset::new(0, -1), Offset::new(-1, 0)],
    [Offset::new(1, 0), Offset::new(0, -1)],
];

/// A move in the axes of a page.
#[inline(always)]
pub(super) fn turned(quarter: usize, way: Offset) -> Offset {
    let [across, up] = AXES[quarter % 4];
    Offset::new(across.dx * way.dx + across.dy * way.dy, up.dx * way.dx + up.dy * way.dy)
}

#[inline(always)]
fn quarter((column, row): Key) -> usize {
    if column.abs() > row.abs() { 2 * usize::from(column < 0) } else { 1 + 2 * usize::from(row < 0) }
}

impl Frame {
    #[inline(always)]
    pub(super) fn of(cell: Cell) -> Self {
        let (column, row) = key(cell);
        let quarter = quarter((column, row));
        let [across, up] = AXES[quarter];
        let start = |page: i64, direction: i64| page * SIDE - SIDE / 2 + if direction < 0 { SIDE - 1 } else { 0 };
        Self { quarter, corner: Cell::new(start(column, across.dx + up.dx), start(row, across.dy + up.dy)) }
    }

    /// The column and row of a cell of the page.
    #[inline(always)]
    pub(super) fn place(self, cell: Cell) -> Offset {
        turned(self.quarter, cell - self.corner)
    }

    #[inline(always)]
    pub(super) fn cell(self, place: Offset) -> Cell {
        let [across, up] = AXES[self.quarter % 4];
        self.corner + across * place.dx + up * place.dy
    }
}

/// Some leaps, to be looked up together.
pub(super) struct Fan {
    leaps: Vec<Offset>,
    reach: i64,
    /// What they add to the column and to the row, for each way that a page may be turned.
    turned: [Vec<(u32, u32)>; 4],
    /// The same as bits of the window, if they fit in it.
    bits: [Column; 4],
}

impl Fan {
    /// At most a column of them.
    pub(super) fn new(leaps: &[Offset]) -> Self {
        let in_axes = |quarter| {
            leaps.iter().map(|&leap| turned(quarter, leap)).map(|way| (way.dx as u32, way.dy as u32)).collect()
        };
        let reach = leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0) as i64;
        let bit = |quarter, lane| {
            leaps.get(lane).filter(|_| reach <= REACH).map_or(0, |&leap| window::bit(turned(quarter, leap)) as i64)
        };
        let bits = std::array::from_fn(|quarter| Column(std::array::from_fn(|lane| bit(quarter, lane))));
        Self { leaps: leaps.to_vec(), reach: reach.max(REACH), turned: std::array::from_fn(in_axes), bits }
    }

    pub(super) fn len(&self) -> u32 {
        self.leaps.len() as u32
    }
}

/// The bit of [`Frame::place`], by a shorter way.
#[inline(always)]
fn bit_of(cell: Cell) -> u32 {
    let (column, row) = place_of(cell);
    bit_at(column, row)
}

#[inline(always)]
fn place_of(cell: Cell) -> (u32, u32) {
    let (x, y) = ((cell.x + SIDE / 2) as u32, (cell.y + SIDE / 2) as u32);
    let (column, row) = match quarter(key(cell)) {
        0 => (y, x),
        1 => (!x, y),
        2 => (!y, !x),
        _ => (x, !y),
    };
    (column % SIDE as u32, row % SIDE as u32)
}

#[inline(always)]
fn bit_at(column: u32, row: u32) -> u32 {
    (row / 8 * BLOCKS_ACROSS as u32 + column / 8) * 64 + row % 8 * 8 + column % 8
}

#[inline(always)]
fn set(bitmap: &mut Bitmap, bit: u32) {
    bitmap[bit as usize / 64 % BLOCKS] |= 1 << (bit % 64);
}

#[inline(always)]
fn cache_place((column, row): Key) -> usize {
    row as usize % CACHE_ACROSS * CACHE_ACROSS + column as usize % CACHE_ACROSS
}

impl Pages {
    pub(super) fn new() -> Self {
        Self {
            pages: HashMap::default(),
            cache: Box::new([(NO_KEY, Page::Empty); _]),
            bitmaps: Vec::new(),
            counts: Vec::new(),
            spare_bitmaps: Vec::new(),
            lists: Vec::new(),
            listed: 0,
            mirror: None,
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
        let page = self.pages.get(&key).copied().unwrap_or(Page::Empty);
        self.cache[cache_place(key)] = (key, page);
        page
    }

    fn replace(&mut self, key: Key, page: Page) {
        self.pages.insert(key, page);
        self.cache[cache_place(key)] = (key, page);
    }

    /// Lends the bitmap round a cell, if its page has one of its own. `fill` returns how many bits it set.
    #[inline(always)]
    pub(super) fn with_bitmap(&mut self, cell: Cell, fill: impl FnOnce(&mut Bitmap) -> u32) -> Option<u32> {
        let Page::Bits(number) = self.page(key(cell)) else { return None };
        let added = fill(&mut self.bitmaps[number as usize]);
        self.counts[number as usize] += added;
        if self.counts[number as usize] == CELLS {
            self.spare_bitmaps.push(number);
            self.replace(key(cell), Page::Full);
        }
        Some(added)
    }

    /// A bit for each leap of a fan that leads from a cell to an open one.
    #[inline(always)]
    pub(super) fn open_among<S: Simd>(&mut self, simd: S, cell: Cell, fan: &Fan) -> u32 {
        let (column, row) = place_of(cell);
        let fits = [column, row].iter().all(|&along| (fan.reach..SIDE - fan.reach).contains(&along.into()));
        let bitmap = match self.page(key(cell)) {
            Page::Bits(number) if fits => &self.bitmaps[number as usize],
            // Longer leaps may change pages on every move.
            Page::Listed(number) if fits && fan.reach <= MIRRORED_REACH => self.mirrored(key(cell), number),
            _ => return self.open_one_by_one(cell, fan),
        };
        if fan.reach == REACH {
            let open = !window::window(bitmap, i64::from(column) - REACH, 8 * (i64::from(row) - REACH));
            return lanes_meeting(simd, &fan.bits[quarter(key(cell))], open as i64);
        }
        fan.turned[quarter(key(cell))].iter().rev().fold(0, |open, &(across, up)| {
            let bit = bit_at(column.wrapping_add(across), row.wrapping_add(up));
            open << 1 | (!bitmap[bit as usize / 64 % BLOCKS] >> (bit % 64) & 1) as u32
        })
    }

    #[inline(never)]
    fn open_one_by_one(&mut self, cell: Cell, fan: &Fan) -> u32 {
        fan.leaps.iter().rev().fold(0, |open, &leap| open << 1 | u32::from(!self.contains(cell + leap)))
    }

    fn mirrored(&mut self, key: Key, list: u32) -> &Bitmap {
        let mirror =
            self.mirror.get_or_insert_with(|| Mirror { key: NO_KEY, bits: Vec::new(), bitmap: blank_bitmap() });
        if mirror.key != key {
            mirror.key = key;
            mirror.bits.iter().for_each(|&bit| mirror.bitmap[bit as usize / 64] = 0);
            mirror.bits.clone_from(&self.lists[list as usize]);
            mirror.bits.iter().for_each(|&bit| set(&mut mirror.bitmap, bit));
        }
        &mirror.bitmap
    }

    fn new_bitmap(&mut self, bits: &[u32]) -> Page {
        let reused = self.spare_bitmaps.pop().inspect(|&number| self.bitmaps[number as usize].fill(0));
        let number = reused.unwrap_or_else(|| {
            self.bitmaps.push(blank_bitmap());
            self.counts.push(0);
            self.counts.len() as u32 - 1
        });
        let bitmap = &mut self.bitmaps[number as usize];
        bits.iter().for_each(|&bit| set(bitmap, bit));
        self.counts[number as usize] = bits.len() as u32;
        Page::Bits(number)
    }

    #[cold]
    fn insert_sparse(&mut self, cell: Cell) {
        let (key, bit) = (key(cell), bit_of(cell));
        let page = match self.page(key) {
            Page::Empty if self.bitmaps.len() < FREE_BITMAPS || !self.spare_bitmaps.is_empty() => {
                self.new_bitmap(&[bit])
            }
            Page::Empty => Page::Lone(bit),
            Page::Full | Page::Bits(_) => unreachable!("the cell is open, and its page has no bitmap"),
            Page::Lone(other) => {
                self.lists.push(vec![bit.min(other), bit.max(other)]);
                self.listed += 2;
                Page::Listed(self.lists.len() as u32 - 1)
            }
            Page::Listed(number) => {
                let list = &mut self.lists[number as usize];
                list.insert(list.partition_point(|&lower| lower < bit), bit);
                self.listed += 1;
                if let Some(mirror) = self.mirror.as_mut().filter(|mirror| mirror.key == key) {
                    mirror.bits.push(bit);
                    set(&mut mirror.bitmap, bit);
                }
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
            Page::Empty => false,
            Page::Full => true,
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
    use crate::hash::HashSet;

    use super::*;

    #[test]
    fn every_form_of_page_holds_the_same_cells_as_a_set() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut pages, mut set) = (Pages::new(), HashSet::default());
        for spread in [1 << 59, 1 << 16, 1 << 12, 1 << 10] {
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
        let cells = || (0..4 * SIDE).flat_map(|x| (0..SIDE).map(move |y| Cell::new(x - SIDE / 2, y - SIDE / 2)));
        cells().for_each(|cell| pages.insert(cell));
        assert_eq!(pages.bitmaps.len(), 1);
        assert!(cells().all(|cell| pages.contains(cell)) && !pages.contains(Cell::new(0, SIDE)));
    }
}
