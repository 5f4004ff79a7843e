//! Training positions, reduced to what the network sees.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use dualchess_core::eval::UNIT;
use dualchess_core::eval::network::OUTPUT_SCALE;
use dualchess_core::eval::network::layout::{BIASES, Piece};
use dualchess_core::field::Pressure;
use dualchess_core::rules::{Position, Side, Variant};
use dualchess_core::search::Score;

use super::Options;
use crate::arena::selfplay::Sample;
use crate::tune::data::for_each_game;

/// One tower of a training position.
#[derive(Clone, Copy)]
pub(super) struct Input {
    pub piece: Piece,
    /// Its bias row, counted from the first.
    bias: u16,
}

impl Input {
    pub fn bias(self) -> usize {
        BIASES + usize::from(self.bias)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Example {
    first_input: u32,
    towers: u8,
    pub mover: Side,
    /// The lead in mass, as an output: the part of it that is not learned.
    pub lead: f32,
    /// The expected result for the side to move.
    pub target: f32,
}

#[derive(Default)]
pub(super) struct Dataset {
    pub variant: Variant,
    inputs: Vec<Input>,
    pub training: Vec<Example>,
    pub held_out: Vec<Example>,
}

impl Dataset {
    pub fn load(paths: &[PathBuf], options: &Options) -> Result<Dataset> {
        let (mut data, mut variant) = (Dataset::default(), None);
        for_each_game(paths, None, |game| {
            let (first, this) = (*variant.get_or_insert(*game.start.variant()), game.start.variant());
            ensure!(first == *this, "a network learns one variant, but the data has games of {first} and of {this}");
            for sample in game.samples().filter(is_instructive) {
                let example =
                    data.example(&sample.position, sample.target(options.result_weight, OUTPUT_SCALE as f32))?;
                if game.is_held_out(options.held_out) { &mut data.held_out } else { &mut data.training }.push(example);
            }
            Ok(())
        })?;
        if data.training.is_empty() || data.held_out.is_empty() {
            let (training, held_out) = (data.training.len(), data.held_out.len());
            bail!(
                "too little data: {training} positions to train on and {held_out} held out; play more games or raise --held-out"
            );
        }
        Ok(Dataset { variant: variant.unwrap_or_default(), ..data })
    }

    pub fn example(&mut self, position: &Position, target: f32) -> Result<Example> {
        let (board, mover, pressure) = (position.board(), position.side_to_move(), Pressure::new(position));
        let Ok(first_input) = self.inputs.len().try_into() else {
            bail!("the data holds more than {} towers", u32::MAX)
        };
        self.inputs.extend(board.towers().map(|(cell, tower)| {
            let piece = Piece::new(cell, Some(tower));
            Input { piece, bias: (piece.bias(mover, tower.side(), &pressure) - BIASES) as u16 }
        }));

        let (towers, lead) = (board.occupied().len() as u8, (position.lead() * UNIT) as f32 / OUTPUT_SCALE as f32);
        Ok(Example { first_input, towers, mover, lead, target })
    }

    pub fn inputs(&self, example: &Example) -> &[Input] {
        &self.inputs[example.first_input as usize..][..example.towers.into()]
    }
}

/// Positions in which a take is best stay in: the search orders and cuts by the static score before
/// it tries any take. So do won ones, but for the last move, which the search always sees.
fn is_instructive(sample: &Sample) -> bool {
    !matches!(sample.score, Some(Score::Mate(-1..=1)))
}
