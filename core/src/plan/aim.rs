//! A search that aims at one plan's goal. Move by move, the side plays as it would with that plan set, and
//! the opponent answers as well as it can.

use super::global::Intent;
use super::{Forecast, PlanKind, Preferences, Prober, Proposal, Taste};
use crate::eval::UNIT;
use crate::rules::{Game, Move};
use crate::search::{Limits, Line, Score};

/// The own moves in which a plan must reach its goal, and those of a plan that the user has set.
const MOST_MOVES: usize = 9;
const MOST_MOVES_IF_SET: usize = 12;
/// A plan is given up when the search has chosen so many moves that are not the plan's.
const MOST_DETOURS: usize = 3;
/// A step is refuted if it scores this much under the best move.
const REFUTED: i32 = 2 * UNIT;

/// The shares of a probe's nodes, in percent.
const MOVE: u64 = 2;
const VERDICT: u64 = 5;

/// What comes of aiming at a plan's goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// With the score of following the whole line.
    Reached(Forecast, Score),
    /// The plan's next step, and the play that refutes it.
    Refuted(Vec<Move>),
    OutOfReach,
}

pub struct Aim<'a> {
    pub kind: PlanKind,
    pub preferences: Preferences,
    pub game: &'a Game,
    /// The line of the move that the engine would play.
    pub chosen: &'a Line,
}

impl Aim<'_> {
    pub fn search(&self, prober: &mut Prober) -> Prospect {
        let (position, chosen) = (self.game.position(), self.chosen);
        let read = |line: &[Move], goals| Forecast::read(position, line, goals);
        if let Some(forecast) = read(&chosen.pv, self.kind.goals()).filter(|_| !self.is_unchecked()) {
            return Prospect::Reached(forecast, chosen.score);
        }
        if !matches!(chosen.score, Score::Cp(_)) {
            return Prospect::OutOfReach;
        }
        let line = self.play_out(prober);
        let milestone = || read(&line, self.kind.milestones()).filter(|_| self.is_set());
        let forecast = read(&line, self.kind.goals()).or_else(milestone);
        let scored = forecast.map(|forecast| (self.score(&forecast.line, prober), forecast));
        match scored {
            Some((score, forecast)) if !score.is_loss() => Prospect::Reached(forecast, score),
            _ => self.refutation(prober).map_or(Prospect::OutOfReach, Prospect::Refuted),
        }
    }

    fn is_set(&self) -> bool {
        self.preferences.kind == Some(self.kind)
    }

    /// Whether the plan's moves are played whatever a search would say.
    fn is_unchecked(&self) -> bool {
        self.is_set() && self.preferences.planner_only
    }

    /// What the rules of thumb propose.
    fn step(&self, game: &Game) -> Option<Move> {
        Intent::new(self.kind).course(game.position()).steps().first().copied()
    }

    fn taste(&self, game: &Game, prober: &Prober) -> Taste {
        if self.is_set() {
            Taste::in_game(self.kind, game, prober.evaluator())
        } else {
            Taste::eager(self.kind, game.position().side_to_move(), prober.evaluator())
        }
    }

    /// Both sides' moves, until the goal is reached or given up.
    fn play_out(&self, prober: &mut Prober) -> Vec<Move> {
        let (mut game, first, mut detours) = (self.game.clone(), self.game.moves().len(), 0);
        for _ in 0..if self.is_set() { MOST_MOVES_IF_SET } else { MOST_MOVES } {
            let (before, step, taste) = (*game.position(), self.step(&game), self.taste(&game, prober));
            let mv = if self.is_set() && game.moves().len() == first {
                Some(self.chosen.pv[0])
            } else if self.is_unchecked() {
                Proposal::new(&game, prober.evaluator(), self.preferences).next_move()
            } else {
                prober.move_to(taste, &game, step, MOVE)
            };
            let Some(mv) = mv else { break };
            game.push(mv);
            detours += usize::from(!self.is_unchecked() && step != Some(mv) && !taste.is_served_by(&before, &[mv]));
            let is_reached = self.kind.goals().iter().any(|goal| goal.site(&before, mv).any());
            if is_reached || detours == MOST_DETOURS || game.outcome().is_some() {
                break;
            }
            // Where the line is still the engine's own, the reply has been searched already.
            let known = self.chosen.pv.strip_prefix(&game.moves()[first..]).and_then(|rest| rest.first().copied());
            let reply = known.or_else(|| prober.search(&game, MOVE, Limits::default()).best_move());
            reply.into_iter().for_each(|reply| game.push(reply));
            if game.outcome().is_some() {
                break;
            }
        }
        game.moves()[first..].to_vec()
    }

    /// The opponent can leave a line wherever that suits it, so the line is worth no more than any of its
    /// positions. Three are searched: this one, that after the first move, and the last.
    fn score(&self, line: &[Move], prober: &mut Prober) -> Score {
        let mut after = |plies: usize| {
            let mut game = self.game.clone();
            line[..plies - 1].iter().for_each(|&mv| game.push(mv));
            let score = prober.line_of(&game, line[plies - 1], u32::MAX, VERDICT).0.score;
            (1..plies).fold(score, |score, _| score.before_move())
        };
        let mut checked = vec![1, line.len()];
        checked.dedup();
        checked.retain(|&plies| !self.chosen.pv.starts_with(&line[..plies]));
        let scores = checked.into_iter().map(&mut after);
        scores.fold(self.chosen.score, |one, other| std::cmp::min_by_key(one, other, |score| score.value()))
    }

    fn refutation(&self, prober: &mut Prober) -> Option<Vec<Move>> {
        let step = self.step(self.game).filter(|&step| step != self.chosen.pv[0])?;
        let (line, _) = prober.line_of(self.game, step, u32::MAX, VERDICT);
        (line.pv.len() > 1 && line.score.value() <= self.chosen.score.value() - REFUTED).then_some(line.pv)
    }
}
