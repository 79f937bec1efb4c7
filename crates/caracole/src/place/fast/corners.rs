//! Leaps that land round a corner. They are recorded as soon as the piece is placed.

use std::ops::Range;

use fearless_simd::Simd;

use super::Fast;
use super::geometry::End;
use super::row::{below, ones};

impl Fast {
    /// Records the leaps that go round a corner from an army's pieces on some positions of its line.
    #[inline(always)]
    pub(super) fn turn_corners<S: Simd>(&mut self, simd: S, army: usize, pieces: Range<i64>) {
        let (line, len, zone) = (self.armies[army].line, self.armies[army].len, self.geometry.zone);
        if pieces.start < zone || pieces.end > len - zone || line < self.geometry.first_regular {
            self.record_corners(simd, army, pieces, self.first_unread(army) - 1);
        }
    }

    /// Leaps that land before line `oldest` are left out.
    #[inline(never)]
    pub(super) fn record_corners<S: Simd>(&mut self, simd: S, army: usize, pieces: Range<i64>, oldest: u64) {
        simd.vectorize(
            #[inline(always)]
            || {
                self.band.extend_to(simd, self.armies[army].line + self.geometry.span as u64);
                if self.armies[army].line < self.geometry.first_regular {
                    return self.record_by_coordinates(army, pieces, oldest);
                }
                if pieces.start < self.geometry.zone {
                    self.record_end(army, End::Head, &pieces, oldest);
                }
                if pieces.end > self.armies[army].len - self.geometry.zone {
                    self.record_end(army, End::Tail, &pieces, oldest);
                }
            },
        );
    }

    #[inline(always)]
    fn record_end(&mut self, number: usize, end: End, pieces: &Range<i64>, oldest: u64) {
        let army = &self.armies[number];
        let (line, zone_start, victims) =
            (army.line, self.geometry.zone_start(end, army.len), army.cornered & army.targets);
        for link in &self.geometry.moves(army.class, number).corner_links[end as usize] {
            let (target, start) = (line.wrapping_add_signed(link.lines), zone_start + link.source);
            if target < oldest {
                break;
            }
            let range = below(pieces.end - start) & !below(pieces.start - start);
            let sources = self.armies[number].row.window(start) & link.sources & range;
            if sources != 0 {
                let hits = ones(sources).fold(0, |hits, source| hits | link.hits[source % 64]);
                let slot = self.band.slot_mut(target);
                let position = self.geometry.zone_start(link.end, slot.span.len as i64) + link.target;
                slot.attacks[number].mark(position, hits);
                for victim in ones(victims) {
                    if self.armies[victim].line == target {
                        self.armies[victim].bar(position, hits);
                    }
                }
            }
        }
    }

    /// Near the origin every leap is looked up.
    #[inline(never)]
    fn record_by_coordinates(&mut self, number: usize, pieces: Range<i64>, oldest: u64) {
        let (span, victims) = (self.band.slot(self.armies[number].line).span, self.armies[number].targets);
        for position in pieces {
            if self.armies[number].row.word(position) >> (position & 63) & 1 == 0 {
                continue;
            }
            let (cell, leaps) = (span.cell(position as usize), self.rule.pieces()[number].leaps());
            let landings = leaps.iter().filter_map(|&leap| self.centre.place_of(cell + leap));
            for (target, position) in landings.filter(|&(target, _)| target >= oldest) {
                self.band.slot_mut(target).attacks[number].mark(position, 1);
                for victim in ones(victims) {
                    if self.armies[victim].line == target {
                        self.armies[victim].bar(position, 1);
                    }
                }
            }
        }
    }
}
