//! The pattern seen from afar: wedges from the origin, each with a texture of its own.

use std::collections::BTreeSet;

use num_integer::gcd;
use serde::Serialize;

use crate::board::{Cell, Offset, Side};
use crate::pattern::slope;
use crate::proof::check::{Growing, Layout, on_line};

/// A wedge of one side. Between two wedges there may be a seam of constant width.
///
/// On a board that runs back and forth, sides and fractions are those of the odd rings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sector {
    /// Which side of a ring it lies on, from 1 in label order.
    pub side: usize,
    /// Where it starts, as a fraction of the side: numerator and denominator.
    pub from: (u64, u64),
    /// Where it ends.
    pub to: (u64, u64),
    /// The directions from the origin in which it starts and ends.
    pub rays: [Offset; 2],
    /// Their slopes dy/dx: `2`, `-1/2`, `0` or `vertical`.
    pub slopes: [String; 2],
    /// The share of its cells that each army holds.
    pub shares: Vec<f64>,
    #[serde(skip)]
    line: Side,
    /// No seam of its side lies further from its ray than so many cells.
    #[serde(skip)]
    margin: i128,
}

impl Sector {
    /// Whether a cell lies inside, clear of the seams.
    pub(super) fn holds(&self, cell: Cell) -> bool {
        let (ring, position) = on_line(&self.line, [cell.x, cell.y].map(Growing::fixed));
        let len = ring.start * i128::from(self.line.growth);
        let ray = |(above, below): (u64, u64)| len * i128::from(above) / i128::from(below);
        (ray(self.from) + self.margin..ray(self.to) - self.margin).contains(&position.start)
    }
}

pub(super) fn of(layout: &Layout) -> Vec<Sector> {
    (0..layout.sides.count()).flat_map(|side| of_side(layout, side)).collect()
}

/// A ray is named by how far along the side it moves in one period.
fn of_side(layout: &Layout, side: usize) -> Vec<Sector> {
    let line = layout.sides.of_ring(1)[side];
    let whole = i128::from(line.growth) * layout.period;
    let lines = || {
        (layout.ring..layout.ring + layout.period).map(|ring| {
            let is_reversed = layout.sides.of_ring(ring) != layout.sides.of_ring(1);
            let side = if is_reversed { layout.sides.count() - 1 - side } else { side };
            (ring, is_reversed, layout.line(ring, side).0)
        })
    };
    let mut rays = BTreeSet::from([0, whole]);
    let mut margin = 0;
    for (ring, is_reversed, parts) in lines() {
        for end in parts.iter().map(|part| part.end) {
            rays.insert(if is_reversed { whole - end.step } else { end.step });
            margin = margin.max(3 + (end.start - end.step * ring / layout.period).abs());
        }
    }
    let fraction = |ray: i128| ((ray / gcd(ray, whole)) as u64, (whole / gcd(ray, whole)) as u64);
    let direction = |ray: i128| {
        let far = Cell::ORIGIN + line.corner * layout.period as i64 + line.step * ray as i64;
        Offset::new(far.x / gcd(far.x, far.y), far.y / gcd(far.x, far.y))
    };
    let sector = |&[from, to]: &[i128; 2]| {
        let mut shares = vec![0.0; layout.beyond.tally.len()];
        for (_, is_reversed, parts) in lines() {
            let end = if is_reversed { whole - from } else { to };
            let part = &parts[parts.partition_point(|part| part.end.step < end)];
            for (share, &pieces) in shares.iter_mut().zip(&part.tally) {
                *share += pieces as f64 / part.word.len() as f64;
            }
        }
        shares.iter_mut().for_each(|share| *share /= layout.period as f64);
        let rays = [from, to].map(direction);
        Sector {
            side: side + 1,
            from: fraction(from),
            to: fraction(to),
            rays,
            slopes: rays.map(slope),
            shares,
            line,
            margin,
        }
    };
    rays.into_iter().collect::<Vec<_>>().array_windows().map(sector).collect()
}
