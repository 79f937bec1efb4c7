//! Finds the tile that a square of cells repeats.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use num_integer::Integer;

use crate::board::{Cell, Grid, Offset};

/// The side of the largest square that is searched. A tile must show two and a half times in it each way.
pub(super) const PROBE: usize = 96;
/// The side of the square by which a known tile is recognised.
pub(super) const PATCH: usize = 8;

/// The codes of some cells, a byte each: a word for each y, and the least x in the lowest byte.
pub(super) type Patch = [u64; PATCH];

/// Codes that repeat in two directions: copies of a block lie side by side, and each layer of them is shifted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Repeat {
    width: i64,
    height: i64,
    shift: i64,
    pub codes: Vec<u8>,
}

impl Repeat {
    pub(super) fn solid(code: u8) -> Self {
        Self { width: 1, height: 1, shift: 0, codes: vec![code] }
    }

    /// The tile of a square of codes, or else of its middle half or quarter.
    pub(super) fn find(codes: &[u8], side: usize) -> Option<Self> {
        let parts = [side, side / 2, side / 4].into_iter().filter(|&part| part == side || part >= 2 * PATCH);
        parts.into_iter().find_map(|part| {
            let inset = (side - part) / 2;
            Self::of_rows(
                &codes.chunks(side).skip(inset).take(part).map(|row| &row[inset..][..part]).collect::<Vec<_>>(),
            )
        })
    }

    fn of_rows(rows: &[&[u8]]) -> Option<Self> {
        /// One of each opposite pair, the shortest first.
        static MOVES: LazyLock<Vec<Offset>> = LazyLock::new(|| {
            let most = (2 * PROBE / 5) as i64;
            let all = (0..=most).flat_map(|dy| (-most..=most).map(move |dx| Offset::new(dx, dy)));
            let mut moves: Vec<_> = all.filter(|step| (step.dy, step.dx) > (0, 0)).collect();
            moves.sort_by_key(|step| step.dx * step.dx + step.dy * step.dy);
            moves
        });
        let side = rows.len();
        let longest = (2 * side / 5) as i64;
        let holds = |step: &&Offset| {
            let (from, to) = ((-step.dx).max(0) as usize, step.dx.max(0) as usize);
            let len = side - from - to;
            rows.iter()
                .zip(&rows[step.dy as usize..])
                .all(|(row, moved)| row[from] == moved[to] && row[from..][..len] == moved[to..][..len])
        };
        let mut moves = MOVES.iter().take_while(|step| step.dx * step.dx + step.dy * step.dy <= longest * longest);
        let first = *moves.find(holds)?;
        let area = |step: &Offset| (first.dx * step.dy - first.dy * step.dx).abs();
        // In a plane, the two shortest moves that are not parallel give all the others.
        let second = *moves.filter(|step| area(step) != 0).find(holds)?;
        let rise = first.dy.extended_gcd(&second.dy);
        let width = area(&second) / rise.gcd;
        let shift = (rise.x * first.dx + rise.y * second.dx).rem_euclid(width);
        let mut repeat = Self { width, height: rise.gcd, shift, codes: vec![0; area(&second) as usize] };
        let needed = (first.reach() + second.reach() + 1) as usize;
        for (y, row) in (0..).zip(rows.iter().take(needed)) {
            for (x, &code) in (0..).zip(row.iter().take(needed)) {
                let index = repeat.index(Cell::new(x, y));
                repeat.codes[index] = code;
            }
        }
        Some(repeat)
    }

    fn index(&self, cell: Cell) -> usize {
        let x = (cell.x - cell.y.div_euclid(self.height) * self.shift).rem_euclid(self.width);
        (cell.y.rem_euclid(self.height) * self.width + x) as usize
    }

    pub(super) fn at(&self, cell: Cell) -> u8 {
        self.codes[self.index(cell)]
    }

    /// Every patch that it shows.
    pub(super) fn patches(&self) -> impl Iterator<Item = Patch> {
        self.patches_along(Offset::new(1, 0), Offset::new(0, 1))
    }

    fn patches_along(&self, across: Offset, up: Offset) -> impl Iterator<Item = Patch> {
        let corners = (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)));
        corners.map(move |corner| {
            let code = |x: usize, y: usize| self.at(corner + across * x as i64 + up * y as i64);
            std::array::from_fn(|y| u64::from_le_bytes(std::array::from_fn(|x| code(x, y))))
        })
    }

    /// A number that it shares with its turned and mirrored copies.
    pub(super) fn family(&self, grid: Grid) -> u64 {
        let hash = |patch: Patch| foldhash::quality::FixedState::default().hash_one(patch);
        let turned = grid.symmetries().map(|symmetry| {
            let patches = self.patches_along(symmetry.offset(Offset::new(1, 0)), symmetry.offset(Offset::new(0, 1)));
            patches.map(hash).fold(0, u64::wrapping_add)
        });
        turned.min().unwrap_or(0)
    }
}
