//! Shares the cells of straight lines between pixels, by a tent filter.
//!
//! A cell between two pixel centres gives each a share that falls with its distance. So all the cells of the gap
//! between two centres are accounted for by their number and the sum of their positions.

use std::ops::Range;

use super::bits;

/// The cells of a row or a column of the board, counted from 0 in the order of the pixels.
/// Gap g lies between the centres of pixels g - 1 and g.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    /// Pixels a cell, at most 1.
    pitch: f64,
    /// The first cell of each gap, and then the number of cells.
    edges: Vec<i64>,
    /// What all the cells of each gap give the pixels before and after it.
    whole: Vec<[f64; 2]>,
}

impl Axis {
    pub(super) fn new(cells: u64, pixels: u32) -> Self {
        let (cells, pixels) = (i128::from(cells), i128::from(pixels));
        // The first cell whose centre is not before that of pixel `gap - 1`.
        let edge = |gap: i128| ((2 * gap - 1) * cells + pixels - 1).div_euclid(2 * pixels).clamp(0, cells) as i64;
        let (pitch, edges) = (pixels as f64 / cells as f64, (0..=pixels + 1).map(edge).collect());
        let axis = Self { pitch, edges, whole: Vec::new() };
        Self { whole: (0..axis.gaps()).map(|gap| axis.rest(gap, axis.edges[gap])).collect(), ..axis }
    }

    pub(super) fn gaps(&self) -> usize {
        self.edges.len() - 1
    }

    /// The gap that holds a cell.
    #[inline]
    pub(super) fn gap(&self, cell: i64) -> usize {
        // Rounding may put the guess one out.
        let guess = ((cell as f64 + 0.5) * self.pitch + 0.5) as i64 as usize;
        guess + usize::from(self.edges[guess + 1] <= cell) - usize::from(self.edges[guess] > cell)
    }

    /// What `count` cells of a gap give the pixels before and after it, if they lie `moment` past `from` in all.
    #[inline]
    pub(super) fn shares(&self, gap: usize, from: i64, count: u64, moment: u64) -> [f64; 2] {
        let (count, moment) = (count as i64 as f64, moment as i64 as f64);
        let after = count * ((from as f64 + 0.5) * self.pitch + 0.5 - gap as i64 as f64) + moment * self.pitch;
        [count - after, after]
    }

    /// What all the cells from one to the end of its gap give.
    #[inline]
    fn rest(&self, gap: usize, from: i64) -> [f64; 2] {
        let (count, moment) = bits::weigh(None, 0..(self.edges[gap + 1] - from) as usize);
        self.shares(gap, from, count, moment)
    }
}

/// How a line lies along an axis: position p is cell `origin + p`, or `origin - p` if backwards.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub origin: i64,
    pub backwards: bool,
    /// What the line gives the rows of pixels before and after it.
    pub sides: [f64; 2],
}

impl Course {
    fn cells(self, positions: &Range<usize>) -> Range<i64> {
        let (from, to) = (positions.start as i64, positions.end as i64);
        if self.backwards { self.origin + 1 - to..self.origin + 1 - from } else { self.origin + from..self.origin + to }
    }

    /// The number of set cells, and the sum of their distances from the first.
    #[inline]
    fn weigh(self, plane: &[u64], cells: Range<i64>) -> (u64, u64) {
        if !self.backwards {
            return bits::weigh(Some(plane), (cells.start - self.origin) as usize..(cells.end - self.origin) as usize);
        }
        let positions = (self.origin + 1 - cells.end) as usize..(self.origin + 1 - cells.start) as usize;
        let (count, moment) = bits::weigh(Some(plane), positions.clone());
        (count, count * (positions.len() as u64 - 1) - moment)
    }
}

/// The sum of parallel lines that lie between the same two rows of pixels. Each pair holds a value for both rows.
#[derive(Clone, Debug)]
pub(super) struct Sum {
    /// For each pixel, from the one before the first.
    pixels: Vec<[f64; 2]>,
    /// For each gap, how much more of it solid stretches cover than of the gap before.
    solid: Vec<[f64; 2]>,
    used: Range<usize>,
}

impl Sum {
    pub(super) fn new(gaps: usize) -> Self {
        Self { pixels: vec![[0.0; 2]; gaps + 1], solid: vec![[0.0; 2]; gaps + 1], used: 0..0 }
    }

    /// Adds the set cells at some positions of a line; with no plane, all of them.
    pub(super) fn add(&mut self, axis: &Axis, course: Course, plane: Option<&[u64]>, positions: Range<usize>) {
        let cells = course.cells(&positions);
        let (first, last) = (axis.gap(cells.start), axis.gap(cells.end - 1));
        self.used = if self.used.is_empty() {
            first..last + 1
        } else {
            self.used.start.min(first)..self.used.end.max(last + 1)
        };
        let Some(plane) = plane else {
            self.step(axis, first, cells.start, course.sides);
            return self.step(axis, last, cells.end, course.sides.map(|side| -side));
        };
        // Work by runs or by gaps, whichever are fewer.
        if bits::has_few_changes(plane, &positions, last - first + bits::words(&positions).len() / 2) {
            let mut sign = if course.backwards { -1.0 } else { 1.0 };
            return bits::changes(plane, &positions, |position| {
                let cell = course.cells(&(position..position)).start;
                self.step(axis, axis.gap(cell.min(cells.end - 1)), cell, course.sides.map(|side| side * sign));
                sign = -sign;
            });
        }
        for gap in first..last + 1 {
            let part = axis.edges[gap].max(cells.start)..axis.edges[gap + 1].min(cells.end);
            let (count, moment) = course.weigh(plane, part.clone());
            spread(&mut self.pixels[gap..gap + 2], axis.shares(gap, part.start, count, moment), course.sides);
        }
    }

    /// Adds every cell from one onwards; a later step with the opposite sign ends the run.
    #[inline(always)]
    fn step(&mut self, axis: &Axis, gap: usize, cell: i64, sides: [f64; 2]) {
        spread(&mut self.pixels[gap..gap + 2], axis.rest(gap, cell), sides);
        spread(&mut self.solid[gap + 1..], [1.0], sides);
    }

    /// Empties it, and visits each pixel that got something, counted from the one before the first.
    pub(super) fn drain(&mut self, axis: &Axis, mut visit: impl FnMut(usize, [f64; 2])) {
        let (used, mut solid) = (std::mem::take(&mut self.used), [0.0; 2]);
        for gap in used.start..used.end + 1 {
            spread(std::slice::from_mut(&mut solid), [1.0], std::mem::take(&mut self.solid[gap]));
            if gap < used.end {
                spread(&mut self.pixels[gap..gap + 2], axis.whole[gap], solid);
            }
            let sides = std::mem::take(&mut self.pixels[gap]);
            if sides[0] + sides[1] > 1e-6 {
                visit(gap, sides);
            }
        }
    }
}

#[inline]
fn spread<const N: usize>(targets: &mut [[f64; 2]], shares: [f64; N], sides: [f64; 2]) {
    for (target, share) in targets.iter_mut().zip(shares) {
        *target = [target[0] + share * sides[0], target[1] + share * sides[1]];
    }
}
