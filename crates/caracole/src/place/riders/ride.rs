//! The geometry of a rider's step.

use crate::Result;
use crate::board::{Cell, Offset, Span};
use crate::piece::Piece;

/// Within this, a coordinate times a step fits in 64 bits with room to spare.
const FARTHEST: u64 = 1_000_000_000_000;

/// A step that is repeated without limit. Its *tracks* are the sets of cells that are whole steps apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ride {
    pub step: Offset,
    /// Whether the opposite step is ridden too.
    pub both_ways: bool,
    /// How many tracks share a straight line: 2 for the step (0,2).
    stride: i64,
    /// The product of this with a cell grows by 1 from each cell of a straight line to the next.
    measure: Offset,
}

/// The signed area that two offsets span.
pub(super) fn cross(a: Offset, b: Offset) -> i64 {
    a.dx * b.dy - a.dy * b.dx
}

impl Ride {
    /// A piece's rides, with opposite steps taken together.
    pub(crate) fn all(piece: &Piece) -> Vec<Self> {
        let rides = piece.rides().iter().map(|&step| {
            let euclid = num_integer::Integer::extended_gcd(&step.dx, &step.dy);
            let (both_ways, measure) = (piece.rides().contains(&-step), Offset::new(euclid.x, euclid.y));
            Self { step, both_ways, stride: euclid.gcd, measure }
        });
        rides.filter(|ride| !ride.both_ways || ride.step > -ride.step).collect()
    }

    /// Fails where a board's cells lie too far out for the arithmetic here.
    pub(crate) fn check(span: &Span) -> Result<()> {
        if span.start.chebyshev() > FARTHEST {
            let cell = span.start;
            return Err(crate::failed!("cell {cell} is too far out for riders, past 1e12")
                .advise(crate::Advice::SetTo("engine", "plain".into())));
        }
        Ok(())
    }

    /// A number that the cells of one track share, and no others.
    #[inline]
    pub(crate) fn track(&self, cell: Cell) -> i64 {
        // The cross product is a multiple of the stride, which leaves room for the remainder.
        let line = cross(cell - Cell::ORIGIN, self.step);
        if self.stride == 1 { line } else { line + self.distance(cell).rem_euclid(self.stride) }
    }

    /// A number that grows with each step.
    #[inline]
    pub(crate) fn distance(&self, cell: Cell) -> i64 {
        cell.x * self.measure.dx + cell.y * self.measure.dy
    }
}
