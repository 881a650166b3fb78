//! The one vector operation of the model that the compiler does not find by itself.

#![allow(unsafe_code)]

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::{Cpu, Modern, Portable, Widest};

/// Sums of products in 32 bits, which wrap around alike on every processor.
pub(crate) trait PairProducts: Cpu {
    /// Adds to each of the `sums` the products of `pair` with the next two `weights`.
    #[inline(always)]
    fn add_pair_products(self, sums: [i32; 16], pair: [i16; 2], weights: &[i16; 32]) -> [i32; 16] {
        let (mut sums, weights): ([i32x4; 4], [i16x8; 4]) = (cast(sums), cast(*weights));
        let pairs: i16x8 = cast(i32x4::splat(cast(pair)));
        for part in 0..4 {
            sums[part] += pairs.dot(weights[part]);
        }
        cast(sums)
    }
}

impl PairProducts for Portable {}

impl PairProducts for Modern {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn add_pair_products(self, sums: [i32; 16], pair: [i16; 2], weights: &[i16; 32]) -> [i32; 16] {
        use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};
        let (mut sums, weights): ([__m256i; 2], [__m256i; 2]) = (cast(sums), cast(*weights));
        for part in 0..2 {
            // SAFETY: a `Modern` is the evidence of AVX2.
            sums[part] = unsafe {
                let products = _mm256_madd_epi16(_mm256_set1_epi32(cast(pair)), weights[part]);
                _mm256_add_epi32(sums[part], products)
            };
        }
        cast(sums)
    }
}

impl PairProducts for Widest {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn add_pair_products(self, sums: [i32; 16], pair: [i16; 2], weights: &[i16; 32]) -> [i32; 16] {
        use std::arch::x86_64::{_mm512_dpwssd_epi32, _mm512_set1_epi32};
        // SAFETY: a `Widest` is the evidence of AVX-512 with VNNI.
        cast(unsafe {
            _mm512_dpwssd_epi32(cast(sums), cast(*weights), _mm512_set1_epi32(cast(pair)))
        })
    }
}
