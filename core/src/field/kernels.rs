//! The precomputed kernel of every source on every cell.

use std::sync::{LazyLock, OnceLock};

use ndarray::{Array2, s};

use super::Source;
use crate::coefficients::Coefficients;
use crate::rules::movegen::travel::RANGE_LIMIT;
use crate::rules::{Cell, Variant};

/// One value for each cell of the 8 by 8 grid: four AVX2 registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Plane(pub [i16; 64]);

impl Plane {
    #[inline(always)]
    pub fn add(&mut self, kernel: &Plane, sign: i16) {
        for (sum, &height) in self.0.iter_mut().zip(&kernel.0) {
            *sum = sum.wrapping_add(height.wrapping_mul(sign));
        }
    }
}

/// The kernels that a set of coefficients describes.
#[derive(Debug)]
pub struct Kernels {
    coefficients: Coefficients,
    /// A kernel ends where the reserve does, so each `max_range` has a table, made on first use.
    tables: [OnceLock<KernelTable>; RANGE_LIMIT + 1],
}

#[derive(Debug)]
pub(super) struct KernelTable(Vec<[Plane; 64]>);

impl Kernels {
    pub fn new(coefficients: &Coefficients) -> Kernels {
        Kernels { coefficients: coefficients.clone(), tables: Default::default() }
    }

    #[inline(always)]
    pub fn built_in() -> &'static Kernels {
        static BUILT_IN: LazyLock<Kernels> = LazyLock::new(|| Kernels::new(Coefficients::built_in()));
        &BUILT_IN
    }

    #[inline(always)]
    pub(super) fn table(&self, variant: &Variant) -> &KernelTable {
        let range = variant.max_range;
        self.tables[usize::from(range)]
            .get_or_init(|| KernelTable(Source::all().map(|source| self.planes(source, range)).collect()))
    }

    /// Each plane is an 8 by 8 window on one 15 by 15 stencil.
    fn planes(&self, source: Source, max_range: u8) -> [Plane; 64] {
        let stencil = Array2::from_shape_fn((15, 15), |(rank, file)| {
            let shares = source.shares((rank.abs_diff(7) + file.abs_diff(7)) as u8, max_range);
            shares.map(|(id, share)| self.coefficients[id] as f32 * share).sum::<f32>().round() as i16
        });
        std::array::from_fn(|cell| {
            let (rank, file) = (7 - cell / 8, 7 - cell % 8);
            let window = stencil.slice(s![rank..rank + 8, file..file + 8]);
            Plane(std::array::from_fn(|i| window[(i / 8, i % 8)]))
        })
    }
}

impl KernelTable {
    #[inline(always)]
    pub fn kernel(&self, source: Source, cell: Cell) -> &Plane {
        &self.0[source.index()][cell.index()]
    }
}
