//! When an army that has run ahead can stop playing.

use crate::rule::PlacementRule;

/// The lowest index that could change if `retiring` placed no more pieces. `cursors` is `None` for those that have
/// stopped already.
///
/// An army's play can first change only past its own cursor, and only at a cell that a changed piece of another army
/// holds or attacks. A leap carries such a change a few rings inwards, and a ride any distance.
pub(super) fn first_change(rule: &PlacementRule, cursors: &[Option<u64>], retiring: usize) -> u64 {
    let mut changes = vec![u64::MAX; cursors.len()];
    let mut changed = Vec::from_iter(cursors[retiring].map(|cursor| (retiring, cursor)));
    while let Some((army, index)) = changed.pop() {
        if index >= changes[army] {
            continue;
        }
        changes[army] = index;
        let attacked = lowest_attacked(rule, army, index);
        let playing = cursors.iter().enumerate().filter_map(|(other, cursor)| Some((other, (*cursor)?)));
        let reached = |other| if rule.bars().bars(army, other) { attacked } else { index };
        changed.extend(playing.map(|(other, cursor)| (other, cursor.max(reached(other)))));
        // Taking the lowest first settles most armies at one visit.
        changed.retain(|&(other, index)| index < changes[other]);
        changed.sort_unstable_by_key(|&(_, index)| std::cmp::Reverse(index));
    }
    changes.into_iter().min().unwrap_or(u64::MAX)
}

/// No piece of an army at this index or later attacks a lower index than the result.
fn lowest_attacked(rule: &PlacementRule, army: usize, index: u64) -> u64 {
    let piece = &rule.pieces()[army];
    let Some(lines) = rule.board().lines().filter(|_| piece.rides().is_empty()) else { return 0 };
    // On diamond and hexagonal rings both legs of a leap count.
    let clear = lines.span(lines.line_of(index).0).ring.checked_sub(2 * piece.reach() + 1);
    clear.map_or(0, |ring| lines.cells_within(ring) as u64)
}
