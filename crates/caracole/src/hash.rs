//! Hash tables that stay quick at billions of entries, and behave the same in every run.

// A hash that only multiplies keeps the parity of a cell in one bit. Once a table is large enough to use that bit,
// the cells of one colour crowd into half of it.
pub(crate) use foldhash::fast::FixedState;

pub(crate) type HashMap<K, V> = std::collections::HashMap<K, V, FixedState>;
pub(crate) type HashSet<T> = std::collections::HashSet<T, FixedState>;

/// The most that a hash table of so many entries holds, which is while it grows out of the one before.
/// It looks a little ahead, so that a run stops before the growth and not after it.
pub(crate) fn table_bytes<Entry>(entries: usize) -> u64 {
    (entries as u64 * 6 / 5).next_power_of_two() * (size_of::<Entry>() as u64 + 1) * 3 / 2
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use super::FixedState;
    use crate::board::Cell;

    #[test]
    fn the_cells_of_a_lattice_reach_both_halves_of_a_table_of_any_size() {
        for step in [1, 2, 3, 64] {
            let of_one_colour = (-50..50).flat_map(|a| (-50..50).map(move |b| (a + b, a - b)));
            let cells = of_one_colour.map(|(x, y)| Cell { x: x * step, y: y * step });
            let hashes: Vec<_> = cells.map(|cell| FixedState::default().hash_one(cell)).collect();
            for bit in 0..36 {
                let set = hashes.iter().filter(|&hash| hash >> bit & 1 == 1).count();
                assert!((4500..5500).contains(&set), "step {step}: bit {bit} is set in {set} of 10,000 hashes");
            }
        }
    }
}
