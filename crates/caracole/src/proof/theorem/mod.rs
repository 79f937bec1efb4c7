//! What a proof tells: the army on any cell, and counts and pictures of any size.

mod counts;
mod crop;
mod overview;
mod sectors;
mod words;

use std::sync::Arc;

pub use counts::{Formula, Totals};
pub use crop::Crop;
pub use overview::Overview;
pub use sectors::Sector;
pub use words::Summary;
pub(super) use words::{board_in_words, sum_with_t};

use super::Certificate;
use super::check::Layout;
use crate::Result;
use crate::board::Cell;
use crate::place::Options;
use crate::rule::PlacementRule;

/// A pattern that is proved to last for ever. Clones share their tables.
#[derive(Clone, Debug)]
pub struct Theorem(Arc<Proved>);

#[derive(Debug)]
struct Proved {
    certificate: Certificate,
    /// The certificate's pattern in the rule's own armies, and its layout.
    pattern: Certificate,
    layout: Layout,
    earliest_ring: Option<u64>,
    sectors: Vec<Sector>,
}

impl Theorem {
    /// Only for a certificate whose induction the checker has accepted, and whose base case has been played.
    pub(super) fn new(certificate: Certificate, layout: Layout, earliest_ring: Option<u64>) -> Self {
        let (pattern, layout) = if certificate.game.is_plain() {
            (certificate.clone(), layout)
        } else {
            let pattern = certificate.by_army();
            let layout = Layout::new(&pattern).expect("the segments are as long as before");
            (pattern, layout)
        };
        let sectors = sectors::of(&layout);
        Self(Arc::new(Proved { certificate, pattern, layout, earliest_ring, sectors }))
    }

    /// The rule that it is about.
    pub fn rule(&self) -> &PlacementRule {
        self.0.certificate.rule()
    }

    /// The ring from which the pattern is proved.
    pub fn ring(&self) -> u64 {
        self.0.certificate.ring()
    }

    /// After how many rings the pattern comes again, with longer runs.
    pub fn period(&self) -> u64 {
        self.0.certificate.period()
    }

    /// The least ring from which the pattern's formulas hold. A search finds it; a verification does not look.
    pub fn earliest_ring(&self) -> Option<u64> {
        self.0.earliest_ring
    }

    /// The proof, to save and to check.
    pub fn certificate(&self) -> &Certificate {
        &self.0.certificate
    }

    /// The wedges that the pattern consists of, in label order.
    pub fn sectors(&self) -> &[Sector] {
        &self.0.sectors
    }

    /// The army on a cell, counted from 0. A cell inside the proof's ring is simulated.
    pub fn army_at(&self, cell: Cell) -> Result<Option<usize>> {
        self.rule().board().require_label(cell)?;
        if let Some(place) = self.layout().sides.place(cell).filter(|place| place.ring >= self.layout().ring) {
            return Ok(self.layout().army(place));
        }
        Ok(self.query(cell, &Options::default())?.finish()?.army)
    }

    fn pattern(&self) -> &Certificate {
        &self.0.pattern
    }

    fn layout(&self) -> &Layout {
        &self.0.layout
    }
}
