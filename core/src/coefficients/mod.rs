//! Every tunable value, declared once, and its file.
//!
//! Names, ranges and meanings are in `declarations/`. The values are in `data/coefficients.toml`.

mod declarations;
mod file;
mod shape;
mod upgrade;

use std::ops::Index;
use std::sync::LazyLock;

pub use declarations::{Group, Id, evaluation, kernels, ordering, planning, ratings, search, threats};
pub use file::CoefficientsFile;
pub use upgrade::is_earlier_search_value;

/// A value for every [`Id`], always within its declared range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coefficients([i32; Id::COUNT]);

impl Coefficients {
    #[inline(always)]
    pub fn built_in() -> &'static Coefficients {
        static BUILT_IN: LazyLock<Coefficients> = LazyLock::new(|| {
            let mut coefficients = Coefficients([0; Id::COUNT]);
            let file = CoefficientsFile::parse(file::SHIPPED).expect("a test reads the embedded coefficients");
            coefficients.extend(file.values());
            coefficients
        });
        &BUILT_IN
    }

    /// The coefficients that differ from the built-in ones.
    pub fn changed(&self) -> impl Iterator<Item = Id> {
        let built_in = Coefficients::built_in();
        Id::all().filter(move |&id| self[id] != built_in[id])
    }

    /// Sets a value, or the nearest one in its range.
    pub fn set(&mut self, id: Id, value: i32) {
        let range = &id.declaration().range;
        self.0[id.index()] = value.clamp(*range.start(), *range.end());
    }
}

impl Default for Coefficients {
    fn default() -> Coefficients {
        Coefficients::built_in().clone()
    }
}

impl Extend<(Id, i32)> for Coefficients {
    fn extend<I: IntoIterator<Item = (Id, i32)>>(&mut self, values: I) {
        values.into_iter().for_each(|(id, value)| self.set(id, value));
    }
}

impl Index<Id> for Coefficients {
    type Output = i32;

    #[inline(always)]
    fn index(&self, id: Id) -> &i32 {
        &self.0[id.index()]
    }
}
