//! Two armies on parallel lines. Each leap lays the row of the one over the row of the other.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::field::{Field, NO_STOP};
use super::overlap::Overlaps;
use super::row::{BLOCK, blocks_meeting, count_block, first_cells, groups_meeting};
use super::tuning::{CONTESTED_SOON, FEW_WORDS, PURSUIT, cost};
use crate::bits::{below, ones};

impl Field {
    #[inline(always)]
    pub(super) fn strike_alongside<S: Simd>(&mut self, simd: S, attacker: usize, victim: usize) {
        let cursor = self.armies[attacker].cursor;
        let struck = std::mem::replace(&mut self.link_mut(attacker, victim).struck, cursor);
        if self.waits(victim, attacker) && struck < cursor {
            self.strike_from(simd, attacker, victim, struck);
        }
    }

    /// Strikes with the attacker's pieces from position `struck` on. The two may be the same army.
    #[inline(never)]
    fn strike_from<S: Simd>(&mut self, simd: S, attacker: usize, victim: usize, struck: i64) {
        vectorized!(simd, {
            let link = self.link(attacker, victim);
            let alongs = self.geometry.alongs(link.leaps);
            let (Some(&least), Some(&most)) = (alongs.first(), alongs.last()) else { return };
            let overlap = link.overlap;
            let cursor = self.armies[attacker].cursor;
            let army = &self.armies[victim];
            let (start, end) = overlap.under(struck, cursor);
            let from = (start + least).max(link.stop).max(army.cursor);
            let to = (end + most).min(army.track.len);
            if from >= to {
                return;
            }
            let forecast_end = if self.now < army.forecast.until { army.forecast.end } else { 0 };
            if to - from <= FEW_WORDS * 64 {
                let mut is_foreseen = false;
                for position in (from..to).step_by(64) {
                    let mut hits = 0;
                    for &along in alongs {
                        let placed = if overlap.opposed {
                            !below(start + along - position)
                        } else {
                            below(end + along - position)
                        };
                        hits |= overlap.moved(along).word(&self.armies[attacker].row, position) & placed;
                    }
                    is_foreseen |= self.armies[victim].lose(position, hits) & below(forecast_end - position) != 0;
                }
                let army = &self.armies[victim];
                self.mistaken |= if is_foreseen { army.forecast.members } else { 0 };
                self.unscheduled |= u64::from(from < army.next_stop.0) << victim;
                return;
            }
            let mut lost = 0;
            let mut foreseen = u64x8::splat(simd, 0);
            for group in groups_meeting(from, to) {
                let pieces = overlap.moved(least).summary(&self.armies[attacker].row, group, most - least);
                let summary = &mut self.armies[victim].row.summaries[group];
                let blocks = summary.marked & pieces.marked & blocks_meeting(group, from, to);
                summary.solid &= !blocks;
                for block in ones(blocks).map(|block| 64 * group + block) {
                    let position = block as i64 * BLOCK;
                    let mut hits = u64x8::splat(simd, 0);
                    for &along in alongs {
                        let placed = if overlap.opposed {
                            !first_cells(simd, start + along - position)
                        } else {
                            first_cells(simd, end + along - position)
                        };
                        hits |= overlap.moved(along).block(simd, &self.armies[attacker].row, block) & placed;
                    }
                    let row = &mut self.armies[victim].row;
                    let cells = row.block(simd, block);
                    hits &= cells & !first_cells(simd, from - position);
                    row.set_block(block, cells ^ hits);
                    lost += count_block(hits);
                    if position < forecast_end {
                        foreseen |= hits & first_cells(simd, forecast_end - position);
                    }
                }
            }
            let army = &mut self.armies[victim];
            army.left -= lost;
            if from < forecast_end && foreseen.simd_ne(u64x8::splat(simd, 0)).any_true() {
                self.mistaken |= army.forecast.members;
            }
            self.unscheduled |= u64::from(from < army.next_stop.0) << victim;
        });
    }

    #[inline(never)]
    pub(super) fn review_alongside<S: Simd>(&mut self, simd: S, first: usize, other: usize) {
        vectorized!(simd, {
            self.work += cost::REVIEW;
            self.catch_up(simd, other);
            let left = self.armies[first].left;
            self.strike_alongside(simd, other, first);
            self.armies[first].seek();
            if self.armies[first].left < left && self.pursue(first, other) {
                return;
            }
            self.strike_alongside(simd, first, other);
            self.armies[other].seek();
            if self.run_opposite_ways(first, other) {
                self.plan_head_on(simd, first, other);
            } else {
                self.plan_chase(simd, first, other);
            }
        });
    }

    /// The common case of [`plan_chase`](Self::plan_chase), where the follower stays behind by every leap. Returns
    /// whether it was that case.
    #[inline(always)]
    fn pursue(&mut self, follower: usize, leader: usize) -> bool {
        let Some(offset) = self.link(leader, follower).pursuit else { return false };
        let reached = self.armies[leader].cursor + offset;
        let is_pursuit = (self.close.max(0) + 1..PURSUIT).contains(&(reached - self.armies[follower].cursor));
        if is_pursuit {
            self.set_stop(leader, follower, reached);
        }
        is_pursuit
    }

    #[inline(always)]
    pub(super) fn run_opposite_ways(&self, one: usize, other: usize) -> bool {
        self.link(one, other).overlap.opposed | self.link(other, one).overlap.opposed
    }

    /// How the row of `other` lies over that of `one`, by the leaps of either whose offset is at least `least`.
    #[inline(always)]
    fn overlaps(&self, one: usize, other: usize, least: i64) -> Overlaps<'_> {
        let incoming = self.link(other, one);
        let outgoing = self.link(one, other);
        Overlaps {
            incoming: (incoming.overlap, self.geometry.alongs(incoming.leaps)),
            outgoing: (outgoing.overlap, if one == other { &[] } else { self.geometry.alongs(outgoing.leaps) }),
            least,
        }
    }

    /// By each leap one of the two is behind the other. It stops at the first cell that they contest.
    #[inline(always)]
    fn plan_chase<S: Simd>(&mut self, simd: S, first: usize, other: usize) {
        let lead = self.armies[other].cursor - self.armies[first].cursor;
        let mut nearest = NO_STOP;
        let all =
            self.link(other, first).leaps.len() + if first == other { 0 } else { self.link(first, other).leaps.len() };
        let mut unguarded = all;
        for (follower, leader, least) in [(first, other, 1 - lead), (other, first, lead)] {
            if unguarded == 0 {
                let link = self.link_mut(leader, follower);
                link.leaps_behind = 0;
                link.pursuit = None;
                self.set_stop(leader, follower, NO_STOP);
                continue;
            }
            let overlaps = self.overlaps(follower, leader, least);
            let (count, offsets) = overlaps.extent();
            unguarded -= count;
            let pursuit = (count == all && first != other).then_some(offsets.start);
            let link = self.link(leader, follower);
            let mut stop = NO_STOP;
            if count > 0 {
                // Candidates only ever go, so what was searched for as many leaps need not be searched again.
                let searched = if count <= link.leaps_behind { link.stop } else { 0 };
                let ahead = &self.armies[leader];
                let behind = &self.armies[follower];
                let reached = ahead.cursor + offsets.start;
                stop = behind.first_under(simd, &ahead.row, &overlaps, offsets, searched.max(reached));
                if stop < behind.track.len.min(behind.cursor + CONTESTED_SOON) {
                    let gap = if follower == first { reached - behind.cursor } else { behind.cursor - reached };
                    nearest = if gap.abs() < nearest.abs() { gap } else { nearest };
                }
            }
            let link = self.link_mut(leader, follower);
            link.leaps_behind = count;
            link.pursuit = pursuit;
            self.set_stop(leader, follower, stop);
            if first == other {
                break;
            }
        }
        if nearest != NO_STOP {
            self.approach(first, other, nearest, nearest - lead);
        }
    }

    /// Armies that run towards each other get half the way between them each, unless the first can go further
    /// without contesting a cell.
    #[inline(never)]
    fn plan_head_on<S: Simd>(&mut self, simd: S, first: usize, other: usize) {
        vectorized!(simd, {
            let army = &self.armies[first];
            let overlaps = self.overlaps(first, other, army.cursor + self.armies[other].cursor);
            let (count, offsets) = overlaps.extent();
            let mut stops = (NO_STOP, NO_STOP);
            if count > 0 {
                // The positions of two cells that touch add up to this, at least.
                let sum = offsets.start;
                let half_way = army.cursor + (sum - overlaps.least) / 2 + 1;
                let contested = army.first_under(simd, &self.armies[other].row, &overlaps, offsets, army.cursor);
                let is_clear = contested >= half_way.min(army.track.len);
                stops = if is_clear { (contested, NO_STOP) } else { (half_way, sum + 1 - half_way) };
            }
            self.set_stop(other, first, stops.0);
            self.set_stop(first, other, stops.1);
        });
    }
}
