//! Ending a game early, by the players' own scores or by a tablebase.

use std::path::PathBuf;
use std::sync::Arc;

use dualchess_core::record::pgn::GameResult;
use dualchess_core::rules::{Game, Position, Side};
use dualchess_core::search::Score;
use dualchess_core::solve::tablebase::TablebaseError;
use dualchess_core::solve::{Ending, Tablebase};
use serde::{Deserialize, Serialize};

use crate::machine::System;

/// A side resigns once its score has been `score` or more below zero for `moves` moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Resign {
    pub(crate) moves: u32,
    pub(crate) score: i32,
    /// Whether the opponent must have agreed for as long.
    pub(crate) two_sided: bool,
}

/// A game is drawn, once move number `from_move` is complete, if both scores have been within `score`
/// of zero for `moves` moves in a row. As in fastchess, a move that takes starts the count again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Draw {
    pub(crate) from_move: u32,
    pub(crate) moves: u32,
    pub(crate) score: i32,
}

/// A game ends as soon as the tables know its result.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "(PathBuf, TableResults)", try_from = "(PathBuf, TableResults)")]
pub(crate) struct TablebaseRule {
    folder: PathBuf,
    pub(crate) tables: Arc<Tablebase>,
    results: TableResults,
}

impl TryFrom<(PathBuf, TableResults)> for TablebaseRule {
    type Error = TablebaseError;

    fn try_from((folder, results): (PathBuf, TableResults)) -> Result<TablebaseRule, TablebaseError> {
        Ok(TablebaseRule { tables: Tablebase::open(&System, &folder)?.into(), folder, results })
    }
}

impl From<TablebaseRule> for (PathBuf, TableResults) {
    fn from(rule: TablebaseRule) -> (PathBuf, TableResults) {
        (rule.folder, rule.results)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TableResults {
    #[value(alias = "win_loss")]
    WinLoss,
    Draw,
    #[default]
    Both,
}

impl TablebaseRule {
    /// `None` also for a win that the quiet limit or a repetition might forestall.
    pub(super) fn result(&self, game: &Game) -> Option<GameResult> {
        let side = game.position().side_to_move();
        let (result, kind) = match self.tables.best_line(game)?.0 {
            Ending::Win(_) => (GameResult::Win(side), TableResults::WinLoss),
            Ending::Loss(_) => (GameResult::Win(!side), TableResults::WinLoss),
            Ending::Draw => (GameResult::Draw, TableResults::Draw),
        };
        [kind, TableResults::Both].contains(&self.results).then_some(result)
    }

    /// All that decides its rulings, for a run's manifest.
    pub(super) fn identity(&self) -> serde_json::Value {
        serde_json::json!({"variant": self.tables.variant(), "mass": self.tables.max_mass(), "results": self.results})
    }
}

impl Default for Resign {
    fn default() -> Resign {
        Resign { moves: 4, score: 1000, two_sided: false }
    }
}

impl Default for Draw {
    fn default() -> Draw {
        Draw { from_move: 40, moves: 8, score: 10 }
    }
}

/// The scores that each side has given for its moves.
#[derive(Default)]
pub(super) struct ScoreHistory([Vec<Option<i32>>; 2]);

impl ScoreHistory {
    pub(super) fn push(&mut self, side: Side, score: Option<Score>) {
        self.0[side.index()].push(score.map(|score| match score {
            Score::Cp(value) => value,
            Score::Mate(moves) if moves > 0 => i32::MAX,
            Score::Mate(_) => -i32::MAX,
        }));
    }

    pub(super) fn resigns(&self, side: Side, rule: Resign) -> bool {
        self.last_all(side, rule.moves, |score| score <= -rule.score)
            && (!rule.two_sided || self.last_all(!side, rule.moves, |score| score >= rule.score))
    }

    pub(super) fn are_drawn(&self, position: &Position, rule: Draw) -> bool {
        let is_level = |side| self.last_all(side, rule.moves, |score| (-rule.score..=rule.score).contains(&score));
        // The move that took is the first of the new count.
        let is_due = position.move_number() > rule.from_move
            && u64::from(position.quiet_plies()) + 1 >= 2 * u64::from(rule.moves);
        is_due && Side::BOTH.into_iter().all(is_level)
    }

    fn last_all(&self, side: Side, moves: u32, holds: impl Fn(i32) -> bool) -> bool {
        let scores = &self.0[side.index()];
        scores.len() >= moves as usize
            && scores.iter().rev().take(moves as usize).all(|score| score.is_some_and(&holds))
    }
}

#[cfg(test)]
mod tests {
    use dualchess_core::rules::Variant;

    use super::*;

    #[test]
    fn a_draw_waits_for_the_end_of_its_move_and_counts_again_after_a_take() {
        let mut scores = ScoreHistory::default();
        Side::BOTH.iter().cycle().take(20).for_each(|&side| scores.push(side, Some(Score::Cp(0))));
        for (counters, expected) in [("w 9 39", false), ("b 9 40", false), ("w 5 41", true), ("w 4 41", false)] {
            let position = Position::from_fen(&format!("a7/8/8/8/8/8/8/7A {counters}"), Variant::default()).unwrap();
            assert_eq!(scores.are_drawn(&position, Draw { moves: 3, ..Draw::default() }), expected, "{counters}");
        }
    }
}
