//! The pattern seen from afar: wedges from the origin, each with a texture of its own.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::proof::check::{Growing, Layout};

/// A wedge of one side. Between two wedges there may be a seam of constant width.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sector {
    /// Which side of a ring it lies on, from 1 to 4 in label order.
    pub side: usize,
    /// Where it starts, as a fraction of the side: numerator and denominator.
    pub from: (u64, u64),
    /// Where it ends.
    pub to: (u64, u64),
    /// The share of its cells that each army holds.
    pub shares: Vec<f64>,
    /// No seam of its side lies further from its ray than so many cells.
    #[serde(skip)]
    margin: i128,
}

impl Sector {
    /// Whether a position lies inside, clear of the seams.
    pub(super) fn holds(&self, (ring, side, position): (i128, usize, i128)) -> bool {
        let ray = |(above, below): (u64, u64)| 2 * ring * i128::from(above) / i128::from(below);
        side + 1 == self.side && (ray(self.from) + self.margin..ray(self.to) - self.margin).contains(&position)
    }
}

pub(super) fn of(layout: &Layout) -> Vec<Sector> {
    (0..4).flat_map(|side| of_side(layout, side)).collect()
}

fn of_side(layout: &Layout, side: usize) -> Vec<Sector> {
    let lines = || (layout.ring..).zip(layout.lines.iter().skip(side).step_by(4));
    let ends = || lines().flat_map(|(ring, parts)| parts.iter().map(move |part| (ring, part.end)));
    let off_ray = |(ring, end): (i128, Growing)| (end.start - end.step * ring / layout.period).abs();
    let margin = 1 + ends().map(off_ray).max().unwrap_or(0);
    let rays: Vec<i128> = ends().map(|(_, end)| end.step).chain([0]).collect::<BTreeSet<_>>().into_iter().collect();
    let fraction = |ray: i128| {
        let common = num_integer::gcd(ray, 2 * layout.period);
        ((ray / common) as u64, (2 * layout.period / common) as u64)
    };
    let sector = |between: &[i128]| {
        let mut shares = vec![0.0; layout.lines[0][0].tally.len()];
        for (_, parts) in lines() {
            let part = &parts[parts.partition_point(|part| part.end.step < between[1])];
            for (share, &pieces) in shares.iter_mut().zip(&part.tally) {
                *share += pieces as f64 / part.word.len() as f64;
            }
        }
        shares.iter_mut().for_each(|share| *share /= layout.period as f64);
        Sector { side: side + 1, from: fraction(between[0]), to: fraction(between[1]), shares, margin }
    };
    rays.windows(2).map(sector).collect()
}
