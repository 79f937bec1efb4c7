//! Turns words into bit planes, 64 cells at a time.

use std::ops::Range;

use super::check::Layout;
use crate::board::Span;
use crate::place::{Line, LineBuffer};

/// The planes of one line.
#[derive(Debug, Default)]
pub(super) struct Canvas {
    buffer: LineBuffer,
    /// One army's bits of a word, repeated until 64 of them can be read from any phase.
    tape: Vec<u64>,
}

impl Canvas {
    /// Fills vacant cells with a word, over and over, starting `phase` cells into it.
    fn fill(&mut self, cells: Range<usize>, word: &[u8], phase: usize) {
        for army in (0..self.buffer.armies()).filter(|&army| word.contains(&(army as u8 + 1))) {
            self.tape.clear();
            self.tape.resize(word.len() / 64 + 2, 0);
            for (place, &cell) in word.iter().cycle().take(word.len() + cells.len().min(63)).enumerate() {
                self.tape[place / 64] |= u64::from(usize::from(cell) == army + 1) << (place % 64);
            }
            let (mut at, mut phase, whole_step) = (cells.start, phase, 64 % word.len());
            while at < cells.end {
                let len = (64 - at % 64).min(cells.end - at);
                let bits = bits_from(&self.tape, phase) & u64::MAX >> (64 - len);
                self.buffer.put_word(army, at / 64, bits << (at % 64));
                at += len;
                phase += if len == 64 { whole_step } else { len % word.len() };
                phase -= if phase >= word.len() { word.len() } else { 0 };
            }
        }
    }

    /// Paints some positions of one side of a ring of a pattern.
    pub(super) fn paint(&mut self, layout: &Layout, ring: i128, side: usize, positions: Range<i128>) {
        let (parts, t) = layout.line(ring, side);
        self.buffer.reset(parts[0].tally.len(), (positions.end - positions.start) as usize);
        for part in &parts[parts.partition_point(|part| part.end.at(t) <= positions.start)..] {
            let start = part.start.at(t);
            if start >= positions.end {
                break;
            }
            let (from, to) = (start.max(positions.start), part.end.at(t).min(positions.end));
            let phase = ((from - start) % part.word.len() as i128) as usize;
            self.fill((from - positions.start) as usize..(to - positions.start) as usize, &part.word, phase);
        }
    }

    /// Copies some positions of another line.
    pub(super) fn copy(&mut self, line: &Line<'_>, positions: Range<usize>) {
        self.buffer.reset(line.armies(), positions.len());
        for army in 0..line.armies() {
            for (word, from) in positions.clone().step_by(64).enumerate() {
                let bits = bits_from(line.plane(army), from) & u64::MAX >> (64 - (positions.end - from).min(64));
                self.buffer.put_word(army, word, bits);
            }
        }
    }

    pub(super) fn line(&self, span: Span) -> Line<'_> {
        self.buffer.line(span, span.len)
    }
}

/// The 64 bits of a plane from a position on. Those past its end are 0.
pub(super) fn bits_from(plane: &[u64], position: usize) -> u64 {
    let word = |number: usize| u128::from(plane.get(number).copied().unwrap_or(0));
    ((word(position / 64 + 1) << 64 | word(position / 64)) >> (position % 64)) as u64
}
