//! Clears an army's candidates where the pieces on a parallel line hit them.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u64x8};

use super::army::Army;
use super::link::Pair;
use super::overlap::Overlap;
use super::row::{BLOCK, Row, blocks_meeting, count_block, first_cells, groups_meeting};
use super::tuning::FEW_WORDS;
use crate::bits::{below, ones};

/// The pieces of an army, which lie before its cursor, and their leaps onto a parallel line.
#[derive(Clone, Copy)]
pub(super) struct Blow<'a> {
    pub row: &'a Row,
    pub cursor: i64,
    pub overlap: Overlap,
    pub alongs: &'a [i64],
}

impl Blow<'_> {
    /// What it hits of the 64 cells from a position on.
    #[inline(always)]
    pub(super) fn word(self, position: i64) -> u64 {
        let mut hits = 0;
        for &along in self.alongs {
            let overlap = self.overlap.moved(along);
            let (start, end) = overlap.under(self.cursor, self.cursor);
            let placed = if overlap.opposed { !below(start - position) } else { below(end - position) };
            hits |= overlap.word(self.row, position) & placed;
        }
        hits
    }

    /// Strikes a range of the victim's row. Returns whether it lost a cell before position `foreseen`.
    #[inline(never)]
    fn strike_blocks<S: Simd>(self, simd: S, victim: &mut Army, range: Range<i64>, foreseen: i64) -> bool {
        vectorized!(simd, {
            let Self { row, cursor, overlap, alongs } = self;
            let Range { start: from, end: to } = range;
            let (cells, summaries) = victim.row.blocks_mut();
            let (mut lost, mut is_foreseen) = (0, false);
            for pair in alongs.chunks(2) {
                let (one, two) = (overlap.moved(pair[0]), overlap.moved(pair[pair.len() - 1]));
                let (edges, laid) = ([one, two].map(|it| it.under(cursor, cursor).0), [one.lay(row), two.lay(row)]);
                for group in groups_meeting(from, to) {
                    let pieces = one.summary(row, group, two.offset - one.offset);
                    let summary = &mut summaries[group];
                    let blocks = summary.marked & pieces.marked & blocks_meeting(group, from, to);
                    summary.solid &= !blocks;
                    for block in ones(blocks).map(|block| 64 * group + block) {
                        let position = block as i64 * BLOCK;
                        let mut hits = [laid[0].block(simd, block), laid[1].block(simd, block)];
                        if overlap.opposed || edges[0] < position + BLOCK {
                            for (hits, edge) in hits.iter_mut().zip(edges) {
                                let before = first_cells(simd, edge - position);
                                *hits &= if overlap.opposed { !before } else { before };
                            }
                        }
                        let before = u64x8::from_slice(simd, &cells[block]);
                        let mut hits = (hits[0] | hits[1]) & before;
                        if position < from {
                            hits &= !first_cells(simd, from - position);
                        }
                        (before ^ hits).store_slice(&mut cells[block]);
                        lost += count_block(hits);
                        if position < foreseen {
                            is_foreseen |= count_block(hits & first_cells(simd, foreseen - position)) != 0;
                        }
                    }
                }
            }
            victim.left -= lost;
            is_foreseen
        })
    }
}

impl Pair<'_> {
    /// Strikes the first army with the other's pieces, as far as the other's cursor.
    #[inline(always)]
    pub(super) fn strike<S: Simd>(&mut self, simd: S) {
        let Self { geometry, clock, first: victim, other: attacker, incoming: link, .. } = self;
        let struck = std::mem::replace(&mut link.struck, attacker.cursor);
        if victim.waits_for & attacker.bit == 0 || struck >= attacker.cursor || link.leaps.is_empty() {
            return;
        }
        let (start, end) = link.overlap.under(struck, attacker.cursor);
        let from = (start + i64::from(link.leaps.least)).max(link.stop).max(victim.cursor);
        let to = (end + i64::from(link.leaps.most)).min(victim.track.len);
        if from >= to {
            return;
        }
        let alongs = geometry.alongs(link.leaps);
        let blow = Blow { row: &attacker.row, cursor: attacker.cursor, overlap: link.overlap, alongs };
        let foreseen = if clock.now < victim.forecast.until { victim.forecast.end } else { 0 };
        let mut is_foreseen = false;
        if to - from > FEW_WORDS * 64 {
            is_foreseen = blow.strike_blocks(simd, victim, from..to, foreseen);
        } else {
            let mut position = from;
            while position < to {
                let lost = victim.lose(position, blow.word(position));
                is_foreseen |= (lost != 0) & (position + i64::from(lost.trailing_zeros()) < foreseen);
                position += 64;
            }
        }
        if is_foreseen {
            clock.mistaken |= victim.forecast.members;
        }
        clock.unscheduled |= if from < victim.next_stop.0 { victim.bit } else { 0 };
    }
}
