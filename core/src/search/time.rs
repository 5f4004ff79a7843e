//! How much of the clock one move gets.

use std::time::Duration;

use super::{Limits, Signals};
use crate::coefficients::Coefficients;
use crate::coefficients::search::*;
use crate::rules::Move;

/// No move takes more of what is left on the clock.
const GREATEST_SHARE: f64 = 0.75;

/// Stability beyond this many iterations saves no more time.
const MOST_STABLE: i32 = 6;

/// The least and the most by which a change of the score multiplies the planned time.
const FALL_FACTORS: (f64, f64) = (0.8, 1.6);

/// A best move that has taken this share of the nodes gets the planned time. With more, no other move is a rival.
const USUAL_EFFORT: f64 = 0.55;

/// A longer time is as good as endless, and could overflow.
const LONGEST: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeBudget {
    /// No iteration begins after this.
    planned: Option<Duration>,
    /// The search is broken off after this.
    most: Option<Duration>,
}

impl TimeBudget {
    pub fn new(limits: &Limits, overhead: Duration, coefficients: &Coefficients) -> TimeBudget {
        let Some(clock) = limits.clock else { return TimeBudget { planned: None, most: limits.movetime } };
        let percent = |id| f64::from(coefficients[id]) / 100.0;
        let usable = clock.remaining.min(LONGEST).saturating_sub(overhead);
        let horizon = coefficients[TIME_MOVES_LEFT] as u32;
        // An iteration that begins just in time runs on for about as long again.
        let moves = clock.moves_to_go.filter(|&moves| moves > 0).map_or(horizon, |moves| moves.min(horizon) + 1);
        let planned = usable / moves + clock.increment.min(LONGEST).mul_f64(percent(TIME_INCREMENT_SHARE));
        let most = planned.mul_f64(percent(TIME_OVERRUN)).min(usable.mul_f64(GREATEST_SHARE));
        TimeBudget {
            planned: Some(planned.min(most)),
            most: Some(limits.movetime.map_or(most, |movetime| movetime.min(most))),
        }
    }

    pub fn is_exhausted(&self, signals: &Signals) -> bool {
        self.most.is_some_and(|most| signals.spent().is_some_and(|spent| spent >= most))
    }

    /// Whether another iteration is worth beginning, with the planned time scaled by `time_scale`. Time spent pondering counts here.
    pub fn allows_iteration(&self, signals: &Signals, time_scale: f64) -> bool {
        signals.spent().is_none() || self.planned.is_none_or(|planned| signals.elapsed() < planned.mul_f64(time_scale))
    }
}

/// Scales the time by how long the best move has stood, by how its score has fallen, and by the work on its rivals.
#[derive(Default)]
pub(super) struct BestMoveStability {
    best: Option<Move>,
    /// The iterations for which it has stayed the best.
    stable: i32,
    /// The values of the last two iterations, the older first.
    values: [i32; 2],
}

impl BestMoveStability {
    /// Takes in an iteration's result, and returns the factor on the planned time. `effort` is the best move's share of the nodes.
    pub fn after(&mut self, best: Move, value: i32, effort: f64, coefficients: &Coefficients) -> f64 {
        self.stable = if self.best.replace(best) == Some(best) { self.stable + 1 } else { 0 };
        let fall = f64::from(self.values[0] - value) / f64::from(coefficients[TIME_FALL]);
        self.values = [self.values[1], value];
        let percent = |id| f64::from(coefficients[id]) / 100.0;
        let by_stability = percent(TIME_UNSTABLE) * percent(TIME_STABLE).powi(self.stable.min(MOST_STABLE));
        let by_effort = 1.0 + percent(TIME_EFFORT) * (USUAL_EFFORT - effort);
        by_stability * by_effort * (1.0 + fall).clamp(FALL_FACTORS.0, FALL_FACTORS.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Clock;

    #[test]
    fn a_new_best_move_a_falling_score_or_a_close_rival_gets_more_time() {
        let moves = crate::rules::Position::start(Default::default()).legal_moves();
        let last_of = |results: [(usize, i32); 3]| {
            let mut time_scale = BestMoveStability::default();
            results.map(|(index, value)| time_scale.after(moves[index], value, 0.5, &Coefficients::default()))[2]
        };
        let steady = last_of([(0, 0); 3]);
        assert!(last_of([(0, 0), (0, 0), (1, 0)]) > steady && last_of([(0, 0), (0, 0), (0, -50)]) > steady);
        assert!(last_of([(0, 0), (0, 0), (0, 50)]) < steady);
        let with_effort = |effort| BestMoveStability::default().after(moves[0], 0, effort, &Coefficients::default());
        assert!(with_effort(0.2) > with_effort(1.0) && with_effort(1.0) > 0.0);
    }

    #[test]
    fn every_time_coefficient_changes_the_time_that_a_move_gets() {
        let mv = crate::rules::Position::start(Default::default()).legal_moves()[0];
        let clock = Clock { remaining: Duration::from_secs(60), increment: Duration::from_secs(1), moves_to_go: None };
        let times = |coefficients: &Coefficients| {
            let (limits, mut stability) =
                (Limits { clock: Some(clock), ..Limits::default() }, BestMoveStability::default());
            let scales = [0, 0, -20].map(|value| stability.after(mv, value, 0.5, coefficients));
            (TimeBudget::new(&limits, Duration::ZERO, coefficients), scales)
        };
        for id in crate::coefficients::Id::all().filter(|id| id.declaration().name.starts_with("time_")) {
            let mut changed = Coefficients::default();
            changed.set(id, changed[id] + 5);
            assert_ne!(times(&changed), times(Coefficients::built_in()), "{}", id.declaration().name);
        }
    }

    #[test]
    fn no_clock_is_ever_used_up() {
        let times = [0, 1, 9, 11, 500, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in
            times.into_iter().flat_map(|remaining| times.map(|increment| (remaining, increment)))
        {
            for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                let limits = Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..Limits::default() };
                let overhead = Duration::from_millis(10);
                let budget = TimeBudget::new(&limits, overhead, &Coefficients::default());
                assert!(budget.planned <= budget.most && budget.most.unwrap() <= remaining.saturating_sub(overhead));
                assert_eq!(budget.planned.unwrap().is_zero(), remaining <= overhead);
            }
        }
    }
}
