//! Watches the latest rings, and guesses the pattern that they follow.

use std::collections::VecDeque;
use std::sync::Arc;

use super::parse::{Parsed, Repeated};
use crate::board::Span;
use crate::place::{Line, Sink};
use crate::proof::Certificate;
use crate::proof::certificate::Segment;
use crate::proof::check::{Game, pieces_in};

/// The oldest rings are dropped to stay within this many bytes, and within half the memory ceiling.
const MEMORY: u64 = 200_000_000;
/// A guess must have held for this fraction of all the rings so far. A smaller one sends more false guesses to the
/// checker; a larger one delays the proof.
const EVIDENCE: u64 = 10;
/// After an irregular line, this fraction of the rings so far goes by unwatched.
const REST: u64 = 24;
/// Two periods always fit some pattern; this many more rings make it likely.
const CONFIRMATION: usize = 48;

/// Hashes of a ring that make periods quick to test.
#[derive(Clone, Copy, Debug, Default)]
struct Digest {
    /// Of the words.
    shape: u64,
    /// Of their repeats, and linear in them: repeats that grow steadily make it grow steadily.
    size: u64,
}

/// An unbroken series of regular lines, up to the latest final one.
#[derive(Debug)]
pub(super) struct Window {
    game: Arc<Game>,
    /// The ring of the first line. Earlier rings are not wanted.
    first: u64,
    lines: VecDeque<Parsed>,
    /// One for each whole ring.
    digests: VecDeque<Digest>,
    bytes: usize,
    memory: u64,
    /// About how many nanoseconds it has worked.
    pub work: u64,
}

impl Window {
    pub(super) fn new(game: Arc<Game>, memory: u64) -> Self {
        Self { game, first: 1, lines: VecDeque::new(), digests: VecDeque::new(), bytes: 0, memory, work: 0 }
    }

    /// Forgets all that it has seen, and looks away until a ring that has not begun.
    pub(super) fn skip_to(&mut self, ring: u64) {
        *self = Self { first: ring, work: self.work, ..Self::new(self.game.clone(), self.memory) };
    }

    /// The pattern of shortest period that the latest rings follow. `counts` are the armies' final cells so far.
    pub(super) fn guess(&self, counts: &[u64]) -> Option<Certificate> {
        let rings = self.digests.len();
        let least = ((self.first + rings as u64) / EVIDENCE) as usize;
        let follows = |&period: &usize| {
            let span = least.max(2 * period + CONFIRMATION);
            span <= rings && (rings - span + 2 * period..rings).rev().all(|ring| self.is_steady(ring, period))
        };
        (0..=rings / 2)
            .step_by(self.game.sides.period())
            .skip(1)
            .filter(follows)
            .find_map(|period| self.certificate(counts, period))
    }

    fn is_steady(&self, ring: usize, period: usize) -> bool {
        let [first, second, third] = [ring - 2 * period, ring - period, ring].map(|ring| self.digests[ring]);
        (first.shape, second.shape) == (third.shape, third.shape)
            && third.size.wrapping_sub(second.size) == second.size.wrapping_sub(first.size)
    }

    /// The pattern that the last two periods set out.
    fn certificate(&self, counts: &[u64], period: usize) -> Option<Certificate> {
        let sides = self.game.sides.count();
        let skipped = self.digests.len() - 2 * period;
        let segments = |number: usize| {
            let (now, next) = (&self.lines[number], &self.lines[number + sides * period]);
            let segment = |((word, repeats), (later_word, later)): (Repeated, Repeated)| {
                let growth = later.checked_sub(repeats).filter(|_| word == later_word)?;
                Some(Segment { word: word.to_vec(), repeats, growth })
            };
            now.runs().zip(next.runs()).map(segment).collect::<Option<_>>().map(merge_fixed)
        };
        let lines = (sides * skipped..sides * (skipped + period)).map(segments).collect::<Option<_>>()?;
        let since = |army| -> u64 {
            let runs = self.lines.range(sides * skipped..).flat_map(Parsed::runs);
            runs.map(|(word, repeats)| pieces_in(word, army) as u64 * u64::from(repeats)).sum()
        };
        let counts = counts.iter().enumerate().map(|(army, count)| count - since(army)).collect();
        Some(Certificate { game: self.game.clone(), ring: self.first + skipped as u64, counts, lines })
    }

    fn digest_last_ring(&mut self) {
        let sides = self.game.sides.count();
        let mut digest = Digest::default();
        for line in self.lines.range(self.lines.len() - sides..) {
            digest.shape = digest.shape.rotate_left(17) ^ line.shape();
            for (_, repeats) in line.runs() {
                digest.size = digest.size.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(repeats.into());
            }
        }
        self.digests.push_back(digest);
        while self.bytes as u64 > MEMORY.min(self.memory / 2) {
            self.bytes -= self.lines.drain(..sides).map(|line| line.bytes()).sum::<usize>();
            self.digests.pop_front();
            self.first += 1;
        }
    }
}

impl Sink for Window {
    fn line(&mut self, line: &Line<'_>) {
        let ring = line.span().ring;
        self.work += 3000 + (line.span().len * line.armies()) as u64 / 16;
        let Some(parsed) = Parsed::new(line) else { return self.skip_to(ring + 1 + ring / REST) };
        self.bytes += parsed.bytes();
        self.lines.push_back(parsed);
        if self.lines.len().is_multiple_of(self.game.sides.count()) {
            self.digest_last_ring();
        }
    }

    fn wants(&self, span: &Span) -> bool {
        span.ring >= self.first
    }
}

/// Writes neighbouring segments that never grow as one word, where that is shorter.
fn merge_fixed(segments: Vec<Segment>) -> Vec<Segment> {
    let mut merged: Vec<Segment> = Vec::new();
    for mut segment in segments {
        if segment.growth == 0 && segment.word.len() * (segment.repeats as usize - 1) <= 24 {
            segment = Segment { word: segment.word.repeat(segment.repeats as usize), repeats: 1, growth: 0 };
        }
        match merged.last_mut() {
            Some(last) if [&*last, &segment].iter().all(|both| (both.repeats, both.growth) == (1, 0)) => {
                last.word.extend(segment.word);
            }
            _ => merged.push(segment),
        }
    }
    merged
}
