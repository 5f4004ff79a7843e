//! One strong game, and cheap games that branch off it.
//!
//! Cheap games alone never reach the positions that strong play is about, and strong games alone are too few to learn from.

use anyhow::Result;
use dualchess_core::eval::{Evaluator, Snapshot};
use dualchess_core::ratings::listable_moves;
use dualchess_core::rules::{Game, Position, Variant};
use dualchess_core::search::Score;
use fastrand::Rng;

use super::{Contestant, PlayedGame, Seat, Selfplay, level_opening};
use crate::arena::adjudication::Resign;
use crate::arena::openings::rng_for;

const BRANCHES: usize = 16;
/// A branch begins where the strong game's score is within this.
const UNDECIDED: i32 = 600;
/// It then makes so many plies, each one of the few with the best static score.
const DETOUR_PLIES: usize = 2;
const DETOUR_CHOICES: usize = 5;
const RESIGN_SCORE: i32 = 1200;
/// Random moves lead to positions that the engine would never choose, but must be able to judge.
const RANDOM_SHARE: f64 = 0.03;
/// So many random plies, or one more, open the strong games that do not begin level.
const RANDOM_PLIES: u32 = 2;

pub(crate) struct Family {
    pub strong: PlayedGame,
    pub cheap: Vec<PlayedGame>,
}

impl Family {
    /// A strong game's searches are so many times a cheap one's.
    pub const STRENGTH: u32 = 8;
    /// Each family has so many game numbers, of which its strong game takes the first.
    pub const NUMBERS: u64 = 32;

    /// Family `index` of a seed, played by a strong and a cheap contestant.
    pub fn play(
        [strong, cheap]: [&Contestant; 2],
        [strong_seat, cheap_seat]: &mut [Seat; 2],
        variant: Variant,
        seed: u64,
        index: u64,
    ) -> Result<Family> {
        let resign = Some(Resign { score: RESIGN_SCORE, two_sided: true, ..Resign::default() });
        let selfplay = |contestant: &Contestant, random_plies, random_share| Selfplay {
            random_plies,
            random_share,
            resign,
            ..Selfplay::new(contestant.clone(), variant, seed)
        };
        let first = index.wrapping_mul(Family::NUMBERS);
        let strong = if index % 3 == 2 {
            selfplay(strong, RANDOM_PLIES, 0.0).play(strong_seat, first)?
        } else {
            let opening = level_opening(cheap_seat, variant, seed, index)?;
            selfplay(strong, 0, 0.0).play_from(*opening.position(), strong_seat, first)?
        };
        let mut starts = undecided_positions(&strong);
        let mut rng = rng_for(!seed, first + Family::NUMBERS - 1);
        rng.shuffle(&mut starts);
        let branch = selfplay(cheap, 0, RANDOM_SHARE);
        let evaluator = cheap.options().evaluator();
        let cheap = starts.into_iter().take(BRANCHES).map(|start| detour(start, evaluator, &mut rng)).zip(first + 1..);
        let cheap = cheap.map(|(start, number)| branch.play_from(start, cheap_seat, number)).collect::<Result<_>>()?;
        Ok(Family { strong, cheap })
    }
}

/// Without this, branches from neighbouring positions would often be the same game.
fn detour(start: Position, evaluator: &Evaluator, rng: &mut Rng) -> Position {
    (0..DETOUR_PLIES).fold(start, |position, _| {
        let snapshot = Snapshot::new(&position, evaluator);
        let after = listable_moves(&position).into_iter().map(|mv| position.after(mv));
        let mut open: Vec<Position> = after.filter(|next| Game::new(*next).outcome().is_none()).collect();
        open.sort_by_cached_key(|next| -snapshot.score_of(next));
        open.truncate(DETOUR_CHOICES);
        rng.choice(open).unwrap_or(position)
    })
}

fn undecided_positions(game: &PlayedGame) -> Vec<Position> {
    let is_undecided = |score| matches!(score, Some(Score::Cp(score)) if score.abs() < UNDECIDED);
    game.samples().filter(|sample| is_undecided(sample.score)).map(|sample| sample.position).collect()
}
