//! The network's arithmetic on whole rows: a plain version, and one for each kind of vector register.
//!
//! The compiler does not find these instructions by itself, and they halve an evaluation's time.
//! All sums wrap, so their order does not matter and all versions give the same result.

#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_feature = "neon"), path = "neon.rs")]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "simd128.rs")]
mod native;

use std::array::from_fn;

pub(super) use native::detect;

use super::ONE;
use super::layout::CHANNELS;

pub(super) type Weights = [i16; CHANNELS];

pub(super) trait Vector: Copy {
    type Row: Copy;
    /// A sum of products, spread over the lanes of a register.
    type Partial: Copy;

    fn load(self, weights: &Weights) -> Self::Row;
    fn store(self, row: Self::Row) -> Weights;
    fn add(self, a: Self::Row, b: Self::Row) -> Self::Row;
    fn subtract(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// Clips each channel to between 0 and [`ONE`], and squares it.
    fn activate(self, row: Self::Row) -> Self::Row;
    fn zero(self) -> Self::Partial;
    /// Adds the channels' products.
    fn multiply_add(self, partial: Self::Partial, a: Self::Row, b: Self::Row) -> Self::Partial;
    fn total(self, partial: Self::Partial) -> i32;

    #[inline(always)]
    fn totals(self, partials: [Self::Partial; 8]) -> [i32; 8] {
        partials.map(|partial| self.total(partial))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Vector for Portable {
    type Row = Weights;
    type Partial = i32;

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

    fn zero(self) -> i32 {
        0
    }

    fn multiply_add(self, partial: i32, a: Weights, b: Weights) -> i32 {
        a.iter().zip(b).fold(partial, |sum, (&a, b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
    }

    fn total(self, partial: i32) -> i32 {
        partial
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(vector: impl Vector, [a, b]: [Weights; 2]) -> ([Weights; 3], i32, [i32; 8]) {
        let (a, b, mut partial) = (vector.load(&a), vector.load(&b), vector.zero());
        let rows = [vector.add(a, b), vector.subtract(a, b), vector.activate(a)];
        let partials = from_fn(|index| {
            partial = vector.multiply_add(partial, a, rows[index % 3]);
            partial
        });
        (rows.map(|row| vector.store(row)), vector.total(vector.multiply_add(partial, a, b)), vector.totals(partials))
    }

    #[test]
    fn the_processors_vectors_agree_with_plain_arithmetic_on_every_value() {
        let mut random = fastrand::Rng::with_seed(19);
        let counting = (i16::MIN..=i16::MAX).step_by(CHANNELS).map(|first| from_fn(|channel| first + channel as i16));
        let mut pairs: Vec<[Weights; 2]> = counting.map(|row| [row, from_fn(|_| random.i16(..))]).collect();
        pairs.push([[i16::MIN; CHANNELS]; 2]);
        for (vector, pair) in detect().into_iter().flat_map(|vector| pairs.iter().map(move |&pair| (vector, pair))) {
            assert_eq!(results(vector, pair), results(Portable, pair), "{pair:?}");
        }
    }
}
