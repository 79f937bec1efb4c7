//! What a certificate claims: the army on each cell from its ring on, and how many pieces come before that cell.

use super::growing::Growing;
use crate::board::Offset;
use crate::proof::Certificate;
use crate::rule::PlacementRule;

/// A segment in its place. Its numbers depend on how many whole periods lie before its ring.
#[derive(Debug)]
pub(in crate::proof) struct Part {
    pub word: Vec<u8>,
    /// Its positions along the side run from `start` up to, but not including, `end`.
    pub start: Growing,
    pub end: Growing,
    /// For each army, the pieces of lower label than its first cell.
    pub before: Vec<Growing>,
    /// For each army, the pieces in one word.
    pub tally: Vec<i128>,
}

#[derive(Debug)]
pub(in crate::proof) struct Layout {
    pub ring: i128,
    pub period: i128,
    /// The four sides of each ring of the period.
    pub lines: Vec<Vec<Part>>,
}

impl Layout {
    /// Fails unless the segments of every side fill it exactly, for all t.
    pub(crate) fn new(certificate: &Certificate) -> Result<Self, String> {
        let (ring, period) = (i128::from(certificate.ring), i128::from(certificate.period()));
        let armies = certificate.rule.armies();
        let mut in_period = vec![Growing::default(); armies];
        let mut lines = Vec::new();
        for (number, segments) in (0..).zip(&certificate.lines) {
            let mut parts: Vec<Part> = Vec::new();
            let mut end = Growing::default();
            for segment in segments {
                let (word, repeats) = (segment.word.clone(), Growing::new(segment.repeats, segment.growth));
                let tally: Vec<i128> = (0..armies).map(|army| pieces_in(&word, army)).collect();
                let (start, before) = (end, in_period.clone());
                end = start + repeats * word.len() as i128;
                in_period.iter_mut().zip(&tally).for_each(|(count, &pieces)| *count = *count + repeats * pieces);
                parts.push(Part { word, start, end, before, tally });
            }
            if end != Growing::new(ring + number / 4, period) * 2 {
                return Err(format!(
                    "the segments of side {} of ring {} do not fill it",
                    number % 4 + 1,
                    ring + number / 4
                ));
            }
            lines.push(parts);
        }
        // Period t holds a + b t pieces, so the t periods before it hold a t + b t (t - 1) / 2.
        for part in lines.iter_mut().flatten() {
            for ((before, whole), &inside) in part.before.iter_mut().zip(&in_period).zip(&certificate.counts) {
                *before = *before + Growing { start: inside.into(), step: whole.start, bend: whole.step };
            }
        }
        Ok(Self { ring, period, lines })
    }

    /// The parts of one side of a ring of the pattern, and how many whole periods lie before it.
    pub(crate) fn line(&self, ring: i128, side: usize) -> (&[Part], i128) {
        assert!(ring >= self.ring, "the pattern says nothing about ring {ring}");
        let (t, phase) = ((ring - self.ring) / self.period, (ring - self.ring) % self.period);
        (&self.lines[4 * phase as usize + side], t)
    }

    /// The part that holds a position, and how many whole periods lie before its ring.
    pub(crate) fn part(&self, ring: i128, side: usize, position: i128) -> (&Part, i128) {
        let (parts, t) = self.line(ring, side);
        (&parts[parts.partition_point(|part| part.end.at(t) <= position)], t)
    }

    /// The army on a position, counted from 0.
    pub(crate) fn army(&self, ring: i128, side: usize, position: i128) -> Option<usize> {
        let (part, t) = self.part(ring, side, position);
        let phase = (position - part.start.at(t)) % part.word.len() as i128;
        usize::from(part.word[phase as usize]).checked_sub(1)
    }

    /// Each army's pieces on the rings inside this one.
    pub(crate) fn counts_inside(&self, ring: i128) -> Vec<i128> {
        let (parts, t) = self.line(ring, 0);
        parts[0].before.iter().map(|before| before.at(t)).collect()
    }
}

pub(in crate::proof) fn pieces_in(word: &[u8], army: usize) -> i128 {
    word.iter().filter(|&&cell| usize::from(cell) == army + 1).count() as i128
}

/// The ring of a label counted from 0, its side, and its position along that side. The origin has no side.
pub(in crate::proof) fn place_of(label: u128) -> (i128, usize, i128) {
    let ring = label.isqrt().div_ceil(2);
    let along = label - (2 * ring - 1).pow(2);
    (ring as i128, (along / (2 * ring)) as usize, (along % (2 * ring)) as i128)
}

/// The rule's leaps as they would be on a board that is neither rotated nor mirrored.
pub(super) fn plain_leaps(certificate: &Certificate) -> Vec<Vec<(i64, i64)>> {
    let board = certificate.rule.board();
    let [east, north] = [1, 3].map(|label| board.cell_at(label).expect("the spiral has every label"));
    let plain = |leap: &Offset| (leap.dx * east.x + leap.dy * east.y, leap.dx * north.x + leap.dy * north.y);
    certificate.rule.pieces().iter().map(|piece| piece.leaps().iter().map(plain).collect()).collect()
}

/// Bit j: the attacks of this army bar army j.
pub(super) fn barred_by(rule: &PlacementRule, army: usize) -> u32 {
    (0..rule.armies()).filter(|&target| rule.bars().bars(army, target)).map(|target| 1 << target).sum()
}
