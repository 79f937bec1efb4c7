//! What the store knows of a cell, and of a strand of cells at once.

use std::ops::BitOrAssign;

use fearless_simd::{Simd, prelude::*};

use super::grain::SIDE;

pub(super) type Strand<W> = [W; SIDE as usize];

/// A bit for each army that a cell is closed to, and above those the kind of its piece, from 1. Rules use the
/// narrowest word that will do.
pub(in crate::place) trait Word:
    Copy + Default + Eq + BitOrAssign + Into<u64> + Send + 'static
{
    fn from_bits(bits: u64) -> Self;

    /// Which words of a strand share a bit with this one.
    fn found_in<S: Simd>(self, simd: S, strand: &Strand<Self>) -> u32;

    /// Adds its bits to some words of a strand.
    fn add_to<S: Simd>(self, simd: S, strand: &mut Strand<Self>, cells: u32);
}

macro_rules! words {
    ($($word:ty: $vector:ident, $mask:ident, $lanes:literal;)*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn from_bits(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn found_in<S: Simd>(self, simd: S, strand: &Strand<Self>) -> u32 {
                let mut found = 0;
                for (part, words) in strand.as_chunks::<$lanes>().0.iter().enumerate() {
                    let shared = fearless_simd::$vector::from_slice(simd, words) & self;
                    found |= shared.simd_ne(0).to_bitmask() << (part * $lanes);
                }
                found as u32
            }

            #[inline(always)]
            fn add_to<S: Simd>(self, simd: S, strand: &mut Strand<Self>, cells: u32) {
                for (part, words) in strand.as_chunks_mut::<$lanes>().0.iter_mut().enumerate() {
                    let chosen = fearless_simd::$mask::from_bitmask(simd, u64::from(cells) >> (part * $lanes));
                    let old = fearless_simd::$vector::from_slice(simd, words);
                    chosen.select(old | self, old).store_slice(words);
                }
            }
        }
    )*};
}

words! {
    u8: u8x32, mask8x32, 32;
    u16: u16x32, mask16x32, 32;
    u64: u64x8, mask64x8, 8;
}
