//! The network's arithmetic on whole rows: a plain version, and one with AVX2 instructions.
//!
//! The compiler does not find these instructions by itself, and they halve an evaluation's time.
//! All sums wrap, so their order does not matter and both versions give the same result.

use std::array::from_fn;

use super::ONE;
use super::layout::CHANNELS;

pub(super) type Weights = [i16; CHANNELS];

/// Eight partial sums of products.
pub(super) type Partial = [i32; 8];

pub(super) trait Vector: Copy {
    type Row: Copy;

    fn load(self, weights: &Weights) -> Self::Row;
    fn store(self, row: Self::Row) -> Weights;
    fn add(self, a: Self::Row, b: Self::Row) -> Self::Row;
    fn subtract(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// Clips each channel to between 0 and [`ONE`], and squares it.
    fn activate(self, row: Self::Row) -> Self::Row;
    /// Adds the channels' products, each to any one of the partial sums.
    fn multiply_add(self, partial: Partial, a: Self::Row, b: Self::Row) -> Partial;
    /// The total of each of eight partial sums.
    fn totals(self, partials: [Partial; 8]) -> [i32; 8];
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Vector for Portable {
    type Row = Weights;

    fn load(self, weights: &Weights) -> Weights {
        *weights
    }

    fn store(self, row: Weights) -> Weights {
        row
    }

    fn add(self, a: Weights, b: Weights) -> Weights {
        from_fn(|channel| a[channel].wrapping_add(b[channel]))
    }

    fn subtract(self, a: Weights, b: Weights) -> Weights {
        from_fn(|channel| a[channel].wrapping_sub(b[channel]))
    }

    fn activate(self, row: Weights) -> Weights {
        row.map(|sum| (i32::from(sum).clamp(0, ONE).pow(2) / ONE) as i16)
    }

    fn multiply_add(self, mut partial: Partial, a: Weights, b: Weights) -> Partial {
        partial[0] = a.iter().zip(b).fold(partial[0], |sum, (&a, b)| sum.wrapping_add(i32::from(a) * i32::from(b)));
        partial
    }

    fn totals(self, partials: [Partial; 8]) -> [i32; 8] {
        partials.map(total)
    }
}

#[inline(always)]
pub(super) fn total(partial: Partial) -> i32 {
    partial.into_iter().fold(0, i32::wrapping_add)
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "intrinsics; an `Avx2` exists only on a processor that has them")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{CHANNELS, ONE, Partial, Vector, Weights};

    const REGISTERS: usize = CHANNELS / 16;

    /// Proof that the processor has AVX2, which is all that makes the calls below safe.
    #[derive(Clone, Copy)]
    pub(in crate::eval::network) struct Avx2(());

    impl Avx2 {
        #[inline(always)]
        pub fn detect() -> Option<Avx2> {
            is_x86_feature_detected!("avx2").then_some(Avx2(()))
        }
    }

    impl Vector for Avx2 {
        type Row = [__m256i; REGISTERS];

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
                    let clipped = _mm256_min_epi16(
                        _mm256_max_epi16(*sums, _mm256_setzero_si256()),
                        _mm256_set1_epi16(ONE as i16),
                    );
                    let scaled = _mm256_slli_epi16::<4>(clipped);
                    _mm256_mulhi_epi16(scaled, scaled)
                };
            }
            row
        }

        #[inline(always)]
        fn multiply_add(self, partial: Partial, a: Self::Row, b: Self::Row) -> Partial {
            let mut sums = cast(partial);
            for (a, b) in a.into_iter().zip(b) {
                sums = unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) };
            }
            cast(sums)
        }

        #[inline(always)]
        fn totals(self, partials: [Partial; 8]) -> [i32; 8] {
            let [a, b, c, d, e, f, g, h]: [__m256i; 8] = cast(partials);
            cast(unsafe {
                let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
                let second = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
                let (low, high) = (
                    _mm256_permute2x128_si256::<0x20>(first, second),
                    _mm256_permute2x128_si256::<0x31>(first, second),
                );
                _mm256_add_epi32(low, high)
            })
        }
    }
}
