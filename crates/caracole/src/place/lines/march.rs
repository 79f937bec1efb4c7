//! An army leaves one line and enters the next.

use std::mem;

use fearless_simd::Simd;

use super::army::{Army, Forecast, RETIRED};
use super::field::Field;
use super::finished::Finished;
use super::geometry::Track;
use super::row::{BLOCK, count_block, first_cells};
use super::store::Store;
use super::tuning::cost;
use crate::bits::ones;

/// Takes an army that has no candidate left to the next line on which the store shows it one, or retires it past
/// line `horizon`.
#[inline(never)]
pub(super) fn march<S: Simd>(simd: S, field: &mut Field, store: &mut Store, number: usize, horizon: u64) {
    vectorized!(simd, {
        field.unlink(simd, number);
        while field.armies[number].left == 0 {
            let next = field.geometry.track_after(&field.armies[number].track);
            leave(simd, field, store, number, &next);
            let army = &mut field.armies[number];
            if army.track.line >= horizon {
                army.track.line = RETIRED;
                field.clock.unscheduled |= 1 << number;
                return;
            }
            army.track = next;
            store.extend_to(simd, &field.geometry, army.track.line);
            store.record_mut(army.track.line).lend_row(number, &mut army.row);
            army.placed_earlier = army.placed;
            army.forecast.end = 0;
            field.clock.work += cost::LINE + army.track.len as u64 / 256 + field.geometry.reach as u64 * 8;
            find_candidates(simd, field, store, number, 0);
        }
        field.link_up(simd, number);
    });
}

#[inline(always)]
fn leave<S: Simd>(simd: S, field: &mut Field, store: &mut Store, number: usize, next: &Track) {
    let army = &field.armies[number];
    let count = army.placed - army.placed_earlier;
    if count > 0 {
        let finished = Finished { army: number, track: &army.track, pieces: &army.row };
        let mut oldest = (army.targets >> number & 1 == 1).then_some(next);
        let mut is_followed = false;
        for (other, Army { track, .. }) in field.armies.iter().enumerate().filter(|&(other, _)| other != number) {
            is_followed |= track.line <= army.track.line;
            if army.targets >> other & 1 == 1 && track.line < oldest.map_or(RETIRED, |oldest| oldest.line) {
                oldest = Some(track);
            }
        }
        if is_followed {
            finished.record_pieces(simd, store);
        }
        if let Some(oldest) = oldest {
            finished.record_attacks(simd, &field.geometry, store, oldest);
        }
    }
    let record = store.record_mut(army.track.line);
    mem::swap(&mut record.pieces[number], &mut field.armies[number].row);
    record.counts[number] = count;
}

/// Puts an army's cursor at a position, and fills its row from there on with the cells that the store leaves open.
#[inline(always)]
fn find_candidates<S: Simd>(simd: S, field: &mut Field, store: &mut Store, number: usize, cursor: i64) {
    let Track { line, len, .. } = field.armies[number].track;
    let record = store.complete_record(&field.geometry, line);
    let army = &mut field.armies[number];
    army.cursor = cursor;
    if cursor == 0 {
        army.left = record.attacks.complement(simd, army.attackers, &mut army.row, 0, len);
        return;
    }
    let block = (cursor / BLOCK) as usize;
    let behind = first_cells(simd, cursor % BLOCK);
    let pieces = army.row.block(simd, block) & behind;
    army.left = record.attacks.complement(simd, army.attackers, &mut army.row, block, len);
    let open = army.row.block(simd, block);
    army.left -= count_block(open & behind);
    army.row.set_block(block, open & !behind | pieces);
    let summary = &mut army.row.summaries[block / 64];
    summary.marked |= 1 << (block % 64);
    summary.solid &= !(1 << (block % 64));
}

/// Works out the candidates of some armies afresh, from the pieces that stand. This withdraws their forecasts.
#[inline(never)]
pub(super) fn start_afresh<S: Simd>(simd: S, field: &mut Field, store: &mut Store, armies: u64) {
    vectorized!(simd, {
        for number in ones(armies) {
            field.catch_up(simd, number);
            field.armies[number].forecast = Forecast::default();
            field.armies[number].waits_for = 0;
        }
        for number in ones(armies) {
            field.unlink(simd, number);
            let army = &mut field.armies[number];
            if army.track.line > 0 {
                let cursor = army.row.past_last_one(army.cursor);
                find_candidates(simd, field, store, number, cursor);
            }
            field.clock.work += cost::LINE;
        }
        for number in ones(armies) {
            field.link_up(simd, number);
        }
    });
}
