//! The static score: the network's, plus the terms under the coefficients in use, less those under the built-in ones.

use std::sync::Arc;

use super::network::{Channels, Network, Policy};
use super::terms::{Sum, View};
use crate::coefficients::{Coefficients, Group};
use crate::cpu::dispatched;
use crate::field::{Field, Kernels, Pressure};
use crate::rules::{Position, Variant};

/// No static score is greater, either way.
pub const SCORE_LIMIT: i32 = 20_000;

/// Scores positions for the side to move.
#[derive(Debug)]
pub struct Evaluator {
    coefficients: Coefficients,
    kernels: Kernels,
    network: Option<Arc<Network>>,
    /// Whether the nearest built-in network stands in for a missing `network`.
    has_shipped: bool,
    change: Change,
}

/// How the coefficients of the score differ from the built-in ones, which decides the work beside a network's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Change {
    None,
    /// Both sets of weights apply to the same terms.
    Weights,
    /// The built-in weights need the built-in kernels' field.
    Kernels,
}

/// What is carried from one position to the next, so that only the changes cost time. One accumulator
/// serves one evaluator and one variant.
#[derive(Clone, Debug)]
pub struct Accumulator {
    field: Field,
    built_in_field: Field,
    channels: Channels,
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
    let network = evaluator.network_for(position.variant());
    let mut score = 0;
    if let Some(network) = network {
        score = network.score(position, pressure, &earlier.channels, &mut accumulator.channels);
    }
    if network.is_none() || evaluator.change != Change::None {
        let [in_use, built_in] = sums_fast(evaluator, position, earlier, accumulator, pressure);
        score = score.clamp(-SCORE_LIMIT, SCORE_LIMIT) + if network.is_some() { in_use - built_in } else { in_use };
    }
    score.clamp(-SCORE_LIMIT, SCORE_LIMIT)
}

dispatched! {
    fn sums_fast(evaluator: &Evaluator, position: &Position, earlier: &Accumulator, accumulator: &mut Accumulator, pressure: &Pressure) -> [i32; 2] = sums_portable;
}

/// The sum of the terms under the coefficients in use, and, if there is a network, under the built-in ones.
#[inline(always)]
fn sums_portable(
    evaluator: &Evaluator,
    position: &Position,
    earlier: &Accumulator,
    accumulator: &mut Accumulator,
    pressure: &Pressure,
) -> [i32; 2] {
    evaluator.follow_fields(position, earlier, accumulator);
    let view = View { position, field: &accumulator.field, pressure };
    let mut sums = [Sum::under(&evaluator.coefficients), Sum::under(Coefficients::built_in())];
    view.board_terms(&mut sums);
    if evaluator.needs_built_in_field() {
        view.field_terms(&mut sums[0]);
        View { field: &accumulator.built_in_field, ..view }.field_terms(&mut sums[1]);
    } else {
        view.field_terms(&mut sums);
    }
    [sums[0].score(), sums[1].score()]
}

dispatched! {
    fn follow_fast(evaluator: &Evaluator, position: &Position, earlier: &Accumulator, accumulator: &mut Accumulator) = follow_portable;
}

#[inline(always)]
fn follow_portable(evaluator: &Evaluator, position: &Position, earlier: &Accumulator, accumulator: &mut Accumulator) {
    let network = evaluator.network_for(position.variant());
    if let Some(network) = network {
        network.follow(position, &earlier.channels, &mut accumulator.channels);
    }
    if network.is_none() || evaluator.change != Change::None {
        evaluator.follow_fields(position, earlier, accumulator);
    }
}

impl Evaluator {
    /// Scores by the terms alone, until it is given a network.
    pub fn new(coefficients: Coefficients) -> Evaluator {
        let has_changed = |group| coefficients.changed().any(|id| id.declaration().group == group);
        let change = match (has_changed(Group::Kernels), has_changed(Group::Evaluation)) {
            (true, _) => Change::Kernels,
            (false, true) => Change::Weights,
            (false, false) => Change::None,
        };
        Evaluator { kernels: Kernels::new(&coefficients), coefficients, network: None, has_shipped: false, change }
    }

    /// The built-in coefficients and networks.
    pub fn shipped() -> Arc<Evaluator> {
        Arc::new(Evaluator::default().or_shipped())
    }

    /// A network that is given plays every variant.
    pub fn with_network(self, network: Option<Arc<Network>>) -> Evaluator {
        Evaluator { network, ..self }
    }

    /// Lets the nearest built-in network play, unless one was given.
    pub fn or_shipped(self) -> Evaluator {
        Evaluator { has_shipped: true, ..self }
    }

    /// Other coefficients on the same network.
    pub fn with_coefficients(&self, coefficients: Coefficients) -> Evaluator {
        Evaluator { network: self.network.clone(), has_shipped: self.has_shipped, ..Evaluator::new(coefficients) }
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

    /// The network that plays this variant, unless the terms play alone.
    #[inline(always)]
    pub fn network_for(&self, variant: &Variant) -> Option<&Network> {
        match &self.network {
            Some(network) => Some(network),
            None if self.has_shipped => Some(Network::nearest(variant)),
            None => None,
        }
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

    #[inline(always)]
    fn needs_built_in_field(&self) -> bool {
        self.change == Change::Kernels && (self.has_shipped || self.network.is_some())
    }

    #[inline(always)]
    fn follow_fields(&self, position: &Position, earlier: &Accumulator, accumulator: &mut Accumulator) {
        accumulator.field.follow(&earlier.field, position, &self.kernels);
        if self.needs_built_in_field() {
            accumulator.built_in_field.follow(&earlier.built_in_field, position, Kernels::built_in());
        }
    }
}

impl Default for Evaluator {
    fn default() -> Evaluator {
        Evaluator::new(Coefficients::default())
    }
}

impl Accumulator {
    /// The accumulator of an empty board.
    pub const EMPTY: Accumulator =
        Accumulator { field: Field::EMPTY, built_in_field: Field::EMPTY, channels: Channels::EMPTY };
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
    fn incremental_scores_and_the_parts_are_the_network_plus_the_change_of_the_terms() {
        let (shipped, built_in) = (Evaluator::shipped(), Evaluator::default());
        let changes = ["", "tower_4=600,tempo=0,field_siege=-90", "kernel_rim_1=2,kernel_peak_2=90,control=7"];
        for (game, pairs) in samples::games(5, 30).zip(changes.into_iter().cycle()) {
            let mut coefficients = Coefficients::default();
            coefficients.overlay_pairs(pairs).unwrap();
            let (on_network, alone) = (shipped.with_coefficients(coefficients.clone()), Evaluator::new(coefficients));
            let mut accumulators = [Accumulator::EMPTY; 2];
            for (ply, (position, _)) in game.replay().enumerate() {
                let terms = alone.terms(&position).iter().map(|term| term.score).sum::<i32>();
                let built_in = built_in.terms(&position).iter().map(|term| term.score).sum::<i32>();
                let expected = [shipped.score(&position) + terms - built_in, terms];
                let expected = expected.map(|score| score.clamp(-SCORE_LIMIT, SCORE_LIMIT));
                for (index, evaluator) in [&on_network, &alone].into_iter().enumerate() {
                    let (earlier, accumulator) = (accumulators[index].clone(), &mut accumulators[index]);
                    if ply % 3 == 1 {
                        evaluator.follow(&position, &earlier, accumulator);
                        continue;
                    }
                    let score = score_portable(evaluator, &position, &earlier, accumulator, &mut { Pressure::NONE });
                    let parts = evaluator.parts(&position).into_iter().map(|part| part.score).sum::<i32>();
                    assert_eq!([score, evaluator.score(&position), parts], [expected[index]; 3], "{pairs} {position}");
                }
            }
        }
    }
}
