//! Bit planes of a rectangle, in tiles of 64 by 64 cells. Solid tiles take no memory.

/// One word a row.
pub(super) type Tile = [u64; 64];

const CLEAR: u32 = 0;
const FULL: u32 = 1;

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    planes: usize,
    /// Tiles across and down.
    pub size: (usize, usize),
    /// Where each plane of each tile lies in the pool.
    slots: Vec<u32>,
    pool: Vec<Tile>,
}

impl Tiles {
    pub(super) fn new(planes: usize, columns: usize, rows: usize) -> Self {
        let size = (columns.div_ceil(64), rows.div_ceil(64));
        Self { planes, size, slots: vec![CLEAR; size.0 * size.1 * planes], pool: vec![[0; 64], [!0; 64]] }
    }

    pub(super) fn fill(&mut self, plane: usize, across: usize, down: usize) {
        self.slots[(down * self.size.0 + across) * self.planes + plane] = FULL;
    }

    /// A tile in which to set bits.
    pub(super) fn tile(&mut self, plane: usize, across: usize, down: usize) -> &mut Tile {
        let slot = &mut self.slots[(down * self.size.0 + across) * self.planes + plane];
        if matches!(*slot, CLEAR | FULL) {
            self.pool.push(self.pool[*slot as usize]);
            *slot = (self.pool.len() - 1) as u32;
        }
        &mut self.pool[*slot as usize]
    }

    /// Sets bits of a row from any column on. Those that would lie outside must be clear.
    pub(super) fn set(&mut self, plane: usize, column: i64, row: usize, word: u64) {
        let (across, wide) = (column.div_euclid(64), u128::from(word) << column.rem_euclid(64));
        for (across, part) in [(across, wide as u64), (across + 1, (wide >> 64) as u64)] {
            if part != 0 {
                self.tile(plane, across as usize, row / 64)[row % 64] |= part;
            }
        }
    }

    /// Those of a row from any column on.
    #[inline]
    pub(super) fn eight_bits(&self, plane: usize, column: usize, row: usize) -> u8 {
        let word = |across: usize| {
            self.pool[self.slots[(row / 64 * self.size.0 + across) * self.planes + plane] as usize][row % 64]
        };
        let (across, shift) = (column / 64, column % 64);
        let next = if shift > 56 && across + 1 < self.size.0 { word(across + 1) << (64 - shift) } else { 0 };
        (word(across) >> shift | next) as u8
    }

    /// Each 64 cells of a row in turn.
    pub(super) fn row(&self, row: usize) -> impl Iterator<Item = Stack<'_>> {
        let slots = &self.slots[row / 64 * self.size.0 * self.planes..][..self.size.0 * self.planes];
        slots.chunks_exact(self.planes).map(move |slots| Stack { slots, pool: &self.pool, row: row % 64 })
    }
}

/// All the planes of 64 cells.
pub(super) struct Stack<'a> {
    slots: &'a [u32],
    pool: &'a [Tile],
    row: usize,
}

impl Stack<'_> {
    /// The cells' one code, if their tile is solid.
    #[inline]
    pub(super) fn solid(&self) -> Option<u16> {
        self.slots.iter().rev().try_fold(0, |code, &slot| (slot <= FULL).then_some(code << 1 | slot as u16))
    }

    #[inline]
    pub(super) fn planes(&self) -> impl Iterator<Item = u64> {
        self.slots.iter().map(|&slot| self.pool[slot as usize][self.row])
    }
}
