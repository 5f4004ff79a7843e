//! The game loop of matches, self-play and tuning: whose turn it is, the clock, and when a game is over.
//! The board waits on people and so takes its turns as events, under the same conditions and clock.

use std::num::NonZeroU32;
use std::time::Duration;

use dualchess_core::record::pgn::Note;
use dualchess_core::rules::{Game, Move, Side};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::adjudication::{Draw, Resign, ScoreHistory, TablebaseRule};
use super::openings;
use super::played::{Ending, Fault, FaultKind, Played};
use dualchess_core::clock::Clocks;

/// A move and what its player said of it; nothing, if it was made at random. The note's time is
/// what the clock is charged.
pub(crate) type Turn = (Move, Option<Note>);

/// What a game is played under, beside the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// Whether a ply, counted from 0 after the opening, is made at random.
    pub(crate) fn is_random(&self, ply: usize) -> bool {
        self.random_every.is_some_and(|every| (ply / 2 + 1).is_multiple_of(every.get() as usize))
    }

    /// How the rules or the move limit have ended a game that has gone `plies` plies past its opening.
    pub(crate) fn ending(&self, game: &Game, plies: usize) -> Option<Ending> {
        game.outcome().map(Ending::Rules).or((plies / 2 >= self.max_moves as usize).then_some(Ending::MoveLimit))
    }
}

impl Default for Conditions {
    fn default() -> Conditions {
        let (max_moves, time_margin) = (Conditions::MOST_MOVES, Duration::ZERO);
        Conditions { resign: None, draw: None, max_moves, random_every: None, time_margin }
    }
}

pub(crate) struct Referee<'a> {
    game: Game,
    /// One for each move after the opening.
    notes: Vec<Option<Note>>,
    clocks: Clocks,
    scores: ScoreHistory,
    rng: Rng,
    conditions: &'a Conditions,
    tablebase: Option<&'a TablebaseRule>,
}

impl<'a> Referee<'a> {
    /// `seed` decides the random moves.
    pub(crate) fn new(opening: Game, conditions: &'a Conditions, clocks: Clocks, seed: u64) -> Referee<'a> {
        let (notes, scores) = Default::default();
        Referee { game: opening, notes, clocks, scores, rng: Rng::with_seed(seed), conditions, tablebase: None }
    }

    pub(crate) fn with_tablebase(self, tablebase: Option<&'a TablebaseRule>) -> Referee<'a> {
        Referee { tablebase, ..self }
    }

    /// Plays the game to its end. `choose` answers for whichever side is to move.
    pub(crate) fn play(mut self, mut choose: impl FnMut(&Game, &Clocks) -> Result<Turn, Fault>) -> Played {
        loop {
            if let Some(ending) = self.ending() {
                return self.end(ending);
            }
            let side = self.game.position().side_to_move();
            let turn = self.random_move().map_or_else(|| choose(&self.game, &self.clocks), |mv| Ok((mv, None)));
            if let Err(fault) = turn.and_then(|turn| self.make(side, turn)) {
                return self.end(Ending::Forfeit(side, fault));
            }
        }
    }

    pub(crate) fn end(self, ending: Ending) -> Played {
        Played { game: self.game, notes: self.notes, ending }
    }

    fn ending(&self) -> Option<Ending> {
        match self.conditions.ending(&self.game, self.notes.len()) {
            by_rule @ Some(Ending::Rules(_)) => by_rule,
            by_length => self.adjudication().or(by_length),
        }
    }

    fn adjudication(&self) -> Option<Ending> {
        let (position, Conditions { resign, draw, .. }) = (self.game.position(), *self.conditions);
        let mover = !position.side_to_move();
        if let Some(result) = self.tablebase.and_then(|rule| rule.result(&self.game)) {
            Some(Ending::Tablebase(result))
        } else if resign.is_some_and(|rule| self.scores.resigns(mover, rule)) {
            Some(Ending::Resigned(mover))
        } else {
            draw.filter(|&rule| self.scores.are_drawn(position, rule)).map(|_| Ending::LevelScores)
        }
    }

    /// `None` unless this move is to be made at random.
    fn random_move(&mut self) -> Option<Move> {
        let is_due = self.conditions.is_random(self.notes.len());
        is_due.then(|| openings::pick(self.game.position().legal_moves(), &mut self.rng)).flatten()
    }

    fn make(&mut self, side: Side, (mv, note): Turn) -> Result<(), Fault> {
        let (used, before) = (note.and_then(|note| note.time).unwrap_or_default(), self.clocks.of(side));
        if !self.clocks.charge(side, used) {
            let (used, left) = (used.as_millis(), before.map_or(0, |clock| clock.remaining().as_millis()));
            return Err(FaultKind::Time.because(format_args!("it took {used} ms, and had {left} ms")));
        }
        self.clocks.add_increment(side);
        self.game.play(mv).map_err(|error| FaultKind::IllegalMove.because(error))?;
        if let Some(note) = note {
            self.scores.push(side, note.score);
        }
        self.notes.push(note);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dualchess_core::rules::{Operation, Position, Variant};
    use dualchess_core::search::Score;

    use dualchess_core::clock::Clock;

    /// Both sides step about at random, and always claim the same score and 300 ms.
    fn played(scores: [i32; 2], control: &str, conditions: Conditions) -> Played {
        let clock = control.parse().ok().map(|control| Clock::new(control, conditions.time_margin));
        let (opening, mut rngs) = (Game::new(Position::start(Variant::default())), [0, 1].map(Rng::with_seed));
        Referee::new(opening, &conditions, Clocks::new([clock; 2]), 1).play(|game, _| {
            let (side, mut steps) = (game.position().side_to_move().index(), game.position().legal_moves());
            steps.retain(|mv| mv.operation() == Operation::Move);
            let note = Note::new(Some(Score::Cp(scores[side])), None, Some(Duration::from_millis(300)));
            Ok((rngs[side].choice(steps).unwrap(), Some(note)))
        })
    }

    #[test]
    fn each_condition_ends_the_game_on_the_right_ply() {
        let base = Conditions { max_moves: 20, ..Conditions::default() };
        let resign = |two_sided| Conditions { resign: Some(Resign { moves: 3, score: 500, two_sided }), ..base };
        let draw = Conditions { draw: Some(Draw { from_move: 6, moves: 2, ..Draw::default() }), ..base };
        let late = Ending::Forfeit(Side::White, FaultKind::Time.because("it took 300 ms, and had 200 ms"));
        for (scores, control, conditions, ending, plies) in [
            ([0, -500], "", resign(false), Ending::Resigned(Side::Black), 6),
            ([0, -500], "", resign(true), Ending::MoveLimit, 40),
            ([-500, 500], "", resign(true), Ending::Resigned(Side::White), 7),
            ([10, -10], "", draw, Ending::LevelScores, 12),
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
