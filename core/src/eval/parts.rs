//! A static score, taken apart.

use super::Evaluator;
use super::terms::{Amounts, Sum, TermSink};
use crate::coefficients::{Coefficients, Group, Id};
use crate::field::{Field, Kernels};
use crate::rules::Position;

/// A named share of a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    pub score: i32,
}

impl Evaluator {
    /// Every term under the coefficients in use, in the order of their declaration.
    pub fn terms(&self, position: &Position) -> Vec<Term> {
        terms(position, self.coefficients(), self.kernels())
    }

    /// What adds up to the static score: the network's score and what the coefficients change in each term, or else
    /// the terms alone. A score that is held at its limit has a last part for that.
    pub fn parts(&self, position: &Position) -> Vec<Term> {
        let mut parts = self.terms(position);
        if self.network_for(position.variant()).is_some() {
            let built_in = terms(position, Coefficients::built_in(), Kernels::built_in());
            parts.iter_mut().zip(built_in).for_each(|(part, built_in)| part.score -= built_in.score);
            let score = self.with_coefficients(Coefficients::default()).score(position);
            parts.insert(0, Term { name: "network", score });
        }
        let excess = parts.iter().map(|part| part.score).sum::<i32>() - self.score(position);
        parts.extend((excess != 0).then_some(Term { name: "limit", score: -excess }));
        parts
    }
}

/// The shares are rounded so that they add up to the rounded sum.
fn terms(position: &Position, coefficients: &Coefficients, kernels: &Kernels) -> Vec<Term> {
    let (amounts, mut sum) = (Amounts::of(position, &Field::new(position, kernels)), Sum::under(coefficients));
    let ids: Vec<Id> = Id::all().filter(|id| id.declaration().group == Group::Evaluation).collect();
    let share = |ids: &[Id]| {
        let before = sum.score();
        ids.iter().for_each(|&id| sum.add(id, amounts.0[id.index()]));
        Term { name: &ids[0].declaration().term, score: sum.score() - before }
    };
    ids.chunk_by(|a, b| a.declaration().term == b.declaration().term).map(share).collect()
}
