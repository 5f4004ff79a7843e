//! How the game stands.

use serde_json::json;

use super::{Answer, json};
use crate::engine::Adviser;
use crate::rules::{Game, Outcome, Side, excerpt};

pub(super) fn fen(adviser: &mut Adviser, _: &str) -> Answer {
    Ok(adviser.setup.position().to_string())
}

pub(super) fn query(adviser: &mut Adviser, subject: &str) -> Answer {
    let game = adviser.setup.game();
    match subject.to_ascii_lowercase().as_str() {
        "p1turn" => Ok((game.position().side_to_move() == Side::White).to_string()),
        "gameover" => Ok(game.outcome().is_some().to_string()),
        "result" => Ok(String::from(match game.outcome().map(Outcome::winner) {
            None => "none",
            Some(None) => "draw",
            Some(Some(Side::White)) => "p1win",
            Some(Some(Side::Black)) => "p2win",
        })),
        _ => Err(format!("'{}' is not one of p1turn, gameover, result", excerpt(subject))),
    }
}

pub(super) fn status(adviser: &mut Adviser, _: &str) -> Answer {
    let (game, position) = (adviser.setup.game(), adviser.setup.position());
    let (turn, outcome, board) = (position.side_to_move(), game.outcome(), position.board());
    let result = match outcome.map(Outcome::winner) {
        None => "none",
        Some(None) => "draw",
        Some(Some(winner)) if winner == turn => "win",
        Some(Some(_)) => "loss",
    };
    let reason = outcome.map(|outcome| match outcome {
        Outcome::NoTowers { .. } => "no_towers",
        Outcome::NoMoves { .. } => "no_moves",
        Outcome::Repetition => "repetition",
        Outcome::QuietLimit => "quiet_limit",
    });
    let [white, black] = Side::BOTH.map(|side| board.mass_on(board.side(side)));
    json(json!({
        "turn": turn,
        "result": result,
        "winner": outcome.and_then(Outcome::winner),
        "reason": reason,
        "text": status_text(game),
        "legal_moves": position.perft(1),
        "quiet_plies": position.quiet_plies(),
        "move_number": position.move_number(),
        "mass": { "white": white, "black": black },
    }))
}

pub(super) fn rules(adviser: &mut Adviser, _: &str) -> Answer {
    let variant = adviser.setup.position().variant();
    let mut answer = json!({ "variant": variant });
    for (name, value) in variant.parameters() {
        answer[name] = value.into();
    }
    json(answer)
}

/// The result, or whose turn it is, in a few words.
pub fn status_text(game: &Game) -> String {
    game.outcome().map_or_else(|| format!("{} to move", game.position().side_to_move()), |outcome| outcome.to_string())
}
