//! The base case: the real board has the claimed counts inside the pattern, and the pattern's first rings.

use super::layout::{Layout, place_of};
use crate::number::grouped;
use crate::proof::Certificate;
use crate::rule::army_name;

/// Compares the pieces of the real board with the claim. The rim is the pattern's first rings, twice the reach deep.
#[derive(Debug)]
pub(super) struct BaseCase {
    /// The labels of the rim, counted from 0.
    pub rim: std::ops::Range<u64>,
    /// The last ring of the rim.
    pub radius: u64,
    /// Each army's pieces inside the rim, and on it.
    pub inside: Vec<u64>,
    pub on_rim: Vec<u64>,
    stray: Option<u64>,
}

impl BaseCase {
    pub(super) fn new(certificate: &Certificate) -> Self {
        let (ring, none) = (certificate.ring, vec![0; certificate.rule.armies()]);
        let radius = ring + 2 * certificate.rule.reach() - 1;
        let rim = (2 * ring - 1).pow(2)..(2 * radius + 1).pow(2);
        Self { rim, radius, inside: none.clone(), on_rim: none, stray: None }
    }

    /// Takes a piece of the real board.
    pub(super) fn record(&mut self, layout: &Layout, army: usize, label: u64) {
        if label < self.rim.start {
            self.inside[army] += 1;
        } else if label < self.rim.end {
            self.on_rim[army] += 1;
            let (ring, side, position) = place_of(label.into());
            if layout.army(ring, side, position) != Some(army) {
                self.stray.get_or_insert(ring as u64);
            }
        }
    }

    /// The verdict, once every piece up to the end of the rim has been recorded.
    pub(super) fn conclude(&self, layout: &Layout) -> Result<(), String> {
        if let Some(ring) = self.stray {
            return Err(format!("ring {} of the real board differs from the pattern", grouped(ring)));
        }
        let (inside, within) = (layout.counts_inside(layout.ring), layout.counts_inside(i128::from(self.radius) + 1));
        for (army, &real) in self.inside.iter().enumerate() {
            let (name, ring) = (army_name(army), grouped(layout.ring));
            if inside[army] != real.into() {
                return Err(format!(
                    "{name} has {} pieces inside ring {ring}, not {}",
                    grouped(real),
                    grouped(inside[army])
                ));
            }
            // No real piece strays from the pattern, so equal counts mean equal cells.
            if within[army] - inside[army] != self.on_rim[army].into() {
                return Err(format!("the pattern has {name} pieces near ring {ring} that the real board lacks"));
            }
        }
        Ok(())
    }
}
