//! From the learned field to a score, in integers, so that every processor agrees.

use super::channels::Channels;
use super::layout::{CHANNELS, HIDDEN, HIDDEN_BIASES, HIDDEN_WEIGHTS, MIXERS, Piece, READOUTS, WORTHS};
use super::vector::{self, Portable, Vector};
use super::{Network, ONE, OUTPUT_SCALE};
use crate::eval::UNIT;
use crate::field::Pressure;
use crate::rules::Position;

impl Network {
    /// The score for the side to move: its lead in mass, and what the network adds to that. It
    /// leaves the position's `channels`, worked out from those of an `earlier` one.
    #[inline(always)]
    pub(in crate::eval) fn score(
        &self,
        position: &Position,
        pressure: &Pressure,
        earlier: &Channels,
        channels: &mut Channels,
    ) -> i32 {
        if let Some(native) = vector::detect() {
            channels.follow(native, earlier, position, self);
            return self.read(native, position, channels, pressure);
        }
        self.score_portably(position, pressure, earlier, channels)
    }

    /// Works out the position's `channels` from those of an `earlier` one, but no score.
    #[inline(always)]
    pub(in crate::eval) fn follow(&self, position: &Position, earlier: &Channels, channels: &mut Channels) {
        if let Some(native) = vector::detect() {
            return channels.follow(native, earlier, position, self);
        }
        channels.follow(Portable, earlier, position, self);
    }

    #[inline(never)]
    fn score_portably(
        &self,
        position: &Position,
        pressure: &Pressure,
        earlier: &Channels,
        channels: &mut Channels,
    ) -> i32 {
        channels.follow(Portable, earlier, position, self);
        self.read(Portable, position, channels, pressure)
    }

    #[inline(always)]
    fn read(&self, vector: impl Vector, position: &Position, channels: &Channels, pressure: &Pressure) -> i32 {
        let (board, mover) = (position.board(), position.side_to_move());
        let (row, worths) = (|index| vector.load(self.row(index)), self.row(WORTHS));
        let (mut worth, mut read) = (i32::from(worths[0]), vector.zero());
        let mut pools = [vector.load(&[0; CHANNELS]); 2];
        for (pool, side) in pools.iter_mut().zip([mover, !mover]) {
            for cell in board.side(side) {
                let tower = Piece::new(cell, board.tower(cell));
                let active =
                    vector.activate(vector.add(vector.load(channels.at(cell)), row(tower.bias(mover, side, pressure))));
                *pool = vector.add(*pool, active);
                read = vector.multiply_add(read, active, row(READOUTS + tower.role(mover)));
                worth += i32::from(worths[tower.role(mover)]);
            }
        }
        let mut output = (worth * ONE).wrapping_add(vector.total(read));
        for first in (0..HIDDEN).step_by(8) {
            let mut partials = [vector.zero(); 8];
            for (neuron, partial) in (first..).zip(&mut partials) {
                *partial = vector.multiply_add(*partial, pools[0], row(MIXERS + 2 * neuron));
                *partial = vector.multiply_add(*partial, pools[1], row(MIXERS + 2 * neuron + 1));
            }
            for (neuron, sum) in (first..).zip(vector.totals(partials)) {
                let active = ((sum >> ONE.ilog2()) + i32::from(self.row(HIDDEN_BIASES)[neuron])).max(0);
                output = output.wrapping_add(active.wrapping_mul(self.row(HIDDEN_WEIGHTS)[neuron].into()));
            }
        }
        UNIT * position.lead() + (i64::from(output) * i64::from(OUTPUT_SCALE) / i64::from(ONE * ONE)) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Symmetry, Variant, samples};

    fn fresh_score(network: &Network, position: &Position) -> i32 {
        network.score(position, &Pressure::new(position), &Channels::EMPTY, &mut { Channels::EMPTY })
    }

    #[test]
    fn incremental_portable_and_vector_scores_are_identical_whatever_the_weights() {
        let mut random = fastrand::Rng::with_seed(14);
        let wild = Network::from_fn(Variant::default(), |_, _| random.i16(..) >> random.u32(..12));
        for network in [&wild, &*Network::shipped()] {
            for game in samples::games(15, 20) {
                let (mut portable, mut fast) = (Channels::EMPTY, Channels::EMPTY);
                for (position, _) in game.replay() {
                    let (fresh, pressure) = (fresh_score(network, &position), Pressure::new(&position));
                    assert_eq!(network.score_portably(&position, &pressure, &portable.clone(), &mut portable), fresh);
                    assert_eq!(network.score(&position, &pressure, &fast.clone(), &mut fast), fresh);
                }
            }
        }
    }

    #[test]
    fn the_score_has_the_symmetries_of_the_board() {
        let network = Network::shipped();
        for position in samples::scattered(16, 100) {
            for symmetry in Symmetry::all(position.variant()) {
                assert_eq!(fresh_score(&network, &symmetry.position(&position)), fresh_score(&network, &position));
            }
        }
    }
}
