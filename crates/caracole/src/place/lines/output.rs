//! Sends lines on, with the pieces of allies put together.

use super::field::Field;
use super::geometry::Geometry;
use super::leapers::Leapers;
use super::store::Store;
use crate::bits::below;
use crate::board::Span;
use crate::place::crop::Outlet;
use crate::place::{Line, LineBuffer, Needs, Planes};
use crate::rule::MAX_ARMIES;

pub(super) struct Output {
    /// How many lines have been sent on.
    pub sent: u64,
    /// How many the goal needs.
    pub needed: u64,
    /// The first label of the next.
    label: u64,
    /// By army: the army of the rule that it plays for.
    plays_for: Vec<usize>,
    counts: Vec<u64>,
    buffer: LineBuffer,
}

impl Output {
    pub(super) fn new(leapers: &Leapers, sent: u64, needed: u64) -> Self {
        let plays_for: Vec<usize> = leapers.armies.iter().map(|army| army.plays_for).collect();
        let counts = vec![0; plays_for.iter().max().map_or(0, |last| last + 1)];
        Self {
            sent,
            needed,
            label: leapers.lines.span(sent).label as u64,
            plays_for,
            counts,
            buffer: LineBuffer::default(),
        }
    }

    /// Sends the lines before `trailing`, which every army has left. Returns the work that the sink was given.
    #[inline(never)]
    pub(super) fn send_final(
        &mut self,
        geometry: &Geometry,
        store: &Store,
        trailing: u64,
        outlet: &mut Outlet<'_>,
    ) -> u64 {
        let mut work = 0;
        let needs_nothing = outlet.sink.needs() == Needs::Nothing;
        while self.sent < trailing.min(self.needed) {
            let record = store.record(self.sent);
            // Only the last line can be cut short.
            if needs_nothing && self.sent + 1 < self.needed {
                outlet.count_by(
                    record.track.len as u64,
                    self.plays_for.iter().copied().zip(record.counts.iter().copied()),
                );
                outlet.reach(record.track.ring as u64);
                self.sent += 1;
                self.label += record.track.len as u64;
                continue;
            }
            let span = geometry.span(&record.track, self.label);
            self.counts.fill(0);
            for (&army, count) in self.plays_for.iter().zip(&record.counts) {
                self.counts[army] += count;
            }
            let line = Line { span, decided: span.len, planes: Planes::Rows(&[]), counts: &self.counts };
            let planes = record.pieces.iter().map(|row| row.plane(record.track.len));
            if outlet.counts_suffice(&span) {
                outlet.send(&line);
            } else if self.plays_for.len() == self.counts.len() {
                let mut rows = [&[][..]; MAX_ARMIES];
                self.plays_for.iter().zip(planes).for_each(|(&army, plane)| rows[army] = plane);
                outlet.send(&Line { planes: Planes::Rows(&rows), ..line });
                work += span.len as u64 / 8;
            } else {
                self.send_joined(span, span.len, planes.map(|plane| plane.iter().copied()), outlet);
                work += span.len as u64 / 8;
            }
            self.sent += 1;
            self.label += span.len as u64;
        }
        work
    }

    /// After the last round: the lines from the trailing army's to the leading army's.
    pub(super) fn send_undecided(&mut self, field: &Field, store: &Store, outlet: &mut Outlet<'_>) {
        let mut cursors = vec![(0, 0); self.counts.len()];
        for (army, &plays_for) in field.armies.iter().zip(&self.plays_for) {
            cursors[plays_for] = cursors[plays_for].max((army.track.line, army.row.past_last_one(army.cursor)));
        }
        let (Some(&(trailing, decided)), Some(&(leading, _))) = (cursors.iter().min(), cursors.iter().max()) else {
            return;
        };
        for line in self.sent..=leading {
            let span = field.geometry.lines.span(line);
            let decided = match line.cmp(&trailing) {
                std::cmp::Ordering::Less => span.len,
                std::cmp::Ordering::Equal => decided as usize,
                std::cmp::Ordering::Greater => 0,
            };
            let planes = (0..field.armies.len()).map(|army| pieces_on(field, store, army, line));
            self.send_joined(span, decided, planes, outlet);
        }
    }

    fn send_joined(
        &mut self,
        span: Span,
        decided: usize,
        planes: impl Iterator<Item = impl Iterator<Item = u64>>,
        outlet: &mut Outlet<'_>,
    ) {
        self.buffer.reset(self.counts.len(), span.len);
        for (&army, plane) in self.plays_for.iter().zip(planes) {
            plane.enumerate().for_each(|(word, bits)| self.buffer.put_word(army, word, bits));
        }
        outlet.send(&self.buffer.line(span, decided));
    }
}

/// The plane of an army's pieces on a line of the store, or no words if it has not come so far.
/// Its cursor must have caught up.
pub(super) fn pieces_on<'a>(
    field: &'a Field,
    store: &'a Store,
    number: usize,
    line: u64,
) -> impl Iterator<Item = u64> + 'a {
    let army = &field.armies[number];
    let record = store.record(line);
    let (plane, end) = match army.track.line.cmp(&line) {
        std::cmp::Ordering::Greater => (record.pieces[number].plane(record.track.len), record.track.len),
        std::cmp::Ordering::Equal => (army.row.plane(record.track.len), army.cursor),
        std::cmp::Ordering::Less => (&[][..], 0),
    };
    plane.iter().zip((0..).step_by(64)).map(move |(word, position)| word & below(end - position))
}
