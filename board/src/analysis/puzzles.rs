//! The puzzles, and the proof that a move wins in time.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dualchess_core::engine::Engine;
use dualchess_core::record::list::{Entry, Reader};
use dualchess_core::record::text::Lines;
use dualchess_core::rules::{Game, Move, Variant};
use dualchess_core::search::{Limits, Signals, StopHandle};
use dualchess_core::solve::shortest_win;
use serde::Serialize;

use super::AnalysisSession;
use crate::moves::{Ply, Voice};

const LONGEST_PROOF: Duration = Duration::from_secs(60);
/// The search that picks which defence to try first.
const DEFENCE_NODES: u64 = 20_000;

#[derive(Serialize)]
pub(crate) struct Puzzle {
    variant: Variant,
    fen: String,
    win: u32,
    themes: Vec<String>,
    grade: u32,
}

impl Puzzle {
    fn new(entry: &Entry) -> Option<Puzzle> {
        let position = entry.game.position();
        Some(Puzzle {
            variant: *position.variant(),
            fen: position.to_string(),
            win: entry.field("win")?.parse().ok()?,
            themes: entry.field("themes").unwrap_or_default().split_whitespace().map(String::from).collect(),
            grade: entry.field("grade")?.parse().ok()?,
        })
    }
}

/// The easiest first.
pub(crate) fn puzzles(list: &str) -> Result<Vec<Puzzle>> {
    let entries = Reader::new(Lines::from_text("puzzles", list), Variant::default());
    let puzzles = entries.map(|entry| Puzzle::new(&entry?).context("a puzzle lacks its length or its grade"));
    let mut puzzles = puzzles.collect::<Result<Vec<_>>>()?;
    puzzles.sort_by_key(|puzzle| (puzzle.grade, puzzle.win));
    Ok(puzzles)
}

impl AnalysisSession {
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
