//! Whether the cells of one side obey the rule, on infinitely many rings at once.
//!
//! With k armies, army j looks at a cell on turn `k * n + j`, where n of its pieces have lower labels. The cell obeys
//! the rule if, for every j, it belongs to j exactly when no piece placed on an earlier turn stands on it or bars it.

use std::collections::BTreeMap;

use super::Game;
use super::growing::{Doubt, Growing};
use super::layout::{Layout, Part, pieces_in};
use super::sides::{Place, heading, length, point_at};
use crate::board::Offset;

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
    offset: Offset,
    /// Bit j of entry i: a piece of army i standing here keeps army j off.
    blocks: Vec<u32>,
}

/// The neighbours of a cell. The cell itself comes first: any piece on it keeps every army off.
pub(super) fn neighbours(game: &Game) -> Vec<Neighbour> {
    let armies = game.plain.armies();
    let mut found = BTreeMap::new();
    for army in 0..armies {
        for leap in game.leaps(army) {
            found.entry((-leap.dx, -leap.dy)).or_insert_with(|| vec![0; armies])[army] = game.barred_by(army);
        }
    }
    let all = [((0, 0), vec![u32::MAX; armies])].into_iter().chain(found);
    all.map(|((dx, dy), blocks)| Neighbour { offset: Offset::new(dx, dy), blocks }).collect()
}

/// Reads the pattern at one neighbour while the cell moves along its side.
struct Reader<'a> {
    part: &'a Part,
    blocks: &'a [u32],
    /// Where it stands in the part's word.
    phase: usize,
    /// Whether it moves against the order of the labels, on a ring that runs the other way.
    is_backward: bool,
    /// The position of the moving cell at which this reader leaves its part.
    until: Growing,
    /// The turn on which each army looks at the cell that it reads.
    turns: Vec<Growing>,
}

impl<'a> Reader<'a> {
    fn new(layout: &'a Layout, line: Line, position: Growing, neighbour: &'a Neighbour) -> Result<Self, Doubt> {
        let blocks = &neighbour.blocks;
        let side = &layout.sides.of_ring(line.ring.start)[line.side];
        let Some(place) = layout.sides.locate(point_at(side, line.ring, position, neighbour.offset), line.side)? else {
            let part = &layout.beyond;
            return Ok(Self {
                part,
                blocks,
                phase: 0,
                is_backward: false,
                until: position + 1,
                turns: part.before.clone(),
            });
        };
        let (t, _) = (place.ring - layout.ring).divided(layout.period)?;
        let (part, _) = layout.part(Place { ring: place.ring.start, side: place.side, position: place.position.start });
        // The part holds the cell when t = 0, so it always does unless one of these signs changes.
        let into = place.position - part.start.of(t);
        let left = part.end.of(t) - place.position;
        assert!(!into.is_negative()? && !(left - 1).is_negative()?);
        let (words, phase) = into.divided(part.word.len() as i128)?;
        let phase = phase as usize;
        let armies = part.tally.len();
        let turn = |army: usize| {
            let earlier = part.before[army].of(t) + words * part.tally[army] + pieces_in(&part.word[..phase], army);
            earlier * armies as i128 + army as i128
        };
        let heading = heading(side, &layout.sides.of_ring(place.ring.start)[place.side]);
        let until = match heading {
            1 => position + left,
            -1 => position + into + 1,
            // Round a corner the next cell's neighbour lies on another ring.
            _ => position + 1,
        };
        Ok(Self { part, blocks, phase, is_backward: heading < 0, until, turns: (0..armies).map(turn).collect() })
    }

    fn army(&self) -> Option<usize> {
        usize::from(self.part.word[self.phase]).checked_sub(1)
    }

    fn step(&mut self) {
        let last = self.part.word.len() - 1;
        if self.is_backward {
            self.phase = self.phase.checked_sub(1).unwrap_or(last);
        }
        if let Some(army) = self.army() {
            self.turns[army] = self.turns[army] + self.round();
        }
        if !self.is_backward {
            self.phase = if self.phase == last { 0 } else { self.phase + 1 };
        }
    }

    /// What an army's turn changes by when the reader passes one of its pieces.
    fn round(&self) -> i128 {
        if self.is_backward { -(self.turns.len() as i128) } else { self.turns.len() as i128 }
    }

    fn skip(&mut self, copies: Growing, width: i128) {
        for army in 0..self.turns.len() {
            self.turns[army] = self.turns[army] + copies * self.pace(army, width);
        }
    }

    /// How many turns later an army looks at the cell that lies `width` further on, a whole number of words.
    fn pace(&self, army: usize, width: i128) -> i128 {
        self.part.tally[army] * (width as u32 / self.part.word.len() as u32) as i128 * self.round()
    }
}

/// One side of the rings `ring(t)`, which lie at least the game's depth beyond the pattern's first ring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub ring: Growing,
    pub side: usize,
}

/// Checks every cell of a side, for every t, and adds the steps that it took to `steps`.
pub(super) fn check_side(layout: &Layout, line: Line, around: &[Neighbour], steps: &mut u64) -> Result<(), Objection> {
    let last_step = *steps + MAX_STEPS;
    let mut position = Growing::default();
    let mut readers: Vec<Reader> = Vec::new();
    let end = length(&layout.sides.of_ring(line.ring.start)[line.side], line.ring);
    while position.is_below(end)? {
        for (number, neighbour) in around.iter().enumerate() {
            if readers.get(number).is_none_or(|reader| reader.until == position) {
                let reader = Reader::new(layout, line, position, neighbour)?;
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
