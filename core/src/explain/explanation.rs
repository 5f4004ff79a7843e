//! One move with its reasons, and two moves compared.

use serde::Serialize;

use super::Chances;
use super::reasons::{Findings, Reason, against, reasons};
use crate::eval::Spelled;
use crate::rules::{Game, Move, Position};
use crate::search::{Line, Score};

/// Two scores that differ by no more than this are level.
const LEVEL: i32 = 30;

/// A move and what the search expects of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SearchedMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Spelled,
    /// The mover's score with it.
    pub score: Score,
    /// The mover's chances with it.
    pub chances: Chances,
    /// The depth to which it was searched, in plies.
    pub depth: u32,
    /// The expected play, beginning with the move.
    pub line: Vec<Spelled>,
}

/// The reasons for and against a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The move, with its score and line.
    #[serde(flatten)]
    pub searched: SearchedMove,
    /// The weightiest first; never empty.
    pub reasons: Vec<Reason>,
    /// The best move, if that is another.
    pub best: Option<SearchedMove>,
}

/// Why one move and not another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// In the order in which they were given.
    pub moves: [SearchedMove; 2],
    /// `None` if they are about level.
    pub better: Option<Spelled>,
    /// What tells them apart.
    pub reasons: Vec<MoveReason>,
}

/// A reason for or against one of two moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveReason {
    /// The move that it is about.
    #[serde(rename = "move")]
    pub mv: Spelled,
    /// What is said of it.
    #[serde(flatten)]
    pub reason: Reason,
}

impl SearchedMove {
    pub(crate) fn new(position: &Position, line: &Line, depth: u32, chances: Chances) -> SearchedMove {
        SearchedMove {
            mv: Spelled::new(position, line.pv[0]),
            score: line.score,
            chances,
            depth,
            line: Spelled::line(position, &line.pv),
        }
    }
}

impl Comparison {
    /// `lines` are those of `moves`.
    pub(crate) fn new(
        game: &Game,
        moves: [SearchedMove; 2],
        lines: [&Line; 2],
        doubted: &[Vec<Move>],
        chances: &dyn Fn(&Line) -> Chances,
    ) -> Comparison {
        let [better, worse] =
            if lines[1].score.value() > lines[0].score.value() { [lines[1], lines[0]] } else { lines };
        let is_sooner = better.score != worse.score && (better.score.is_win() || worse.score.is_loss());
        let differs = is_sooner || better.score.value() - worse.score.value() > LEVEL;
        let findings = Findings { doubted, ..Findings::default() };
        let [for_better, for_worse] = [better, worse].map(|line| reasons(game, line, findings));
        let only_in = |own: &[Reason], other: &[Reason], favours: bool| {
            let differs = |reason: &&Reason| {
                reason.favours == favours && other.iter().all(|said| said.sentence != reason.sentence)
            };
            own.iter().filter(differs).take(2).cloned().collect::<Vec<_>>()
        };
        let about = |line: &Line, reasons: Vec<Reason>| {
            let mv = Spelled::new(game.position(), line.pv[0]);
            reasons.into_iter().map(move |reason| MoveReason { mv: mv.clone(), reason })
        };
        let mut of_worse = only_in(&for_worse, &for_better, !differs);
        if differs {
            of_worse = against(game.position(), of_worse, [worse, better], findings, chances);
        }
        let mut found: Vec<_> =
            about(worse, of_worse).chain(about(better, only_in(&for_better, &for_worse, true))).collect();
        if found.is_empty() {
            found.extend(about(better, for_better).take(1));
        }
        let better = differs.then(|| Spelled::new(game.position(), better.pv[0]));
        Comparison { moves, better, reasons: found }
    }
}
