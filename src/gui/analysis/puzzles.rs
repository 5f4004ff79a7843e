//! The puzzles, and the proof that a move wins in time.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use dualchess_core::record::list::{Entry, Reader};
use dualchess_core::record::text::Lines;
use dualchess_core::rules::{Game, Variant};
use dualchess_core::solve::shortest_win;
use serde::Serialize;
use tokio::sync::oneshot;

use super::AnalysisSession;
use crate::gui::moves::Ply;

const COLLECTION: &str = include_str!("../../../positions/puzzles.txt");
const LONGEST_PROOF: Duration = Duration::from_secs(60);

#[derive(Serialize)]
pub(in crate::gui) struct Puzzle {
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
pub(in crate::gui) fn puzzles() -> Result<Vec<Puzzle>> {
    let entries = Reader::new(Lines::from_text("puzzles", COLLECTION), Variant::default());
    let puzzles = entries.map(|entry| Puzzle::new(&entry?).context("a puzzle lacks its length or its grade"));
    let mut puzzles = puzzles.collect::<Result<Vec<_>>>()?;
    puzzles.sort_by_key(|puzzle| (puzzle.grade, puzzle.win));
    Ok(puzzles)
}

impl AnalysisSession {
    /// A win in at most `moves` against the longest defence, beginning with `first` if that is
    /// given; no plies if there is none.
    pub async fn solve(&self, game: Game, moves: u32, first: Option<&str>) -> Result<Vec<Ply>> {
        let position = *game.position();
        let first = first.map(|text| position.parse_move(text)).transpose()?.map(|mv| [mv]);
        let (permit, (answer, answered)) = (self.worker.clone().acquire_owned().await?, oneshot::channel());
        tokio::task::spawn_blocking(move || {
            let (_permit, began) = (permit, Instant::now());
            let stopped = |_| answer.is_closed() || began.elapsed() > LONGEST_PROOF;
            let attempt = shortest_win(&game, moves, first.as_ref().map(|first| &first[..]), None, &stopped);
            answer.send(attempt).ok();
        });
        let attempt = answered.await?;
        ensure!(!attempt.stopped, "That could be neither proved nor refuted in {} seconds.", LONGEST_PROOF.as_secs());
        Ok(Ply::line(&position, &attempt.line.unwrap_or_default()))
    }
}
