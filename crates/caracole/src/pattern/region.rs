//! Finding the parts of a side that a texture fills, and following them inwards.

use std::ops::Range;

use super::texture::{LEAST_REPEATS, Texture, Weft};
use super::wedge::{Row, Wedge, first_clear_run};

/// A stretch must repeat on this many rows at once to be tried, so that one plain row misleads nobody.
const ROWS_PROBED: usize = 8;
/// No shorter stretch of a row is tried.
const LEAST_STRETCH: usize = 8;
/// A region ends at the row where it gets narrower than this.
const LEAST_CORE: usize = 3;

/// A stretch of the outermost row that repeats.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub stretch: Range<usize>,
    pub period: usize,
}

/// Every stretch that repeats, with its shortest period.
pub(super) fn candidates(wedge: &Wedge) -> Vec<Candidate> {
    let len = wedge.rows[0].len;
    let longest = (len / LEAST_REPEATS).min(48 + len / 32).min(2 * wedge.rows.len());
    let mut by_period: Vec<Vec<Range<usize>>> = vec![Vec::new(); longest + 1];
    for period in 1..=longest {
        let least = (period * LEAST_REPEATS).max(LEAST_STRETCH) - period;
        let mut from = 0;
        while let Some(run) = first_clear_run(from..len - period, least, |at| breaks(wedge, at, period)) {
            from = run.end + 1;
            let inner = run.start + period / 2..run.end + period / 2;
            let covers = |known: &Vec<Range<usize>>| {
                let next = known.partition_point(|known| known.end < inner.end);
                known.get(next).is_some_and(|known| known.start <= inner.start)
            };
            if !(1..=period / 2).any(|divisor| period.is_multiple_of(divisor) && covers(&by_period[divisor])) {
                by_period[period].push(run.start..run.end + period);
            }
        }
    }
    let of_period = |(period, all): (usize, Vec<_>)| all.into_iter().map(move |stretch| Candidate { stretch, period });
    by_period.into_iter().enumerate().flat_map(of_period).collect()
}

/// Which of the 64 positions from `at` differ from the one a period on, in any of the outermost rows.
fn breaks(wedge: &Wedge, at: usize, period: usize) -> u64 {
    let mut found = 0;
    let slant = (at as u64 * 256 * wedge.growth as u64 / wedge.rows[0].len as u64) as usize;
    for row in wedge.rows.iter().take(ROWS_PROBED) {
        let at = row.start + (at - (row.depth * slant / 256).min(at)).min(row.len - period);
        found |= row.ring.differences(at, row.ring, at + period);
        // With a break in each byte, no stretch of any use is left to find.
        if found.wrapping_sub(0x0101_0101_0101_0101) & !found & 0x8080_8080_8080_8080 == 0 {
            break;
        }
    }
    found
}

/// A texture, and on each row from the outermost a stretch that it fills.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub texture: Texture,
    /// A core widens by at most a cell a row, so it cannot leak along a row on which two textures agree.
    pub cores: Vec<Range<usize>>,
}

impl Region {
    /// Follows a candidate inwards. `room` gives the positions that it may take on a row.
    pub(super) fn follow(wedge: &Wedge, candidate: &Candidate, room: impl Fn(&Row) -> Range<usize>) -> Option<Self> {
        let texture = Texture::around(wedge, &candidate.stretch, candidate.period)?;
        let mut cores = Vec::with_capacity(wedge.rows.len());
        let mut near = candidate.stretch.start.saturating_sub(ROWS_PROBED)..candidate.stretch.end + ROWS_PROBED;
        for row in &wedge.rows {
            let Some(core) = longest_fit(&texture, row, overlap(&near, &room(row))) else { break };
            near = core.start.saturating_sub(wedge.growth + 1)..core.end + 1;
            cores.push(core);
        }
        (cores.len() >= wedge.least_depth().max(1)).then_some(Self { texture, cores })
    }

    pub(super) fn weft(&self, row: &Row) -> Weft<'_> {
        self.texture.weft(row.depth)
    }

    pub(super) fn middle(&self, depth: usize) -> usize {
        self.cores[depth].start.midpoint(self.cores[depth].end)
    }

    /// Whether the texture lies along one ray on the rows sampled from the outer one part in `parts` of the rings.
    pub(super) fn lies_along_a_ray(&self, wedge: &Wedge, parts: u64) -> bool {
        let core = &self.cores[0];
        let reach = (self.texture.period + LEAST_STRETCH).min(core.len() / 16 + 1);
        let fits = |row: &Row, at: usize| self.weft(row).fits(row, at.saturating_sub(reach)..row.len.min(at + reach));
        let mut rays = (1..8).map(|eighth| core.start + core.len() * eighth / 8);
        rays.any(|ray| wedge.samples(0, parts).all(|row| fits(row, wedge.along_ray(ray, row))))
    }

    /// Whether it keeps half of its width on the rows next to the outermost. Rows that each repeat, but out of step
    /// with one another, do not.
    pub(super) fn keeps_its_width(&self) -> bool {
        self.cores[..self.cores.len() / 8].iter().all(|core| 2 * core.len() >= self.cores[0].len())
    }

    /// Whether it is wider on its outer rows than on its inner ones.
    pub(super) fn widens(&self) -> bool {
        let width = |cores: &[Range<usize>]| cores.iter().map(Range::len).sum::<usize>();
        let half = self.cores.len() / 2;
        width(&self.cores[..half]) > width(&self.cores[self.cores.len() - half..])
    }
}

pub(super) fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    let start = a.start.max(b.start);
    start..a.end.min(b.end).max(start)
}

fn longest_fit(texture: &Texture, row: &Row, mut within: Range<usize>) -> Option<Range<usize>> {
    let (weft, mut longest) = (texture.weft(row.depth), None);
    let mut least = LEAST_CORE;
    while let Some(run) = first_clear_run(within.clone(), least, |at| weft.misfits(row, at)) {
        (within.start, least) = (run.end + 1, run.len() + 1);
        longest = Some(run);
    }
    longest
}
