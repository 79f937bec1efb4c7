//! Whether the cells of one side obey the rule, on infinitely many rings at once.
//!
//! With k armies, army j looks at a cell on turn `k * n + j`, where n of its pieces have lower labels. The cell obeys
//! the rule if, for every j, it belongs to j exactly when no piece placed on an earlier turn stands on it or bars it.

use std::collections::BTreeMap;

use super::growing::{Doubt, Growing};
use super::layout::{Layout, Part, barred_by, pieces_in, plain_leaps};
use crate::proof::Certificate;

/// One side may take no more steps than this, so that no certificate can hold the checker for ever.
const MAX_STEPS: u64 = 20_000_000;
/// Nor may the words of neighbouring lines take longer than this to come back into step.
const MAX_WIDTH: i128 = 1 << 20;

/// Why a side was not accepted.
#[derive(Clone, Copy, Debug)]
pub(super) enum Objection {
    Doubt(Doubt),
    /// For every t, some cell breaks the rule for this army.
    Broken(usize),
    TooIntricate,
}

impl From<Doubt> for Objection {
    fn from(doubt: Doubt) -> Self {
        Self::Doubt(doubt)
    }
}

/// A place, seen from a cell, where a piece may keep armies off that cell.
#[derive(Debug)]
pub(super) struct Neighbour {
    outward: i128,
    along: i128,
    /// Bit j of entry i: a piece of army i standing here keeps army j off.
    blocks: Vec<u32>,
}

/// The neighbours of a cell on a side. The cell itself comes first: any piece on it keeps every army off.
pub(super) fn neighbours(certificate: &Certificate, side: usize) -> Vec<Neighbour> {
    let armies = certificate.rule.armies();
    let mut found = BTreeMap::new();
    for (army, leaps) in plain_leaps(certificate).iter().enumerate() {
        let barred = barred_by(&certificate.rule, army);
        for &(dx, dy) in leaps {
            let from = (0..side).fold((-dx, -dy), |(x, y), _| (y, -x));
            found.entry(from).or_insert_with(|| vec![0; armies])[army] = barred;
        }
    }
    let all = [((0, 0), vec![u32::MAX; armies])].into_iter().chain(found);
    all.map(|((x, y), blocks)| Neighbour { outward: x.into(), along: y.into(), blocks }).collect()
}

/// Reads the pattern at one neighbour while the cell moves along its side.
struct Reader<'a> {
    part: &'a Part,
    blocks: &'a [u32],
    /// Where it stands in the part's word.
    phase: usize,
    /// The position of the moving cell at which this reader leaves its part.
    until: Growing,
    /// The turn on which each army looks at the cell that it reads.
    turns: Vec<Growing>,
}

impl<'a> Reader<'a> {
    fn new(layout: &'a Layout, side: Side, position: Growing, neighbour: &'a Neighbour) -> Result<Self, Doubt> {
        // Turned so that it faces east, a side of ring x holds the cells (x, y) with -x < y <= x.
        let (mut x, mut y) = (side.ring + neighbour.outward, position - side.ring + 1 + neighbour.along);
        let mut corners = 0;
        while (x + y - 1).is_negative()? || x.is_below(y)? {
            (x, y, corners) = (y, x * -1, corners + 1);
            assert!(corners < 4, "every cell but the origin lies on a side");
        }
        let along = x + y - 1;
        let (t, _) = (x - layout.ring).divided(layout.period)?;
        let (part, _) = layout.part(x.start, (side.number + corners) % 4, along.start);
        // The part holds the cell when t = 0, so it always does unless one of these signs changes.
        let (into, left) = (along - part.start.of(t), part.end.of(t) - along);
        assert!(!into.is_negative()? && !(left - 1).is_negative()?);
        let (words, phase) = into.divided(part.word.len() as i128)?;
        let (phase, armies) = (phase as usize, part.tally.len());
        let turn = |army: usize| {
            let earlier = part.before[army].of(t) + words * part.tally[army] + pieces_in(&part.word[..phase], army);
            earlier * armies as i128 + army as i128
        };
        // Round a corner the next cell's neighbour lies on another ring.
        let until = if corners == 0 { position + left } else { position + 1 };
        Ok(Self { part, blocks: &neighbour.blocks, phase, until, turns: (0..armies).map(turn).collect() })
    }

    fn army(&self) -> Option<usize> {
        usize::from(self.part.word[self.phase]).checked_sub(1)
    }

    fn step(&mut self) {
        if let Some(army) = self.army() {
            self.turns[army] = self.turns[army] + self.turns.len() as i128;
        }
        self.phase = if self.phase + 1 == self.part.word.len() { 0 } else { self.phase + 1 };
    }

    fn skip(&mut self, copies: Growing, width: i128) {
        for army in 0..self.turns.len() {
            self.turns[army] = self.turns[army] + copies * self.pace(army, width);
        }
    }

    /// How many turns later an army looks at the cell that lies `width` further on, a whole number of words.
    fn pace(&self, army: usize, width: i128) -> i128 {
        self.part.tally[army] * (width as u32 / self.part.word.len() as u32) as i128 * self.turns.len() as i128
    }
}

/// One side of the rings `ring(t)`, which lie at least the rule's reach beyond the pattern's first ring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub ring: Growing,
    pub number: usize,
}

/// Checks every cell of a side, for every t, and adds the steps that it took to `steps`.
pub(super) fn check_side(layout: &Layout, side: Side, around: &[Neighbour], steps: &mut u64) -> Result<(), Objection> {
    let (mut position, last_step) = (Growing::default(), *steps + MAX_STEPS);
    let mut readers: Vec<Reader> = Vec::new();
    while position.is_below(side.ring * 2)? {
        for (number, neighbour) in around.iter().enumerate() {
            if readers.get(number).is_none_or(|reader| reader.until == position) {
                let reader = Reader::new(layout, side, position, neighbour)?;
                *steps += (reader.turns.len() * (8 + reader.phase / 64)) as u64;
                if number < readers.len() { readers[number] = reader } else { readers.push(reader) }
            }
        }
        let (width, mut copies) = stretch(&readers, position)?;
        *steps += width as u64 * (readers.len() * readers[0].turns.len()) as u64;
        if *steps > last_step {
            return Err(Objection::TooIntricate);
        }
        for _ in 0..width {
            for army in 0..readers[0].turns.len() {
                copies = copies_that_obey(&readers, army, width, copies)?;
            }
            readers.iter_mut().for_each(Reader::step);
        }
        position = position + copies * width;
        if copies != Growing::fixed(1) {
            readers.iter_mut().for_each(|reader| reader.skip(copies - 1, width));
        }
    }
    Ok(())
}

/// The next cells to check, as some copies of a block of cells. No reader leaves its part within them, and if there
/// is more than one copy then every reader sees the same in each.
fn stretch(readers: &[Reader], position: Growing) -> Result<(i128, Growing), Doubt> {
    let mut until = readers[0].until;
    for reader in readers {
        if reader.until.is_below(until)? {
            until = reader.until;
        }
    }
    let room = until - position;
    let common = |width: usize, reader: &Reader| {
        let word = reader.part.word.len();
        Some(if word == 1 || word == width { width } else { num_integer::lcm(width, word) })
            .filter(|&width| width as i128 <= MAX_WIDTH)
    };
    match readers.iter().try_fold(1, common).map(|width| width as i128) {
        Some(width) if !(room - width).is_negative()? => Ok((width, room.divided(width)?.0)),
        _ => {
            assert!(!(room - 1).is_negative()?, "a reader that has left its part is renewed");
            Ok((room.start, Growing::fixed(1)))
        }
    }
}

/// In how many of the copies, from the first on, the current cell is shown to obey the rule for one army.
fn copies_that_obey(readers: &[Reader], army: usize, width: i128, copies: Growing) -> Result<Growing, Objection> {
    let here = &readers[0];
    // For each piece that could keep the army off: how many turns before the army looks it is placed, in the first
    // copy, and how much that grows with each further copy.
    let mut leads = readers.iter().filter_map(|reader| {
        let other = reader.army().filter(|&other| reader.blocks[other] >> army & 1 == 1)?;
        Some((here.turns[army] - reader.turns[other], here.pace(army, width) - reader.pace(other, width)))
    });
    let obeying = if here.army() == Some(army) {
        leads.try_fold(copies, |copies, (lead, gain)| while_not_negative(lead * -1, -gain, copies))?
    } else {
        // One piece that came first is enough, so doubts about the others matter only if there is none.
        let mut best = Ok(Growing::default());
        for (lead, gain) in leads {
            match while_not_negative(lead - 1, gain, copies) {
                Ok(lasting) if lasting == copies => return Ok(copies),
                Ok(lasting) if lasting == Growing::default() => {}
                other => best = best.and(other),
            }
        }
        best?
    };
    if (obeying - 1).is_negative()? { Err(Objection::Broken(army)) } else { Ok(obeying) }
}

/// How many of the first `terms` of `first`, `first + gain`, `first + 2 gain`, ... come before a negative one.
fn while_not_negative(first: Growing, gain: i128, terms: Growing) -> Result<Growing, Doubt> {
    if terms == Growing::default() || first.is_negative()? {
        Ok(Growing::default())
    } else if gain >= 0 || !(first + (terms - 1) * gain).is_negative()? {
        Ok(terms)
    } else {
        Ok(first.divided(-gain)?.0 + 1)
    }
}
