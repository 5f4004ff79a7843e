//! Rows in the 128-bit registers of WebAssembly.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::cast;

use super::{CHANNELS, ONE, Vector, Weights};

#[derive(Clone, Copy)]
pub struct Simd128;

#[inline(always)]
pub fn detect() -> Option<Simd128> {
    Some(Simd128)
}

impl Vector for Simd128 {
    type Row = [v128; CHANNELS / 8];
    type Partial = v128;

    #[inline(always)]
    fn load(self, weights: &Weights) -> Self::Row {
        cast(*weights)
    }

    #[inline(always)]
    fn store(self, row: Self::Row) -> Weights {
        cast(row)
    }

    #[inline(always)]
    fn add(self, a: Self::Row, b: Self::Row) -> Self::Row {
        from_fn(|register| i16x8_add(a[register], b[register]))
    }

    #[inline(always)]
    fn subtract(self, a: Self::Row, b: Self::Row) -> Self::Row {
        from_fn(|register| i16x8_sub(a[register], b[register]))
    }

    /// Only the square of `ONE` overflows, to 0, and only that value has the bit that mends it.
    #[inline(always)]
    fn activate(self, row: Self::Row) -> Self::Row {
        let one = i16x8_splat(ONE as i16);
        from_fn(|register| {
            let clipped = i16x8_min(i16x8_max(row[register], i16x8_splat(0)), one);
            v128_or(u16x8_shr(i16x8_mul(clipped, clipped), ONE.ilog2()), v128_and(clipped, one))
        })
    }

    #[inline(always)]
    fn zero(self) -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn multiply_add(self, mut partial: v128, a: Self::Row, b: Self::Row) -> v128 {
        for (a, b) in a.into_iter().zip(b) {
            partial = i32x4_add(partial, i32x4_dot_i16x8(a, b));
        }
        partial
    }

    #[inline(always)]
    fn total(self, partial: v128) -> i32 {
        let halves = add_pairs(partial, partial);
        i32x4_extract_lane::<0>(add_pairs(halves, halves))
    }

    #[inline(always)]
    fn totals(self, [a, b, c, d, e, f, g, h]: [v128; 8]) -> [i32; 8] {
        cast([add_pairs(add_pairs(a, b), add_pairs(c, d)), add_pairs(add_pairs(e, f), add_pairs(g, h))])
    }
}

/// The sums of neighbouring lanes: first those of `a`, then those of `b`.
#[inline(always)]
fn add_pairs(a: v128, b: v128) -> v128 {
    i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b))
}
