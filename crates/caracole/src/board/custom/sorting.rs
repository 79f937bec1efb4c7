//! Sorts cells by their keys.

use std::ops::{BitOr, Shl, Shr};

use fearless_simd::{Level, dispatch};

use super::pages::packed;
use crate::board::Cell;

/// The cells in order, or two that are tied.
pub(super) type Sorted = Result<Vec<[i32; 2]>, [Cell; 2]>;

/// The plain way, for keys of any size.
pub(super) fn by_tuples<'a>(tuples: impl Iterator<Item = &'a [i128]>, cells: &[Cell]) -> Sorted {
    let mut tuples: Vec<_> = tuples.zip(cells).collect();
    tuples.sort_by_key(|&(tuple, _)| tuple);
    match tuples.array_windows().find(|[earlier, later]| earlier.0 == later.0) {
        Some([earlier, later]) => Err([*earlier.1, *later.1]),
        None => Ok(tuples.iter().map(|&(_, &cell)| packed(cell)).collect()),
    }
}

/// With a column of values for each key. `None` if a cell's values do not fit in 128 bits.
pub(super) fn by_columns(columns: &[Vec<i64>], cells: &[Cell]) -> Option<Sorted> {
    dispatch!(Level::new(), _simd => {
        let mut ranges = Vec::new();
        for column in columns {
            let (mut least, mut most) = (i64::MAX, i64::MIN);
            for &key in column {
                (least, most) = (least.min(key), most.max(key));
            }
            ranges.push((least, width(most.abs_diff(least))));
        }
        match ranges.iter().map(|&(_, bits)| bits).sum::<u32>() + width(cells.len() as u64) {
            bits @ ..64 => Some(by_words::<u64>(columns, &ranges, bits, cells)),
            bits @ ..128 => Some(by_words::<u128>(columns, &ranges, bits, cells)),
            _ => None,
        }
    })
}

#[inline(always)]
fn width(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}

trait Word:
    Copy + Ord + From<u64> + Into<u128> + Shl<u32, Output = Self> + Shr<u32, Output = Self> + BitOr<Output = Self>
{
}

impl Word for u64 {}
impl Word for u128 {}

/// Sorts by one word of so many `bits` that holds each key, less its least value, and then the cell's place.
#[inline(always)]
fn by_words<W: Word>(columns: &[Vec<i64>], ranges: &[(i64, u32)], bits: u32, cells: &[Cell]) -> Sorted {
    let place_bits = width(cells.len() as u64);
    let mut words = vec![W::from(0); cells.len()];
    for (column, &(least, bits)) in columns.iter().zip(ranges) {
        for (word, key) in words.iter_mut().zip(column) {
            *word = *word << bits | W::from(key.wrapping_sub(least) as u64);
        }
    }
    for (place, word) in words.iter_mut().enumerate() {
        *word = *word << place_bits | W::from(place as u64);
    }
    let words = in_order(&words, bits);
    let cell = |word: W| cells[word.into() as usize & ((1 << place_bits) - 1)];
    let are_tied = |&[earlier, later]: &[W; 2]| earlier >> place_bits == later >> place_bits;
    // A loop with no way out can use vectors.
    if words.array_windows().fold(false, |any, pair| any | are_tied(pair))
        && let Some(pair) = words.array_windows().find(|pair| are_tied(pair))
    {
        return Err(pair.map(cell));
    }
    Ok(words.iter().map(|&word| packed(cell(word))).collect())
}

/// Deals words into buckets by their highest bits, which on most boards leaves little to sort.
#[inline(always)]
fn in_order<W: Word>(words: &[W], bits: u32) -> Vec<W> {
    let bucket_bits = width(words.len() as u64 / 4).min(16);
    let bucket = |word: W| (word >> (bits - bucket_bits)).into() as usize;
    let mut ends = vec![0_u32; 1 << bucket_bits];
    for &word in words {
        ends[bucket(word)] += 1;
    }
    let mut before = 0;
    for end in &mut ends {
        before += std::mem::replace(end, before);
    }
    let mut dealt = vec![W::from(0); words.len()];
    for &word in words {
        let end = &mut ends[bucket(word)];
        dealt[*end as usize] = word;
        *end += 1;
    }
    let mut done = 0;
    while let Some(fall) = dealt[done..].array_windows().position(|[earlier, later]| earlier > later) {
        let number = bucket(dealt[done + fall]);
        done = ends[number] as usize;
        dealt[number.checked_sub(1).map_or(0, |earlier| ends[earlier] as usize)..done].sort_unstable();
    }
    dealt
}

#[test]
fn columns_sort_as_tuples_do() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut sorted, mut tied) = (0, 0);
    for _ in 0..400 {
        let cells: Vec<_> = (0..random.i64(1..300)).map(|x| Cell::new(x, 0)).collect();
        let column = |_| {
            let most = i64::MAX >> [0, 20, 40, 54, 60, 63][random.usize(..6)];
            cells.iter().map(|_| random.i64(-most..=most)).collect()
        };
        let columns: Vec<Vec<i64>> = (0..=cells.len() % 3).map(column).collect();
        let values: Vec<i128> =
            (0..cells.len()).flat_map(|at| columns.iter().map(move |keys| keys[at].into())).collect();
        let Some(quick) = by_columns(&columns, &cells) else { continue };
        assert_eq!(quick, by_tuples(values.chunks(columns.len()), &cells));
        *if quick.is_ok() { &mut sorted } else { &mut tied } += 1;
    }
    assert!(sorted > 100 && tied > 20);
}
