//! Full-width alpha-beta on mass alone. It knows wins and losses, but nothing of draws.

use std::cmp::Reverse;

use dualchess::{Cell, Move, Operation, Position};

/// More than any difference in mass. The depth left is added, so a quicker win scores higher.
const WIN: i32 = 10_000;
const INFINITE: i32 = 2 * WIN;

/// The best move at `depth` plies. Each of the moves that tie is equally likely, and at depth 0 all do.
pub fn best_move(position: &Position, depth: u32, rng: &mut fastrand::Rng) -> Option<Move> {
    let mut moves = position.legal_moves();
    rng.shuffle(&mut moves);
    if depth == 0 {
        return moves.first().copied();
    }
    let mut killers = vec![None; depth as usize];
    let (mut best_score, mut best_place) = (-INFINITE, 0);
    for (place, next) in takes_first(position, &moves) {
        // A tie goes to the move that the shuffle put first.
        let to_beat = best_score - i32::from(place < best_place);
        let score = -search(&next, depth - 1, -INFINITE, -to_beat, &mut killers);
        if score > to_beat {
            (best_score, best_place) = (score, place);
        }
    }
    moves.get(best_place).copied()
}

/// `killers[depth]` is the last move that refuted another at that depth, and is tried first.
fn search(position: &Position, depth: u32, mut alpha: i32, beta: i32, killers: &mut [Option<Move>]) -> i32 {
    if depth == 0 {
        return lead(position);
    }
    if let Some(next) = killers[depth as usize].and_then(|killer| position.play(killer)) {
        alpha = alpha.max(-search(&next, depth - 1, -beta, -alpha, killers));
        if alpha >= beta {
            return alpha;
        }
    }
    let moves = position.legal_moves();
    if moves.is_empty() {
        return no_move_score(position, depth);
    }
    if depth == 1 {
        return best_last_move(position, &moves, beta, &mut killers[1]);
    }
    for (place, next) in takes_first(position, &moves) {
        alpha = alpha.max(-search(&next, depth - 1, -beta, -alpha, killers));
        if alpha >= beta {
            killers[depth as usize] = Some(moves[place]);
            break;
        }
    }
    alpha
}

/// The last ply needs no order, and an R, which changes no mass, need not be played.
fn best_last_move(position: &Position, moves: &[Move], beta: i32, killer: &mut Option<Move>) -> i32 {
    let is_step = |mv: &Move| mv.operation() == Operation::Move;
    let mut best = if moves.iter().any(is_step) { lead(position) } else { -INFINITE };
    for &mv in moves.iter().filter(|mv| !is_step(mv)) {
        if best >= beta {
            break;
        }
        best = best.max(-lead(&play(position, mv)));
        if best >= beta {
            *killer = Some(mv);
        }
    }
    best
}

/// Each move's place in `moves` and the position after it, the greatest gain of mass first.
fn takes_first(position: &Position, moves: &[Move]) -> impl Iterator<Item = (usize, Position)> {
    let unchanged = lead(position);
    let lead_after = |mv: Move| if mv.operation() == Operation::Move { unchanged } else { -lead(&play(position, mv)) };
    let mut order: Vec<_> = moves.iter().enumerate().map(|(place, &mv)| (Reverse(lead_after(mv)), place)).collect();
    order.sort_unstable();
    order.into_iter().map(|(_, place)| (place, play(position, moves[place])))
}

fn play(position: &Position, mv: Move) -> Position {
    position.play(mv).expect("the move came from this position's legal moves")
}

/// The mass of the side to move less the other's, unless one of them has none.
fn lead(position: &Position) -> i32 {
    let (mut ours, mut theirs) = (0, 0);
    for index in 0..64 {
        let tower = Cell::new(index % 8, index / 8).and_then(|cell| position.tower(cell));
        let mass = tower.map_or(0, |tower| i32::from(tower.mass()));
        let is_ours = tower.is_some_and(|tower| tower.side() == position.side_to_move());
        ours += mass * i32::from(is_ours);
        theirs += mass * i32::from(!is_ours);
    }
    match (ours, theirs) {
        (0, _) => -WIN,
        (_, 0) => WIN,
        _ => ours - theirs,
    }
}

/// The side to move has lost, unless the other has no tower.
fn no_move_score(position: &Position, depth: u32) -> i32 {
    let win = WIN + depth as i32;
    if lead(position) == WIN { win } else { -win }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use dualchess::{Spelling, Variant};

    use super::*;

    fn minimax(position: &Position, depth: u32) -> i32 {
        if depth == 0 {
            return lead(position);
        }
        let scores = position.legal_moves().into_iter().map(|mv| -minimax(&play(position, mv), depth - 1));
        scores.max().unwrap_or_else(|| no_move_score(position, depth))
    }

    fn choices(fen: &str, depth: u32) -> BTreeSet<String> {
        let position = Position::from_fen(fen, Variant::default()).unwrap();
        let choice = |seed| best_move(&position, depth, &mut fastrand::Rng::with_seed(seed)).unwrap();
        (0..100).map(|seed| position.spell(choice(seed), Spelling::Marked)).collect()
    }

    #[test]
    fn its_move_is_as_good_as_that_of_plain_minimax() {
        let mut rng = fastrand::Rng::with_seed(1);
        for depth in 1..=4 {
            let mut position = Position::start("tiny".parse().unwrap());
            for _ in 0..20 {
                let Some(mv) = best_move(&position, depth, &mut rng) else { break };
                assert_eq!(-minimax(&play(&position, mv), depth - 1), minimax(&position, depth), "{position}");
                position = play(&position, rng.choice(position.legal_moves()).unwrap());
            }
        }
    }

    #[test]
    fn the_seed_chooses_among_the_best_moves_only() {
        let fen = "7a/8/8/8/8/1c6/cAa5/8 w";
        assert_eq!(Vec::from_iter(choices(fen, 1)), ["Bb2+a2", "Bb2+b3"]);
        assert_eq!(choices(fen, 0).len(), 7);
    }
}
