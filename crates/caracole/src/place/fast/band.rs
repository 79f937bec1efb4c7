//! The lines around the cursors: the engine's whole memory.

use std::collections::VecDeque;

use fearless_simd::Simd;

use super::row::{BLOCK, Row};
use crate::board::{Lines, Span};

/// What is known of one line.
#[derive(Debug)]
pub(super) struct Slot {
    pub span: Span,
    /// By army: the cells that it attacks or holds, from the lines that it has left and round corners.
    /// The words of a solid block are not written.
    pub attacks: Vec<Row>,
    /// By army: its pieces, once it has left the line. Until then the row holds whatever an earlier line
    /// of the same side left in it, which is mostly right already.
    pub pieces: Vec<Row>,
    pub counts: Vec<u64>,
    blocks: usize,
}

#[derive(Debug)]
pub(super) struct Band {
    lines: Lines,
    armies: usize,
    slots: VecDeque<Box<Slot>>,
    /// The number of the first line held.
    first: u64,
    /// Slots to use again, by side. They are boxed because they move once a line.
    #[expect(clippy::vec_box)]
    spare: Vec<Vec<Box<Slot>>>,
    pub bytes: u64,
}

/// Blocks for a line and for what shifts spill past its end.
fn blocks_for(len: usize) -> usize {
    len / BLOCK as usize + 2
}

/// With room to grow, so that a slot serves many rings.
fn spacious(blocks: usize) -> usize {
    blocks + blocks / 8 + 2
}

impl Band {
    pub(super) fn new(lines: Lines, armies: usize, first: u64) -> Self {
        let spare = (0..lines.sides_per_ring()).map(|_| Vec::new()).collect();
        Self { lines, armies, slots: VecDeque::new(), first, spare, bytes: 0 }
    }

    /// The most that one line of this length takes.
    pub(super) fn slot_bytes(armies: usize, len: usize) -> u64 {
        2 * armies as u64 * Row::bytes(spacious(blocks_for(len)))
    }

    #[inline(always)]
    pub(super) fn slot(&self, line: u64) -> &Slot {
        &self.slots[(line - self.first) as usize]
    }

    #[inline(always)]
    pub(super) fn slot_mut(&mut self, line: u64) -> &mut Slot {
        &mut self.slots[(line - self.first) as usize]
    }

    pub(super) fn first(&self) -> u64 {
        self.first
    }

    /// Makes sure that every line up to this one has a slot.
    #[inline(always)]
    pub(super) fn extend_to<S: Simd>(&mut self, simd: S, line: u64) {
        while self.first + self.slots.len() as u64 <= line {
            let mut slot = self.take_spare(self.first + self.slots.len() as u64);
            for row in &mut slot.attacks {
                row.clear(simd);
            }
            self.slots.push_back(slot);
        }
    }

    fn take_spare(&mut self, line: u64) -> Box<Slot> {
        let span = self.lines.span(line);
        let side = (line as u32 % self.spare.len() as u32) as usize;
        match self.spare[side].pop() {
            Some(mut slot) if slot.blocks >= blocks_for(span.len) => {
                slot.span = span;
                return slot;
            }
            Some(outgrown) => self.bytes -= 2 * self.armies as u64 * Row::bytes(outgrown.blocks),
            None => {}
        }
        self.bytes += Self::slot_bytes(self.armies, span.len);
        let blocks = spacious(blocks_for(span.len));
        let rows = || (0..self.armies).map(|_| Row::blank(blocks)).collect();
        Box::new(Slot { span, attacks: rows(), pieces: rows(), counts: vec![0; self.armies], blocks })
    }

    pub(super) fn release_before(&mut self, line: u64) {
        while self.first < line {
            let side = (self.first as u32 % self.spare.len() as u32) as usize;
            self.spare[side].extend(self.slots.pop_front());
            self.first += 1;
        }
    }
}
