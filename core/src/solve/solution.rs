//! What the solver has proved.

use super::strategy::{self, Branch, Cut, Extent};
use super::tablebase::Ending;
use crate::record::pgn::{GameResult, Record};
use crate::rules::{Move, Position};

/// How a game ends with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GameValue {
    /// It can force a win.
    Win,
    /// Its opponent can.
    Loss,
    /// Neither side can.
    Draw,
    /// Nothing was proved within the limits.
    Unknown,
}

impl From<Ending> for GameValue {
    fn from(ending: Ending) -> GameValue {
        match ending {
            Ending::Win(_) => GameValue::Win,
            Ending::Loss(_) => GameValue::Loss,
            Ending::Draw => GameValue::Draw,
        }
    }
}

/// What was proved about a position, under the full rules.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The result for the side to move.
    pub value: GameValue,
    /// For a win or a loss, whether it is proved that no win is shorter.
    pub is_shortest: bool,
    /// The positions that the proof took.
    pub nodes: u64,
    #[doc(hidden)]
    pub cut: Option<Cut>,
    pub(super) position: Position,
    pub(super) plies: u16,
    /// The winner's strategy, or a move that holds the draw.
    pub(super) strategy: Vec<Branch>,
}

impl Solution {
    pub(super) fn bare(position: Position, value: GameValue) -> Solution {
        Solution { value, is_shortest: true, nodes: 0, cut: None, position, plies: 0, strategy: Vec::new() }
    }

    /// A win for either side, with up to `most_moves` of its strategy.
    pub(super) fn won(
        position: Position,
        plies: u16,
        most_moves: usize,
        unfold: impl FnOnce(&mut Extent) -> Vec<Branch>,
    ) -> Solution {
        let mut extent = Extent::up_to(most_moves);
        let value = if plies % 2 == 1 { GameValue::Win } else { GameValue::Loss };
        Solution { strategy: unfold(&mut extent), cut: extent.cut, plies, ..Solution::bare(position, value) }
    }

    /// The win against the longest defence, or one move that holds a draw. It ends early if time ran
    /// out just after the proof.
    pub fn line(&self) -> Vec<Move> {
        strategy::main_line(&self.strategy)
    }

    /// How many moves the winner needs; `None` unless a side wins.
    pub fn moves(&self) -> Option<usize> {
        matches!(self.value, GameValue::Win | GameValue::Loss).then(|| usize::from(self.plies).div_ceil(2))
    }

    /// The winner's strategy as a game from the solved position. Its main line is the longest defence,
    /// and every other defence is a variation. `None` unless a side wins and the whole strategy was kept.
    pub fn strategy(&self) -> Option<Record> {
        self.moves().filter(|_| self.cut.is_none())?;
        let side = self.position.side_to_move();
        let result = Some(GameResult::Win(if self.value == GameValue::Win { side } else { !side }));
        Some(Record { line: strategy::variations(&self.strategy), result, ..Record::new(self.position) })
    }
}
