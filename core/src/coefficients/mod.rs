//! Every tunable value, declared once, and its file.
//!
//! Names, ranges and meanings are in `declarations/`. The values are in `data/coefficients.toml`.

mod declarations;
mod file;

use std::ops::Index;
use std::sync::LazyLock;

pub use declarations::{Group, Id, evaluation, kernels, ordering, planning, ratings, search, threats};

/// A value for every [`Id`], always within its declared range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coefficients([i32; Id::COUNT]);

impl Coefficients {
    /// Sets a value, or the nearest one in its range.
    pub fn set(&mut self, id: Id, value: i32) {
        let range = &id.declaration().range;
        self.0[id.index()] = value.clamp(*range.start(), *range.end());
    }
}

impl Default for Coefficients {
    /// The shipped values.
    fn default() -> Coefficients {
        static SHIPPED: LazyLock<Coefficients> = LazyLock::new(|| {
            let mut coefficients = Coefficients([0; Id::COUNT]);
            coefficients.overlay_toml(file::SHIPPED).expect("a test reads the embedded coefficients");
            coefficients
        });
        SHIPPED.clone()
    }
}

impl Index<Id> for Coefficients {
    type Output = i32;

    #[inline(always)]
    fn index(&self, id: Id) -> &i32 {
        &self.0[id.index()]
    }
}
