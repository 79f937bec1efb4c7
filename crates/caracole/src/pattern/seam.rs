//! What lies between two regions, if it repeats along a line.

use std::ops::Range;

use super::region::Region;
use super::texture::deepest_repeat;
use super::wedge::{Row, Wedge, first_set, last_set};

/// A seam must show this many times. The rings further in then put it to the test.
const LEAST_REPEATS: usize = 2;
/// On a sampled row, this many cells on each hand of a seam must hold their texture.
const MARGIN: usize = 4;

/// The regions before and after a gap. `None` is the end of the side.
pub(super) type Banks<'a> = [Option<&'a Region>; 2];

/// Where the texture before a seam first fails, and from where the one after it holds.
/// The second comes first if both fit the cells between.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub until: usize,
    pub from: usize,
}

impl Crossing {
    /// `None` if the two textures agree on the row, so that it shows no seam.
    fn of(row: &Row, [before, after]: Banks) -> Option<Self> {
        let core = |region: &Region| region.cores[row.depth].clone();
        let misfits = |region| move |at| Region::weft(region, row).misfits(row, at);
        let (start, end) = before.map_or((0, 0), |region| (region.middle(row.depth), core(region).end));
        let (opens, stop) = after.map_or((row.len, row.len), |region| (core(region).start, region.middle(row.depth)));
        let until = match before {
            Some(region) => first_set(end..stop, misfits(region)).or(after.is_none().then_some(row.len))?,
            None => 0,
        };
        let from = match after {
            Some(region) => {
                last_set(start..opens, misfits(region)).map(|at| at + 1).or(before.is_none().then_some(0))?
            }
            None => row.len,
        };
        Some(Self { until, from })
    }

    /// The cells that belong to neither texture.
    pub(super) fn cells(self) -> Range<usize> {
        self.until.min(self.from)..self.from
    }
}

/// A gap that is the same again `rings` further out and `along` cells further on.
#[derive(Clone, Debug)]
pub(super) struct Seam {
    pub rings: usize,
    pub along: i64,
    /// Over how many rows it was seen to repeat.
    pub depth: usize,
    /// One period, by depth.
    pub crossings: Vec<Option<Crossing>>,
}

impl Seam {
    /// The most rows over which a seam between these regions can be followed.
    pub(super) fn rows_between(wedge: &Wedge, banks: Banks) -> usize {
        banks.iter().flatten().map(|region| region.cores.len()).min().unwrap_or(wedge.rows.len())
    }

    pub(super) fn fit(wedge: &Wedge, banks: Banks) -> Option<Self> {
        if banks.iter().all(Option::is_none) {
            return None;
        }
        let rows = &wedge.rows[..Self::rows_between(wedge, banks)];
        let mut crossings: Vec<_> = rows.iter().map(|row| Crossing::of(row, banks)).collect();
        let first = crossings.iter().position(Option::is_some)?;
        // A texture that runs right up to the end of the side need not repeat along it.
        let is_bare = banks.iter().any(Option::is_none) && crossings.iter().flatten().all(|at| at.cells().is_empty());
        let repeat = deepest_repeat(rows.len(), LEAST_REPEATS, |rings| {
            let along = crossings[first]?.until as i64 - (*crossings.get(first + rings)?)?.until as i64;
            if !is_bare && !banks.iter().flatten().all(|region| region.texture.repeats_after(rings, along)) {
                return None;
            }
            let repeats = |&depth: &usize| match (crossings[depth - rings], crossings[depth]) {
                (Some(outer), Some(inner)) => {
                    let moved = |outer: usize, inner: usize| outer as i64 - inner as i64 == along;
                    moved(outer.until, inner.until)
                        && moved(outer.from, inner.from)
                        && rows[depth].matches(inner.cells(), &rows[depth - rings], outer.cells().start)
                }
                (outer, inner) => outer.is_none() && inner.is_none(),
            };
            Some((rings + (rings..rows.len()).take_while(repeats).count(), along))
        })?;
        crossings.truncate(repeat.rings);
        let seam = Self { rings: repeat.rings, along: repeat.along, depth: repeat.depth, crossings };
        (seam.depth >= wedge.least_depth() && first < seam.rings).then_some(seam)
    }

    /// Its cells at any depth: the row among the outermost that shows them, where they are there, and how far
    /// they have moved back. `None` where the row shows no seam.
    pub(super) fn at(&self, depth: usize) -> Option<(usize, Range<usize>, i64)> {
        let row = depth % self.rings;
        Some((row, self.crossings[row]?.cells(), (depth / self.rings) as i64 * self.along))
    }

    /// Whether it is also there on the rows sampled from the outer quarter of the rings.
    pub(super) fn persists(&self, wedge: &Wedge, [before, after]: Banks) -> bool {
        wedge.samples(self.depth, 4).all(|row| {
            let Some((source, cells, moved)) = self.at(row.depth) else { return true };
            let Ok(start) = usize::try_from(cells.start as i64 - moved) else { return false };
            let end = start + cells.len();
            let fits = |bank: Option<&Region>, range| bank.is_none_or(|region| region.weft(row).fits(row, range));
            end <= row.len
                && row.matches(start..end, &wedge.rows[source], cells.start)
                && fits(before, start.saturating_sub(MARGIN)..start)
                && fits(after, end..row.len.min(end + MARGIN))
        })
    }

    /// How many cells along it moves for each ring outwards.
    pub(super) fn drift(&self) -> f64 {
        self.along as f64 / self.rings as f64
    }

    /// The positions on the outermost row of the straight strip that holds all its cells.
    pub(super) fn strip(&self) -> Range<usize> {
        let slid = |(depth, crossing): (usize, &Option<Crossing>)| {
            let (cells, slide) = ((*crossing)?.cells(), (depth as i64 * self.along).div_euclid(self.rings as i64));
            let position = |at: usize| (at as i64 + slide).max(0) as usize;
            Some(position(cells.start)..position(cells.end))
        };
        let all = self.crossings.iter().enumerate().filter_map(slid);
        let filled =
            all.clone().filter(|cells| !cells.is_empty()).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let middle = all.clone().map(|cells| cells.start).sum::<usize>() / all.count().max(1);
        filled.unwrap_or(middle..middle)
    }

    /// The most cells that it takes of any row.
    pub(super) fn thickness(&self) -> usize {
        self.crossings.iter().flatten().map(|crossing| crossing.cells().len()).max().unwrap_or(0)
    }

    /// Whether no piece stands in it.
    pub(super) fn is_vacant(&self, wedge: &Wedge) -> bool {
        let mut rows = self.crossings.iter().zip(&wedge.rows);
        rows.all(|(crossing, row)| crossing.is_none_or(|crossing| row.ring.is_vacant(row.on_ring(crossing.cells()))))
    }
}
