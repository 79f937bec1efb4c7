//! What a certificate claims: the army on each cell from its ring on, and how many pieces come before that cell.

use super::growing::Growing;
use super::sides::{Place, Sides, length};
use crate::proof::Certificate;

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
    pub sides: Sides,
    /// The sides of each ring of the period.
    pub lines: Vec<Vec<Part>>,
    /// What lies off the board: vacant cells.
    pub beyond: Part,
}

impl Layout {
    /// Fails unless the segments of every side fill it exactly, for all t.
    pub(crate) fn new(certificate: &Certificate) -> Result<Self, String> {
        let (ring, period) = (i128::from(certificate.ring), i128::from(certificate.period()));
        let (armies, sides) = (certificate.counts.len(), certificate.game.sides.clone());
        if period % sides.period() as i128 != 0 {
            return Err("the period must be even on a board that runs back and forth".to_owned());
        }
        let mut in_period = vec![Growing::default(); armies];
        let mut lines = Vec::with_capacity(certificate.lines.len());
        for (number, segments) in certificate.lines.iter().enumerate() {
            let mut parts: Vec<Part> = Vec::with_capacity(segments.len());
            let mut end = Growing::default();
            for segment in segments {
                let (word, repeats) = (segment.word.clone(), Growing::new(segment.repeats, segment.growth));
                let tally: Vec<i128> = (0..armies).map(|army| pieces_in(&word, army)).collect();
                let (start, before) = (end, in_period.clone());
                end = start + repeats * word.len() as i128;
                in_period.iter_mut().zip(&tally).for_each(|(count, &pieces)| *count = *count + repeats * pieces);
                parts.push(Part { word, start, end, before, tally });
            }
            let (first, side) = (ring + (number / sides.count()) as i128, number % sides.count());
            if end != length(&sides.of_ring(first)[side], Growing::new(first, period)) {
                return Err(format!("the segments of side {} of ring {first} do not fill it", side + 1));
            }
            lines.push(parts);
        }
        // Period t holds a + b t pieces, so the t periods before it hold a t + b t (t - 1) / 2.
        for part in lines.iter_mut().flatten() {
            for ((before, whole), &inside) in part.before.iter_mut().zip(&in_period).zip(&certificate.counts) {
                *before = *before + Growing { start: inside.into(), step: whole.start, bend: whole.step };
            }
        }
        let zero = Growing::default();
        let beyond = Part { word: vec![0], start: zero, end: zero, before: vec![zero; armies], tally: vec![0; armies] };
        Ok(Self { ring, period, sides, lines, beyond })
    }

    /// The parts of one side of a ring of the pattern, and how many whole periods lie before it.
    pub(crate) fn line(&self, ring: i128, side: usize) -> (&[Part], i128) {
        assert!(ring >= self.ring, "the pattern says nothing about ring {ring}");
        let (t, phase) = ((ring - self.ring) / self.period, (ring - self.ring) % self.period);
        (&self.lines[self.sides.count() * phase as usize + side], t)
    }

    /// The part that holds a position, and how many whole periods lie before its ring.
    pub(crate) fn part(&self, Place { ring, side, position }: Place) -> (&Part, i128) {
        let (parts, t) = self.line(ring, side);
        (&parts[parts.partition_point(|part| part.end.at(t) <= position)], t)
    }

    /// The army on a position, counted from 0.
    pub(crate) fn army(&self, place: Place) -> Option<usize> {
        let (part, t) = self.part(place);
        let phase = (place.position - part.start.at(t)) % part.word.len() as i128;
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
