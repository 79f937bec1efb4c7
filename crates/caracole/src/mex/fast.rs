//! Mex labelling with a band of recent values for leaps, and a set of values for each track that a rider runs on.

use super::Value;
use super::neighbours::Neighbours;
use super::run::Labeller;
use crate::board::{Board, Cell, Span};
use crate::hash::HashMap;
use crate::piece::Ride;
use crate::rule::MexRule;

pub(super) struct Fast {
    board: Board,
    /// The cells from which a leap lands on the one being labelled.
    leapers: Neighbours,
    /// A leap crosses no more rings than this.
    depth: u64,
    /// The values from index `dropped` on.
    band: Vec<Value>,
    dropped: u64,
    rides: Vec<(Ride, HashMap<i64, usize>)>,
    tracks: Vec<Track>,
    track_bytes: usize,
    /// For the cell being labelled: its track of each ride, those of them that attack it as a whole, and other values.
    crossed: Vec<usize>,
    whole: Vec<usize>,
    singles: Values,
}

/// The bits of [`BLOCK`] values: a cache line, which the compiler joins to another in a few instructions.
type Block = [u64; BLOCK / 64];
const BLOCK: usize = 512;
const FULL: Block = [u64::MAX; BLOCK / 64];

/// A set of values, one bit each.
#[derive(Default)]
struct Values {
    blocks: Vec<Block>,
    /// How many blocks at the start are full.
    full: usize,
}

impl Values {
    #[inline]
    fn insert(&mut self, value: Value) {
        let (block, bit) = (value as usize / BLOCK, value as usize % BLOCK);
        if block >= self.blocks.len() {
            self.blocks.resize(block + 1, Block::default());
        }
        self.blocks[block][bit / 64] |= 1 << (bit % 64);
    }

    #[inline]
    fn block(&self, block: usize) -> Block {
        self.blocks.get(block).copied().unwrap_or_default()
    }
}

/// The labelled cells of one track.
#[derive(Default)]
struct Track {
    values: Values,
    /// For a one-way ride: each cell's distance along the track, with its value, and the least and greatest distance.
    cells: Vec<(i64, Value)>,
    ends: Option<(i64, i64)>,
}

impl Track {
    fn bytes(&self) -> usize {
        self.values.blocks.capacity() * size_of::<Block>() + self.cells.capacity() * size_of::<(i64, Value)>()
    }
}

impl Fast {
    pub(super) fn new(rule: &MexRule) -> Self {
        let leaps = rule.piece().leaps();
        Self {
            board: rule.board().clone(),
            leapers: Neighbours::new(rule.board(), leaps.iter().map(|&leap| -leap)),
            depth: 2 * leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0),
            band: Vec::new(),
            dropped: 0,
            rides: Ride::all(rule.piece()).into_iter().map(|ride| (ride, HashMap::default())).collect(),
            tracks: Vec::new(),
            track_bytes: 0,
            crossed: Vec::new(),
            whole: Vec::new(),
            singles: Values::default(),
        }
    }

    /// Forgets the values that no leap can reach from this line on.
    fn trim(&mut self, span: &Span) {
        let stale = match self.board.lines() {
            _ if self.depth == 0 => span.label,
            Some(lines) => span.ring.checked_sub(self.depth + 1).map_or(0, |ring| lines.cells_within(ring)),
            None => 0,
        } as u64;
        if (stale - self.dropped) * 2 > self.band.len() as u64 {
            self.band.drain(..(stale - self.dropped) as usize);
            self.dropped = stale;
        }
    }

    /// Notes the values that riders bring to a cell.
    fn gather_rides(&mut self, cell: Cell) {
        self.crossed.clear();
        self.whole.clear();
        for (ride, numbers) in &mut self.rides {
            let number = *numbers.entry(ride.track(cell)).or_insert_with(|| {
                self.tracks.push(Track::default());
                self.tracks.len() - 1
            });
            self.crossed.push(number);
            let (track, here) = (&self.tracks[number], ride.distance(cell));
            match track.ends {
                Some((least, _)) if here < least => {}
                Some((_, greatest)) if here < greatest => {
                    track.cells.iter().filter(|&&(at, _)| at < here).for_each(|&(_, value)| self.singles.insert(value));
                }
                _ => self.whole.push(number),
            }
        }
    }

    fn least_missing(&self) -> Value {
        let sets = || self.whole.iter().map(|&number| &self.tracks[number].values);
        let mut block = sets().map(|set| set.full).max().unwrap_or(0);
        loop {
            let mut taken = self.singles.block(block);
            for set in sets() {
                taken.iter_mut().zip(set.block(block)).for_each(|(taken, word)| *taken |= word);
            }
            if let Some(word) = taken.iter().position(|&word| word != u64::MAX) {
                return (block * BLOCK + word * 64) as Value + taken[word].trailing_ones();
            }
            block += 1;
        }
    }

    fn record_rides(&mut self, cell: Cell, value: Value) {
        for ((ride, _), &number) in self.rides.iter().zip(&self.crossed) {
            let track = &mut self.tracks[number];
            let before = track.bytes();
            track.values.insert(value);
            while track.values.blocks.get(track.values.full) == Some(&FULL) {
                track.values.full += 1;
            }
            if !ride.both_ways {
                let here = ride.distance(cell);
                track.cells.push((here, value));
                track.ends = Some(track.ends.map_or((here, here), |ends| (ends.0.min(here), ends.1.max(here))));
            }
            self.track_bytes += track.bytes() - before;
        }
    }
}

impl Labeller for Fast {
    fn label(&mut self, span: &Span) -> &[Value] {
        self.trim(span);
        self.leapers.enter(span);
        // Values below 64 are kept in a register, and most leapers have no others.
        let small = self.rides.is_empty() && self.leapers.len() < 64;
        for position in 0..span.len {
            let mut low = 0_u64;
            self.leapers.each(position, |index| match self.band.get((index - self.dropped) as usize) {
                Some(&value) if small => low |= 1 << value,
                Some(&value) => self.singles.insert(value),
                None => {}
            });
            if small {
                self.band.push(low.trailing_ones());
                continue;
            }
            self.gather_rides(span.cell(position));
            let value = self.least_missing();
            self.record_rides(span.cell(position), value);
            self.singles.blocks.clear();
            self.band.push(value);
        }
        &self.band[self.band.len() - span.len..]
    }

    fn cost_of_a_cell(&self) -> u64 {
        (1 + 2 * self.leapers.len() + 30 * self.rides.len()) as u64
    }

    fn bytes(&self) -> u64 {
        let tracks = self.tracks.capacity() * (size_of::<Track>() + size_of::<(i64, usize)>());
        (self.band.capacity() * size_of::<Value>() + tracks + self.track_bytes) as u64
    }

    fn least_bytes(&self, cells: u64) -> u64 {
        let band = if self.board.lines().is_some() { (self.depth * cells.isqrt()).min(cells) } else { cells };
        // The cells of a track differ in value, so each takes a bit or more.
        let bits = |(ride, _): &(Ride, _)| if ride.both_ways { 1 } else { 8 * size_of::<(i64, Value)>() as u64 };
        let tracks = (cells / 8).saturating_mul(self.rides.iter().map(bits).sum());
        tracks.saturating_add(if self.depth == 0 { 0 } else { band.saturating_mul(size_of::<Value>() as u64) })
    }
}
