//! One side of each of the outer rings.
//!
//! Positions count along the side from its start, and a row's *depth* is how many rings it lies inside the
//! outermost. In these coordinates the sides of every board look alike.

use std::ops::Range;

use super::record::Record;
use super::ring::Ring;
use super::shape::Shape;

/// One side of one ring.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub ring: &'a Ring,
    /// Where the side opens on the ring.
    pub start: usize,
    pub len: usize,
    pub depth: usize,
}

impl<'a> Row<'a> {
    pub(super) fn new(shape: &Shape, side: usize, ring: &'a Ring, radius: u64) -> Self {
        let cells = shape.side(side, ring.number);
        Self { ring, start: cells.start, len: cells.len(), depth: (radius - ring.number) as usize }
    }

    /// Positions as cells of the ring.
    pub(super) fn on_ring(&self, range: Range<usize>) -> Range<usize> {
        self.start + range.start..self.start + range.end
    }

    pub(super) fn matches(&self, range: Range<usize>, other: &Self, other_at: usize) -> bool {
        self.ring.matches(self.on_ring(range), other.ring, other.start + other_at)
    }
}

pub(super) struct Wedge<'a> {
    /// By depth.
    pub rows: Vec<Row<'a>>,
    samples: Vec<Row<'a>>,
    /// How much longer each row is than the one inside it.
    pub growth: usize,
}

impl<'a> Wedge<'a> {
    pub(super) fn new(record: &'a Record, side: usize, radius: u64) -> Self {
        let row = |ring| Row::new(&record.shape, side, ring, radius);
        let rows: Vec<Row> = record.outer.iter().map(row).collect();
        let samples = record.samples.iter().map(row).collect();
        Self { rows, samples, growth: record.shape.sides[side].growth as usize }
    }

    /// Scattered rows from a depth inwards, through the outer one part in `parts` of the rings.
    pub(super) fn samples(&self, depth: usize, parts: u64) -> impl Iterator<Item = &Row<'a>> {
        let depths = depth..=(self.rows[0].ring.number / parts) as usize;
        self.samples.iter().filter(move |row| depths.contains(&row.depth))
    }

    /// Whatever repeats over fewer rows than this is taken for an accident.
    pub(super) fn least_depth(&self) -> usize {
        self.rows.len() / 2
    }

    /// Where the ray from the origin to a position on the outermost row crosses another.
    pub(super) fn along_ray(&self, at: usize, row: &Row) -> usize {
        (at as u64 * row.len as u64 / self.rows[0].len as u64) as usize
    }
}

/// The first stretch of `range`, at least `least` long, in which no bit is set.
/// `bits` gives the 64 bits from a position.
pub(super) fn first_clear_run(range: Range<usize>, least: usize, bits: impl Fn(usize) -> u64) -> Option<Range<usize>> {
    let mut start = range.start;
    while start + least <= range.end {
        // Looking from the far end, one bit rules out every start before it.
        match last_set(start..start + least, &bits) {
            Some(set) => start = set + 1,
            None => return Some(start..first_set(start + least..range.end, &bits).unwrap_or(range.end)),
        }
    }
    None
}

pub(super) fn first_set(range: Range<usize>, bits: impl Fn(usize) -> u64) -> Option<usize> {
    let at_first = |(at, inside): (usize, u64)| match bits(at) & inside {
        0 => None,
        set => Some(at + set.trailing_zeros() as usize),
    };
    super::ring::words(range).find_map(at_first)
}

pub(super) fn last_set(range: Range<usize>, bits: impl Fn(usize) -> u64) -> Option<usize> {
    let mut end = range.end;
    while end > range.start {
        let at = end.saturating_sub(64).max(range.start);
        match bits(at) & super::ring::low_bits(end - at) {
            0 => end = at,
            set => return Some(at + set.ilog2() as usize),
        }
    }
    None
}
