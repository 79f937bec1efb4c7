//! Gathers parallel lines, 64 at a time, and lays them into tiles a block at a time.

use std::ops::Range;

use super::bits;
use super::tiles::{Tile, Tiles};

/// Enough for every side of a ring, in both directions.
const OPEN_BUNDLES: usize = 8;

/// A column and a row, or a step of at most one each way.
pub(super) type Place = (i64, i64);

#[derive(Clone, Debug, Default)]
pub(super) struct Gatherer {
    /// The one used last comes last.
    open: Vec<Bundle>,
}

#[derive(Clone, Debug)]
struct Bundle {
    plane: usize,
    step: Place,
    /// Which 64 of the parallel lines it holds.
    number: i64,
    /// Each line runs in the direction of `step`, with a spare word at both ends.
    lines: Vec<u64>,
    stride: usize,
    used: Range<usize>,
}

impl Gatherer {
    /// Sets the bits of `words` in a plane. Bit `first`, below 64, lies at `start`; those before it are clear.
    pub(super) fn add(
        &mut self,
        tiles: &mut Tiles,
        plane: usize,
        (start, step): (Place, Place),
        words: &[u64],
        first: usize,
    ) {
        let (along, across) = if step.1 == 0 { start } else { (start.1, start.0 - step.0 * step.1 * start.1) };
        let bundle = self.bundle(tiles, plane, step, across.div_euclid(64));
        let along = if bundle.is_backwards() { bundle.blocks(tiles) * 64 - 1 - along as usize } else { along as usize };
        let offset = 64 + along - first;
        bits::merge(&mut bundle.lines[across.rem_euclid(64) as usize * bundle.stride..], words, offset);
        let (from, to) = (offset / 64, offset / 64 + words.len() + 1);
        bundle.used =
            if bundle.used.is_empty() { from..to } else { bundle.used.start.min(from)..bundle.used.end.max(to) };
    }

    pub(super) fn flush(&mut self, tiles: &mut Tiles) {
        self.open.iter_mut().for_each(|bundle| bundle.flush(tiles));
    }

    fn bundle(&mut self, tiles: &mut Tiles, plane: usize, step: Place, number: i64) -> &mut Bundle {
        let parallel = |bundle: &Bundle| (bundle.plane, bundle.step) == (plane, step);
        // Lines that run one way mostly move on to the next bundle and never come back.
        let found = (self.open.iter().position(|bundle| parallel(bundle) && bundle.number == number))
            .or_else(|| self.open.iter().position(|bundle| parallel(bundle) && bundle.number.abs_diff(number) == 1))
            .or_else(|| {
                let mut own = (0..self.open.len()).filter(|&at| self.open[at].plane == plane);
                own.next().filter(|_| own.count() + 1 >= OPEN_BUNDLES)
            });
        let mut bundle = found.map(|at| self.open.remove(at)).unwrap_or_else(|| {
            // An odd stride keeps the lines in different cache sets.
            let stride = (tiles.size.0.max(tiles.size.1) + 3) | 1;
            Bundle { plane, step, number, lines: vec![0; 64 * stride], stride, used: 0..0 }
        });
        if (bundle.step, bundle.number) != (step, number) {
            bundle.flush(tiles);
            (bundle.step, bundle.number) = (step, number);
        }
        self.open.push_mut(bundle)
    }
}

impl Bundle {
    fn is_backwards(&self) -> bool {
        if self.step.1 == 0 { self.step.0 < 0 } else { self.step.1 < 0 }
    }

    fn blocks(&self, tiles: &Tiles) -> usize {
        if self.step.1 == 0 { tiles.size.0 } else { tiles.size.1 }
    }

    fn flush(&mut self, tiles: &mut Tiles) {
        let used = std::mem::take(&mut self.used);
        let (mut any, mut all) = (vec![0; used.len()], vec![!0; used.len()]);
        for line in self.lines.chunks_exact(self.stride) {
            for ((any, all), word) in any.iter_mut().zip(&mut all).zip(&line[used.clone()]) {
                *any |= word;
                *all &= word;
            }
        }
        for (word, (any, all)) in used.clone().zip(any.into_iter().zip(all)) {
            if any != 0 {
                let block = if self.is_backwards() { self.blocks(tiles) - word } else { word - 1 };
                self.lay(tiles, word, block, all == !0);
            }
        }
        self.lines.chunks_exact_mut(self.stride).for_each(|line| line[used.clone()].fill(0));
    }

    /// Moves one word of every line into the tiles.
    fn lay(&self, tiles: &mut Tiles, word: usize, block: usize, solid: bool) {
        let (slope, number) = (self.step.0 * self.step.1, self.number as usize);
        let (across, down) = if self.step.1 == 0 { (block, number) } else { (number, block) };
        if solid && slope == 0 {
            return tiles.fill(self.plane, across, down);
        }
        let mut rows: Tile = std::array::from_fn(|line| self.lines[line * self.stride + word]);
        if self.step.1 != 0 {
            bits::transpose(&mut rows);
        }
        match (self.is_backwards(), self.step.1) {
            (true, 0) => rows = rows.map(u64::reverse_bits),
            (true, _) => rows.reverse(),
            _ => {}
        }
        if slope == 0 {
            return tiles.tile(self.plane, across, down).iter_mut().zip(rows).for_each(|(to, from)| *to |= from);
        }
        for (row, word) in (64 * down..).zip(rows) {
            tiles.set(self.plane, 64 * self.number + slope * row as i64, row, word);
        }
    }
}
