//! A piece that jumps to the lowest unvisited prime within its range on the spiral.
//!
//! The unvisited primes are sieved into a bitmap by label. Along a side, each ring that the piece reaches is one
//! stretch of that bitmap, and the innermost stretch that holds a prime has the best move.

use super::spiral::{self, NEAR};
use crate::Result;
use crate::board::{Cell, Offset};
use crate::expr::Expr;
use crate::rule::WalkRule;
use crate::walk::field::{Choice, Closed, Field, Sprint, Stand};
use crate::walk::visits::Visits;

/// A chunk is dropped when its last prime is visited. Smaller ones go sooner, but the table of them is longer.
const CHUNK_WORDS: usize = 1024;
const CHUNK: u64 = 64 * CHUNK_WORDS as u64;

/// The sieve runs from 2, so a start further out takes the general search.
const FURTHEST_START: u64 = 2000;

/// Roughly the nanoseconds that one ring of the piece's range takes.
const RING_COST: u64 = 4;

struct Chunk {
    words: [u64; CHUNK_WORDS],
    primes: u32,
}

/// The open primes. Every other cell counts as open too, but is no candidate.
struct Sieve {
    start: Cell,
    first: u64,
    chunks: Vec<Option<Box<Chunk>>>,
    alive: u64,
    primes: std::iter::Peekable<primal::Primes>,
}

pub(super) struct Primes {
    range: i64,
    sieve: Sieve,
}

impl Sieve {
    #[inline(always)]
    fn label(&self, cell: Cell) -> u64 {
        spiral::index(cell) + self.first
    }

    /// Sieves through the ring after `ring`, so that a stretch may be read past its end.
    #[inline]
    fn cover(&mut self, ring: u64) {
        while self.chunks.len() as u64 * CHUNK < (2 * ring + 3).pow(2) + self.first + 128 {
            self.add_chunk();
        }
    }

    #[cold]
    fn add_chunk(&mut self) {
        let end = (self.chunks.len() as u64 + 1) * CHUNK;
        let mut chunk = Box::new(Chunk { words: [0; _], primes: 0 });
        while let Some(prime) = self.primes.next_if(|&prime| (prime as u64) < end) {
            chunk.words[prime / 64 % CHUNK_WORDS] |= 1 << (prime % 64);
            chunk.primes += 1;
        }
        self.chunks.push(Some(chunk));
        self.alive += 1;
    }

    #[inline(always)]
    fn word(&self, number: u64) -> u64 {
        self.chunks[number as usize / CHUNK_WORDS]
            .as_ref()
            .map_or(0, |chunk| chunk.words[number as usize % CHUNK_WORDS])
    }

    /// The 64 bits from a label on.
    #[inline(always)]
    fn bits(&self, label: u64) -> u64 {
        let word = (label / 64) as usize % CHUNK_WORDS;
        let (low, high) = match &self.chunks[(label / CHUNK) as usize] {
            Some(chunk) if word + 1 < CHUNK_WORDS => (chunk.words[word], chunk.words[word + 1]),
            _ => (self.word(label / 64), self.word(label / 64 + 1)),
        };
        // Two shifts, since one of 64 places would not give 0.
        low >> (label % 64) | high << 1 << (63 - label % 64)
    }

    /// How far the first open prime lies past `label`, among the next `length` labels.
    #[inline(always)]
    fn first_open(&self, label: u64, length: u64) -> Option<u64> {
        if length < 64 {
            let open = self.bits(label) & ((1 << length) - 1);
            return (open != 0).then(|| open.trailing_zeros().into());
        }
        let mut passed = 0;
        while passed < length {
            let zeros = u64::from(self.bits(label + passed).trailing_zeros());
            passed += zeros;
            if zeros < 64 {
                break;
            }
        }
        (passed < length).then_some(passed)
    }
}

impl Closed for Sieve {
    fn contains(&mut self, cell: Cell) -> bool {
        let sieved = |label: &u64| *label < self.chunks.len() as u64 * CHUNK;
        let label = (cell.chebyshev() < NEAR).then(|| self.label(cell)).filter(sieved);
        cell == self.start
            || label.is_some_and(|label| self.word(label / 64) >> (label % 64) & 1 == 0 && primal::is_prime(label))
    }

    #[inline]
    fn insert(&mut self, cell: Cell) {
        self.cover(cell.chebyshev());
        let label = self.label(cell);
        let place = &mut self.chunks[(label / CHUNK) as usize];
        let Some(chunk) = place else { return };
        let word = &mut chunk.words[label as usize / 64 % CHUNK_WORDS];
        chunk.primes -= (*word >> (label % 64) & 1) as u32;
        *word &= !(1 << (label % 64));
        if chunk.primes == 0 {
            *place = None;
            self.alive -= 1;
        }
    }

    fn bytes(&self) -> u64 {
        self.alive * size_of::<Chunk>() as u64 + size_of_val(self.chunks.as_slice()) as u64
    }
}

impl Primes {
    /// For a lone piece that goes anywhere by label. `None` unless it is allowed just the primes of the whole spiral.
    pub(super) fn new(rule: &WalkRule, allow: &Expr, range: u64) -> Option<Self> {
        let start = rule.start();
        let first = rule.board().first();
        let fits = allow.to_string() == "prime(label)"
            && spiral::is_whole_board(rule)
            && first <= 1
            && start.chebyshev() <= FURTHEST_START;
        let sieve = || Sieve {
            start,
            first: first as u64,
            chunks: Vec::new(),
            alive: 0,
            primes: primal::Primes::all().peekable(),
        };
        fits.then(|| Self { range: range as i64, sieve: sieve() })
    }

    /// Finds the lowest open prime within range.
    #[inline]
    fn best(&mut self, from: Cell) -> Option<Cell> {
        let (range, Cell { x, y }) = (self.range, from);
        self.sieve.cover(from.chebyshev() + range as u64);
        if x.abs().abs_diff(y.abs()) <= 2 * range as u64 {
            return self.best_near_corner(from);
        }
        let outward = if x.abs() > y.abs() { Offset::new(x.signum(), 0) } else { Offset::new(0, y.signum()) };
        let along = Offset::new(-outward.dy, outward.dx);
        let corner = from - outward * range - along * range;
        let mut label = self.sieve.label(corner);
        let mut growth = self.sieve.label(corner + outward) - label;
        for ring in 0..=2 * range {
            if let Some(passed) = self.sieve.first_open(label, 2 * range as u64 + 1) {
                return Some(corner + outward * ring + along * passed as i64);
            }
            (label, growth) = (label + growth, growth + 8);
        }
        None
    }

    /// Cuts each side of each ring, in label order, down to the piece's range.
    #[cold]
    fn best_near_corner(&self, from: Cell) -> Option<Cell> {
        let (range, own_ring) = (self.range, from.chebyshev() as i64);
        // The origin is no prime, and its ring has no sides.
        let rings = (own_ring - range).max(1)..=own_ring + range;
        let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        rings.flat_map(|ring| sides.map(|side| (ring, side))).find_map(|(ring, (dx, dy))| {
            let (outward, along) = (Offset::new(dx, dy), Offset::new(-dy, dx));
            let (height, middle) = (from.x * dx + from.y * dy, from.y * dx - from.x * dy);
            let (first, last) = ((middle - range).max(1 - ring), (middle + range).min(ring));
            let start = Cell::ORIGIN + outward * ring + along * first;
            let is_reached = (ring - height).abs() <= range && first <= last;
            let passed =
                is_reached.then(|| self.sieve.first_open(self.sieve.label(start), (last - first + 1) as u64))??;
            Some(start + along * passed as i64)
        })
    }
}

impl Field for Primes {
    fn closed(&mut self) -> &mut dyn Closed {
        &mut self.sieve
    }

    fn choose(&mut self, stand: &Stand, _: &Visits, work: &mut u64) -> Result<Choice> {
        *work += self.range as u64 * RING_COST;
        Ok(self.best(stand.cell).into())
    }

    fn sprints(&self) -> bool {
        true
    }

    fn sprint(&mut self, sprint: &mut Sprint) {
        while sprint.left > 0 {
            let Some(next) = self.best(sprint.cell) else { break };
            self.sieve.insert(next);
            sprint.land(next);
            sprint.work += self.range as u64 * RING_COST;
        }
    }
}
