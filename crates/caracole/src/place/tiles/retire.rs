//! When an army that has run ahead can stop playing.

use crate::rule::PlacementRule;

/// No lower ring could change if `retiring` placed no more pieces. `cursors` has the lowest ring on which each
/// army may yet place one, or `None` for those that have stopped already.
///
/// An army's play can first change only past its own cursor, and only at a cell that a changed piece of another army
/// holds, attacks or shields. A leap carries such a change a few rings inwards, and a ray any distance.
pub(super) fn first_change(rule: &PlacementRule, cursors: &[Option<u64>], retiring: usize) -> u64 {
    let pieces = |army: usize| rule.cycles()[army].iter();
    let is_shielded = |army| {
        let mut enemies = (0..rule.armies()).filter(|&enemy| rule.bars().bars(enemy, army));
        rule.is_blocked() && enemies.any(|enemy| pieces(enemy).any(|piece| piece.is_rider()))
    };
    let mut changes = vec![u64::MAX; cursors.len()];
    let mut visits = vec![0; cursors.len()];
    let mut changed = Vec::from_iter(cursors[retiring].map(|cursor| (retiring, cursor)));
    while let Some((army, ring)) = changed.pop() {
        if ring >= changes[army] {
            continue;
        }
        // A change that goes round and round the armies would creep inwards a few rings at a time, so it is taken
        // to go all the way.
        visits[army] += 1;
        let ring = cursors[army].filter(|_| visits[army] > cursors.len()).unwrap_or(ring);
        changes[army] = ring;
        // On diamond and hexagonal rings both legs of a leap count.
        let inwards =
            pieces(army).map(|piece| if piece.rides().is_empty() { 2 * piece.reach() } else { u64::MAX }).max();
        let reached = |other| match inwards {
            _ if is_shielded(other) => 0,
            Some(rings) if rule.bars().bars(army, other) => ring.saturating_sub(rings),
            _ => ring,
        };
        let playing = cursors.iter().enumerate().filter_map(|(other, cursor)| Some((other, (*cursor)?)));
        changed.extend(playing.map(|(other, cursor)| (other, cursor.max(reached(other)))));
        // Taking the lowest first settles most armies at one visit.
        changed.retain(|&(other, ring)| ring < changes[other]);
        changed.sort_unstable_by_key(|&(_, ring)| std::cmp::Reverse(ring));
    }
    changes.into_iter().min().unwrap_or(u64::MAX)
}
