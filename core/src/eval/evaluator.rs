//! The static score.

use std::sync::Arc;

use super::network::{Channels, Network, Policy};
use super::terms::{TermSink, View, WHOLE};
use crate::coefficients::{Coefficients, Id};
use crate::cpu::dispatched;
use crate::field::{Field, Kernels, Pressure};
use crate::rules::{Position, Variant};

/// No static score is greater, either way.
pub const SCORE_LIMIT: i32 = 20_000;

/// Scores positions for the side to move: by its network where it has one that fits the variant,
/// and otherwise by its coefficients.
#[derive(Debug)]
pub struct Evaluator {
    coefficients: Coefficients,
    kernels: Kernels,
    network: Option<Arc<Network>>,
    /// Whether the built-in networks score the variants that `network` does not fit.
    has_shipped: bool,
}

/// What is carried from one position to the next, so that only the changes cost time. One accumulator
/// serves one evaluator and one variant.
#[derive(Clone, Debug)]
pub struct Accumulator {
    field: Field,
    channels: Channels,
}

/// One term's share of the coefficient score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    pub score: i32,
}

dispatched! {
    fn score_fast(evaluator: &Evaluator, position: &Position, earlier: &Accumulator, accumulator: &mut Accumulator, pressure: &mut Pressure) -> i32 = score_portable;
}

#[inline(always)]
fn score_portable(
    evaluator: &Evaluator,
    position: &Position,
    earlier: &Accumulator,
    accumulator: &mut Accumulator,
    pressure: &mut Pressure,
) -> i32 {
    pressure.measure(position);
    if let Some(network) = evaluator.network_for(position.variant()) {
        return network
            .score(position, pressure, &earlier.channels, &mut accumulator.channels)
            .clamp(-SCORE_LIMIT, SCORE_LIMIT);
    }
    accumulator.field.follow(&earlier.field, position, &evaluator.kernels);
    let mut sum = Sum { coefficients: &evaluator.coefficients, parts: 0 };
    View { position, field: &accumulator.field, pressure }.terms(&mut sum);
    whole_score(sum.parts).clamp(-SCORE_LIMIT, SCORE_LIMIT)
}

dispatched! {
    fn follow_fast(evaluator: &Evaluator, position: &Position, earlier: &Accumulator, accumulator: &mut Accumulator) = follow_portable;
}

#[inline(always)]
fn follow_portable(evaluator: &Evaluator, position: &Position, earlier: &Accumulator, accumulator: &mut Accumulator) {
    match evaluator.network_for(position.variant()) {
        Some(network) => network.follow(position, &earlier.channels, &mut accumulator.channels),
        None => accumulator.field.follow(&earlier.field, position, &evaluator.kernels),
    }
}

impl Evaluator {
    pub fn new(coefficients: Coefficients) -> Evaluator {
        Evaluator { kernels: Kernels::new(&coefficients), coefficients, network: None, has_shipped: false }
    }

    /// The built-in coefficients and networks.
    pub fn shipped() -> Arc<Evaluator> {
        Arc::new(Evaluator::default().with_network(Some(Network::shipped())).or_shipped())
    }

    pub fn with_network(self, network: Option<Arc<Network>>) -> Evaluator {
        Evaluator { network, ..self }
    }

    /// Lets the built-in networks score the variants that its own does not fit.
    pub fn or_shipped(self) -> Evaluator {
        Evaluator { has_shipped: true, ..self }
    }

    /// The network that it was given.
    pub fn network(&self) -> Option<&Network> {
        self.network.as_deref()
    }

    /// The policy's view of a position, if a network scores it.
    #[inline(always)]
    pub fn policy<'a>(
        &'a self,
        position: &'a Position,
        pressure: &'a Pressure,
        accumulator: &'a Accumulator,
    ) -> Option<Policy<'a>> {
        let network = self.network_for(position.variant())?;
        Some(Policy { network, position, pressure, channels: &accumulator.channels })
    }

    /// The network, if that is what scores this variant.
    #[inline(always)]
    pub fn network_for(&self, variant: &Variant) -> Option<&Network> {
        self.network.as_deref().filter(|network| network.fits(variant)).or_else(|| self.shipped_for(variant))
    }

    #[inline(never)]
    fn shipped_for(&self, variant: &Variant) -> Option<&'static Network> {
        Some(Network::shipped_for(Some(variant).filter(|_| self.has_shipped)?)?)
    }

    #[inline(always)]
    pub fn coefficients(&self) -> &Coefficients {
        &self.coefficients
    }

    pub fn kernels(&self) -> &Kernels {
        &self.kernels
    }

    /// The static score of a position.
    pub fn score(&self, position: &Position) -> i32 {
        self.score_after(position, &Accumulator::EMPTY, &mut { Accumulator::EMPTY }, &mut { Pressure::NONE })
    }

    /// The static score, worked out from the accumulator of any `earlier` position: the nearer, the
    /// faster. Leaves this position's accumulator and pressure.
    #[inline(always)]
    pub fn score_after(
        &self,
        position: &Position,
        earlier: &Accumulator,
        accumulator: &mut Accumulator,
        pressure: &mut Pressure,
    ) -> i32 {
        score_fast(self, position, earlier, accumulator, pressure)
    }

    /// Leaves the accumulator that [`Evaluator::score_after`] would, for a position whose score is known.
    #[inline(always)]
    pub fn follow(&self, position: &Position, earlier: &Accumulator, accumulator: &mut Accumulator) {
        follow_fast(self, position, earlier, accumulator);
    }

    /// Every term's share of the coefficient score, in the order of their declaration. The shares
    /// are rounded so that they add up to it.
    pub fn terms(&self, position: &Position) -> Vec<Term> {
        let amounts = self.amounts(position, &Field::new(position, &self.kernels));
        let ids: Vec<Id> =
            Id::all().filter(|id| id.declaration().group == crate::coefficients::Group::Evaluation).collect();
        let mut parts = 0;
        let share = |ids: &[Id]| {
            let before = whole_score(parts);
            parts +=
                ids.iter().map(|&id| i64::from(self.coefficients[id]) * i64::from(amounts.0[id.index()])).sum::<i64>();
            Term { name: &ids[0].declaration().term, score: whole_score(parts) - before }
        };
        ids.chunk_by(|a, b| a.declaration().term == b.declaration().term).map(share).collect()
    }

    pub(super) fn amounts(&self, position: &Position, field: &Field) -> Amounts {
        let mut amounts = Amounts([0; Id::COUNT]);
        View { position, field, pressure: &Pressure::new(position) }.terms(&mut amounts);
        amounts
    }
}

impl Default for Evaluator {
    fn default() -> Evaluator {
        Evaluator::new(Coefficients::default())
    }
}

impl Accumulator {
    /// The accumulator of an empty board.
    pub const EMPTY: Accumulator = Accumulator { field: Field::EMPTY, channels: Channels::EMPTY };
}

#[inline(always)]
fn whole_score(parts: i64) -> i32 {
    (parts / i64::from(WHOLE)) as i32
}

struct Sum<'a> {
    coefficients: &'a Coefficients,
    parts: i64,
}

impl TermSink for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, id: Id, amount: i32) {
        self.parts += i64::from(self.coefficients[id]) * i64::from(amount);
    }
}

/// How much each coefficient counts, in parts of [`WHOLE`].
pub(super) struct Amounts(pub [i32; Id::COUNT]);

impl TermSink for Amounts {
    fn add(&mut self, id: Id, amount: i32) {
        self.0[id.index()] += amount;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Board, Symmetry, Tower, samples};

    fn with_colours_swapped(position: &Position) -> Position {
        let mut board = Board::EMPTY;
        for (cell, tower) in position.board().towers() {
            board.set(cell, Tower::new(!tower.side(), tower.mass()));
        }
        Position::new(*position.variant(), board, !position.side_to_move())
    }

    #[test]
    fn the_score_has_the_symmetries_of_the_rules() {
        let evaluator = Evaluator::default();
        for position in samples::scattered(4, 300) {
            let score = evaluator.score(&position);
            assert_eq!(evaluator.score(&with_colours_swapped(&position)), score, "{position:?}");
            for symmetry in Symmetry::all(position.variant()) {
                assert_eq!(evaluator.score(&symmetry.position(&position)), score, "{symmetry:?} of {position:?}");
            }
        }
    }

    #[test]
    fn portable_incremental_scores_and_the_terms_equal_the_fresh_score() {
        let evaluator = Evaluator::default();
        for game in samples::games(5, 30) {
            let (mut accumulator, mut pressure) = (Accumulator::EMPTY, Pressure::NONE);
            for (position, _) in game.replay() {
                let fresh = evaluator.score(&position);
                assert_eq!(
                    score_portable(&evaluator, &position, &accumulator.clone(), &mut accumulator, &mut pressure),
                    fresh
                );
                assert_eq!(evaluator.terms(&position).iter().map(|term| term.score).sum::<i32>(), fresh);
            }
        }
    }
}
