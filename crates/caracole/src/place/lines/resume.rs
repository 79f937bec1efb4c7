//! The engine's state as a [`Position`], and back. A position holds only pieces; their attacks are worked out again.

use fearless_simd::Simd;

use super::field::Field;
use super::finished::Finished;
use super::march::start_afresh;
use super::output::pieces_on;
use super::row::Row;
use super::store::Store;
use crate::Result;
use crate::error::bad_input;
use crate::place::checkpoint::{ArmyPosition, Position};

/// Each army's pieces on the lines of the store. The cursors must have caught up. `None` once an army is retired.
pub(super) fn capture(field: &Field, store: &Store) -> Option<Vec<ArmyPosition>> {
    let capture_army = |number: usize| {
        let line = field.armies[number].track.line;
        let words = (store.first()..=line).flat_map(|line| pieces_on(field, store, number, line));
        (!field.armies[number].is_retired()).then(|| ArmyPosition { line, words: words.collect() })
    };
    (0..field.armies.len()).map(capture_army).collect()
}

/// Fills an empty field and store.
#[inline(always)]
pub(super) fn restore<S: Simd>(simd: S, field: &mut Field, store: &mut Store, position: &Position) -> Result<()> {
    let geometry = &field.geometry;
    if position.first_line > position.final_lines.saturating_sub(geometry.line_reach()) {
        return Err(bad_input!("the checkpoint is damaged: it lacks lines that its pieces could attack from"));
    }
    let oldest = geometry.track(position.final_lines);
    for (number, (saved, army)) in position.armies.iter().zip(&mut field.armies).enumerate() {
        store.extend_to(simd, geometry, saved.line);
        for (line, plane) in position.planes(geometry.lines, number) {
            let record = store.record_mut(line);
            let track = record.track;
            let mut row = Row::default();
            record.lend_row(number, &mut row);
            plane.iter().zip((0..).step_by(64)).for_each(|(&word, position)| row.set_in_word(position, word));
            let count = row.count(simd, 0, track.len);
            record.counts[number] = count;
            if line < saved.line {
                let finished = Finished { army: number, track: &track, pieces: &row };
                finished.record_pieces(simd, store);
                finished.record_attacks(simd, geometry, store, &oldest);
                store.record_mut(line).pieces[number] = row;
                continue;
            }
            army.track = track;
            army.row = row;
            army.cursor = track.len;
            army.placed = field.clock.now.pieces_of(number);
            army.placed_earlier = army.placed - count;
        }
    }
    // The first turn takes the origin, so it is a candidate of the first army alone.
    let first = &mut field.armies[0];
    if first.placed == 0 && first.track.line == 0 {
        first.row.set_in_word(0, 1);
        first.cursor = 0;
        first.left = 1;
    }
    start_afresh(simd, field, store, u64::MAX >> (64 - field.armies.len()));
    field.schedule(simd);
    Ok(())
}
