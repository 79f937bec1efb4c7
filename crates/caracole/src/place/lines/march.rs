//! An army leaves one line and enters the next.

use std::mem;

use fearless_simd::Simd;

use super::army::{Forecast, RETIRED};
use super::attacks::{Finished, complement};
use super::field::Field;
use super::geometry::Track;
use super::leapers::MOST_ARMIES;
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
            leave(simd, field, store, number);
            let army = &mut field.armies[number];
            if army.track.line >= horizon {
                army.track.line = RETIRED;
                field.unscheduled |= 1 << number;
                return;
            }
            army.track = field.geometry.track_after(&army.track);
            store.extend_to(simd, &field.geometry, army.track.line);
            army.row = store.record_mut(army.track.line).take_row(number);
            army.placed_earlier = army.placed;
            field.work += cost::LINE + army.track.len as u64 / 256 + field.geometry.reach as u64 * 8;
            find_candidates(simd, field, store, number, 0);
        }
        field.link_up(simd, number);
    });
}

#[inline(always)]
fn leave<S: Simd>(simd: S, field: &mut Field, store: &mut Store, number: usize) {
    let row = mem::take(&mut field.armies[number].row);
    let army = &field.armies[number];
    let count = army.placed - army.placed_earlier;
    let oldest = ones(army.targets).map(|target| &field.armies[target].track).min_by_key(|track| track.line);
    if let Some(oldest) = oldest.filter(|oldest| count > 0 && oldest.line != RETIRED) {
        Finished { army: number, track: &army.track, pieces: &row }.record_attacks(
            simd,
            &field.geometry,
            store,
            oldest,
        );
    }
    let record = store.record_mut(army.track.line);
    record.pieces[number] = row;
    record.counts[number] = count;
}

/// Puts an army's cursor at a position, and fills its row from there on with the cells that the store leaves open.
#[inline(always)]
fn find_candidates<S: Simd>(simd: S, field: &mut Field, store: &mut Store, number: usize, cursor: i64) {
    let Track { line, len, .. } = field.armies[number].track;
    let record = store.complete_record(&field.geometry, line);
    let mut sources = [&record.attacks[number]; MOST_ARMIES];
    let mut found = 0;
    for (other, army) in field.armies.iter().enumerate() {
        if army.targets >> number & 1 == 1 {
            sources[found] = &record.attacks[other];
        } else if army.track.line > line && record.counts[other] > 0 {
            sources[found] = &record.pieces[other];
        } else {
            continue;
        }
        found += 1;
    }
    let army = &mut field.armies[number];
    army.cursor = cursor;
    if cursor == 0 {
        army.left = complement(simd, &sources[..found], &mut army.row, 0, len);
        return;
    }
    let block = (cursor / BLOCK) as usize;
    let behind = first_cells(simd, cursor % BLOCK);
    let pieces = army.row.block(simd, block) & behind;
    army.left = complement(simd, &sources[..found], &mut army.row, block, len);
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
            field.work += cost::LINE;
        }
        for number in ones(armies) {
            field.link_up(simd, number);
        }
    });
}
