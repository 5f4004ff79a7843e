//! The decisions of a fair opening. Our engine makes them at full strength, for every level and for attached engines too.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use dualchess_core::book::is_level;
use dualchess_core::engine::Engine;
use dualchess_core::rules::movegen::generate_about;
use dualchess_core::rules::{Game, Move, Position, Side};
use dualchess_core::search::{Limits, Line, StopHandle};

use super::EngineList;

/// The lengths of an opening by lot. One that is made without a book has the shortest.
const LOT_PLIES: RangeInclusive<usize> = 3..=5;
/// An opening is drawn from the book only if that has at least this many to offer.
const FEWEST_LOTS: usize = 8;
/// Without a book, this many openings are tried before the most level of them is taken.
const TRIES: usize = 4;
/// Only about this many moves are considered, since a position that was set up can have millions.
const MOST_MOVES: usize = 256;

impl EngineList {
    /// One of the most level moves.
    pub(crate) async fn offer(&self, game: &Game) -> Result<Move> {
        self.judge(game, |engine, limits, stop| Ok(first_line(engine, &limits.balanced(), stop)?.pv[0])).await
    }

    /// The side that stands better.
    pub(crate) async fn better_side(&self, game: &Game) -> Result<Side> {
        let (turn, line) = (game.position().side_to_move(), self.judge(game, first_line).await?);
        Ok(if line.score.value() >= 0 { turn } else { !turn })
    }

    /// A level opening for a game that has not begun.
    pub(crate) async fn draw_opening(&self, game: &Game) -> Result<Vec<Move>> {
        let draw = |engine: &mut Engine, limits: &Limits, stop: &StopHandle| match drawn_from_book(engine) {
            Some(moves) => Ok(moves),
            None => made_up(engine, limits, stop),
        };
        self.judge(game, draw).await
    }

    async fn judge<T: Send + 'static>(
        &self,
        game: &Game,
        job: impl FnOnce(&mut Engine, &Limits, &StopHandle) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (limits, seed) = (self.move_limits.clone(), fastrand::u16(..).to_string());
        let job = move |engine: &mut Engine, stop: &StopHandle| {
            for (name, value) in [("Level", "10"), ("MultiPV", "1"), ("OwnBook", "true"), ("Seed", &seed)] {
                engine.setup.set_option(name, value)?;
            }
            job(engine, &limits, stop)
        };
        self.own().run(game, job).await
    }
}

fn first_line(engine: &mut Engine, limits: &Limits, stop: &StopHandle) -> Result<Line> {
    engine.search(limits, stop)?.lines.into_iter().next().context("There is no legal move")
}

fn drawn_from_book(engine: &Engine) -> Option<Vec<Move>> {
    let start = engine.setup.position();
    let book = engine.setup.options().book(start.variant()).filter(|book| *start == Position::start(book.variant()))?;
    let lots: Vec<_> = LOT_PLIES.flat_map(|plies| book.level_openings(plies)).collect();
    if lots.len() < FEWEST_LOTS { None } else { fastrand::choice(lots) }
}

/// Random moves that take nothing, and then the move that makes the game most nearly level.
fn made_up(engine: &mut Engine, limits: &Limits, stop: &StopHandle) -> Result<Vec<Move>> {
    let (start, mut tried) = (engine.setup.game().clone(), Vec::new());
    while tried.len() < TRIES && tried.last().is_none_or(|&(score, _)| !is_level(score)) {
        let mut game = start.clone();
        for _ in 1..*LOT_PLIES.start() {
            let goes_on = |mv: &Move| game.position().taken_by(*mv).is_empty() && !ends(&game, *mv);
            let Some(mv) = fastrand::choice(Vec::from_iter(some_moves(game.position()).filter(goes_on))) else { break };
            game.push(mv);
        }
        engine.setup.set_game(game.clone());
        let line = first_line(engine, &limits.balanced(), stop)?;
        tried.push((line.score, [game.moves(), &line.pv[..1]].concat()));
    }
    let most_level = tried.into_iter().min_by_key(|(score, _)| score.value().abs());
    Ok(most_level.map(|(_, moves)| moves).unwrap_or_default())
}

fn some_moves(position: &Position) -> impl Iterator<Item = Move> {
    let mut moves = Vec::new();
    generate_about(position, MOST_MOVES, &mut moves);
    moves.into_iter()
}

fn ends(game: &Game, mv: Move) -> bool {
    let mut next = game.clone();
    next.push(mv);
    next.outcome().is_some()
}
