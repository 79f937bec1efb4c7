//! The geometry of a rider's step.

use std::ops::RangeInclusive;

use super::Piece;
use crate::board::{Cell, Offset, Rect};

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
pub(crate) fn cross(a: Offset, b: Offset) -> i64 {
    a.dx * b.dy - a.dy * b.dx
}

impl Ride {
    pub(crate) fn new(step: Offset, both_ways: bool) -> Self {
        let euclid = num_integer::Integer::extended_gcd(&step.dx, &step.dy);
        Self { step, both_ways, stride: euclid.gcd, measure: Offset::new(euclid.x, euclid.y) }
    }

    /// A piece's rides, with opposite steps taken together.
    pub(crate) fn all(piece: &Piece) -> Vec<Self> {
        let rides = piece.rides().iter().map(|&step| Self::new(step, piece.rides().contains(&-step)));
        rides.filter(|ride| !ride.both_ways || ride.step > -ride.step).collect()
    }

    /// Track numbers that include those of all the cells of a rectangle.
    pub(crate) fn tracks_meeting(&self, rect: Rect) -> RangeInclusive<i64> {
        let [a, b, c, d] = rect.corners().map(|corner| cross(corner - Cell::ORIGIN, self.step));
        a.min(b).min(c).min(d)..=a.max(b).max(c).max(d) + self.stride - 1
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
