//! An army leaves one line and enters the next. This is where attacks are recorded and read, a vector at a time.

use std::mem;

use fearless_simd::{Simd, prelude::*, u64x8};

use super::army::RETIRED;
use super::geometry::{Link, NO_LINK, OCCUPIES};
use super::row::{BLOCK, Row, Summary, below, first_cells, ones};
use super::tuning::cost;
use super::{Fast, Tie};
use crate::rule::MAX_ARMIES;

impl Fast {
    /// Puts an army's cursor on its next candidate, on whatever line that is.
    #[inline(always)]
    pub(super) fn seek<S: Simd>(&mut self, simd: S, army: usize) {
        if self.armies[army].left == 0 {
            self.march(simd, army);
        }
        let army = &mut self.armies[army];
        if army.owed == 0 && army.line != RETIRED {
            army.cursor = army.row.next_one(army.cursor);
        }
    }

    /// Takes an army that has no candidate left to the next line on which it has one.
    #[inline(never)]
    pub(super) fn march<S: Simd>(&mut self, simd: S, army: usize) {
        simd.vectorize(
            #[inline(always)]
            || {
                while self.armies[army].left == 0 {
                    let next = self.armies[army].line + 1;
                    self.leave(simd, army);
                    self.enter(simd, army, next);
                }
            },
        );
    }

    #[inline(always)]
    fn leave<S: Simd>(&mut self, simd: S, number: usize) {
        let army = &mut self.armies[number];
        let (line, row, count) = (army.line, mem::take(&mut army.row), self.rounds - army.entered);
        if count > 0 {
            self.record_attacks(simd, number, line, &row, self.first_unread(number));
        }
        let slot = self.band.slot_mut(line);
        (slot.pieces[number], slot.counts[number]) = (row, count);
    }

    /// The first line that an army's targets have yet to enter. Attacks on earlier lines need no record.
    #[inline(always)]
    pub(super) fn first_unread(&self, army: usize) -> u64 {
        ones(self.armies[army].targets).fold(RETIRED, |first, target| first.min(self.armies[target].line + 1))
    }

    /// Records what the pieces of a whole line do to the lines parallel to it, from line `unread` on.
    #[inline(always)]
    pub(super) fn record_attacks<S: Simd>(&mut self, simd: S, army: usize, line: u64, pieces: &Row, unread: u64) {
        let len = self.band.slot(line).span.len as i64;
        let mut mirrored = None;
        // The origin belongs to no side. Its leaps all count as going round a corner.
        let links =
            if line == 0 { &[OCCUPIES] } else { &self.geometry.moves(self.geometry.class_of(line), army).links[..] };
        for link in links.iter().map(|&link| &self.geometry.links[link]) {
            let target = line as i64 + link.lines;
            if target < unread as i64 || (target < 1 && line > 0) {
                break;
            }
            self.band.extend_to(simd, target as u64);
            let source = if link.opposed { &*mirrored.get_or_insert_with(|| pieces.mirrored(len)) } else { pieces };
            let slot = self.band.slot_mut(target as u64);
            spread(simd, source, link, &mut slot.attacks[army], slot.span.len as i64);
        }
    }

    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, number: usize, line: u64) {
        let army = &mut self.armies[number];
        if line > self.horizon {
            (army.line, army.left) = (RETIRED, u64::MAX);
        } else {
            self.band.extend_to(simd, line);
            let mut row = mem::take(&mut self.band.slot_mut(line).pieces[number]);
            let candidates = self.open_cells(simd, number, line, &mut row);
            let army = &mut self.armies[number];
            (army.line, army.class, army.len) =
                (line, self.geometry.class_of(line), self.band.slot(line).span.len as i64);
            army.begin(row, candidates, self.rounds);
            self.work += cost::LINE + army.len as u64 / 256;
        }
        self.tie(simd, number);
    }

    /// Fills a row with the cells of a line that no recorded attack or piece closes to an army, and counts them.
    #[inline(always)]
    fn open_cells<S: Simd>(&self, simd: S, army: usize, line: u64, row: &mut Row) -> u64 {
        let slot = self.band.slot(line);
        let mut sources = [&slot.attacks[army]; MAX_ARMIES];
        let mut found = 0;
        for (number, other) in self.armies.iter().enumerate() {
            if other.targets >> army & 1 == 1 {
                sources[found] = &slot.attacks[number];
            } else if number != army && other.line > line && slot.counts[number] > 0 {
                sources[found] = &slot.pieces[number];
            } else {
                continue;
            }
            found += 1;
        }
        complement(simd, &sources[..found], row, slot.span.len as i64)
    }

    /// Finds out who is near an army that has changed lines, and applies the pieces that they have not recorded yet.
    #[inline(always)]
    pub(super) fn tie<S: Simd>(&mut self, simd: S, number: usize) {
        let count = self.armies.len();
        (self.armies[number].parallel, self.armies[number].cornered) = (0, 0);
        for other in 0..count {
            self.armies[other].parallel &= !(1 << number);
            self.armies[other].cornered &= !(1 << number);
            let (army, neighbour) = (&self.armies[number], &self.armies[other]);
            let lines = neighbour.line as i64 - army.line as i64;
            if lines.abs() > self.geometry.span || army.line == RETIRED {
                continue;
            }
            let (outgoing, incoming) = (self.tie_from(number, other, lines), self.tie_from(other, number, -lines));
            (self.ties[number * count + other], self.ties[other * count + number]) = (outgoing, incoming);
            if outgoing.corners | incoming.corners != 0 {
                self.armies[number].cornered |= 1 << other;
                self.armies[other].cornered |= 1 << number;
            }
            let only_itself = other == number && self.geometry.links[outgoing.link].shifts.last() == Some(&0);
            if (outgoing.link == NO_LINK && incoming.link == NO_LINK) || only_itself {
                continue;
            }
            self.armies[number].parallel |= 1 << other;
            self.armies[other].parallel |= 1 << number;
            if let Ok([army, neighbour]) = self.armies.get_disjoint_mut([number, other]) {
                neighbour.settle(simd);
                army.bar_by_pieces(simd, neighbour, &self.geometry.links[incoming.link], 0, 0);
            }
        }
    }

    #[inline(always)]
    fn tie_from(&self, attacker: usize, target: usize, lines: i64) -> Tie {
        let army = &self.armies[attacker];
        if army.targets >> target & 1 == 0 || army.line == 0 || self.armies[target].line == 0 {
            return Tie { link: if lines == 0 { OCCUPIES } else { NO_LINK }, ..Tie::default() };
        }
        let (link, corners) =
            (self.geometry.link(army.class, attacker, lines), self.geometry.corner_flags(army.class, lines));
        Tie { link, corners, calm: 0 }
    }
}

/// The blocks of a group that hold any of the first `len` cells, and those that hold nothing else.
#[inline(always)]
fn extent(group: usize, len: i64) -> Summary {
    let passed = 64 * group as i64;
    Summary { marked: below((len + BLOCK - 1) / BLOCK - passed), solid: below(len / BLOCK - passed) }
}

/// Adds to `attacks` the cells that `pieces` hit.
#[inline(always)]
fn spread<S: Simd>(simd: S, pieces: &Row, link: &Link, attacks: &mut Row, len: i64) {
    for group in 0..attacks.summaries.len() {
        let (near, summary) = (pieces.surroundings(group), &mut attacks.summaries[group]);
        summary.solid |= near.solid;
        let mixed = near.marked & !summary.solid & extent(group, len).marked;
        summary.marked |= mixed;
        for block in ones(mixed).map(|block| 64 * group + block) {
            let (mut hits, around) = (attacks.block(simd, block), pieces.around(block));
            for &shift in &link.shifts {
                hits |= around.shifted(simd, shift);
            }
            attacks.set_block(block, hits);
        }
    }
}

/// Sets the first `len` cells of `row` that no source holds, clears the rest, and counts the 1s.
#[inline(always)]
fn complement<S: Simd>(simd: S, sources: &[&Row], row: &mut Row, len: i64) -> u64 {
    let mut total = 0;
    for group in 0..row.summaries.len() {
        let (before, inside, mut closed) = (row.summaries[group], extent(group, len), Summary::default());
        for source in sources {
            closed.marked |= source.summaries[group].marked;
            closed.solid |= source.summaries[group].solid;
        }
        let solid = inside.solid & !closed.marked & !closed.solid;
        let mixed = inside.marked & !solid & !closed.solid;
        for block in ones(solid & !before.solid | before.marked & !solid & !mixed) {
            row.set_block(64 * group + block, u64x8::splat(simd, (solid >> block & 1).wrapping_neg()));
        }
        total += u64::from(solid.count_ones()) * BLOCK as u64;
        let mut after = Summary { marked: solid, solid };
        for bit in ones(mixed) {
            let block = 64 * group + bit;
            let mut open = if inside.solid >> bit & 1 == 1 {
                u64x8::splat(simd, u64::MAX)
            } else {
                first_cells(simd, len % BLOCK)
            };
            for source in sources {
                open &= !source.block(simd, block);
            }
            row.set_block(block, open);
            let count = open.count_ones().reduce_sum();
            total += count;
            after.marked |= u64::from(count != 0) << bit;
            after.solid |= u64::from(count == BLOCK as u64) << bit;
        }
        row.summaries[group] = after;
    }
    total
}
