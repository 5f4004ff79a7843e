//! The puzzles, the proof that a move wins in time, and what is wrong with a move that is not the solution.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dualchess_core::engine::{Adviser, Engine};
use dualchess_core::eval::UNIT;
use dualchess_core::record::list::{Entry, Reader};
use dualchess_core::record::text::Lines;
use dualchess_core::rules::{Game, Move, Variant};
use dualchess_core::search::{Limits, Score, Signals, StopHandle};
use dualchess_core::solve::shortest_win;
use serde::Serialize;

use super::AnalysisSession;
use crate::moves::{Ply, Voice};

const LONGEST_PROOF: Duration = Duration::from_secs(60);
/// The search that picks which defence to try first.
const DEFENCE_NODES: u64 = 20_000;
/// A move that scores less than this under the solution is as good.
const LEEWAY: i32 = UNIT;
/// A move that leaves less than this expected result is called losing.
const LOST: f64 = 0.1;

#[derive(Serialize)]
pub(crate) struct Puzzle {
    variant: Variant,
    fen: String,
    kind: String,
    /// How many the solver has to find.
    moves: u32,
    line: Vec<String>,
    themes: Vec<String>,
    rating: u32,
}

impl Puzzle {
    fn new(entry: &Entry) -> Option<Puzzle> {
        let position = entry.game.position();
        let words = |key| Some(entry.field(key)?.split_whitespace().map(String::from).collect());
        Some(Puzzle {
            variant: *position.variant(),
            fen: position.to_string(),
            kind: entry.field("kind")?.into(),
            moves: entry.field("win").or(entry.field("find"))?.parse().ok()?,
            line: words("line")?,
            themes: words("themes")?,
            rating: entry.field("rating")?.parse().ok()?,
        })
    }
}

/// The easiest first.
pub(crate) fn puzzles(list: &str) -> Result<Vec<Puzzle>> {
    let entries = Reader::new(Lines::from_text("puzzles", list), Variant::default());
    let puzzles = entries.map(|entry| Puzzle::new(&entry?).context("a puzzle lacks one of its fields"));
    let mut puzzles = puzzles.collect::<Result<Vec<_>>>()?;
    puzzles.sort_by_key(|puzzle| (puzzle.rating, puzzle.moves));
    Ok(puzzles)
}

/// A move beside a puzzle's solution, or else beside the best move.
#[derive(Serialize)]
pub(crate) struct Weighing {
    is_as_good: bool,
    loses: bool,
    /// The weightiest thing against it.
    reason: Option<String>,
    /// The best answer, unless it ends the game.
    answer: Option<Ply>,
}

fn weigh(adviser: &mut Adviser, mv: Move, solution: Option<Move>, voice: Voice) -> Weighing {
    let solution = solution.map(|solution| adviser.line_and_best(solution));
    let [line, best] = adviser.line_and_best(mv);
    let standard = solution.map_or(best, |[solution, _]| solution);
    let chances = adviser.chances(&line);
    let is_mated = matches!(line.score, Score::Mate(..=0));
    let after = adviser.setup.position().after(mv);
    Weighing {
        is_as_good: standard.score.value() - line.score.value() < LEEWAY,
        loses: is_mated || chances.expected() < LOST,
        reason: adviser.reasons_of(&line).into_iter().find(|reason| !reason.favours).map(|reason| reason.sentence),
        answer: line.pv.get(1).map(|&answer| Ply::new(&after, answer, voice)),
    }
}

impl AnalysisSession {
    pub async fn weigh(&self, game: &Game, text: &str, solution: Option<&str>, voice: Voice) -> Result<Weighing> {
        let parse = |text| game.position().parse_move(text);
        let (mv, solution) = (parse(text)?, solution.map(parse).transpose()?);
        self.advise(game, move |adviser| weigh(adviser, mv, solution, voice)).await
    }

    /// A win in at most `moves` against the longest defence, beginning with `first` if that is
    /// given; no plies if there is none.
    pub async fn solve(&self, game: &Game, moves: u32, first: Option<&str>, voice: Voice) -> Result<Vec<Ply>> {
        let first = first.map(|text| game.position().parse_move(text)).transpose()?.map(|mv| [mv]);
        let prove = move |engine: &mut Engine, stop: &StopHandle| {
            win(engine.setup.game(), moves, first.as_ref().map(|first| &first[..]), &started(engine, stop))
        };
        Ok(Ply::line(game.position(), &self.advisor.run(game, prove).await?.unwrap_or_default(), voice))
    }

    /// An answer to a move after which the mover has no win in the rest of `moves`; `None` if there is no such answer.
    pub async fn defend(&self, mut game: Game, moves: u32, text: &str, voice: Voice) -> Result<Option<Ply>> {
        game.play_text(text)?;
        if game.outcome().is_some() {
            return Ok(None);
        }
        let search = move |engine: &mut Engine, stop: &StopHandle| {
            let signals = started(engine, stop);
            let best = engine.search(&Limits::nodes(DEFENCE_NODES), stop)?.best_move();
            let game = engine.setup.game();
            for defence in best.into_iter().chain(game.position().legal_moves()) {
                let mut after = game.clone();
                after.push(defence);
                if win(&after, moves.saturating_sub(1), None, &signals)?.is_none() {
                    return Ok(Some(Ply::new(game.position(), defence, voice)));
                }
            }
            Ok(None)
        };
        self.advisor.run(&game, search).await
    }
}

/// The signals of a proof whose time runs from now.
fn started(engine: &Engine, stop: &StopHandle) -> Signals {
    let signals = Signals::new(engine.setup.options().host(), stop.clone());
    signals.start();
    signals
}

fn win(game: &Game, moves: u32, first: Option<&[Move]>, signals: &Signals) -> Result<Option<Vec<Move>>> {
    let attempt =
        shortest_win(game, moves, first, None, &|_| signals.is_stopped() || signals.elapsed() > LONGEST_PROOF);
    ensure!(!attempt.stopped, "That could be neither proved nor refuted in {} seconds.", LONGEST_PROOF.as_secs());
    Ok(attempt.line)
}
