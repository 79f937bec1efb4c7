//! The method of Christoffer Lamtan's notebook: look for repeats along eight strips.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Settings;
use super::ring::Ring;
use super::shape::Shape;
use crate::board::{Cell, Offset};

/// What the eight scans found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scan {
    /// Which of them repeat.
    pub verdict: ScanVerdict,
    /// The width of a strip, and the length of each arm of an L.
    pub width: u64,
    /// How many times in a row a block must appear.
    pub repeats: u64,
    /// From the top, the bottom, the left and the right.
    pub edges: Vec<Strip>,
    /// From the top left, the top right, the bottom left and the bottom right.
    pub corners: Vec<Strip>,
}

/// Which scans repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScanVerdict {
    /// All eight.
    Strong,
    /// The four from the edges.
    Cross,
    /// The four from the corners.
    Diagonal,
    /// Neither four.
    None,
}

impl ScanVerdict {
    /// The word that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Strong => "strong",
            Self::Cross => "cross",
            Self::Diagonal => "diagonal",
            Self::None => "none",
        }
    }
}

/// One scan, from the outermost ring to the centre.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strip {
    /// Where it starts, like `top` or `bottom left`.
    pub from: String,
    /// The step from the centre towards its start.
    pub direction: Offset,
    /// The length of the earliest block that repeats.
    pub period: Option<u64>,
    /// The outermost and innermost ring of those repeats.
    pub rings: Option<[u64; 2]>,
}

const EDGES: [(&str, Offset); 4] = [
    ("top", Offset::new(0, 1)),
    ("bottom", Offset::new(0, -1)),
    ("left", Offset::new(-1, 0)),
    ("right", Offset::new(1, 0)),
];
const CORNERS: [(&str, Offset); 4] = [
    ("top left", Offset::new(-1, 1)),
    ("top right", Offset::new(1, 1)),
    ("bottom left", Offset::new(-1, -1)),
    ("bottom right", Offset::new(1, -1)),
];

/// A fingerprint of each row and each L.
pub(super) struct ScanLog {
    width: usize,
    repeats: usize,
    /// By side: the sign of its step, which decides where a strip of even width has its extra cell.
    forwards: [bool; 4],
    /// The rings that are narrower than a strip. There its rows cross several rings.
    centre: Vec<Ring>,
    /// By side, then by ring. A side's L lies at its end.
    rows: [Vec<u64>; 4],
    outlines: [Vec<u64>; 4],
}

impl ScanLog {
    pub(super) fn new(shape: &Shape, settings: &Settings) -> Self {
        Self {
            width: settings.scan_width as usize,
            repeats: settings.scan_repeats as usize,
            forwards: std::array::from_fn(|side| shape.sides[side].step.dx + shape.sides[side].step.dy > 0),
            centre: Vec::new(),
            rows: Default::default(),
            outlines: Default::default(),
        }
    }

    /// How far a strip reaches before the middle of a side.
    fn reach_back(&self, side: usize) -> usize {
        (self.width - usize::from(!self.forwards[side])) / 2
    }

    pub(super) fn add(&mut self, ring: &Ring) {
        let radius = ring.number as usize;
        let is_central = radius <= self.width / 2;
        if is_central {
            self.centre.push(ring.clone());
        }
        let arm = self.width.min(2 * radius + 1);
        for side in 0..4 {
            let end = 2 * radius * (side + 1);
            let row = if is_central {
                0
            } else {
                let start = end - radius - 1 - self.reach_back(side);
                ring.fingerprint_of(start..start + self.width, 0)
            };
            self.rows[side].push(row);
            // Each arm counts the corner, which is the last cell of the side.
            let first = (end + ring.len - arm) % ring.len;
            let unwrapped = (2 * arm - 1).min(ring.len - first);
            let outline = ring.fingerprint_of(first..first + unwrapped, arm as u64);
            self.outlines[side].push(ring.fingerprint_of(0..2 * arm - 1 - unwrapped, outline));
        }
    }

    pub(super) fn scan(&self, shape: &Shape) -> Scan {
        let side_to = |direction: Offset, along: i64| {
            (0..4).find(|&side| shape.offset(side, 1, along) == direction).expect("a square has every direction")
        };
        let edge = |(from, direction)| self.strip(from, direction, &self.rows_of(shape, side_to(direction, 1)));
        let corner = |(from, direction)| self.strip(from, direction, &self.outlines[side_to(direction, 2)]);
        let (edges, corners) = (EDGES.map(edge).to_vec(), CORNERS.map(corner).to_vec());
        let all_repeat = |strips: &[Strip]| strips.iter().all(|strip| strip.period.is_some());
        let verdict = match (all_repeat(&edges), all_repeat(&corners)) {
            (true, true) => ScanVerdict::Strong,
            (true, false) => ScanVerdict::Cross,
            (false, true) => ScanVerdict::Diagonal,
            (false, false) => ScanVerdict::None,
        };
        Scan { verdict, width: self.width as u64, repeats: self.repeats as u64, edges, corners }
    }

    /// The rows of a side's strip, with those near the centre filled in.
    fn rows_of(&self, shape: &Shape, side: usize) -> Vec<u64> {
        let mut rows = self.rows[side].clone();
        let back = self.reach_back(side) as i64;
        let cells =
            |ring: i64| (-back..self.width as i64 - back).map(move |along| shape.offset(side, ring, ring + along));
        for (ring, row) in rows.iter_mut().enumerate().take(self.centre.len()) {
            let mut strip = Ring::vacant(0, self.width, self.centre[0].planes);
            for (at, offset) in cells(ring as i64).enumerate() {
                let symbol = self.central_symbol(shape, Cell::ORIGIN + offset);
                (0..strip.planes).for_each(|plane| strip.add_word(plane, at, symbol >> plane & 1));
            }
            *row = strip.fingerprint_of(0..self.width, 0);
        }
        rows
    }

    /// 0 for a cell beyond a board that is narrower than the strip.
    fn central_symbol(&self, shape: &Shape, cell: Cell) -> u64 {
        let ring = self.centre.get(cell.chebyshev() as usize);
        ring.and_then(|ring| Some(ring.symbol(shape.position(ring.number, cell)?) as u64)).unwrap_or(0)
    }

    fn strip(&self, from: &str, direction: Offset, by_ring: &[u64]) -> Strip {
        let inwards: Vec<u64> = by_ring.iter().rev().copied().collect();
        let found = earliest_repeat(&inwards, self.repeats);
        let ring = |index: usize| (inwards.len() - 1 - index) as u64;
        Strip {
            from: from.to_owned(),
            direction,
            period: found.as_ref().map(|items| (items.len() / self.repeats) as u64),
            rings: found.map(|items| [ring(items.start), ring(items.end - 1)]),
        }
    }
}

/// The earliest stretch that is one block `repeats` times over; of those that start together, the shortest.
fn earliest_repeat(items: &[u64], repeats: usize) -> Option<Range<usize>> {
    let mut best: Option<Range<usize>> = None;
    for period in 1..=items.len() / repeats {
        let needed = period * (repeats - 1);
        let starts = best.as_ref().map_or(usize::MAX, |best| best.start).min(items.len() - period * repeats + 1);
        let mut start = 0;
        while start < starts {
            // Looking from the far end, one difference rules out every start before it.
            match (start..start + needed).rfind(|&at| items[at] != items[at + period]) {
                Some(difference) => start = difference + 1,
                None => {
                    best = Some(start..start + period * repeats);
                    break;
                }
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::earliest_repeat;

    #[test]
    fn the_earliest_repeat_is_that_of_trying_every_start_and_length() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..2000 {
            let items: Vec<u64> = (0..random.usize(0..40)).map(|_| random.u64(0..2)).collect();
            let repeats = random.usize(2..5);
            let stretches = (0..items.len()).flat_map(|start| (1..40).map(move |period| (start, period)));
            let expected = stretches.map(|(start, period)| start..start + period * repeats).find(|stretch| {
                items.get(stretch.clone()).is_some_and(|all| all == all[..all.len() / repeats].repeat(repeats))
            });
            assert_eq!(earliest_repeat(&items, repeats), expected, "{items:?} {repeats}");
        }
    }
}
