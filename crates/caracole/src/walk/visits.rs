//! How often each open cell has been visited, for rules that allow more than one visit.

use crate::board::Cell;
use crate::hash::{HashMap, table_bytes};

const SIDE: i64 = 8;

struct Tile {
    counts: [u32; (SIDE * SIDE) as usize],
    /// How many of them are not 0.
    used: u32,
}

/// Counts in small square tiles. A tile is dropped once all its visited cells have closed.
#[derive(Default)]
pub(super) struct Visits {
    tiles: HashMap<(i64, i64), Box<Tile>>,
}

#[inline(always)]
fn locate(Cell { x, y }: Cell) -> ((i64, i64), usize) {
    ((x.div_euclid(SIDE), y.div_euclid(SIDE)), (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize)
}

impl Visits {
    #[inline]
    pub(super) fn count(&self, cell: Cell) -> u32 {
        let (key, place) = locate(cell);
        self.tiles.get(&key).map_or(0, |tile| tile.counts[place])
    }

    /// Counts one more visit, and returns the count. At `limit` the cell closes, and is forgotten.
    #[inline]
    pub(super) fn add(&mut self, cell: Cell, limit: u32) -> u32 {
        let (key, place) = locate(cell);
        let tile = self.tiles.entry(key).or_insert_with(|| Box::new(Tile { counts: [0; _], used: 0 }));
        let count = tile.counts[place] + 1;
        tile.counts[place] = if count == limit { 0 } else { count };
        tile.used = tile.used + u32::from(count == 1) - u32::from(count == limit);
        if tile.used == 0 {
            self.tiles.remove(&key);
        }
        count
    }

    pub(super) fn bytes(&self) -> u64 {
        table_bytes::<((i64, i64), Box<Tile>)>(self.tiles.len()) + self.tiles.len() as u64 * size_of::<Tile>() as u64
    }
}

#[test]
fn the_tiles_count_as_a_table_of_cells_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut visits = Visits::default();
    let mut table = HashMap::<Cell, u32>::default();
    for _ in 0..20_000 {
        let cell = Cell::new(random.i64(-12..12), random.i64(-12..12));
        let count = table.entry(cell).or_default();
        assert_eq!(visits.count(cell), *count % 5);
        if *count < 5 {
            *count += 1;
            assert_eq!(visits.add(cell, 5), *count);
        }
    }
    assert!(visits.tiles.is_empty());
}
