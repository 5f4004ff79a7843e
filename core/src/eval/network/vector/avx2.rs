//! Rows in the 256-bit registers of x86-64.

#![allow(unsafe_code, reason = "intrinsics; an `Avx2` exists only on a processor that has them")]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{CHANNELS, ONE, Vector, Weights};

const REGISTERS: usize = CHANNELS / 16;

/// Proof that the processor has AVX2, which is all that makes the calls below safe.
#[derive(Clone, Copy)]
pub struct Avx2(());

#[inline(always)]
pub fn detect() -> Option<Avx2> {
    is_x86_feature_detected!("avx2").then_some(Avx2(()))
}

impl Vector for Avx2 {
    type Row = [__m256i; REGISTERS];
    type Partial = [i32; 8];

    #[inline(always)]
    fn zero(self) -> Self::Partial {
        [0; 8]
    }

    #[inline(always)]
    fn load(self, weights: &Weights) -> Self::Row {
        cast(*weights)
    }

    #[inline(always)]
    fn store(self, row: Self::Row) -> Weights {
        cast(row)
    }

    #[inline(always)]
    fn add(self, mut a: Self::Row, b: Self::Row) -> Self::Row {
        for (a, b) in a.iter_mut().zip(b) {
            *a = unsafe { _mm256_add_epi16(*a, b) };
        }
        a
    }

    #[inline(always)]
    fn subtract(self, mut a: Self::Row, b: Self::Row) -> Self::Row {
        for (a, b) in a.iter_mut().zip(b) {
            *a = unsafe { _mm256_sub_epi16(*a, b) };
        }
        a
    }

    /// Sixteen times the value, squared, has the square over `ONE` in its high half.
    #[inline(always)]
    fn activate(self, mut row: Self::Row) -> Self::Row {
        for sums in &mut row {
            *sums = unsafe {
                let clipped =
                    _mm256_min_epi16(_mm256_max_epi16(*sums, _mm256_setzero_si256()), _mm256_set1_epi16(ONE as i16));
                let scaled = _mm256_slli_epi16::<4>(clipped);
                _mm256_mulhi_epi16(scaled, scaled)
            };
        }
        row
    }

    #[inline(always)]
    fn multiply_add(self, partial: Self::Partial, a: Self::Row, b: Self::Row) -> Self::Partial {
        let mut sums = cast(partial);
        for (a, b) in a.into_iter().zip(b) {
            sums = unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) };
        }
        cast(sums)
    }

    #[inline(always)]
    fn total(self, partial: Self::Partial) -> i32 {
        partial.into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn totals(self, partials: [Self::Partial; 8]) -> [i32; 8] {
        let [a, b, c, d, e, f, g, h]: [__m256i; 8] = cast(partials);
        cast(unsafe {
            let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let second = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
            let (low, high) =
                (_mm256_permute2x128_si256::<0x20>(first, second), _mm256_permute2x128_si256::<0x31>(first, second));
            _mm256_add_epi32(low, high)
        })
    }
}
