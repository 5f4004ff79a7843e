//! Finds out by search whether one move is far better than all the others.

use anyhow::Result;
use dualchess_core::engine::Engine;
use dualchess_core::eval::UNIT;
use dualchess_core::rules::{Game, Move, Position};
use dualchess_core::search::{Limits, Line, Score, StopHandle};

use super::{Kind, Puzzle, has_choices};
use crate::data::{Contestant, SearchLimit};

/// The solution scores at least this much more than the next best move, and twice as much.
const GAP: i32 = 3 * UNIT;
/// It must hold the game, and the next best must not win with ease.
const HOLDS: i32 = -3 * UNIT;
const WINS_WITH_EASE: i32 = 10 * UNIT;
/// A later move is first tried with this fraction of the nodes, since most are not the only one.
const GLANCE: u64 = 16;
const MOST_MOVES: usize = 3;
/// So many plies after the last move that is asked for show what it was good for.
const SEQUEL: usize = 4;

pub(super) struct Examiner {
    engine: Engine,
    nodes: u64,
}

impl Examiner {
    /// It gives each search so many nodes.
    pub fn new(nodes: u64) -> Result<Examiner> {
        let options = Contestant::new(&[], SearchLimit::nodes(nodes))?.options().clone();
        Ok(Examiner { engine: Engine::one_of_many(options), nodes })
    }

    /// The position as a puzzle of this kind, not rated yet. It goes on while the solver has one good move.
    pub fn examine(&mut self, position: &Position, kind: Kind) -> Result<Option<Puzzle>> {
        let mut game = Game::new(*position);
        self.engine.setup.set_new_game(game.clone());
        let Some([mut best, other]) = self.only_move(&game, self.nodes, |mv| kind.may_begin_with(position, mv))? else {
            return Ok(None);
        };
        if matches!(best.score, Score::Mate(_)) || Kind::of(position, &best.pv, &other.pv) != Some(kind) {
            return Ok(None);
        }
        let mut line = Vec::new();
        while line.len() / 2 + 1 < MOST_MOVES
            && let [mv, reply, next, ..] = best.pv[..]
        {
            [mv, reply].into_iter().for_each(|mv| game.push(mv));
            if self.only_move(&game, self.nodes.div_ceil(GLANCE), |mv| mv == next)?.is_none() {
                break;
            }
            let Some([further, _]) = self.only_move(&game, self.nodes, |mv| mv == next)? else { break };
            line.extend([mv, reply]);
            best = further;
        }
        let moves = line.len() / 2 + 1;
        line.extend(best.pv.iter().take(1 + SEQUEL));
        Ok(Some(Puzzle { kind, position: *position, line, moves, rating: 0 }))
    }

    /// The best line and the best with another first move, if the first is wanted and far better.
    fn only_move(&mut self, game: &Game, nodes: u64, is_wanted: impl Fn(Move) -> bool) -> Result<Option<[Line; 2]>> {
        if game.outcome().is_some() || !has_choices(game.position()) {
            return Ok(None);
        }
        let best = self.search(game, nodes, None)?.filter(|best| is_wanted(best.pv[0]) && best.score.value() >= HOLDS);
        let Some(best) = best else { return Ok(None) };
        let most = WINS_WITH_EASE.min(best.score.value() - GAP).min(best.score.value() / 2);
        let other = self.search(game, nodes, Some(best.pv[0]))?.filter(|other| other.score.value() <= most);
        Ok(other.map(|other| [best, other]))
    }

    fn search(&mut self, game: &Game, nodes: u64, excluded: Option<Move>) -> Result<Option<Line>> {
        let mut limits = Limits::nodes(nodes);
        limits.excluded_moves.extend(excluded);
        self.engine.setup.set_game(game.clone());
        Ok(self.engine.search(&limits, &StopHandle::default())?.lines.into_iter().next())
    }
}
