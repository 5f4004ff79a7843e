//! The searches of a review. A move played is scored by the position that it leads to, so that what
//! is found out later in the game is known at every move before.

use dualchess_core::engine::{Engine, EngineError};
use dualchess_core::rules::{Game, Move};
use dualchess_core::search::{Limits, Line, Score, StopHandle};

use super::Level;
use super::judgement::grade;

/// Before a move is judged an error, the better one is searched this many times as long, or this many plies deeper.
const CHECK_FACTOR: u32 = 4;
const CHECK_PLIES: u32 = 2;
/// The most moves that are checked as the better one.
const RIVALS: usize = 3;
/// A line that is not a forced win is cut to this length.
const LONGEST_LINE: usize = 16;

pub(super) struct Hindsight<'a> {
    pub engine: &'a mut Engine,
    pub limits: &'a Limits,
    pub stop: &'a StopHandle,
}

impl Hindsight<'_> {
    /// The best line, unless there is no move. Every search starts from an empty table, so the result
    /// is the same on any thread.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Option<Line>, EngineError> {
        self.engine.setup.set_new_game(game.clone());
        Ok(self.engine.search(limits, self.stop)?.lines.into_iter().next())
    }

    /// The best line of a position, given the line of the move `played` and the one `found` without hindsight.
    pub fn best(&mut self, game: &Game, played: &Line, found: &Line, level: Level) -> Result<Line, EngineError> {
        let options = self.engine.setup.options().clone();
        let is_error = |rival: &Line| grade(game, rival, played, &options, level).1.is_error();
        let (mut best, mut others) = (played.clone(), self.limits.clone());
        others.excluded_moves.push(played.pv[0]);
        let mut rival = match found.pv[0] == played.pv[0] {
            // The engine's own move has turned out worse than it thought, so another may be better.
            true if is_error(found) => self.search(game, &others)?,
            _ => Some(found.clone()),
        };
        while let Some(line) = rival.take().filter(|line| !others.excluded_moves.contains(&line.pv[0])) {
            let checked = if is_error(&line) { self.check(game, line.pv[0])? } else { line.clone() };
            others.excluded_moves.push(line.pv[0]);
            if is_error(&line) && !is_error(&checked) && others.excluded_moves.len() <= RIVALS {
                rival = self.search(game, &others)?;
            }
            best = if checked.score.value() > best.score.value() { checked } else { best };
        }
        Ok(best)
    }

    fn check(&mut self, game: &Game, mv: Move) -> Result<Line, EngineError> {
        let Limits { depth, nodes, movetime, .. } = *self.limits;
        let longer = Limits::first_of(
            depth.map(|depth| depth.saturating_add(CHECK_PLIES)),
            nodes.map(|nodes| nodes.saturating_mul(CHECK_FACTOR.into())),
            movetime.map(|time| time.saturating_mul(CHECK_FACTOR)),
        );
        let mut after = game.clone();
        after.push(mv);
        Ok(leading_to(game, mv, self.search(&after, &longer)?.as_ref()))
    }
}

/// The line of a move, from the best line of the position after it.
pub(super) fn leading_to(game: &Game, mv: Move, next: Option<&Line>) -> Line {
    let mut after = game.clone();
    after.push(mv);
    match (after.outcome(), next) {
        (None, Some(next)) => {
            let length = if matches!(next.score, Score::Cp(_)) { LONGEST_LINE } else { usize::MAX };
            Line::new(
                next.score.before_move(),
                std::iter::once(mv).chain(next.pv.iter().copied()).take(length).collect(),
            )
        }
        (Some(outcome), _) if outcome.winner().is_some() => Line::new(Score::Mate(1), vec![mv]),
        _ => Line::new(Score::Cp(0), vec![mv]),
    }
}
