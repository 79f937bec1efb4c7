//! Shades pieces by their turn. An army's n-th piece in label order is the n-th that it placed.

use std::ops::Range;

use super::bits;
use crate::picture::Colour;
use crate::place::Line;
use crate::rule::PlacementRule;

/// A shade takes this many bits.
pub(super) const SHADE_BITS: usize = 6;
const SHADES: u64 = 1 << SHADE_BITS;

#[derive(Clone, Debug)]
pub(super) struct Shading {
    /// How many pieces each army places in all the rounds.
    totals: Vec<u64>,
    /// How many pieces of each army have gone by.
    placed: Vec<u64>,
}

impl Shading {
    pub(super) fn new(rule: &PlacementRule, rounds: u64) -> Self {
        let turns = rounds.max(1) * rule.turns().round().len() as u64;
        let totals = (0..rule.armies()).map(|army| rule.turns().taken_by(army, turns)).collect();
        Self { totals, placed: vec![0; rule.armies()] }
    }

    /// That of an army's piece after so many others. It follows the square root, to change evenly with the radius.
    pub(super) fn shade(&self, army: usize, before: u64) -> usize {
        let shade = (u128::from(before) * u128::from(SHADES * SHADES) / u128::from(self.totals[army])).isqrt();
        shade.min((SHADES - 1).into()) as usize
    }

    /// Cuts a line where an army's shade changes. Call this once for every line and army.
    pub(super) fn cut(&mut self, line: &Line<'_>, army: usize) -> Vec<(Range<usize>, usize)> {
        let (first, mut parts, mut from) = (self.placed[army], Vec::new(), 0);
        self.placed[army] += line.count(army);
        let mut round = first;
        while round < self.placed[army] {
            let shade = self.shade(army, round);
            let next = (shade as u128 + 1).pow(2) * u128::from(self.totals[army]);
            round = if shade as u64 == SHADES - 1 { u64::MAX } else { next.div_ceil((SHADES * SHADES).into()) as u64 };
            let to =
                if round < self.placed[army] { bits::select(line.plane(army), round - first) } else { line.span().len };
            parts.push((from..to, shade));
            from = to;
        }
        parts
    }
}

/// Early pieces are pale, and the last have their army's full colour.
pub(super) fn shaded(colour: Colour, shade: usize) -> Colour {
    let pale = Colour([255, 255, 255, colour.0[3]]);
    colour.towards(pale, 0.72 * (1.0 - shade as f32 / (SHADES - 1) as f32))
}
