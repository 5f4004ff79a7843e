//! What `solve` and `tablebase` both have to say.

use dualchess_core::rules::{Game, Position};
use dualchess_core::solve::{GameValue, Solution, Tablebase};

pub(super) fn in_words(game: &Game, solution: &Solution) -> String {
    let side = game.position().side_to_move();
    match (game.outcome(), solution.value, solution.moves()) {
        (Some(outcome), ..) => format!("The game is over. {outcome}"),
        (_, value, Some(moves)) => {
            let (result, winner) = if value == GameValue::Win { ("win", side) } else { ("loss", !side) };
            let at_most = if solution.is_shortest { "" } else { "at most " };
            format!("{result}: {winner} wins in {at_most}{moves} {}", if moves == 1 { "move" } else { "moves" })
        }
        (_, GameValue::Draw, _) => "draw: neither side can force a win".into(),
        _ => "unknown: nothing was proved within the limits".into(),
    }
}

pub(super) fn check_variant(tablebase: &Tablebase, position: &Position) -> Result<(), String> {
    let (built_for, wanted) = (tablebase.variant(), position.variant());
    if built_for == wanted { Ok(()) } else { Err(format!("the tables are for variant {built_for}, not {wanted}")) }
}
