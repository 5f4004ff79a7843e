//! Openings made from a seed. They depend on the rules alone, so that every build, whatever its
//! evaluation, plays the same ones.

use dualchess_core::rules::{Game, Move, Operation, Position, Side, Variant};
use fastrand::Rng;

/// The lengths of an opening in plies; even, so that both sides have moved as often.
const LENGTHS: [usize; 2] = [8, 10];
/// One move in this many is a merge if there is one. Steps alone would give openings much alike.
const MERGE_ODDS: u32 = 3;
/// How many takes in a row are searched to judge whether an opening is level.
const QUIESCENCE_DEPTH: u32 = 4;
/// Crowded boards have few level positions: each time this many tries fail, the tolerance grows by one unit.
const TRIES_PER_UNIT: usize = 64;

/// A generator for item `index` of a run, unrelated to that of any other item or seed.
pub(crate) fn rng_for(seed: u64, index: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!index).u64(..).rotate_left(32))
}

/// One of these moves, whatever their order and the machine's word size.
pub(crate) fn pick(mut moves: Vec<Move>, rng: &mut Rng) -> Option<Move> {
    let count = u32::try_from(moves.len()).ok().filter(|&count| count > 0)?;
    Some(*moves.select_nth_unstable(rng.u32(..count) as usize).1)
}

/// Opening number `index` of a seed: a short game that is not over, and in which neither side is
/// ahead in mass once the takes on the board are played out.
pub(crate) fn generate(variant: Variant, seed: u64, index: u64) -> Game {
    const MOST_TRIES: usize = 8 * TRIES_PER_UNIT;
    let (start, mut rng) = (Position::start(variant), rng_for(seed, index));
    let mut attempt = |tries: usize| {
        random_walk(start, &mut rng).filter(|game| is_level(game.position(), (tries / TRIES_PER_UNIT) as i32))
    };
    (0..MOST_TRIES).find_map(&mut attempt).unwrap_or_else(|| Game::new(start))
}

fn random_walk(start: Position, rng: &mut Rng) -> Option<Game> {
    let mut game = Game::new(start);
    for _ in 0..LENGTHS[usize::from(rng.bool())] {
        let position = game.position();
        let mut moves = position.legal_moves();
        let is_quiet = |mv: &Move| position.taken_by(*mv).is_empty() && mv.operation() != Operation::Eat;
        prefer(&mut moves, is_quiet);
        if rng.u32(..MERGE_ODDS) == 0 {
            prefer(&mut moves, |mv| mv.operation() == Operation::Merge);
        }
        game.push(pick(moves, rng)?);
        if game.outcome().is_some() {
            return None;
        }
    }
    Some(game)
}

fn prefer(moves: &mut Vec<Move>, wanted: impl Fn(&Move) -> bool) {
    if moves.iter().any(&wanted) {
        moves.retain(wanted);
    }
}

/// Merging builds towards a centre, so the sides must also have about as many towers.
fn is_level(position: &Position, tolerance: i32) -> bool {
    let [white, black] = Side::BOTH.map(|side| position.board().side(side).into_iter().count() as i32);
    (white - black).abs() <= 1 + tolerance
        && quiescence(position, QUIESCENCE_DEPTH, -tolerance - 1, tolerance + 1).abs() <= tolerance
}

/// The mover's lead in mass after the best sequence of takes, by alpha-beta.
fn quiescence(position: &Position, depth: u32, alpha: i32, beta: i32) -> i32 {
    let mass = |cells| position.board().mass_on(cells) as i32;
    let mut best = mass(position.ours()) - mass(position.theirs());
    if depth == 0 || best >= beta {
        return best;
    }
    for mv in position.legal_moves().into_iter().filter(|&mv| position.taken_by(mv).any()) {
        best = best.max(-quiescence(&position.after(mv), depth - 1, -beta, -alpha.max(best)));
        if best >= beta {
            break;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;

    #[test]
    fn openings_are_distinct_and_level() {
        for (variant, count, fewest) in
            [("standard", 2000, 2000), ("full", 100, 100), ("small", 500, 498), ("tiny", 200, 180)]
        {
            let variant = variant.parse().unwrap();
            let games: Vec<Game> = (0..count).map(|index| generate(variant, index % 2, index / 2)).collect();
            let distinct: FxHashSet<u64> = games.iter().map(|game| game.position().hash()).collect();
            assert!(distinct.len() >= fewest, "{variant}: {}", distinct.len());
            assert!(
                games.iter().all(|game| quiescence(game.position(), QUIESCENCE_DEPTH, -99, 99).abs() <= 2),
                "{variant}"
            );
        }
    }

    #[test]
    fn the_most_cramped_variants_have_openings() {
        for variant in ["files=3,ranks=3,home_ranks=1,quiet_limit=10", "files=3,ranks=8,home_ranks=4,sow_min=2"] {
            for index in 0..20 {
                let game = generate(variant.parse().unwrap(), 1, index);
                assert!(game.outcome().is_none() && !game.moves().is_empty(), "{variant}");
            }
        }
    }
}
