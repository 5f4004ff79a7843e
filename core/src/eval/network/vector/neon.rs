//! Rows in the 128-bit registers of 64-bit ARM.

#![allow(unsafe_code, reason = "intrinsics; this file is compiled only for processors that have them")]

use std::arch::aarch64::*;
use std::array::from_fn;

use super::{CHANNELS, ONE, Vector, Weights};

#[derive(Clone, Copy)]
pub struct Neon;

#[inline(always)]
pub fn detect() -> Option<Neon> {
    Some(Neon)
}

impl Vector for Neon {
    type Row = [int16x8_t; CHANNELS / 8];
    /// Two sums, so that neither multiplication waits for the other.
    type Partial = [int32x4_t; 2];

    #[inline(always)]
    fn load(self, weights: &Weights) -> Self::Row {
        bytemuck::cast(*weights)
    }

    #[inline(always)]
    fn store(self, row: Self::Row) -> Weights {
        bytemuck::cast(row)
    }

    #[inline(always)]
    fn add(self, a: Self::Row, b: Self::Row) -> Self::Row {
        from_fn(|register| unsafe { vaddq_s16(a[register], b[register]) })
    }

    #[inline(always)]
    fn subtract(self, a: Self::Row, b: Self::Row) -> Self::Row {
        from_fn(|register| unsafe { vsubq_s16(a[register], b[register]) })
    }

    /// Twice the product of 16 and 8 times the value has the square over `ONE` in its high half.
    #[inline(always)]
    fn activate(self, row: Self::Row) -> Self::Row {
        from_fn(|register| unsafe {
            let clipped = vminq_s16(vmaxq_s16(row[register], vdupq_n_s16(0)), vdupq_n_s16(ONE as i16));
            vqdmulhq_s16(vshlq_n_s16::<4>(clipped), vshlq_n_s16::<3>(clipped))
        })
    }

    #[inline(always)]
    fn zero(self) -> Self::Partial {
        bytemuck::cast([0; 8])
    }

    #[inline(always)]
    fn multiply_add(self, [mut low, mut high]: Self::Partial, a: Self::Row, b: Self::Row) -> Self::Partial {
        for (a, b) in a.into_iter().zip(b) {
            (low, high) = unsafe { (vmlal_s16(low, vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(high, a, b)) };
        }
        [low, high]
    }

    #[inline(always)]
    fn total(self, [low, high]: Self::Partial) -> i32 {
        unsafe { vaddvq_s32(vaddq_s32(low, high)) }
    }
}
