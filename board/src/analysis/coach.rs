//! What the coach tells a player: which towers can be taken, and what is wrong with a move.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use dualchess_core::engine::Engine;
use dualchess_core::eval::UNIT;
use dualchess_core::explain::Chances;
use dualchess_core::rules::{Bitboard, Game, Move, Position, Spelling};
use dualchess_core::search::{Limits, Score, StopHandle};
use serde_json::{Value, json};

use super::AnalysisSession;
use crate::moves::{Ply, Voice, sentence};
use crate::review::Verdict;

/// Enough to see a short combination before the opponent has answered.
const QUICK_NODES: u64 = 20_000;
/// In a one-sided game the chances hardly move. Giving away a tower is still a blunder there, if it costs this much.
const COSTLY: i32 = 4 * UNIT;
/// The opponent's move, the answer, and the opponent's next.
const REFUTATION_PLIES: usize = 3;

impl AnalysisSession {
    /// For each tower of the side to move that could be taken, the opponent's most profitable way to take it.
    pub async fn captures(&self, game: &Game) -> Result<Vec<Value>> {
        self.advisor.run(game, |engine, _| Ok(captures(engine.setup.position()))).await
    }

    /// The grade of one move and any refutation of it, by quick searches unless `limits` are given.
    pub async fn judge(&self, game: &Game, text: &str, limits: Option<Limits>) -> Result<Value> {
        let (mv, limits) = (game.position().parse_move(text)?, limits.unwrap_or(Limits::nodes(QUICK_NODES)));
        self.advisor.run(game, move |engine, stop| judge(engine, mv, &limits, stop)).await
    }
}

/// Searches the position before the move for the best one, and the position after it for the reply.
fn judge(engine: &mut Engine, mv: Move, limits: &Limits, stop: &StopHandle) -> Result<Value> {
    let mut game = engine.setup.game().clone();
    let before = *game.position();
    let best = engine.search(limits, stop)?.lines.into_iter().next().context("The search was stopped.")?;
    if best.pv[0] == mv {
        return Ok(json!({ "verdict": Verdict::Best, "refutation": null }));
    }
    game.push(mv);
    let (after, outcome) = (*game.position(), game.outcome());
    let at_best = engine.setup.options().chances(best.score, &before);
    let verdict = |played: Chances| Verdict::for_losing(at_best.expected() - played.expected());
    if let Some(outcome) = outcome {
        return Ok(
            json!({ "verdict": verdict(Chances::at_the_end(outcome, before.side_to_move())), "refutation": null }),
        );
    }
    engine.setup.set_game(game);
    let reply = engine.search(limits, stop)?.lines.into_iter().next().context("The search was stopped.")?;
    let verdict = verdict(engine.setup.options().chances(reply.score, &after).opposite());
    let plies = match (best.score, reply.score) {
        (Score::Mate(..0), _) | (_, Score::Mate(..0)) => 0,
        (_, Score::Mate(_)) => REFUTATION_PLIES,
        _ if verdict == Verdict::Blunder => REFUTATION_PLIES,
        (Score::Cp(best), Score::Cp(reply)) => usize::from(best + reply >= COSTLY),
        (Score::Mate(_), Score::Cp(_)) => 0,
    };
    Ok(json!({ "verdict": verdict, "refutation": refutation(&after, &reply.pv[..plies.min(reply.pv.len())]) }))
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

/// How the opponent wins a tower after a bad move. A move that is bad for subtler reasons has no refutation to show.
fn refutation(after: &Position, replies: &[Move]) -> Option<Value> {
    let line: Vec<_> = after.along(replies).collect();
    let gain = |last: usize| {
        line[..=last].iter().zip([1, -1, 1]).map(|((position, mv), sign)| sign * position.swing(*mv)).sum::<i32>()
    };
    let last = (0..line.len()).step_by(2).find(|&ply| line[ply].0.taken_by(line[ply].1).any() && gain(ply) > 0)?;
    let blow = sentence(&line[last].0, line[last].1, Voice::Warning);
    let moves = after.spell_line(&replies[..last], Spelling::Marked);
    let words = if last == 0 { blow } else { format!("After {}, {blow}", moves.join(" ")) };
    let plies = Ply::line(after, &replies[..=last], Voice::Report(Some(!after.side_to_move())));
    Some(json!({ "words": words, "plies": plies }))
}
