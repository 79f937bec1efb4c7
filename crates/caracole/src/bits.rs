//! Words as sets of small numbers, and planes, which are runs of words: position p is bit `p % 64` of word `p / 64`.

/// The indices of a word's 1s, lowest first.
#[inline(always)]
pub(crate) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest = word.into();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let index = (rest != 0).then(|| rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            index
        },
    )
}

/// The positions of a plane's 1s, lowest first.
#[inline]
pub(crate) fn positions(plane: &[u64]) -> impl Iterator<Item = usize> {
    plane.iter().enumerate().flat_map(|(number, &word)| ones(word).map(move |bit| 64 * number + bit))
}

/// The lowest `count` bits; none if it is negative, all if it is 64 or more.
#[inline(always)]
pub(crate) fn below(count: i64) -> u64 {
    std::hint::select_unpredictable(count >= 64, u64::MAX, (1_u64 << (count.max(0) & 63)) - 1)
}
