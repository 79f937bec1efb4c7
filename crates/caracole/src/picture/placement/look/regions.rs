//! The kind of every point of a lattice, from a run and from a theorem.

use super::map::Map;
use super::mesh::{Lattice, Sieve};
use super::texture::{self, Cells, Kind, OUTSIDE, Proved, Textures};
use super::tile::PATCH;
use crate::board::Rect;
use crate::job::Progress;
use crate::picture::{Layout, Palette};
use crate::rule::PlacementRule;
use crate::{Pace, Result, parallel};

/// Probes lie no closer, in cells. Where a sieve has gaps, each widens it, so they are fewer.
const PROBE_SPACING: u64 = 16;
const MOST_PROBES: u64 = 129;
const MOST_PROBES_WITH_GAPS: u64 = 41;
/// A theorem is asked at one point in so many, and between two only if they differ.
const STRIDE: usize = 16;
/// The rows of points between two pauses.
const ROWS_AT_ONCE: usize = 16;

/// The sink that gathers what is needed to find the regions of a rectangle.
#[derive(Clone, Debug)]
pub(super) struct Survey {
    rule: PlacementRule,
    points: Lattice,
    probes: Lattice,
    pub sieve: Sieve,
}

impl Survey {
    /// With at most `side` points along the longer side.
    pub(super) fn new(rule: &PlacementRule, rect: Rect, side: u64) -> Self {
        let longer = rect.width().max(rect.height());
        let most = if longer > PATCH as u64 * side { MOST_PROBES_WITH_GAPS } else { MOST_PROBES };
        // An odd number puts probes on the axes, along which many bands run.
        let probes = Lattice::new(rect, (longer / PROBE_SPACING).min(most).min(side) | 1);
        let points = Lattice::new(rect, side);
        Self { rule: rule.clone(), points, probes, sieve: Sieve::new(rule, texture::mesh(probes, points)) }
    }

    /// The most that it and its regions hold.
    pub(super) fn bytes(&self) -> u64 {
        let bits = self.sieve.mesh.closed_rect().area() as u64 * Sieve::coding(self.rule.armies()).bits() as u64;
        bits / 8 + 6 * self.points.len() as u64
    }

    /// Call this after the lines. `proved` gives the points that they left outside.
    pub(super) async fn regions(
        &mut self,
        textures: &Textures,
        proved: Option<Proved<'_>>,
        pace: &Pace,
    ) -> Result<Regions> {
        self.sieve.window.flush();
        let Self { rule, points, probes, sieve } = &*self;
        for row in 0..probes.rows {
            textures.probe(rule, sieve, *probes, row);
            proved.iter().for_each(|proved| textures.probe(rule, proved, *probes, row));
            pace.spend(50_000 * probes.columns as u64, Progress::new(row as u64, probes.rows as u64, "probes")).await;
        }
        let mut kinds = Vec::with_capacity(points.len());
        for first in (0..points.rows).step_by(ROWS_AT_ONCE) {
            let rows = first..points.rows.min(first + ROWS_AT_ONCE);
            kinds.extend(parallel::map(rows, |row| self.row(textures, proved.as_ref(), row)).concat());
            let work = 300 * (ROWS_AT_ONCE * points.columns) as u64;
            pace.spend(work, Progress::new(first as u64, points.rows as u64, "rows")).await;
        }
        Ok(Regions { points: *points, kinds })
    }

    /// The kinds of its probes alone, which is enough to choose a look.
    pub(super) async fn glance(&mut self, textures: &Textures, pace: &Pace) -> Result<Regions> {
        let points = std::mem::replace(&mut self.points, self.probes);
        let regions = self.regions(textures, None, pace).await;
        self.points = points;
        regions
    }

    fn row(&self, textures: &Textures, proved: Option<&Proved<'_>>, row: usize) -> Vec<Kind> {
        let (known, vacant) = (textures.known(), Sieve::coding(self.rule.armies()).vacant());
        let kind = |cells: &dyn Cells, column| known.kind(&cells.patch(self.points.corner(column, row, PATCH)), vacant);
        let mut kinds: Vec<Kind> = (0..self.points.columns).map(|column| kind(&self.sieve, column)).collect();
        let Some(proved) = proved else { return kinds };
        for (first, stretch) in (0..).step_by(STRIDE).zip(kinds.chunks_mut(STRIDE)) {
            let [start, end] = [first, first + stretch.len() - 1].map(|column| kind(proved, column));
            for (column, own) in (first..).zip(stretch).filter(|(_, own)| **own == OUTSIDE) {
                *own = if start == end && start != OUTSIDE { start } else { kind(proved, column) };
            }
        }
        kinds
    }
}

pub(super) struct Regions {
    pub points: Lattice,
    /// By rows, from the least y.
    pub kinds: Vec<Kind>,
}

impl Regions {
    /// Each tile in its own colour.
    pub(super) fn map(&self, textures: &Textures, (palette, armies): (&Palette, usize), layout: Layout) -> Map {
        let colours = textures.known().colours(palette, armies);
        Map {
            points: self.points,
            colours: self.kinds.iter().map(|&kind| colours[usize::from(kind)]).collect(),
            layout,
        }
    }
}
