//! One game between two players, in this process or in others.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use dualchess_core::record::pgn::Note;
use dualchess_core::rules::{Game, Move, Side};
use fastrand::Rng;
use serde::Serialize;

use super::adjudication::{Draw, Resign, Scores};
use super::clock::{Clock, TimeControl};
use super::openings;
use super::played::{Ending, Fault, FaultKind, Played};

pub(crate) trait Player {
    /// `None` for a player that has no clock.
    fn time_control(&self) -> Option<TimeControl> {
        None
    }

    /// Forgets the last game.
    fn new_game(&mut self, opening: &Game) -> Result<(), Fault>;

    /// A move for a game that is not over. `clocks` are White's and Black's. If the note has a time,
    /// that is what the clock is charged; otherwise it is the time that this call took.
    fn choose(&mut self, game: &Game, clocks: &[Option<Clock>; 2]) -> Result<(Move, Note), Fault>;
}

/// What a game is played under, beside the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Conditions {
    pub(crate) resign: Option<Resign>,
    pub(crate) draw: Option<Draw>,
    /// The game is drawn when each side has made this many moves after the opening.
    pub(crate) max_moves: u32,
    /// Every Nth move of each side is made at random.
    pub(crate) random_every: Option<NonZeroU32>,
    /// How far a clock may be overdrawn.
    pub(crate) time_margin: Duration,
}

impl Conditions {
    /// Far beyond any real game, and short enough for a PGN reader to take.
    pub(crate) const MOST_MOVES: u32 = 10_000;
}

impl Default for Conditions {
    fn default() -> Conditions {
        let (max_moves, time_margin) = (Conditions::MOST_MOVES, Duration::ZERO);
        Conditions { resign: None, draw: None, max_moves, random_every: None, time_margin }
    }
}

/// Plays a game on from an opening. `players` are White and Black; `seed` decides the random moves.
pub(crate) fn play(opening: &Game, players: [&mut dyn Player; 2], conditions: &Conditions, seed: u64) -> Played {
    let clock =
        |side: Side| players[side.index()].time_control().map(|control| Clock::new(control, conditions.time_margin));
    let mut referee = Referee {
        game: opening.clone(),
        notes: Vec::new(),
        clocks: Side::BOTH.map(clock),
        scores: Scores::default(),
        rng: Rng::with_seed(seed),
        conditions,
    };
    let ending = referee.run(players);
    Played { game: referee.game, notes: referee.notes, ending }
}

struct Referee<'a> {
    game: Game,
    notes: Vec<Option<Note>>,
    clocks: [Option<Clock>; 2],
    scores: Scores,
    rng: Rng,
    conditions: &'a Conditions,
}

impl Referee<'_> {
    fn run(&mut self, players: [&mut dyn Player; 2]) -> Ending {
        for side in Side::BOTH {
            if let Err(fault) = players[side.index()].new_game(&self.game) {
                return Ending::Forfeit(side, fault);
            }
        }
        loop {
            if let Some(ending) = self.ending() {
                return ending;
            }
            let side = self.game.position().side_to_move();
            if let Err(fault) = self.take_turn(side, players[side.index()]) {
                return Ending::Forfeit(side, fault);
            }
        }
    }

    /// How many moves both sides have made since the opening.
    fn full_moves(&self) -> u32 {
        (self.notes.len() / 2) as u32
    }

    fn ending(&self) -> Option<Ending> {
        let (position, Conditions { resign, draw, max_moves, .. }) = (self.game.position(), *self.conditions);
        let mover = !position.side_to_move();
        if let Some(outcome) = self.game.outcome() {
            Some(Ending::Rules(outcome))
        } else if resign.is_some_and(|rule| self.scores.resigns(mover, rule)) {
            Some(Ending::Resigned(mover))
        } else if draw.is_some_and(|rule| self.scores.are_drawn(position.move_number(), rule)) {
            Some(Ending::LevelScores)
        } else {
            (self.full_moves() >= max_moves).then_some(Ending::MoveLimit)
        }
    }

    fn take_turn(&mut self, side: Side, player: &mut dyn Player) -> Result<(), Fault> {
        let at_random = self.conditions.random_every.is_some_and(|every| (self.full_moves() + 1) % every == 0);
        let random = at_random.then(|| openings::pick(self.game.position().legal_moves(), &mut self.rng)).flatten();
        let (mv, note, used) = match random {
            Some(mv) => (mv, None, Duration::ZERO),
            None => {
                let asked = Instant::now();
                let (mv, note) = player.choose(&self.game, &self.clocks)?;
                self.scores.push(side, note.score);
                (mv, Some(note), note.time.unwrap_or_else(|| asked.elapsed()))
            }
        };
        if let Some(clock) = &mut self.clocks[side.index()] {
            if used > clock.allowance() {
                let (used, left) = (used.as_millis(), clock.remaining().as_millis());
                return Err(FaultKind::Time.because(format_args!("it took {used} ms, and had {left} ms")));
            }
            clock.press(used);
        }
        self.game.play(mv).map_err(|error| FaultKind::IllegalMove.because(error))?;
        self.notes.push(note);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dualchess_core::rules::{Operation, Position, Variant};
    use dualchess_core::search::Score;

    /// Steps about at random, and always claims the same score and 300 ms.
    struct Wanderer(Rng, i32, Option<TimeControl>);

    impl Player for Wanderer {
        fn time_control(&self) -> Option<TimeControl> {
            self.2
        }

        fn new_game(&mut self, _: &Game) -> Result<(), Fault> {
            Ok(())
        }

        fn choose(&mut self, game: &Game, _: &[Option<Clock>; 2]) -> Result<(Move, Note), Fault> {
            let mut steps = game.position().legal_moves();
            steps.retain(|mv| mv.operation() == Operation::Move);
            let note = Note::new(Some(Score::Cp(self.1)), None, Some(Duration::from_millis(300)));
            Ok((self.0.choice(steps).unwrap(), note))
        }
    }

    fn played(scores: [i32; 2], control: &str, conditions: Conditions) -> Played {
        let [mut white, mut black] =
            [0, 1].map(|i| Wanderer(Rng::with_seed(i as u64), scores[i], control.parse().ok()));
        play(&Game::new(Position::start(Variant::default())), [&mut white, &mut black], &conditions, 1)
    }

    #[test]
    fn each_condition_ends_the_game_on_the_right_ply() {
        let base = Conditions { max_moves: 20, ..Conditions::default() };
        let resign = |two_sided| Conditions { resign: Some(Resign { moves: 3, score: 500, two_sided }), ..base };
        let draw = Conditions { draw: Some(Draw { from_move: 6, moves: 2, score: 10 }), ..base };
        let late = Ending::Forfeit(Side::White, FaultKind::Time.because("it took 300 ms, and had 200 ms"));
        for (scores, control, conditions, ending, plies) in [
            ([0, -500], "", resign(false), Ending::Resigned(Side::Black), 6),
            ([0, -500], "", resign(true), Ending::MoveLimit, 40),
            ([-500, 500], "", resign(true), Ending::Resigned(Side::White), 7),
            ([10, -10], "", draw, Ending::LevelScores, 10),
            ([11, 0], "", draw, Ending::MoveLimit, 40),
            ([0, 0], "1+0.1", base, late, 8),
            ([0, 0], "3/0.9", base, Ending::MoveLimit, 40),
        ] {
            let played = played(scores, control, conditions);
            assert_eq!((played.ending, played.notes.len()), (ending, plies));
        }
    }

    #[test]
    fn every_nth_move_of_each_side_is_random() {
        let conditions = Conditions { max_moves: 7, random_every: NonZeroU32::new(3), ..Conditions::default() };
        let notes = played([0, 0], "", conditions).notes;
        assert_eq!((0..notes.len()).filter(|&ply| notes[ply].is_none()).collect::<Vec<_>>(), [4, 5, 10, 11]);
    }
}
