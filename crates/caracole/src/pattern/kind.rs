//! The kind of a pattern, from how its rings change as they grow.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::analysis::radius_to_confirm;
use super::ring::{Ring, mix};
use crate::place::Line;

/// A ring's profile is its shares in so many arcs.
const ARCS: usize = 32;
/// So many profiles are taken between a ring and twice that ring, each over a few rings to even out the tiles.
const PROFILES_AN_OCTAVE: usize = 16;
const RINGS_A_PROFILE: u64 = 6;
/// From this ring on, no profile is without a ring.
const FIRST_PROFILED: u64 = 24;
/// So many of the latest profiles are compared with earlier ones, at most four octaves back.
const PROFILES_COMPARED: usize = 24;
const LONGEST_LAG: usize = 4 * PROFILES_AN_OCTAVE;
/// So many rings of an octave are kept whole, to be described.
const DESCRIBED_AN_OCTAVE: usize = 4;
/// A description copies from at most so far back, and is extrapolated once it has so many phrases.
const FURTHEST_COPY: usize = 4096;
const MOST_PHRASES: usize = 2000;
/// Two periods always fit; so many more rings confirm them: fewer on a tiny board, but at least half a period.
const CONFIRMATION: usize = 12;

/// What a pattern hunter sorts by, from the most orderly to the least. Like a verdict, it is evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Each ring is an earlier ring with its repeating stretches longer.
    Periodic,
    /// It does not repeat, but grows little more intricate: it may yet become periodic.
    Settling,
    /// It comes again magnified.
    SelfSimilar,
    /// It grows ever more intricate.
    Chaotic,
    /// The pieces take a vanishing share of the board.
    Sparse,
}

impl Kind {
    /// Every kind, in order.
    pub const ALL: [Self; 5] = [Self::Periodic, Self::Settling, Self::SelfSimilar, Self::Chaotic, Self::Sparse];

    /// The word that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Periodic => "periodic",
            Self::Settling => "settling",
            Self::SelfSimilar => "self-similar",
            Self::Chaotic => "chaotic",
            Self::Sparse => "sparse",
        }
    }
}

/// A kind, with what was measured to find it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Character {
    /// The kind.
    pub kind: Kind,
    /// Of a periodic pattern: after how many rings the counts on each side repeat. It divides the pattern's period.
    pub count_period: Option<u64>,
    /// Of a self-similar pattern: the magnification, to within a few percent.
    pub ratio: Option<f64>,
    /// How many times longer the shortest description of a ring gets when the radius is four times as large.
    pub description_growth: Option<f64>,
}

impl Character {
    pub(super) fn of(kind: Kind) -> Self {
        Self { kind, count_period: None, ratio: None, description_growth: None }
    }
}

/// What is kept of the rings to tell their kind.
pub(super) struct History {
    symbols: usize,
    /// For each ring, a hash of each army's count on each side. It is linear: counts that grow steadily make it do so.
    digests: Vec<u64>,
    /// For each ring, the pieces on it and inside it.
    pieces: Vec<u64>,
    /// The digest of the ring that is not closed yet, its lines and all pieces so far.
    digest: u64,
    lines: u64,
    placed: u64,
    profiles: Vec<Profile>,
    /// Those of the last three octaves, the innermost first.
    kept: VecDeque<Ring>,
}

struct Profile {
    first_ring: u64,
    /// By arc, then by symbol.
    counts: Vec<u64>,
}

impl Profile {
    /// The share of the cells that would have to change for two profiles to agree.
    fn distance(&self, other: &Self) -> f64 {
        let [total, other_total] = [self, other].map(|profile| profile.counts.iter().sum::<u64>() as f64);
        let apart = |(&own, &other): (&u64, &u64)| (own as f64 / total - other as f64 / other_total).abs();
        self.counts.iter().zip(&other.counts).map(apart).sum::<f64>() / 2.0
    }
}

impl History {
    /// About how many rings of the outermost size it holds.
    pub(super) const RINGS_HELD: u64 = 2 * DESCRIBED_AN_OCTAVE as u64;

    pub(super) fn new(armies: usize) -> Self {
        Self {
            symbols: armies + 1,
            digests: Vec::new(),
            pieces: Vec::new(),
            digest: 0,
            lines: 0,
            placed: 0,
            profiles: Vec::new(),
            kept: VecDeque::new(),
        }
    }

    pub(super) fn add_line(&mut self, line: &Line<'_>) {
        self.lines += 1;
        for army in 0..line.armies() {
            self.digest = self.digest.wrapping_add(line.count(army).wrapping_mul(mix(self.lines << 8, army as u64)));
            self.placed += line.count(army);
        }
    }

    pub(super) fn close_ring(&mut self, ring: &Ring) {
        self.digests.push(std::mem::take(&mut self.digest));
        self.pieces.push(self.placed);
        self.lines = 0;
        if ring.number < FIRST_PROFILED {
            return;
        }
        let octaves = (ring.number as f64 / FIRST_PROFILED as f64).log2();
        if self.profiles.len() <= (octaves * PROFILES_AN_OCTAVE as f64) as usize {
            if self.profiles.len().is_multiple_of(PROFILES_AN_OCTAVE / DESCRIBED_AN_OCTAVE) {
                self.kept.push_back(ring.clone());
                self.kept.drain(..self.kept.len().saturating_sub(3 * DESCRIBED_AN_OCTAVE));
            }
            self.profiles.push(Profile { first_ring: ring.number, counts: vec![0; ARCS * self.symbols] });
        }
        if let Some(profile) = self.profiles.last_mut().filter(|last| ring.number < last.first_ring + RINGS_A_PROFILE) {
            let end = |arc: usize| (ring.len as u64 * arc as u64 / ARCS as u64) as usize;
            for (arc, counts) in profile.counts.chunks_mut(self.symbols).enumerate() {
                ring.count(end(arc)..end(arc + 1), counts);
            }
        }
    }

    /// `is_regular` and `is_closing` are what the outlines say: that all repeats, or that two edges will meet.
    pub(super) fn character(&self, is_regular: bool, is_closing: bool, cells_within: impl Fn(u64) -> f64) -> Character {
        if self.is_sparse(cells_within) {
            return Character::of(Kind::Sparse);
        }
        let count_period = self.count_period();
        if is_closing {
            return Character::of(Kind::Settling);
        }
        if is_regular || count_period.is_some() {
            return Character { count_period, ..Character::of(Kind::Periodic) };
        }
        let changes = self.changes();
        let change_over = |lag: usize| changes.get(lag - 1).copied().unwrap_or(0.0);
        let description_growth = self.description_growth();
        let growth = description_growth.unwrap_or(1.0);
        let is_wild = growth >= 2.6 || change_over(1) >= 0.2;
        let ratio = magnification(&changes).filter(|_| !is_wild);
        // A pattern that only gains stripes grows slowly too, but its profile is steady.
        let is_chaotic = is_wild || (growth >= 1.6 && change_over(PROFILES_AN_OCTAVE) >= 0.1);
        let kind = match ratio {
            Some(_) => Kind::SelfSimilar,
            None if is_chaotic => Kind::Chaotic,
            None => Kind::Settling,
        };
        Character { kind, count_period: None, ratio, description_growth }
    }

    /// Twice the radius holds four times the pieces of a pattern that fills wedges, and twice those of lines.
    fn is_sparse(&self, cells_within: impl Fn(u64) -> f64) -> bool {
        let Some(radius) = self.pieces.len().checked_sub(1).filter(|&radius| radius > CONFIRMATION) else {
            return false;
        };
        let [inner, all] = [radius / 2, radius].map(|ring| self.pieces[ring] as f64);
        all < 2.9 * inner && all - inner < 0.1 * cells_within(radius as u64)
    }

    /// The least period after which every count has grown by as much again, on the outer rings.
    fn count_period(&self) -> Option<u64> {
        let digests = &self.digests;
        let radius = digests.len().checked_sub(1)?;
        let least_since = (0..=radius).rev().find(|&ring| radius_to_confirm(ring as u64) <= radius as u64)?;
        let is_steady = |ring: usize, period: usize| {
            digests[ring].wrapping_add(digests[ring - 2 * period]) == digests[ring - period].wrapping_mul(2)
        };
        let holds = |&period: &usize| {
            let since = digests.len().checked_sub(2 * period + (radius / 2).clamp(2, CONFIRMATION).max(period / 2));
            since.is_some_and(|since| {
                (since.min(least_since) + 2 * period..=radius).rev().all(|ring| is_steady(ring, period))
            })
        };
        (1..=radius / 2).find(holds).map(|period| period as u64)
    }

    /// Entry i: how far the latest profiles are from those that lie i + 1 profiles further in.
    fn changes(&self) -> Vec<f64> {
        let compared = PROFILES_COMPARED.min(self.profiles.len() / 2);
        let first = self.profiles.len() - compared;
        let change = |lag: usize| {
            let pairs = self.profiles[first..].iter().zip(&self.profiles[first - lag..]);
            pairs.map(|(later, earlier)| later.distance(earlier)).sum::<f64>() / compared.max(1) as f64
        };
        (1..=first.min(LONGEST_LAG)).map(change).collect()
    }

    /// From the first octave that is kept to the last, scaled to two octaves.
    fn description_growth(&self) -> Option<f64> {
        let gap = self.kept.len().checked_sub(DESCRIBED_AN_OCTAVE).filter(|&gap| gap >= DESCRIBED_AN_OCTAVE)?;
        let length = |first: usize| self.kept.range(first..first + DESCRIBED_AN_OCTAVE).map(phrases).sum::<f64>();
        let growth = (length(gap) / length(0)).powf(2.0 * DESCRIBED_AN_OCTAVE as f64 / gap as f64);
        Some((growth * 100.0).round() / 100.0)
    }
}

/// The ratio of radii at which profiles that had drifted well apart come closest again, if they do.
fn magnification(changes: &[f64]) -> Option<f64> {
    let mut peak = 0.0;
    let mut returns = (1..).zip(changes).filter(|&(_, &change)| {
        peak = change.max(peak);
        peak >= 0.1 && change <= 0.7 * peak
    });
    let mut closest = returns.next()?;
    let mut latest = closest.0;
    for (lag, change) in returns {
        if lag > latest + 1 {
            break;
        }
        latest = lag;
        closest = if change < closest.1 { (lag, change) } else { closest };
    }
    // A change that is still falling at the longest lag has shown no ratio.
    (closest.0 < changes.len()).then(|| ((closest.0 as f64 / PROFILES_AN_OCTAVE as f64).exp2() * 10.0).round() / 10.0)
}

/// How many phrases spell a ring, when each copies the longest stretch that began earlier and adds one cell
/// (Lempel and Ziv).
fn phrases(ring: &Ring) -> f64 {
    let mut at = 0;
    let mut count = 0;
    while at < ring.len && count < MOST_PHRASES {
        let mut end = at;
        for back in 1..=at.min(FURTHEST_COPY) {
            // Only a copy that gets past the end of the best so far can be better.
            let last_word = end.saturating_sub(63).max(at);
            if end < ring.len && ring.matches(last_word..end + 1, ring, last_word - back) {
                let differing = super::wedge::first_set(at..ring.len, |from| ring.differences(from, ring, from - back));
                end = end.max(differing.unwrap_or(ring.len));
            }
        }
        at = end + 1;
        count += 1;
    }
    count as f64 * ring.len as f64 / at.min(ring.len) as f64
}
