//! From the record of a finished run to the report.

use super::layout::{Layout, Strips};
use super::outline::Outline;
use super::record::Record;
use super::ring::Ring;
use super::wedge::Wedge;
use super::{Kind, Report, Verdict, description, limit, rays};
use crate::Status;
use crate::rule::PlacementRule;

/// On a smaller board nothing can repeat often enough to count.
pub(super) const LEAST_RADIUS: u64 = 16;
/// With less of the ring tiled, a pattern is irregular.
const LEAST_TILED: f64 = 0.25;

/// The least radius at which a pattern that settled at this ring is called regular. The steps of a
/// self-similar pattern each last for about half their radius again, so that must not be enough.
pub(super) fn radius_to_confirm(settled_ring: u64) -> u64 {
    (settled_ring * 7).div_ceil(4)
}

/// Outlines each side, then checks what the outlines predict against the fingerprint of each ring, inwards.
pub(super) struct Analysis {
    radius: u64,
    outlines: Vec<Outline>,
    /// The innermost ring known to be as predicted.
    settled_ring: u64,
    predicted: Ring,
}

impl Analysis {
    pub(super) fn new(record: &Record, radius: u64) -> Self {
        let sides = if radius < LEAST_RADIUS { 0 } else { record.shape.sides.len() };
        let outlines = (0..sides).map(|side| Outline::of(&Wedge::new(record, side, radius))).collect();
        Self { radius, outlines, settled_ring: radius + 1, predicted: Ring::default() }
    }

    fn is_outlined(&self) -> bool {
        !self.outlines.is_empty() && self.outlines.iter().all(|outline| outline.depth() > 0)
    }

    pub(super) fn advance(&mut self, record: &Record, budget: u64) -> Status {
        /// About how many cells are predicted in a nanosecond.
        const SPEED: u64 = 8;
        let mut cells = 0;
        while self.is_outlined() && self.settled_ring > 1 && self.predicts(record, self.settled_ring - 1) {
            self.settled_ring -= 1;
            cells += self.predicted.len as u64;
            if cells / SPEED > budget {
                return Status::Running;
            }
        }
        Status::Done
    }

    fn predicts(&mut self, record: &Record, ring: u64) -> bool {
        self.predicted.reset(ring, record.shape.len(ring), Ring::planes_for(record.armies));
        let mut sides = self.outlines.iter().enumerate();
        sides.all(|(side, outline)| outline.paint(record, side, &mut self.predicted).is_some())
            && self.predicted.fingerprint() == record.fingerprints[ring as usize]
    }

    pub(super) fn report(&self, record: &Record, rule: &PlacementRule) -> Report {
        let settled_ring = self.settled_ring.min(self.radius);
        let mut layout = Layout::of(record, &self.outlines, self.radius, settled_ring, Strips::Ignored);
        // Where little else repeats, strips are only the grain of the chaos.
        if layout.tiled >= LEAST_TILED && layout.sectors.iter().any(|sector| sector.tile.is_none()) {
            layout = Layout::of(record, &self.outlines, self.radius, settled_ring, Strips::Sought);
        }
        let collision = self.outlines.iter().filter_map(Outline::rings_to_collision).min();
        let next_change = collision.filter(|_| self.is_outlined()).map(|rings| self.radius + rings);
        let verdict = if self.is_outlined() && next_change.is_none() && radius_to_confirm(settled_ring) <= self.radius {
            Verdict::Regular
        } else if layout.tiled >= LEAST_TILED {
            Verdict::Mixed
        } else {
            Verdict::Irregular
        };
        let cells_within = |radius| rule.board().cells_within(radius) as f64;
        let character = record.history.character(verdict == Verdict::Regular, next_change.is_some(), cells_within);
        let mut report = Report {
            rule: rule.name(),
            verdict,
            character,
            rays: if character.kind == Kind::Sparse { rays::of(record) } else { Vec::new() },
            radius: self.radius,
            settled_ring,
            proved_period: None,
            next_change,
            tiled: layout.tiled,
            description: String::new(),
            sectors: layout.sectors,
            bands: layout.bands,
            densities: record.lead.densities(),
            limit: (verdict == Verdict::Regular).then(|| limit::densities(record, &self.outlines)).flatten(),
            scan: record.scan.as_ref().map(|scan| scan.scan(&record.shape)),
            lead: record.lead.lead(),
        };
        report.description = description::of(&report);
        report
    }
}
