//! A repeating tile in the board's own coordinates.

use num_integer::Integer;
use serde::{Deserialize, Serialize};

use super::shape::Shape;
use super::texture::Texture;
use crate::board::{Cell, Offset};

/// A vacant cell is `.`, and armies count from `1` through `9` to `a`, `b`, ...
const SYMBOLS: &[u8; 33] = b".123456789abcdefghijklmnopqrstuvw";

/// The least block whose copies fill a sector. Sectors filled by the same cells have equal tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    /// The two shortest moves that map the filling onto itself; all others are sums of these.
    pub vectors: [Offset; 2],
    /// The block whose first cell is the origin, one row for each y from 0: `.` is vacant, `1` the first army, and
    /// `a` the tenth. Copies lie side by side.
    pub rows: Vec<String>,
    /// How far to the right the next layer of blocks, at greater y, is moved.
    pub shift: u64,
}

impl Tile {
    pub(super) fn of(texture: &Texture, shape: &Shape, side: usize, radius: u64) -> Self {
        let along = shape.offset(side, 0, texture.period as i64);
        let outwards = shape.offset(side, texture.height() as i64, texture.shift as i64);
        let rise = along.dy.extended_gcd(&outwards.dy);
        let width = (texture.period * texture.height()) as i64 / rise.gcd;
        let shift = (rise.x * along.dx + rise.y * outwards.dx).rem_euclid(width);
        let symbol = |x, y| {
            let (ring, at) = shape.locate(side, Cell::new(x, y));
            char::from(SYMBOLS[texture.symbol(radius as i64 - ring, at)])
        };
        Self {
            vectors: shortest(Offset::new(width, 0), Offset::new(shift, rise.gcd)),
            rows: (0..rise.gcd).map(|y| (0..width).map(|x| symbol(x, y)).collect()).collect(),
            shift: shift as u64,
        }
    }

    /// How many cells it has.
    pub fn cells(&self) -> usize {
        self.rows.iter().map(String::len).sum()
    }

    /// The army, counted from 0, that the filling puts on a cell.
    pub fn army_at(&self, cell: Cell) -> Option<usize> {
        let height = self.rows.len().max(1) as i64;
        let row = self.rows.get(cell.y.rem_euclid(height) as usize)?.as_bytes();
        let x = i128::from(cell.x) - i128::from(cell.y.div_euclid(height)) * i128::from(self.shift);
        let symbol = row[x.checked_rem_euclid(row.len() as i128)? as usize];
        SYMBOLS[1..].iter().position(|&army| army == symbol)
    }
}

/// Lagrange's reduction of a lattice's basis.
fn shortest(mut a: Offset, mut b: Offset) -> [Offset; 2] {
    let dot = |a: Offset, b: Offset| a.dx * b.dx + a.dy * b.dy;
    loop {
        let times = (2 * dot(a, b) + dot(a, a)).div_euclid(2 * dot(a, a));
        b = Offset::new(b.dx - times * a.dx, b.dy - times * a.dy);
        if dot(b, b) >= dot(a, a) {
            return [a, b].map(|vector| if (vector.dy, vector.dx) < (0, 0) { -vector } else { vector });
        }
        (a, b) = (b, a);
    }
}
