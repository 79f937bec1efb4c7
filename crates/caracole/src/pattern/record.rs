//! What is kept of the stream of final cells.

use std::collections::VecDeque;

use super::Settings;
use super::kind::History;
use super::lead::LeadLog;
use super::ring::Ring;
use super::scan::ScanLog;
use super::shape::{Joiner, Shape};
use crate::place::{Line, Sink};
use crate::rule::PlacementRule;

/// Between a ring and twice that ring, this many are kept as samples.
const SAMPLES_AN_OCTAVE: u64 = 16;

/// The outer rings, samples of the inner ones, and a few words about every ring.
pub(super) struct Record {
    pub shape: Shape,
    pub armies: usize,
    pub reach: usize,
    depth: u64,
    /// No ring before this one can end up among the outer rings.
    keep_from: u64,
    joiner: Joiner,
    /// The outermost ring first.
    pub outer: VecDeque<Ring>,
    /// The innermost first.
    pub samples: VecDeque<Ring>,
    /// One for each ring.
    pub fingerprints: Vec<u64>,
    pub scan: Option<ScanLog>,
    pub lead: LeadLog,
    pub history: History,
}

impl Record {
    /// `least_radius` is a ring that the run is sure to complete.
    pub(super) fn new(shape: Shape, rule: &PlacementRule, least_radius: u64, settings: &Settings) -> Self {
        let armies = rule.armies();
        Self {
            armies,
            reach: rule.reach() as usize,
            depth: settings.depth,
            keep_from: innermost(least_radius, settings.depth),
            joiner: Joiner::new(shape.clone(), (1..=armies).collect()),
            outer: VecDeque::new(),
            samples: VecDeque::new(),
            fingerprints: Vec::new(),
            scan: shape.is_square().then(|| ScanLog::new(&shape, settings)),
            history: History::new(armies),
            lead: LeadLog::new(rule),
            shape,
        }
    }

    /// The outermost ring that is whole and final.
    pub(super) fn radius(&self) -> Option<u64> {
        (self.fingerprints.len() as u64).checked_sub(1)
    }

    /// About how many bytes it holds at a radius.
    pub(super) fn bytes_at(&self, radius: u64) -> u64 {
        const WORDS_ABOUT_A_RING: u64 = 12;
        let ring = (self.shape.len(radius) * Ring::planes_for(self.armies) / 8) as u64;
        (radius + 1 - innermost(radius, self.depth) + SAMPLES_AN_OCTAVE + History::RINGS_HELD) * ring
            + radius * WORDS_ABOUT_A_RING * 8
    }
}

/// The first of the outer rings.
fn innermost(radius: u64, depth: u64) -> u64 {
    radius + 1 - radius.div_ceil(2).clamp(1, depth)
}

impl Sink for Record {
    fn line(&mut self, line: &Line<'_>) {
        self.lead.add_line(line);
        self.history.add_line(line);
        let Some(ring) = self.joiner.add(line) else { return };
        let number = ring.number;
        self.lead.close_ring(number);
        self.history.close_ring(ring);
        self.fingerprints.push(ring.fingerprint());
        if let Some(scan) = &mut self.scan {
            scan.add(ring);
        }
        if number.is_multiple_of(1 << (number / SAMPLES_AN_OCTAVE).max(1).ilog2()) && number >= self.keep_from / 2 {
            self.samples.pop_front_if(|oldest| oldest.number < number / 2);
            self.samples.push_back(ring.clone());
        }
        if number >= self.keep_from {
            let spare = self.outer.pop_back_if(|oldest| oldest.number < innermost(number, self.depth));
            self.outer.push_front(std::mem::replace(ring, spare.unwrap_or_default()));
        }
    }
}
