//! Shades pieces by their turn. An army's n-th piece in label order is the one that it placed in round n.

use std::ops::Range;

use super::bits;
use crate::picture::Colour;
use crate::place::Line;

/// A shade takes this many bits.
pub(super) const SHADE_BITS: usize = 6;
const SHADES: u64 = 1 << SHADE_BITS;

#[derive(Clone, Debug)]
pub(super) struct Shading {
    rounds: u64,
    /// How many pieces of each army have gone by.
    placed: Vec<u64>,
}

impl Shading {
    pub(super) fn new(armies: usize, rounds: u64) -> Self {
        Self { rounds: rounds.max(1), placed: vec![0; armies] }
    }

    /// The shade of a round, counted from 0. It follows the square root, so that it changes evenly with the radius.
    pub(super) fn shade(&self, round: u64) -> usize {
        (u128::from(round) * u128::from(SHADES * SHADES) / u128::from(self.rounds)).isqrt().min((SHADES - 1).into())
            as usize
    }

    /// Cuts a line where an army's shade changes. Call this once for every line and army.
    pub(super) fn cut(&mut self, line: &Line<'_>, army: usize) -> Vec<(Range<usize>, usize)> {
        let (first, mut parts, mut from) = (self.placed[army], Vec::new(), 0);
        self.placed[army] += line.count(army);
        let mut round = first;
        while round < self.placed[army] {
            let shade = self.shade(round);
            let next = (shade as u128 + 1).pow(2) * u128::from(self.rounds);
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
