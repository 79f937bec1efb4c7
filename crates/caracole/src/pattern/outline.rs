//! One side as regions with seams between them: a model that says what any ring further in should hold.

use std::ops::Range;

use super::record::Record;
use super::region::{self, Candidate, Region, overlap};
use super::ring::Ring;
use super::seam::{Banks, Seam};
use super::texture::LEAST_REPEATS;
use super::wedge::{Row, Wedge};

/// No more candidates are followed on one side, which bounds the work on a chaotic one.
const MOST_TRIALS: usize = 96;

/// `seams` has one more entry than `regions`: the two alternate, from the start of the side to its end.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    /// `None` for a gap that does not repeat.
    pub seams: Vec<Option<Seam>>,
    pub regions: Vec<Region>,
}

impl Outline {
    pub(super) fn of(wedge: &Wedge) -> Self {
        Explainer { wedge, candidates: region::candidates(wedge), trials: 0 }.explain([None, None])
    }

    pub(super) fn banks(&self, seam: usize) -> Banks<'_> {
        [seam.checked_sub(1).map(|before| &self.regions[before]), self.regions.get(seam)]
    }

    /// Over how many rows it was seen to account for every cell.
    pub(super) fn depth(&self) -> usize {
        self.seams.iter().map(|seam| seam.as_ref().map_or(0, |seam| seam.depth)).min().unwrap_or(0)
    }

    /// In how many rings the first two seams that close in on each other will meet.
    pub(super) fn rings_to_collision(&self) -> Option<u64> {
        let collision = |(seams, region): (&[Option<Seam>], &Region)| {
            let closing = seams[0].as_ref()?.drift() - seams[1].as_ref()?.drift();
            (closing > 0.0).then(|| (region.cores[0].len() as f64 / closing) as u64)
        };
        self.seams.windows(2).zip(&self.regions).filter_map(collision).min()
    }

    /// Fills one side of a vacant ring as the outline predicts. `None` if its seams have no room there.
    pub(super) fn paint(&self, record: &Record, side: usize, ring: &mut Ring) -> Option<()> {
        let depth = (record.radius()? - ring.number) as usize;
        let cells = record.shape.side(side, ring.number);
        let mut painted = 0;
        for (number, seam) in self.seams.iter().enumerate() {
            // Where a row shows no seam, the next texture serves for both.
            let Some((row, source, moved)) = seam.as_ref()?.at(depth) else { continue };
            let start = usize::try_from(source.start as i64 - moved).ok()?;
            let start = if source.is_empty() { start.max(painted) } else { start };
            if start < painted || start + source.len() > cells.len() {
                return None;
            }
            if let [Some(region), _] = self.banks(number) {
                region.texture.weft(depth).paint(ring, cells.start, painted..start);
            }
            let row = Row::new(&record.shape, side, &record.outer[row], record.radius()?);
            painted = start + source.len();
            ring.copy(cells.start + start, row.ring, row.on_ring(source));
        }
        Some(())
    }
}

struct Explainer<'a> {
    wedge: &'a Wedge<'a>,
    /// Those not yet tried.
    candidates: Vec<Candidate>,
    trials: usize,
}

impl Explainer<'_> {
    /// Explains a gap as one seam if it can. If not, it finds the widest region inside and explains each hand of it.
    /// So the stripes inside a band are never taken for sectors, however wide they are.
    fn explain(&mut self, banks: Banks) -> Outline {
        let whole = Outline { seams: vec![Seam::fit(self.wedge, banks)], regions: Vec::new() };
        if whole.depth() == Seam::rows_between(self.wedge, banks) {
            return whole;
        }
        let Some(region) = self.widest_region(banks) else { return whole };
        let mut split = self.explain([banks[0], Some(&region)]);
        let after = self.explain([Some(&region), banks[1]]);
        split.seams.extend(after.seams);
        split.regions.push(region);
        split.regions.extend(after.regions);
        if whole.depth() >= split.depth().max(1) { whole } else { split }
    }

    fn widest_region(&mut self, [before, after]: Banks) -> Option<Region> {
        let room = |row: &Row| -> Range<usize> {
            let core = |bank: Option<&Region>| bank?.cores.get(row.depth).cloned();
            // Further in, a row on which two textures agree may let their cores overlap.
            let leeway = |core: &Range<usize>| if row.depth == 0 { 0 } else { core.len() / 2 };
            let start = core(before).map_or(0, |core| core.end - leeway(&core));
            start..core(after).map_or(row.len, |core| core.start + leeway(&core))
        };
        let gap = room(&self.wedge.rows[0]);
        while self.trials < MOST_TRIALS {
            let width = |candidate: &Candidate| overlap(&candidate.stretch, &gap).len();
            let inside = self.candidates.iter().enumerate().rev().filter(|(_, candidate)| {
                width(candidate) >= (candidate.period * LEAST_REPEATS).max(candidate.stretch.len() / 2)
            });
            let (widest, _) = inside.max_by_key(|(_, candidate)| width(candidate))?;
            let mut candidate = self.candidates.remove(widest);
            candidate.stretch = overlap(&candidate.stretch, &gap);
            self.trials += 1;
            if let Some(region) = Region::follow(self.wedge, &candidate, room) {
                return Some(region);
            }
        }
        None
    }
}
