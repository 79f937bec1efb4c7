//! The use of whatever vector instructions the processor has.

use fearless_simd::Level;

/// Runs a block with the vector instructions of `$simd`, in a function that is not inlined into one that has them.
macro_rules! vectorized {
    ($simd:ident, $body:block) => {
        $simd.vectorize(
            #[inline(always)]
            move || $body,
        )
    };
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn deposit(_avx2: Avx2, bits: u64, mask: u64) -> u64 {
        std::arch::x86_64::_pdep_u64(bits, mask)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn fetch(_sse2: Sse2, address: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
);

/// Asks for a value to be brought into the cache, where the processor has a way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(level: Level, value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = level.as_sse2() {
        fetch(sse2, std::ptr::from_ref(value).cast());
    }
    let _ = (level, value);
}

/// The index of the 1 that has `rank` 1s below it.
#[inline(always)]
pub(crate) fn select(level: Level, mut word: u64, mut rank: u64) -> i64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level.as_avx2() {
        return deposit(avx2, 1 << rank, word).trailing_zeros().into();
    }
    let _ = level;
    let mut index = 0;
    for width in [32, 16, 8, 4, 2, 1] {
        let count = u64::from((word & ((1 << width) - 1)).count_ones());
        let (shift, passed) = std::hint::select_unpredictable(rank >= count, (width, count), (0, 0));
        word >>= shift;
        rank -= passed;
        index += shift;
    }
    index
}

#[cfg(test)]
pub(crate) fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [Level::new().as_avx2().map(Level::Avx2), Level::new().as_sse4_2().map(Level::Sse4_2)].into_iter().flatten(),
    );
    levels.dedup_by_key(|level| format!("{level:?}"));
    levels
}
