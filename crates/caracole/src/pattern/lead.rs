//! Which army is ahead.
//!
//! An army's cursor only moves forward. So the number of its pieces before a cell tells the turn on which it came to
//! that cell, and the army with the earliest such turn is ahead there.

use serde::{Deserialize, Serialize};

use super::Shares;
use crate::place::Line;
use crate::rule::{PlacementRule, Turns};

/// A series has between half this many points and this many, unless it has one for every ring.
const MOST_POINTS: usize = 256;

/// The race between the armies' cursors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lead {
    /// The army, from 1, that is first to most of the corners of the outer half of the rings, if there is one.
    pub ahead: Option<usize>,
    /// For each army, the share of those corners that it reaches first.
    pub first: Vec<f64>,
    /// Evenly spaced rings, and the outermost.
    pub points: Vec<LeadPoint>,
}

/// The race on one ring.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeadPoint {
    /// The ring.
    pub ring: u64,
    /// For each army, how many rounds before the last army it leaves the ring.
    pub leads: Vec<u64>,
    /// Each army's greatest lead at any corner of the ring.
    pub peaks: Vec<u64>,
    /// Each army's share of the cells up to and including the ring.
    pub shares: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Standing {
    pieces: u64,
    /// How many rounds before the last army it came to the latest corner.
    lead: u64,
    peak: u64,
    corners_won: u64,
}

#[derive(Clone, Debug, Default)]
struct Standings {
    ring: u64,
    cells: u64,
    armies: Vec<Standing>,
}

impl Standings {
    fn point(&self) -> LeadPoint {
        LeadPoint {
            ring: self.ring,
            leads: self.armies.iter().map(|army| army.lead).collect(),
            peaks: self.armies.iter().map(|army| army.peak).collect(),
            shares: self.armies.iter().map(|army| army.pieces as f64 / self.cells as f64).collect(),
        }
    }
}

pub(super) struct LeadLog {
    turns: Turns,
    /// Whether the armies go round a ring by different ways, so that they can be compared only at its end.
    is_facing: bool,
    now: Standings,
    last_ring: Standings,
    /// Rings 0, `spacing`, twice that, and so on.
    earlier: Vec<Standings>,
    spacing: u64,
}

impl LeadLog {
    pub(super) fn new(rule: &PlacementRule) -> Self {
        let now = Standings { armies: vec![Standing::default(); rule.armies()], ..Standings::default() };
        Self {
            turns: rule.turns().clone(),
            is_facing: rule.facing().is_some(),
            last_ring: now.clone(),
            now,
            earlier: Vec::new(),
            spacing: 1,
        }
    }

    pub(super) fn add_line(&mut self, line: &Line<'_>) {
        self.now.cells += line.span().len as u64;
        self.now.armies.iter_mut().enumerate().for_each(|(number, army)| army.pieces += line.count(number));
        if !self.is_facing {
            self.pass_corner();
        }
    }

    fn pass_corner(&mut self) {
        let Self { turns, now, .. } = self;
        let arrivals = || now.armies.iter().enumerate().map(|(number, army)| (turns.of(number, army.pieces), number));
        let (Some((_, leader)), Some((last, _))) = (arrivals().min(), arrivals().max()) else { return };
        now.armies[leader].corners_won += 1;
        for (number, army) in now.armies.iter_mut().enumerate() {
            army.lead = turns.rounds_in(last) - turns.rounds_in(turns.of(number, army.pieces));
            army.peak = army.peak.max(army.lead);
        }
    }

    pub(super) fn close_ring(&mut self, ring: u64) {
        if self.is_facing {
            self.pass_corner();
        }
        (self.now.ring, self.last_ring.ring, self.last_ring.cells) = (ring, ring, self.now.cells);
        self.last_ring.armies.copy_from_slice(&self.now.armies);
        if self.earlier.len() == MOST_POINTS {
            self.spacing *= 2;
            self.earlier.retain(|standings| standings.ring.is_multiple_of(self.spacing));
        }
        if ring.is_multiple_of(self.spacing) {
            self.earlier.push(self.now.clone());
        }
        self.now.armies.iter_mut().for_each(|army| army.peak = 0);
    }

    pub(super) fn densities(&self) -> Shares {
        let pieces = self.last_ring.armies.iter().map(|army| army.pieces);
        let empty = self.last_ring.cells - pieces.clone().sum::<u64>();
        Shares::of(&[empty].into_iter().chain(pieces).collect::<Vec<_>>())
    }

    pub(super) fn lead(&self) -> Lead {
        let last = &self.last_ring;
        let halfway = self.earlier.iter().rfind(|standings| standings.ring * 2 < last.ring);
        let before = |army: usize| halfway.map_or(0, |standings| standings.armies[army].corners_won);
        let won: Vec<u64> = last.armies.iter().enumerate().map(|(army, now)| now.corners_won - before(army)).collect();
        let corners: u64 = won.iter().sum();
        let earlier = self.earlier.iter().filter(|standings| standings.ring < last.ring);
        Lead {
            ahead: won.iter().position(|&won| won * 2 > corners).filter(|_| won.len() > 1).map(|army| army + 1),
            first: won.iter().map(|&won| won as f64 / corners as f64).collect(),
            points: earlier.chain([last]).map(Standings::point).collect(),
        }
    }
}
