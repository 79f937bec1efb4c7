//! Writes the pieces of a finished line, and their attacks, into the store.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::corners::{Corners, each_volley, end_of};
use super::geometry::{Geometry, Track};
use super::row::{Row, groups_meeting};
use super::store::Store;
use crate::bits::ones;

/// The pieces of one army on a line that it has left.
pub(super) struct Finished<'a> {
    pub army: usize,
    pub track: &'a Track,
    pub pieces: &'a Row,
}

impl Finished<'_> {
    /// Records the cells that they hold.
    #[inline(always)]
    pub(super) fn record_pieces<S: Simd>(&self, simd: S, store: &mut Store) {
        let attacks = &mut store.record_mut(self.track.line).attacks;
        let blocks = self.pieces.blocks();
        for (group, &known) in self.pieces.summaries.iter().enumerate() {
            attacks.add(
                simd,
                attacks.held(),
                group,
                known,
                #[inline(always)]
                |block| u64x8::from_slice(simd, &blocks[block]),
            );
        }
    }

    /// Records what they attack on the lines from `oldest` on.
    #[inline(always)]
    pub(super) fn record_attacks<S: Simd>(&self, simd: S, geometry: &Geometry, store: &mut Store, oldest: &Track) {
        let axes = &geometry.sides[self.track.side];
        let mut sides = axes.same_way;
        if let Some(corners) = geometry.corners(self.army, self.track) {
            self.record_corners(simd, corners, geometry, store, oldest);
        } else {
            self.record_across(geometry, store, oldest);
            sides = axes.parallel;
        }
        for side in ones(sides) {
            self.record_alongside(simd, geometry, store, side, oldest);
        }
    }

    /// On a parallel side each leap moves the whole row onto one line.
    #[inline(always)]
    fn record_alongside<S: Simd>(&self, simd: S, geometry: &Geometry, store: &mut Store, side: usize, oldest: &Track) {
        let (axes, moves) = (&geometry.sides[side], geometry.moves(self.army, side));
        let (ring, overlap) = geometry.overlap(self.track, side);
        let first_ring = geometry.first_ring_from(axes, oldest);
        let (first, end) = self.pieces.extent();
        let (first, end) = overlap.under(first, end);
        let from = (first + moves.least).max(0);
        let to = (end + moves.most).min(axes.len(ring + geometry.reach));
        if from >= to {
            return;
        }
        for group in groups_meeting(from, to) {
            let known = overlap.moved(moves.least).summary(self.pieces, group, moves.most - moves.least);
            for &leaps in &moves.leaps {
                let ring = ring + i64::from(leaps.outward);
                if ring < first_ring || known.marked == 0 {
                    break;
                }
                let Some(line) = geometry.line_at(axes, ring).filter(|_| !leaps.only_stays()) else { continue };
                store.extend_to(simd, geometry, line);
                let attacks = &mut store.record_mut(line).attacks;
                for pair in geometry.alongs(leaps).chunks(2) {
                    if let Some(nudged) = overlap.nudge(self.pieces, [pair[0], pair[pair.len() - 1]]) {
                        attacks.add(
                            simd,
                            self.army,
                            group,
                            known,
                            #[inline(always)]
                            |block| nudged.block(simd, block),
                        );
                        continue;
                    }
                    let one = overlap.moved(pair[0]).lay(self.pieces);
                    let two = overlap.moved(pair[pair.len() - 1]).lay(self.pieces);
                    attacks.add(
                        simd,
                        self.army,
                        group,
                        known,
                        #[inline(always)]
                        |block| one.block(simd, block) | two.block(simd, block),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn record_corners<S: Simd>(
        &self,
        simd: S,
        corners: &Corners,
        geometry: &Geometry,
        store: &mut Store,
        oldest: &Track,
    ) {
        for corner in corners.all() {
            let line = self.track.line.wrapping_add_signed(corner.lines);
            if line < oldest.line {
                break;
            }
            let hits = corner.hits(self.pieces, self.track.len);
            if hits != 0 {
                store.extend_to(simd, geometry, line);
                let record = store.record_mut(line);
                record.attacks.set_from(self.army, end_of(record.track.len, corner.to_end), hits);
            }
        }
    }

    /// Round a corner each piece lands on another line.
    #[inline(always)]
    fn record_across(&self, geometry: &Geometry, store: &mut Store, oldest: &Track) {
        each_volley(
            geometry,
            self.army,
            self.track,
            oldest,
            #[inline(always)]
            |volley| {
                let axes = &geometry.sides[volley.side];
                let column = geometry.ring_as_seen(axes, volley.ring, volley.position, self.track.side);
                store.squares.add(self, volley, column);
            },
        );
    }
}
