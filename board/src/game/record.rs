//! The player's results against the levels, and the rating that follows from them.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use dualchess_core::engine::level_elo;
use dualchess_core::rules::{Position, Variant};
use serde::Serialize;

use super::setup::{Role, Seat};
use super::state::GameState;
use crate::engines::OWN_NAME;

/// A newcomer is taken to be as strong as this level, give or take `FIRST_DEVIATION`.
const FIRST_LEVEL: u8 = 2;
const FIRST_DEVIATION: f64 = 350.0;
/// People improve, so a rating never becomes surer than this.
const LEAST_DEVIATION: f64 = 100.0;
/// The logarithm of the odds of winning, for each point of rating.
const LOG_ODDS: f64 = LN_10 / 400.0;

#[derive(Default, Serialize)]
struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
}

#[derive(Serialize)]
pub struct Record {
    rating: f64,
    deviation: f64,
    levels: BTreeMap<u8, Tally>,
    /// What each game that counts did to the rating, by its id.
    changes: BTreeMap<String, f64>,
}

impl Default for Record {
    fn default() -> Record {
        let (levels, changes) = Default::default();
        Record { rating: level_elo(FIRST_LEVEL) as f64, deviation: FIRST_DEVIATION, levels, changes }
    }
}

impl Record {
    /// Adds a game if it counts. This is Glicko's update, against an opponent whose rating is exact.
    pub fn add(&mut self, id: &str, game: &GameState) {
        let Some((level, ending)) = game.rated_level().zip(game.ending()) else { return };
        let tally = self.levels.entry(level).or_default();
        let (count, score) = match ending.winner.map(|winner| game.setup.seat(winner)) {
            Some(Seat::Person) => (&mut tally.wins, 1.0),
            Some(_) => (&mut tally.losses, 0.0),
            None => (&mut tally.draws, 0.5),
        };
        *count += 1;
        let expected = 1.0 / (1.0 + (LOG_ODDS * (level_elo(level) as f64 - self.rating)).exp());
        let variance = 1.0 / (self.deviation.powi(-2) + LOG_ODDS.powi(2) * expected * (1.0 - expected));
        let change = LOG_ODDS * variance * (score - expected);
        self.rating += change;
        self.deviation = variance.sqrt().max(LEAST_DEVIATION);
        self.changes.insert(id.to_owned(), change);
    }
}

impl GameState {
    /// The level of the opponent, if the game counts: a person has played the standard game against our engine, unaided.
    pub(super) fn rated_level(&self) -> Option<u8> {
        let [you] = self.setup.sides_of(Role::Host)[..] else { return None };
        let Seat::Engine(rival) = self.setup.seat(!you) else { return None };
        let is_standard = *self.game.start() == Position::start(Variant::default()) && !self.setup.party;
        // A game without a date is from before aids were noted.
        let is_unaided = self.header.started.is_some() && self.header.aids.is_empty();
        (rival.engine == OWN_NAME && is_standard && is_unaided && self.plies() > self.opening_plies())
            .then_some(rival.level)
    }
}

#[cfg(test)]
mod tests {
    use dualchess_core::rules::Side;

    use super::super::Action;
    use super::super::samples::{engine, game, person, play};
    use super::*;
    use crate::moves::Ending;

    fn against(level: u8, loser: Side) -> GameState {
        let mut state = game(engine(level));
        play(&mut state, "Rc3-c4 Rb6-b5");
        state.end(Ending::resignation(loser));
        state
    }

    #[test]
    fn the_rating_settles_where_the_results_put_it() {
        // Three wins in four are 191 points.
        for (level, games_a_loss, rating) in [(5, 2, 1500.0), (3, 4, 1091.0)] {
            let mut record = Record::default();
            for number in 0..201 {
                record.add("", &against(level, if number % games_a_loss == 0 { Side::White } else { Side::Black }));
            }
            assert!((record.rating - rating).abs() < 30.0, "{} against level {level}", record.rating);
            assert_eq!(record.levels[&level].losses, 200 / games_a_loss + 1);
        }
    }

    #[test]
    fn only_an_unaided_standard_game_against_a_level_counts() {
        let counts = |black, change: &dyn Fn(&mut GameState)| {
            let mut state = game(black);
            play(&mut state, "Rc3-c4 Rb6-b5 Ra1-b1");
            change(&mut state);
            state.rated_level().is_some()
        };
        let act = |state: &mut GameState, action| drop(state.act(Role::Host, state.revision, action).unwrap());
        assert!(counts(engine(1), &|state| act(state, Action::Resign)));
        assert!(!counts(engine(1), &|state| act(state, Action::Hint)));
        assert!(!counts(engine(1), &|state| act(state, Action::TakeBack)));
        assert!(!counts(engine(1), &|state| act(state, Action::Swap)));
        assert!(!counts(engine(1), &|state| state.setup.party = true));
        assert!(!counts(engine(1), &|state| state.header.started = None));
        assert!(!counts(person(), &|_| {}));
    }
}
