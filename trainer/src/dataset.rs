//! Training positions, reduced to what the network sees.

use dualchess_core::eval::UNIT;
use dualchess_core::eval::network::OUTPUT_SCALE;
use dualchess_core::eval::network::layout::{BIASES, Piece};
use dualchess_core::field::Pressure;
use dualchess_core::rules::{Board, Move, Position, Side, Variant};

/// One tower of a training position.
#[derive(Clone, Copy)]
pub struct Input {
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
pub struct Example {
    first_input: u32,
    towers: u8,
    pub mover: Side,
    /// The lead in mass, as an output: the part of it that is not learned.
    pub lead: f32,
    /// The expected result for the side to move.
    pub target: f32,
    /// The search's move, if the policy is to learn it.
    pub choice: Option<Move>,
}

pub struct Dataset {
    pub variant: Variant,
    /// A score stands for the expected result logistic(score / `scale`).
    scale: f32,
    inputs: Vec<Input>,
    pub training: Vec<Example>,
    pub held_out: Vec<Example>,
}

impl Dataset {
    pub fn new(scale: f32) -> Dataset {
        Dataset { variant: Variant::default(), scale, inputs: Vec::new(), training: Vec::new(), held_out: Vec::new() }
    }

    /// What turns the network's output into the logit of the expected result.
    #[inline(always)]
    pub(crate) fn steepness(&self) -> f32 {
        OUTPUT_SCALE as f32 / self.scale
    }

    /// `None` once it holds as many towers as it can number.
    pub fn example(&mut self, position: &Position, target: f32) -> Option<Example> {
        let (board, mover, pressure) = (position.board(), position.side_to_move(), Pressure::new(position));
        let first_input = self.inputs.len().try_into().ok()?;
        self.inputs.extend(board.towers().map(|(cell, tower)| {
            let piece = Piece::new(cell, Some(tower));
            Input { piece, bias: (piece.bias(mover, tower.side(), &pressure) - BIASES) as u16 }
        }));

        let (towers, lead) = (board.occupied().len() as u8, (position.lead() * UNIT) as f32 / OUTPUT_SCALE as f32);
        Some(Example { first_input, towers, mover, lead, target, choice: None })
    }

    pub(crate) fn position(&self, example: &Example) -> Position {
        let mut board = Board::EMPTY;
        self.inputs(example).iter().for_each(|input| board.set(input.piece.cell, input.piece.tower()));
        Position::new(self.variant, board, example.mover)
    }

    pub fn inputs(&self, example: &Example) -> &[Input] {
        &self.inputs[example.first_input as usize..][..example.towers.into()]
    }
}
