//! A filling that repeats in two directions, in the coordinates of one side.

use std::ops::Range;

use super::ring::{Ring, words};
use super::wedge::{Row, Wedge};

/// A texture must show this many times in each direction.
pub(super) const LEAST_REPEATS: usize = 3;

/// Each row repeats after `period` cells, and the row `height` further in holds at p what this one holds at
/// p + `shift`.
#[derive(Clone, Debug)]
pub(super) struct Texture {
    pub period: usize,
    pub shift: usize,
    /// The outermost `height` rows from position 0, each long enough to open a word anywhere in its period.
    rows: Vec<Ring>,
}

/// A texture on one row.
#[derive(Clone, Copy)]
pub(super) struct Weft<'a> {
    cells: &'a Ring,
    phase: usize,
    period: u32,
}

impl Weft<'_> {
    #[inline]
    fn index(&self, at: usize) -> usize {
        if self.period == 1 { 0 } else { ((at + self.phase) as u32 % self.period) as usize }
    }

    /// Which of the 64 cells of a row from `at` hold something else.
    #[inline(always)]
    pub(super) fn misfits(&self, row: &Row, at: usize) -> u64 {
        row.ring.differences(row.start + at, self.cells, self.index(at))
    }

    pub(super) fn fits(&self, row: &Row, range: Range<usize>) -> bool {
        words(range).all(|(at, inside)| self.misfits(row, at) & inside == 0)
    }

    /// Fills positions of the side that opens at `start`.
    pub(super) fn paint(&self, ring: &mut Ring, start: usize, range: Range<usize>) {
        for (at, inside) in words(range) {
            let index = self.index(at);
            (0..ring.planes).for_each(|plane| ring.add_word(plane, start + at, self.cells.word(plane, index) & inside));
        }
    }
}

impl Texture {
    /// The texture around a stretch of the outermost row that repeats after `period` cells.
    pub(super) fn around(wedge: &Wedge, stretch: &Range<usize>, period: usize) -> Option<Self> {
        let patch = Patch::new(wedge, stretch, period);
        let (height, shift) = patch.outward_repeat()?;
        let repeats_after = |cells: usize| (0..height).all(|depth| patch.is_shifted(depth, depth, cells));
        let period = (1..=period).find(|&cells| period.is_multiple_of(cells) && repeats_after(cells))?;
        let row = |depth: usize| {
            let (row, mut cells) = (&wedge.rows[depth], Ring::vacant(0, 2 * period + 64, wedge.rows[0].ring.planes));
            let one_period = row.on_ring(patch.stretch(depth, 0));
            for copy in 0..=(64 + period) / period {
                cells.copy(copy * period, row.ring, one_period.start..one_period.start + period);
            }
            cells
        };
        Some(Self { period, shift: shift % period, rows: (0..height).map(row).collect() })
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn weft(&self, depth: usize) -> Weft<'_> {
        let (repeats, row) =
            if self.height() == 1 { (depth, 0) } else { (depth / self.height(), depth % self.height()) };
        let phase = if self.shift == 0 { 0 } else { repeats % self.period * self.shift };
        Weft { cells: &self.rows[row], phase, period: self.period as u32 }
    }

    /// The symbol at any depth and position, on the side or off it.
    pub(super) fn symbol(&self, depth: i64, at: i64) -> usize {
        let (height, period) = (self.height() as i64, self.period as i64);
        let at = (at + depth.div_euclid(height) * self.shift as i64).rem_euclid(period);
        self.rows[depth.rem_euclid(height) as usize].symbol(at as usize)
    }

    /// Whether a move of `rings` outwards and `along` cells along maps it onto itself.
    pub(super) fn repeats_after(&self, rings: usize, along: i64) -> bool {
        let shift = (rings / self.height() * self.shift) as i64;
        rings.is_multiple_of(self.height()) && (along - shift) % self.period as i64 == 0
    }

    /// How many cells of one tile hold each symbol.
    pub(super) fn counts(&self, armies: usize) -> Vec<u64> {
        let mut counts = vec![0; armies + 1];
        self.rows.iter().for_each(|row| row.count(0..self.period, &mut counts));
        counts
    }
}

/// Two periods of each row along a ray, for as deep as they repeat.
struct Patch<'a> {
    wedge: &'a Wedge<'a>,
    period: usize,
    starts: Vec<usize>,
}

impl<'a> Patch<'a> {
    fn new(wedge: &'a Wedge, stretch: &Range<usize>, period: usize) -> Self {
        let (middle, width) = (stretch.start.midpoint(stretch.end), 2 * period);
        let start = |row: &Row| {
            let start = wedge.along_ray(middle, row).checked_sub(period)?;
            (start + width <= row.len && row.matches(start..start + period, row, start + period)).then_some(start)
        };
        Self { wedge, period, starts: wedge.rows.iter().map_while(start).collect() }
    }

    /// One period of a row, from a position that is `phase` past a multiple of the period.
    fn stretch(&self, depth: usize, phase: usize) -> Range<usize> {
        let start = self.starts[depth];
        let start = start + (phase + self.period - start % self.period) % self.period;
        start..start + self.period
    }

    /// Whether the inner row holds at p what the outer one holds at p + `shift`.
    fn is_shifted(&self, outer: usize, inner: usize, shift: usize) -> bool {
        let rows = &self.wedge.rows;
        rows[inner].matches(self.stretch(inner, 0), &rows[outer], self.stretch(outer, shift).start)
    }

    /// The height and shift that hold deepest.
    fn outward_repeat(&self) -> Option<(usize, usize)> {
        deepest_repeat(self.starts.len(), LEAST_REPEATS, |height| {
            let holds =
                |shift| (height..self.starts.len()).take_while(move |&at| self.is_shifted(at - height, at, shift));
            let depths = (0..self.period).rev().map(|shift| (height + holds(shift).count(), shift));
            depths.max_by_key(|&(depth, _)| depth)
        })
        .map(|repeat| (repeat.rings, repeat.along))
    }
}

pub(super) struct Repeat<T> {
    pub rings: usize,
    pub along: T,
    pub depth: usize,
}

/// The period in rings that holds over the most of `rows` rows and shows `repeats` times; of equals, the shortest.
/// For a period, `holds` gives the number of rows and the move along the side.
pub(super) fn deepest_repeat<T>(
    rows: usize,
    repeats: usize,
    holds: impl Fn(usize) -> Option<(usize, T)>,
) -> Option<Repeat<T>> {
    let (mut best, mut rings) = (None::<Repeat<T>>, 1);
    while rings * repeats <= rows {
        let mut next = rings + 1;
        if let Some((depth, along)) = holds(rings) {
            // Two periods that both fit into these rows have a common divisor, and so break at the same row.
            next = next.max(depth - rings + 1);
            if depth >= rings * repeats && best.as_ref().is_none_or(|best| depth > best.depth) {
                best = Some(Repeat { rings, along, depth });
            }
        }
        rings = next;
    }
    best
}
