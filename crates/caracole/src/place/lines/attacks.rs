//! Writes the attacks of a finished line into the store, and reads a line's open cells out of it.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u64x8};

use super::geometry::{Geometry, Track, View};
use super::overlap::Overlap;
use super::row::{BLOCK, Row, Summary, blocks_meeting, count_block, first_cells, groups_meeting};
use super::squares::Volley;
use super::store::Store;
use super::tuning::FEW_CELLS;
use crate::bits::{below, ones};

/// The pieces of one army on a line that it has left.
pub(super) struct Finished<'a> {
    pub army: usize,
    pub track: &'a Track,
    pub pieces: &'a Row,
}

impl Finished<'_> {
    /// Records what they attack on the lines from `oldest` on.
    #[inline(always)]
    pub(super) fn record_attacks<S: Simd>(&self, simd: S, geometry: &Geometry, store: &mut Store, oldest: &Track) {
        for (side, axes) in geometry.sides.iter().enumerate() {
            let view = geometry.view(self.track, axes);
            let first_ring = geometry.first_ring_from(axes, oldest).max(self.track.ring - geometry.reach);
            let nearest_ring = view.ring.max(view.ring + view.ring_step * (self.track.len - 1));
            if nearest_ring + geometry.reach < first_ring {
                continue;
            }
            if view.ring_step == 0 {
                self.record_alongside(simd, geometry, store, side, view, first_ring);
            } else {
                self.record_across(simd, geometry, store, side, view, first_ring);
            }
        }
    }

    /// On a parallel side each leap moves the whole row onto one line.
    #[inline(always)]
    fn record_alongside<S: Simd>(
        &self,
        simd: S,
        geometry: &Geometry,
        store: &mut Store,
        side: usize,
        view: View,
        first_ring: i64,
    ) {
        let overlap = Overlap { offset: view.position, opposed: view.position_step < 0 };
        let (first, end) = self.pieces.extent();
        let under = overlap.under(first, end);
        for &leaps in geometry.leaps(self.army, side) {
            let ring = view.ring + i64::from(leaps.outward);
            if ring < first_ring {
                break;
            }
            if let Some(line) = geometry.line_at(&geometry.sides[side], ring) {
                store.extend_to(simd, geometry, line);
                let record = store.record_mut(line);
                let attacks = &mut record.attacks[self.army];
                spread(simd, self.pieces, overlap, under, geometry.alongs(leaps), attacks, record.track.len);
            }
        }
    }

    /// Round a corner each piece lands on another line.
    #[inline(always)]
    fn record_across<S: Simd>(
        &self,
        simd: S,
        geometry: &Geometry,
        store: &mut Store,
        side: usize,
        view: View,
        first_ring: i64,
    ) {
        let axes = &geometry.sides[side];
        for &leaps in geometry.leaps(self.army, side) {
            let ring = view.ring + i64::from(leaps.outward);
            let far_enough = where_not_negative(0..self.track.len, ring - first_ring, view.ring_step);
            if far_enough.is_empty() || self.are_none_in(&far_enough) {
                break;
            }
            for &along in geometry.alongs(leaps) {
                let position = view.position + along;
                let room = axes.growth * ring + axes.extra - 1 - position;
                let sources = where_not_negative(far_enough.clone(), position, view.position_step);
                let sources = where_not_negative(sources, room, axes.growth * view.ring_step - view.position_step);
                let count = sources.end - sources.start;
                if count > FEW_CELLS {
                    store.squares.add(&Volley {
                        army: self.army,
                        pieces: self.pieces,
                        sources,
                        side,
                        ring,
                        ring_step: view.ring_step,
                        across: self.track.side,
                        column: geometry.ring_as_seen(axes, ring, position, self.track.side),
                    });
                    continue;
                }
                for source in
                    ones(self.pieces.word_from(sources.start) & below(count)).map(|bit| sources.start + bit as i64)
                {
                    if let Some(line) = geometry.line_at(axes, ring + source * view.ring_step) {
                        let target = position + source * view.position_step;
                        store.extend_to(simd, geometry, line);
                        store.record_mut(line).attacks[self.army].set_in_word(target, 1 << (target & 63));
                    }
                }
            }
        }
    }

    /// A quick test, which may fail to notice.
    #[inline(always)]
    fn are_none_in(&self, positions: &Range<i64>) -> bool {
        let count = positions.end - positions.start;
        count <= 64 && self.pieces.word_from(positions.start) & below(count) == 0
    }
}

/// The positions p of a range for which `value + p * slope` is at least 0.
#[inline(always)]
fn where_not_negative(range: Range<i64>, value: i64, slope: i64) -> Range<i64> {
    let steps = match slope.abs() {
        0 if value < 0 => return 0..0,
        0 => return range,
        1 => value,
        2 => value >> 1,
        size => value.div_euclid(size),
    };
    if slope > 0 { range.start.max(-steps)..range.end } else { range.start..range.end.min(steps + 1) }
}

/// Adds to `attacks` the cells that `pieces` hit. They lie over the positions `under`.
#[inline(always)]
fn spread<S: Simd>(
    simd: S,
    pieces: &Row,
    overlap: Overlap,
    under: (i64, i64),
    alongs: &[i64],
    attacks: &mut Row,
    len: i64,
) {
    let &[least, ..] = alongs else { return };
    let further = alongs[alongs.len() - 1] - least;
    let from = (under.0 + least).max(0);
    let to = (under.1 + least + further).min(len);
    if from >= to {
        return;
    }
    for group in groups_meeting(from, to) {
        let over = overlap.moved(least).summary(pieces, group, further);
        let summary = &mut attacks.summaries[group];
        summary.solid |= over.solid;
        let mixed = over.marked & !summary.solid & blocks_meeting(group, 0, len);
        if mixed == 0 {
            continue;
        }
        summary.marked |= mixed;
        if !overlap.opposed {
            for pair in alongs.chunks(2) {
                let offsets = [overlap.offset + pair[0], overlap.offset + pair[pair.len() - 1]];
                attacks.add_moved(simd, group, mixed, pieces, offsets);
            }
            continue;
        }
        for block in ones(mixed).map(|block| 64 * group + block) {
            let mut hits = attacks.block(simd, block);
            for &along in alongs {
                hits |= overlap.moved(along).block(simd, pieces, block);
            }
            attacks.set_block(block, hits);
        }
    }
}

/// Sets the cells of `row` that no source holds, from block `first` to position `len`, and counts them.
/// Earlier blocks stay as they are, and later cells are cleared.
#[inline(always)]
pub(super) fn complement<S: Simd>(simd: S, sources: &[&Row], row: &mut Row, first: usize, len: i64) -> u64 {
    let mut total = 0;
    for group in first / 64..row.summaries.len() {
        let passed = 64 * group as i64;
        let kept = below(first as i64 - passed);
        let inside = blocks_meeting(group, 0, len) & !kept;
        let whole = below(len / BLOCK - passed) & !kept;
        let before = row.summaries[group];
        let mut closed = Summary::default();
        for source in sources {
            closed.marked |= source.summaries[group].marked;
            closed.solid |= source.summaries[group].solid;
        }
        let solid = whole & !closed.marked & !closed.solid;
        let mixed = inside & !solid & !closed.solid;
        for block in ones(solid & !before.solid | before.marked & !solid & !mixed & !kept) {
            row.set_block(64 * group + block, u64x8::splat(simd, (solid >> block & 1).wrapping_neg()));
        }
        total += u64::from(solid.count_ones()) * BLOCK as u64;
        let mut after = Summary { marked: solid | before.marked & kept, solid: solid | before.solid & kept };
        for bit in ones(mixed) {
            let block = 64 * group + bit;
            let mut open =
                if whole >> bit & 1 == 1 { u64x8::splat(simd, u64::MAX) } else { first_cells(simd, len % BLOCK) };
            for source in sources {
                open &= !source.block(simd, block);
            }
            row.set_block(block, open);
            let count = count_block(open);
            total += count;
            after.marked |= u64::from(count != 0) << bit;
            after.solid |= u64::from(count == BLOCK as u64) << bit;
        }
        row.summaries[group] = after;
    }
    total
}
