//! Completes a principal variation that a cutoff has left short.

use super::picker::REST_LIMIT;
use super::table::TranspositionTable;
use super::value::{WIN, is_decided};
use crate::rules::movegen::generate_about;
use crate::rules::{Game, Move};
use crate::solve::{Tablebase, shortest_win};

/// The most nodes that the prover spends on the end of one winning line.
const PROOF_NODES: u64 = 20_000;

/// Follows the table's moves until the line is `depth` long. A line with a mate score runs to the end of the game.
pub(super) fn complete(
    pv: &mut Vec<Move>,
    value: i32,
    depth: i32,
    game: &Game,
    table: &TranspositionTable,
    tablebase: Option<&Tablebase>,
) {
    let length = if is_decided(value) { WIN - value.abs() } else { depth } as usize;
    if pv.len() >= length {
        return;
    }
    let mut ahead = game.clone();
    pv.iter().for_each(|&mv| ahead.push(mv));
    while pv.len() < length && ahead.outcome().is_none() {
        let (position, left) = (*ahead.position(), length - pv.len());
        let is_winners_turn = is_decided(value) && left % 2 == 1;
        if is_winners_turn && let Some(rest) = winning_line(&ahead, left, tablebase) {
            rest.iter().for_each(|&mv| ahead.push(mv));
            pv.extend(rest);
            continue;
        }
        let stored = table.probe(position.hash(), 0).and_then(|entry| entry.best).filter(|&mv| position.is_legal(mv));
        // Every move of the loser fails low, so the table has none.
        let defence = || longest_defence(&ahead, table).filter(|_| is_decided(value) && !is_winners_turn);
        let Some(mv) = stored.or_else(defence) else { return };
        pv.push(mv);
        ahead.push(mv);
    }
}

fn winning_line(game: &Game, plies: usize, tablebase: Option<&Tablebase>) -> Option<Vec<Move>> {
    let solved = tablebase.and_then(|tablebase| tablebase.best_line(game));
    let solved = solved.filter(|(ending, _)| ending.plies().is_some_and(|plies| plies % 2 == 1));
    let proved = || shortest_win(game, plies.div_ceil(2) as u32, None, tablebase, &|nodes| nodes > PROOF_NODES).line;
    solved.map(|(_, line)| line).or_else(proved)
}

/// The move after which the table knows of the slowest win.
fn longest_defence(game: &Game, table: &TranspositionTable) -> Option<Move> {
    let (position, mut moves) = (game.position(), Vec::new());
    generate_about(position, REST_LIMIT, &mut moves);
    moves.into_iter().min_by_key(|&mv| table.probe(position.after(mv).hash(), 0).map_or(WIN, |entry| entry.value))
}
