//! The base case: the real board has the claimed counts inside the pattern, and the pattern's first rings.

use super::layout::Layout;
use crate::number::grouped;
use crate::proof::Certificate;
use crate::rule::army_name;

/// Compares the pieces of the real board with the claim. The rim is the pattern's first rings, twice the game's depth.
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
        let game = &certificate.game;
        let radius = certificate.ring + 2 * game.depth - 1;
        let [start, end] = [certificate.ring - 1, radius].map(|ring| game.plain.board().cells_within(ring) as u64);
        let none = vec![0; game.plain.armies()];
        Self { rim: start..end, radius, inside: none.clone(), on_rim: none, stray: None }
    }

    /// Takes a piece of the real board.
    pub(super) fn record(&mut self, layout: &Layout, army: usize, label: u64) {
        if label < self.rim.start {
            self.inside[army] += 1;
        } else if label < self.rim.end {
            self.on_rim[army] += 1;
            let place = layout.sides.place_of(label.into()).expect("the rim lies outside the origin");
            if layout.army(place) != Some(army) {
                self.stray.get_or_insert(place.ring as u64);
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
