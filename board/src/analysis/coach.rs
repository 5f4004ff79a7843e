//! What the coach tells a player: which towers can be taken, and what is wrong with a move.

use std::cmp::Reverse;

use anyhow::{Result, ensure};
use dualchess_core::engine::Adviser;
use dualchess_core::rules::movegen::count_up_to;
use dualchess_core::rules::{Bitboard, Game, Move, Position, Spelling};
use serde_json::{Value, json};

use super::AnalysisSession;
use crate::moves::{Ply, Voice, sentence};
use crate::review::{Level, Verdict, refutation};

/// A lesson's positions have few moves, so its question needs no engine and no thread.
const MOST_LESSON_MOVES: u64 = 2000;

impl AnalysisSession {
    /// For each tower of the side to move that could be taken, the opponent's most profitable way to take it.
    pub async fn captures(&self, game: &Game) -> Result<Vec<Value>> {
        self.advisor.run(game, |engine, _| Ok(captures(engine.setup.position()))).await
    }

    /// The grade of one move and any refutation of it. It is held against the best move, or against a
    /// `solution` that it only has to match, by the chances of a `level`.
    pub async fn judge(&self, game: &Game, text: &str, solution: Option<&str>, level: Level) -> Result<Value> {
        let mv = game.position().parse_move(text)?;
        let solution = solution.map(|text| game.position().parse_move(text)).transpose()?;
        self.advise(game, move |adviser| judge(adviser, mv, solution, level)).await
    }
}

fn judge(adviser: &mut Adviser, mv: Move, solution: Option<Move>, level: Level) -> Value {
    let solution = solution.map(|solution| adviser.line_and_best(solution));
    let [line, best] = adviser.line_and_best(mv);
    let standard = solution.map_or(best, |[solution, _]| solution);
    let (options, game) = (adviser.setup.options(), adviser.setup.game());
    let lost = level.chances(options, game, &standard).expected() - level.chances(options, game, &line).expected();
    let verdict = if standard.pv[0] == mv { Verdict::Best } else { Verdict::for_losing(lost) };
    let replies = refutation(game.position(), &standard, &line, verdict == Verdict::Blunder);
    json!({ "verdict": verdict, "refutation": refutation_view(&game.position().after(mv), replies) })
}

/// For a lesson: the mover's most profitable way to take each tower that it can take.
pub fn takes(position: &Position) -> Result<Vec<Value>> {
    ensure!(count_up_to(position, MOST_LESSON_MOVES) < MOST_LESSON_MOVES, "That position has too many moves.");
    Ok(captures(&position.with_turn(!position.side_to_move())))
}

fn captures(position: &Position) -> Vec<Value> {
    let passed = position.with_turn(!position.side_to_move());
    let mut takes: Vec<Move> = passed.legal_moves().into_iter().filter(|&mv| passed.taken_by(mv).any()).collect();
    takes.sort_by_cached_key(|&mv| Reverse(passed.swing(mv)));
    let mut named = Bitboard::EMPTY;
    takes.retain(|&mv| {
        let before = named;
        named |= passed.taken_by(mv);
        named != before
    });
    let view = |mv| {
        let mut view = json!(Ply::new(&passed, mv, Voice::Warning));
        view["cells"] = json!(passed.taken_by(mv).into_iter().collect::<Vec<_>>());
        view
    };
    takes.into_iter().map(view).collect()
}

/// How the opponent wins a tower after a bad move. A move that is bad for subtler reasons has no replies to show.
pub(super) fn refutation_view(after: &Position, replies: &[Move]) -> Option<Value> {
    let (position, take) = after.along(replies).last()?;
    let blow = sentence(&position, take, Voice::Warning);
    let moves = after.spell_line(&replies[..replies.len() - 1], Spelling::Marked);
    let words = if moves.is_empty() { blow } else { format!("After {}, {blow}", moves.join(" ")) };
    let plies = Ply::line(after, replies, Voice::Report(Some(!after.side_to_move())));
    Some(json!({ "words": words, "plies": plies, "cells": position.taken_by(take).into_iter().collect::<Vec<_>>() }))
}
