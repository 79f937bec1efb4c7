//! The straight lines of the moves so far, for rules that count crossings.

use crate::board::{Cell, Offset, Rect};
use crate::hash::{HashMap, table_bytes};

type Segment = (Cell, Cell);

/// Short segments are filed by the square that holds their first cell.
pub(super) struct Trail {
    /// The side of a square. No short segment has a longer leg.
    side: i64,
    short: HashMap<(i64, i64), Vec<Segment>>,
    long: Vec<Segment>,
    count: u64,
}

impl Trail {
    /// For moves that are mostly within `reach`.
    pub(super) fn new(reach: u64) -> Self {
        Self { side: reach.max(4) as i64, short: HashMap::default(), long: Vec::new(), count: 0 }
    }

    fn square(&self, cell: Cell) -> (i64, i64) {
        (cell.x.div_euclid(self.side), cell.y.div_euclid(self.side))
    }

    pub(super) fn add(&mut self, from: Cell, to: Cell) {
        let is_short = (to - from).reach() as i64 <= self.side;
        let file = if is_short { self.short.entry(self.square(from)).or_default() } else { &mut self.long };
        file.push((from, to));
        self.count += 1;
    }

    /// How many earlier moves share a point with this one, other than an end of both.
    pub(super) fn crossings(&self, from: Cell, to: Cell) -> usize {
        let crossed = |file: &Vec<Segment>| file.iter().filter(|&&other| cross((from, to), other)).count();
        let span = Rect::between(from, to);
        let ((left, bottom), (right, top)) = (self.square(span.min), self.square(span.max));
        let short: usize = if (right - left + 3) * (top - bottom + 3) > self.short.len() as i64 {
            self.short.values().map(crossed).sum()
        } else {
            let squares = (left - 1..=right + 1).flat_map(|x| (bottom - 1..=top + 1).map(move |y| (x, y)));
            squares.filter_map(|square| self.short.get(&square)).map(crossed).sum()
        };
        short + crossed(&self.long)
    }

    /// The most segments that [`crossings`](Self::crossings) looks at for a move.
    pub(super) fn looks_for(&self, way: Offset) -> u64 {
        if way.reach() as i64 <= self.side { self.long.len() as u64 + 100 } else { self.count }
    }

    pub(super) fn bytes(&self) -> u64 {
        let files = self.short.len() * 4 * size_of::<Segment>();
        table_bytes::<((i64, i64), Vec<Segment>)>(self.short.len())
            + files as u64
            + self.count * size_of::<Segment>() as u64
    }
}

/// Which side of a segment's line a cell is on: -1, 0 or 1.
fn side_of((from, to): Segment, cell: Cell) -> i128 {
    let (along, out) = (to - from, cell - from);
    (i128::from(along.dx) * i128::from(out.dy) - i128::from(along.dy) * i128::from(out.dx)).signum()
}

fn cross(a: Segment, b: Segment) -> bool {
    let sides = (side_of(a, b.0), side_of(a, b.1));
    if sides == (0, 0) {
        // Along one line, cells are in the order of their coordinates.
        return a.0.min(a.1).max(b.0.min(b.1)) < a.0.max(a.1).min(b.0.max(b.1));
    }
    let share_an_end = [a.0, a.1].iter().any(|end| [b.0, b.1].contains(end));
    !share_an_end && sides.0 * sides.1 <= 0 && side_of(b, a.0) * side_of(b, a.1) <= 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn segment([x, y, to_x, to_y]: [i64; 4]) -> Segment {
        (Cell::new(x, y), Cell::new(to_x, to_y))
    }

    #[test]
    fn touching_and_overlapping_cross_but_a_shared_end_does_not() {
        let cases = [([1, -1, 1, 1], true), ([1, 0, 1, 3], true), ([3, 0, 1, 0], true), ([2, 0, 5, 0], false)];
        for (other, expected) in cases.into_iter().chain([([2, 0, 0, 1], false), ([3, -1, 3, 1], false)]) {
            assert_eq!(cross(segment([0, 0, 2, 0]), segment(other)), expected, "{other:?}");
        }
    }

    #[test]
    fn filing_loses_no_segment() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut trail, mut all) = (Trail::new(4), Vec::new());
        for _ in 0..1500 {
            let (x, y, reach) = (random.i64(-30..30), random.i64(-30..30), random.i64(1..8));
            let new = segment([x, y, x + random.i64(-reach..=reach), y + reach * [-1, 1][random.usize(..2)]]);
            assert_eq!(trail.crossings(new.0, new.1), all.iter().filter(|&&old| cross(new, old)).count());
            trail.add(new.0, new.1);
            all.push(new);
        }
    }
}
