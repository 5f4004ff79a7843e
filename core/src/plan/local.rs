//! When the global plan is interrupted, and by which move.

use std::cmp::Reverse;

use super::candidates::{by_glance, candidates};

use super::global::{Course, Intent, PlanKind};

use super::replies::{Outcome, checked};
use super::{Mode, Preferences};
use crate::coefficients::planning::{PLANNER_CENTRE, PLANNER_DELAY, PLANNER_MARGIN, PLANNER_REPETITION};
use crate::eval::threats::Tension;
use crate::eval::{Evaluator, SCORE_LIMIT};
use crate::ratings::{Rater, is_crowded};
use crate::rules::movegen::birth::centres;
use crate::rules::{Game, Move, Position, Side};

/// How many moves are looked at, and how closely.
struct Effort {
    /// The best at a glance.
    glanced: usize,
    /// The best rated.
    rated: usize,
    /// The interruptions after which the global plan is worked out anew.
    resumed: usize,
}

/// The search will check the plan, and must not be kept waiting.
const QUICK: Effort = Effort { glanced: 5, rated: 0, resumed: 2 };
const THOROUGH: Effort = Effort { glanced: 6, rated: 18, resumed: 8 };

/// An interruption that wrecks the global plan is taken to delay it by this many moves.
const LONGEST_DELAY: i32 = 6;

/// All that the choice of a local plan depends on.
pub(super) struct Situation<'a> {
    pub game: &'a Game,
    pub evaluator: &'a Evaluator,
    pub preferences: Preferences,
    pub mode: Mode,
    pub intent: Intent,
    pub course: &'a Course,
}

impl Situation<'_> {
    /// The move, if any, that should come before the global plan's next step.
    pub fn interruption(&self) -> Option<Move> {
        let (position, is_alone) = (self.position(), self.preferences.planner_only);
        if !position.has_legal_move() {
            return None;
        }
        if is_crowded(position) {
            return is_alone.then(|| by_glance(position)[0]);
        }
        if is_alone && self.preferences.kind.is_none() {
            return self.best_rated().filter(|choice| self.course.steps().first() != Some(choice));
        }
        let tension = Tension::new(position);
        let step = self.course.steps().first().copied().filter(|_| !(is_alone && self.is_hunting()));
        let bar = step.map(|step| self.outcome(step).net);
        if !is_alone && is_calm(&tension) && bar.is_none_or(|bar| bar >= 0) {
            return None;
        }
        let rater = Rater::new(position, self.evaluator);
        let is_threatened = tension.loose(position.side_to_move()).any();
        let effort = if is_alone { &THOROUGH } else { &QUICK };
        let options = self.options(&rater, effort);
        let choice = match bar {
            Some(bar) => self.soonest_resumed(options, bar, is_threatened, &rater, effort)?,
            None => options.into_iter().max_by_key(|&option| self.merit(option, &rater))?.mv,
        };
        (self.course.steps().first() != Some(&choice)).then_some(choice)
    }

    /// With no search and no set plan, the ratings judge, and the plan's step has the margin that it has in a search.
    fn best_rated(&self) -> Option<Move> {
        let (rater, step) = (Rater::new(self.position(), self.evaluator), self.course.steps().first());
        let margin = self.evaluator.coefficients()[PLANNER_MARGIN];
        let mut moves = rater.moves();
        moves.sort_by_cached_key(|mv| {
            self.repetition_cost(*mv) - rater.rating(*mv) - margin * i32::from(step == Some(mv))
        });
        let survives =
            |mv: &Move| Outcome::new(self.position(), *mv, self.evaluator.coefficients()).net > -SCORE_LIMIT / 2;
        moves.iter().copied().take(THOROUGH.rated).find(survives).or(moves.first().copied())
    }

    fn position(&self) -> &Position {
        self.game.position()
    }

    /// Building is over when the quiet limit nears; and, unless a plan is set, at twice the enemy's mass.
    fn is_hunting(&self) -> bool {
        let (position, lead) = (self.position(), self.position().lead());
        let is_late = position.quiet_plies() >= u32::from(position.variant().quiet_limit) * 3 / 4;
        let dominates = lead >= position.board().mass_on(position.theirs()) as i32;
        (is_late && lead >= 0) || (dominates && self.preferences.kind.is_none())
    }

    fn outcome(&self, mv: Move) -> Outcome {
        let outcome = Outcome::new(self.position(), mv, self.evaluator.coefficients());
        Outcome { net: outcome.net - self.repetition_cost(mv), ..outcome }
    }

    fn repetition_cost(&self, mv: Move) -> i32 {
        let shuns_draws = self.position().lead() >= 0 || self.mode == Mode::Risky;
        let repeats = shuns_draws && self.game.earlier_hashes().contains(&self.position().after(mv).hash());
        i32::from(repeats) * self.evaluator.coefficients()[PLANNER_REPETITION]
    }

    /// The moves worth a close look, each with its outcome. Later steps of the plan may be played early.
    fn options(&self, rater: &Rater, effort: &Effort) -> Vec<Outcome> {
        let position = self.position();
        let mut moves: Vec<Move> = by_glance(position).into_iter().take(effort.glanced).collect();
        moves.extend(self.course.steps().iter().skip(1).filter(|&&mv| position.is_legal(mv)).take(effort.resumed));
        if effort.rated > 0 {
            let mut rated = candidates(position);
            rated.sort_by_cached_key(|&mv| -rater.rating(mv));
            moves.extend(rated.iter().take(effort.rated));
        }
        moves.sort_unstable();
        moves.dedup();
        moves.into_iter().map(|mv| self.outcome(mv)).collect()
    }

    /// How a move ranks while the plan has no step. What a finished plan has built is left standing.
    fn merit(&self, option: Outcome, rater: &Rater) -> i32 {
        let is_finished = self.course.is_complete && self.course.steps().is_empty() && !self.is_hunting();
        let undoes = is_finished && (option.mv.touched().with(option.mv.origin()) & self.course.assigned()).any();
        let price = self.evaluator.coefficients()[PLANNER_DELAY] * LONGEST_DELAY;
        option.worth() + rater.rating(option.mv) - i32::from(undoes) * price
    }

    /// Of the options that net more than the plan's step, which nets `bar`, the best once the harm
    /// to the plan is paid for; if that leaves it better.
    fn soonest_resumed(
        &self,
        mut options: Vec<Outcome>,
        bar: i32,
        is_threatened: bool,
        rater: &Rater,
        effort: &Effort,
    ) -> Option<Move> {
        options.retain(|option| option.net > bar);
        options.sort_by_cached_key(|option| Reverse((option.worth(), rater.rating(option.mv))));
        let is_needed = bar < 0 || is_threatened;
        let pay = |option: Outcome| Outcome { net: option.net - self.price(option.mv, is_needed), ..option };
        let paid = options.into_iter().take(effort.resumed).map(pay).filter(|option| option.net > bar);
        paid.min_by_key(|option| -option.worth()).map(|option| option.mv)
    }

    /// What it costs to leave the plan. One that the user has set is not left for a small prize:
    /// without need, a delay of more than the move itself costs as much as a centre.
    fn price(&self, mv: Move, is_needed: bool) -> i32 {
        let (coefficients, delay) = (self.evaluator.coefficients(), self.delay(mv));
        let is_wanton = self.preferences.kind.is_some() && !is_needed && delay > 1;
        coefficients[PLANNER_DELAY] * delay + i32::from(is_wanton) * coefficients[PLANNER_CENTRE]
    }

    /// How many moves later the global plan ends for a move than for its own step.
    fn delay(&self, mv: Move) -> i32 {
        let side = self.position().side_to_move();
        let after = self.position().after(mv).with_turn(side);
        let has_centre = |position: &Position| centres(position.board(), side).any();
        let left = if has_centre(self.position()) && !has_centre(&after) {
            return LONGEST_DELAY;
        } else if self.intent.kind == PlanKind::Centre && has_centre(&after) {
            0
        } else {
            let course = self.intent.course(&after);
            if !course.is_complete {
                return LONGEST_DELAY;
            }
            course.steps().len() as i32
        };
        (left + 1 - self.course.steps().len() as i32).clamp(-LONGEST_DELAY, LONGEST_DELAY)
    }
}

/// Whether nothing can be won on any cell, and no centre is hit.
fn is_calm(tension: &Tension) -> bool {
    Side::BOTH.into_iter().all(|side| (tension.loose(side) | checked(tension, side)).is_empty())
}
