//! Sends lines on.

use super::Fast;
use crate::place::Planes;
use crate::place::crop::Outlet;
use crate::place::{Line, LineBuffer};
use crate::rule::MAX_ARMIES;

impl Fast {
    /// Sends the lines that every army has left, and frees those that no checkpoint would need.
    #[inline(never)]
    pub(super) fn send_final_lines(&mut self, trailing: u64, outlet: &mut Outlet<'_>) {
        while self.sent < trailing.min(self.needed) {
            let slot = self.band.slot(self.sent);
            let line =
                Line { span: slot.span, decided: slot.span.len, planes: Planes::Rows(&[]), counts: &slot.counts };
            if outlet.counts_suffice(&slot.span) {
                outlet.send(&line);
            } else {
                let mut rows = [&[][..]; MAX_ARMIES];
                for (plane, row) in rows.iter_mut().zip(&slot.pieces) {
                    *plane = row.plane(slot.span.len as i64);
                }
                outlet.send(&Line { planes: Planes::Rows(&rows), ..line });
                // The sink's work counts too, so that a budget stays short.
                self.work += slot.span.len as u64 / 8;
            }
            self.sent += 1;
        }
        self.band.release_before(self.sent.saturating_sub(self.geometry.span as u64 + 1));
    }

    /// The positions of an army's pieces on a line of the band. Its cursor must be settled.
    pub(super) fn pieces_on(&self, number: usize, line: u64) -> impl Iterator<Item = i64> {
        let (army, slot) = (&self.armies[number], self.band.slot(line));
        match army.line.cmp(&line) {
            std::cmp::Ordering::Greater => slot.pieces[number].positions(0, slot.span.len as i64),
            std::cmp::Ordering::Equal => army.row.positions(0, army.cursor),
            std::cmp::Ordering::Less => army.row.positions(0, 0),
        }
    }

    /// After the last round: the lines from the trailing army's to the leading army's.
    pub(super) fn send_undecided_lines(&self, outlet: &mut Outlet<'_>) {
        let last_armies = (0..self.armies.len()).filter(|&army| self.armies[army].line == self.sent);
        let last_piece = last_armies.filter_map(|army| self.pieces_on(army, self.sent).last()).min();
        let mut decided = last_piece.map_or(0, |position| position as usize + 1);
        let mut buffer = LineBuffer::default();
        for line in self.sent..=self.armies.iter().map(|army| army.line).max().unwrap_or(0) {
            let span = self.band.slot(line).span;
            buffer.reset(self.armies.len(), span.len);
            for army in 0..self.armies.len() {
                self.pieces_on(army, line).for_each(|position| buffer.put(army, position as usize));
            }
            outlet.send(&buffer.line(span, std::mem::take(&mut decided)));
        }
    }
}
