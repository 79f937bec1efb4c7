//! The lines around the cursors: the engine's whole memory.

use std::collections::VecDeque;

use fearless_simd::Simd;

use super::attacks::Attacks;
use super::geometry::{Geometry, Track};
use super::row::{BLOCK, Row};
use super::squares::Squares;

/// What is known of one line.
#[derive(Debug)]
pub(super) struct Record {
    pub track: Track,
    pub attacks: Attacks,
    /// By army: its pieces, once it has left the line. Until then the row holds whatever an earlier line
    /// of the same side left in it, which is mostly right already.
    pub pieces: Box<[Row]>,
    pub counts: Box<[u64]>,
}

impl Record {
    /// Hands an army its row, for an empty one. Most lines that long leaps reach are far ahead, so rows are made only now.
    #[inline(always)]
    pub(super) fn lend_row(&mut self, army: usize, row: &mut Row) {
        std::mem::swap(row, &mut self.pieces[army]);
        if row.summaries.is_empty() {
            *row = Row::blank(self.attacks.room);
        }
    }
}

#[derive(Debug)]
pub(super) struct Store {
    armies: usize,
    records: VecDeque<Box<Record>>,
    /// The number of the first line held.
    first: u64,
    /// The first line not held yet.
    next: Track,
    /// Records to use again, by side. They are boxed because they move once a line.
    #[expect(clippy::vec_box)]
    released: Vec<Vec<Box<Record>>>,
    /// Attacks that are not in the records yet.
    pub squares: Squares,
    bytes: u64,
}

/// Blocks for a line, and for the position at its end.
fn blocks_for(len: i64) -> usize {
    (len / BLOCK) as usize + 1
}

/// With room to grow, so that a record serves many rings.
fn spacious(blocks: usize) -> usize {
    blocks + blocks / 8 + 1
}

impl Store {
    pub(super) fn new(geometry: &Geometry, armies: usize, first: u64) -> Self {
        let released = geometry.sides.iter().map(|_| Vec::new()).collect();
        let next = geometry.track(first);
        let squares = Squares::new(geometry, next.ring);
        Self { armies, records: VecDeque::new(), first, next, released, squares, bytes: 0 }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes + self.squares.bytes
    }

    /// The record of a line, with every attack on it so far.
    #[inline(always)]
    pub(super) fn complete_record(&mut self, geometry: &Geometry, line: u64) -> &Record {
        let record = &mut self.records[(line - self.first) as usize];
        self.squares.hand_over(geometry, &record.track, &mut record.attacks);
        record
    }

    /// The most that one line of this length takes.
    pub(super) fn record_bytes(armies: usize, len: i64) -> u64 {
        Self::bytes_with_room(armies, spacious(blocks_for(len)))
    }

    fn bytes_with_room(armies: usize, blocks: usize) -> u64 {
        Attacks::bytes(armies, blocks) + armies as u64 * Row::bytes(blocks)
    }

    #[inline(always)]
    pub(super) fn record(&self, line: u64) -> &Record {
        &self.records[(line - self.first) as usize]
    }

    #[inline(always)]
    pub(super) fn record_mut(&mut self, line: u64) -> &mut Record {
        &mut self.records[(line - self.first) as usize]
    }

    pub(super) fn first(&self) -> u64 {
        self.first
    }

    /// Makes sure that every line up to this one has a record.
    #[inline(always)]
    pub(super) fn extend_to<S: Simd>(&mut self, simd: S, geometry: &Geometry, line: u64) {
        if self.next.line <= line {
            self.extend(simd, geometry, line);
        }
    }

    #[inline(never)]
    fn extend<S: Simd>(&mut self, simd: S, geometry: &Geometry, line: u64) {
        vectorized!(simd, {
            while self.next.line <= line {
                let track = self.next;
                let mut record = match self.released[track.side].pop() {
                    Some(record) if record.attacks.room >= blocks_for(track.len) => record,
                    outgrown => self.allocate(outgrown),
                };
                record.track = track;
                record.attacks.clear(simd);
                self.records.push_back(record);
                self.next = geometry.track_after(&track);
            }
        });
    }

    #[inline(never)]
    fn allocate(&mut self, outgrown: Option<Box<Record>>) -> Box<Record> {
        self.bytes -= outgrown.map_or(0, |record| Self::bytes_with_room(self.armies, record.attacks.room));
        self.bytes += Self::record_bytes(self.armies, self.next.len);
        Box::new(Record {
            track: self.next,
            attacks: Attacks::blank(self.armies, spacious(blocks_for(self.next.len))),
            pieces: (0..self.armies).map(|_| Row::default()).collect(),
            counts: vec![0; self.armies].into(),
        })
    }

    pub(super) fn release_before(&mut self, line: u64) {
        while self.first < line {
            let record = self.records.pop_front().expect("only lines that were sent are released");
            self.squares.release_before(record.track.ring);
            self.released[record.track.side].push(record);
            self.first += 1;
        }
    }
}
