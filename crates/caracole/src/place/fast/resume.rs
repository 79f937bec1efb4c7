//! The band as a [`Position`], and back. A position holds only pieces; their attacks are worked out again.

use std::mem;

use fearless_simd::Simd;

use super::Fast;
use super::army::RETIRED;
use super::row::below;
use crate::Result;
use crate::error::bad_input;
use crate::place::checkpoint::{ArmyPosition, Position};

impl Fast {
    /// `None` once an army is retired. The cursors must be settled.
    pub(super) fn capture(&self) -> Option<Position> {
        let capture_army = |(number, army): (usize, &super::Army)| {
            (army.line != RETIRED).then(|| {
                let mut words = Vec::new();
                for line in self.band.first()..army.line {
                    let slot = self.band.slot(line);
                    words.extend(slot.pieces[number].plane(slot.span.len as i64));
                }
                let pieces = army.row.plane(army.len).iter().zip((0..).step_by(64));
                words.extend(pieces.map(|(word, position)| word & below(army.cursor - position)));
                ArmyPosition { line: army.line, words }
            })
        };
        // A line that the goal cut short is sent again by a longer run.
        let final_lines = self.sent.min(self.geometry.lines.line_of(self.goal.cells).0);
        let armies = self.armies.iter().enumerate().map(capture_army).collect::<Option<_>>()?;
        Some(Position { rounds: self.rounds, first_line: self.band.first(), final_lines, armies })
    }

    #[inline(always)]
    pub(super) fn restore<S: Simd>(&mut self, simd: S, position: &Position) -> Result<()> {
        if position.first_line > position.final_lines.saturating_sub(self.geometry.span as u64) {
            return Err(bad_input!("the checkpoint is damaged: it lacks lines that its pieces could attack from"));
        }
        for (number, saved) in position.armies.iter().enumerate() {
            self.band.extend_to(simd, saved.line);
            for (line, plane) in position.planes(self.geometry.lines, number) {
                let slot = self.band.slot_mut(line);
                let (mut row, len) = (mem::take(&mut slot.pieces[number]), slot.span.len as i64);
                plane.iter().zip((0..).step_by(64)).for_each(|(&word, at)| row.mark(at, word));
                self.record_attacks(simd, number, line, &row, position.final_lines);
                let army = &mut self.armies[number];
                (army.line, army.class, army.len) = (line, self.geometry.class_of(line), len);
                army.begin(row, 0, 0);
                // With the cursor at the end, the army loses nothing to its own or others' leaps.
                army.cursor = len;
                self.record_corners(simd, number, 0..len, position.final_lines);
                let row = mem::take(&mut self.armies[number].row);
                let slot = self.band.slot_mut(line);
                (slot.counts[number], slot.pieces[number]) = (row.count(simd, 0, len), row);
            }
            self.armies[number].line = RETIRED;
        }
        for (number, saved) in position.armies.iter().enumerate() {
            self.reenter(simd, number, position, saved.line);
        }
        for number in 0..self.armies.len() {
            self.tie(simd, number);
        }
        Ok(())
    }

    /// Gives an army its row back: its pieces, and after the last of them the cells that are still open.
    #[inline(always)]
    fn reenter<S: Simd>(&mut self, simd: S, number: usize, position: &Position, line: u64) {
        let plane = |army: usize| {
            position.planes(self.geometry.lines, army).find(|&(at, _)| at == line).map(|(_, plane)| plane)
        };
        let slot = self.band.slot_mut(line);
        let (mut row, len, placed) = (mem::take(&mut slot.pieces[number]), slot.span.len as i64, slot.counts[number]);
        let cursor = if placed == 0 { 0 } else { row.past_ones(simd, 0, placed, len) };
        let enemies: Vec<_> =
            (0..self.armies.len()).filter(|&army| self.armies[army].targets >> number & 1 == 1).collect();
        let planes: Vec<_> = (0..self.armies.len()).filter_map(plane).collect();
        for at in (0..len).step_by(64) {
            let attacked = enemies.iter().fold(0, |bits, &enemy| bits | slot.attacks[enemy].word(at));
            let closed = planes.iter().fold(attacked, |bits, plane| bits | plane[at as usize / 64]);
            row.mark(at, !closed & below(len - at) & !below(cursor - at));
        }
        let (army, left) = (&mut self.armies[number], row.count(simd, cursor, len));
        army.begin(row, left, self.rounds - placed);
        (army.line, army.class, army.len, army.cursor) = (line, self.geometry.class_of(line), len, cursor);
    }
}
