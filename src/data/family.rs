//! One strong game, and cheap games that branch off it.
//!
//! Cheap games alone never reach the positions that strong play is about, and strong games alone are too few to learn from.
//! Most games are settled early, while many towers stand, and then go on for long. So the branches begin early and end soon.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use anyhow::Result;
use dualchess_core::eval::Evaluator;
use dualchess_core::rules::{Game, Position, Variant};
use dualchess_core::search::Score;
use fastrand::Rng;

use super::pair::judge_nodes;
use super::play::plausible_move;
use super::{Contestant, PlayedGame, Seat, Selfplay, level_opening};
use crate::arena::adjudication::{Draw, Resign};
use crate::arena::openings::rng_for;

const BRANCHES: usize = 200;
/// A branch begins where the strong game's score is within this.
const UNDECIDED: i32 = 600;
/// A branch opens with this many plies, each drawn by the policy.
const DETOUR_PLIES: RangeInclusive<usize> = 2..=4;
/// The adjudication of the strong game, and of one branch in `LONG_EVERY`. These teach how a lead becomes a win.
const LONG: Adjudication = Adjudication { lead: 1200, lead_moves: 4, level_moves: 8 };
const LONG_EVERY: u64 = 8;
/// The adjudication of the other branches.
const SHORT: Adjudication = Adjudication { lead: 700, lead_moves: 1, level_moves: 3 };
/// A score within this of zero counts as level.
const LEVEL: i32 = 20;
/// Random moves lead to positions that the engine would never choose, but must be able to judge.
const RANDOM_SHARE: f64 = 0.03;
/// Moves that the policy draws lead to positions like those inside a search.
const VARIED_SHARE: f64 = 0.09;
/// One strong game in three opens with this many random plies, or one more. The others begin level.
const RANDOM_PLIES: u32 = 2;

/// For how many moves both sides must have seen a lead, or a level score, before the game is adjudicated.
#[derive(Clone, Copy)]
struct Adjudication {
    lead: i32,
    lead_moves: u32,
    level_moves: u32,
}

pub(crate) struct Family {
    pub strong: PlayedGame,
    pub cheap: Vec<PlayedGame>,
}

impl Family {
    /// A strong game's searches take this many times as long as the run's limit, and a cheap one's this many times less.
    pub const STRENGTH: u32 = 4;
    pub const ROUGHNESS: u32 = 12;
    /// Each family has this many game numbers, of which its strong game takes the first.
    pub const NUMBERS: u64 = 256;

    /// Family `index` of a seed, played by a strong and a cheap contestant.
    pub fn play(
        [strong, cheap]: [&Contestant; 2],
        [strong_seat, cheap_seat]: &mut [Seat; 2],
        variant: Variant,
        seed: u64,
        index: u64,
    ) -> Result<Family> {
        let selfplay = |contestant: &Contestant, rule: Adjudication, random_plies, random_share| Selfplay {
            random_plies,
            random_share,
            resign: Some(Resign { score: rule.lead, moves: rule.lead_moves, two_sided: true }),
            draw: Some(Draw { from_move: 0, moves: rule.level_moves, score: LEVEL }),
            ..Selfplay::new(contestant.clone(), variant, seed)
        };
        let first = index.wrapping_mul(Family::NUMBERS);
        let strong = if index % 3 == 2 {
            selfplay(strong, LONG, RANDOM_PLIES, 0.0).play(strong_seat, first)?
        } else {
            let opening = level_opening(cheap_seat, variant, seed, index, judge_nodes(cheap))?;
            selfplay(strong, LONG, 0, 0.0).play_from(*opening.position(), strong_seat, first)?
        };
        let mut rng = rng_for(!seed, first + Family::NUMBERS - 1);
        let starts = branch_starts(&strong, cheap.options().evaluator(), &mut rng);
        let [long, short] =
            [LONG, SHORT].map(|rule| Selfplay { varied_share: VARIED_SHARE, ..selfplay(cheap, rule, 0, RANDOM_SHARE) });
        let cheap = starts.into_iter().zip(first + 1..).map(|(start, number)| {
            if number % LONG_EVERY == 1 { &long } else { &short }.play_from(start, cheap_seat, number)
        });
        let cheap = cheap.collect::<Result<_>>()?;
        Ok(Family { strong, cheap })
    }
}

/// Distinct positions, each a detour from an undecided one of the game. A position is drawn by the square of its number of towers.
fn branch_starts(game: &PlayedGame, evaluator: &Evaluator, rng: &mut Rng) -> Vec<Position> {
    let is_undecided = |score| matches!(score, Some(Score::Cp(score)) if score.abs() < UNDECIDED);
    let undecided: Vec<Position> =
        game.samples().filter(|sample| is_undecided(sample.score)).map(|sample| sample.position).collect();
    let lots: Vec<&Position> = undecided
        .iter()
        .flat_map(|position| repeat_n(position, position.board().occupied().len().pow(2) as usize))
        .collect();
    let mut starts: Vec<Position> = Vec::new();
    for _ in 0..BRANCHES {
        let start = rng.choice(&lots).map(|&&position| detour(position, evaluator, rng));
        starts.extend(start.filter(|start| starts.iter().all(|other| other.hash() != start.hash())));
    }
    starts
}

/// Without this, branches from neighbouring positions would often be the same game.
fn detour(start: Position, evaluator: &Evaluator, rng: &mut Rng) -> Position {
    (0..rng.usize(DETOUR_PLIES)).fold(start, |position, _| {
        let next = plausible_move(&position, evaluator, rng).map(|mv| position.after(mv));
        next.filter(|next| Game::new(*next).outcome().is_none()).unwrap_or(position)
    })
}

#[cfg(test)]
mod tests {
    use super::super::SearchLimit;
    use super::*;

    #[test]
    fn branches_are_distinct_begin_early_and_mostly_end_soon() {
        let [strong, cheap] = [400, 50].map(|nodes| Contestant::new(&[], SearchLimit::nodes(nodes)).unwrap());
        let (mut towers, mut lengths) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        for index in 0..3 {
            let family =
                Family::play([&strong, &cheap], &mut Default::default(), Variant::default(), 1, index).unwrap();
            let count = |position: Position| position.board().occupied().len() as usize;
            towers[0].extend(family.strong.samples().map(|sample| count(sample.position)));
            for (place, game) in family.cheap.iter().enumerate() {
                assert!(family.cheap[..place].iter().all(|other| other.start.hash() != game.start.hash()));
                towers[1].push(count(game.start));
                lengths[usize::from(game.number % LONG_EVERY == 1)].push(game.plies.len());
            }
        }
        let mean = |values: Vec<usize>| values.iter().sum::<usize>() as f64 / values.len() as f64;
        let ([usual, at_starts], [short, long]) = (towers.map(mean), lengths.map(mean));
        assert!(at_starts > usual + 1.0 && long > 1.3 * short, "{usual} {at_starts} {short} {long}");
    }
}
