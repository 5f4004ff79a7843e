//! What the rules of thumb say of one move: its rating, its named terms and its features.

use arrayvec::ArrayVec;

use crate::coefficients::{Coefficients, Id};

/// Amounts are kept in hundredths.
const WHOLE: i32 = 100;

/// More than the rules that can apply to one move.
const RULES: usize = 32;

#[derive(Default)]
pub(super) struct Features(ArrayVec<(Id, i32), RULES>);

impl Features {
    /// Counts a coefficient so many times. Each rule speaks once.
    pub fn count(&mut self, id: Id, times: impl Into<i32>) {
        self.hundredths(id, times.into() * WHOLE);
    }

    pub fn hundredths(&mut self, id: Id, amount: i32) {
        if amount != 0 {
            self.0.push((id, amount));
        }
    }

    fn shares(&self, coefficients: &Coefficients) -> impl Iterator<Item = (Id, i32)> {
        self.0.iter().map(|&(id, amount)| (id, coefficients[id] * amount / WHOLE))
    }

    pub fn rating(&self, coefficients: &Coefficients) -> i32 {
        self.shares(coefficients).map(|(_, share)| share).sum()
    }

    pub fn terms(&self, coefficients: &Coefficients) -> Vec<(&'static str, i32)> {
        let named = |(id, share): (Id, i32)| (id.declaration().name.trim_start_matches("rate_"), share);
        self.shares(coefficients).filter(|&(_, share)| share != 0).map(named).collect()
    }

    pub fn amounts(&self) -> Vec<(Id, f32)> {
        self.0.iter().map(|&(id, amount)| (id, amount as f32 / WHOLE as f32)).collect()
    }
}
