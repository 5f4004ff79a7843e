//! A move explained on request, without the help of any running search.

use std::sync::Arc;

use serde::Serialize;

use super::{Reason, reasons};
use crate::eval::Evaluator;
use crate::rules::{Game, Move, Spelling};
use crate::search::{Limits, Line, Score, Searcher, Settings, Signals};

/// Enough to see the replies that matter, and few enough to answer at once.
const NODES: u64 = 20_000;
const TABLE_MEBIBYTES: usize = 1;

#[derive(Debug, Serialize)]
pub struct Explanation {
    #[serde(rename = "move")]
    mv: String,
    score: Score,
    line: Vec<String>,
    reasons: Vec<Reason>,
}

impl Explanation {
    /// Explains a legal move by a short search of its own, which always gives the same result.
    pub fn of(game: &Game, mv: Move, evaluator: &Arc<Evaluator>, signals: &Signals) -> Explanation {
        let mut searcher = Searcher::new();
        if let Err(error) = searcher.resize(TABLE_MEBIBYTES) {
            log::warn!("explaining without a table: {error}");
        }
        let limits = Limits { search_moves: Some(vec![mv]), ..Limits::nodes(NODES) };
        let report = searcher.search(game, &limits, &Settings::new(Arc::clone(evaluator)), signals, &mut |_| ());
        let position = game.position();
        let unsearched = || Line { score: Score::Cp(-evaluator.score(&position.after(mv))), pv: vec![mv] };
        let line = report.lines.into_iter().next().unwrap_or_else(unsearched);
        Explanation {
            mv: position.spell(mv, Spelling::Wire),
            score: line.score,
            line: position.spell_line(&line.pv, Spelling::Wire),
            reasons: reasons(game, &line),
        }
    }
}
