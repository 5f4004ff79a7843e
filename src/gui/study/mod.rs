//! What the analysis board and the puzzles ask for. Scores and chances are White's.

mod insight;
mod lines;
mod puzzles;
mod records;
mod review;

use std::sync::Arc;

use dualchess_core::explain::Chances;
use dualchess_core::rules::Side;
use dualchess_core::search::Score;
use serde::Serialize;
use tokio::sync::{Mutex, Semaphore};

pub(super) use puzzles::puzzles;
pub(super) use records::{GameTree, export, import};

use super::engines::{Engine, Roster};

/// One page's engines.
pub(super) struct Desk {
    roster: Arc<Roster>,
    /// Searches; it is whichever engine the page chose last.
    analyst: Mutex<Option<Engine>>,
    /// Ours, for the questions that another engine would not know.
    advisor: Mutex<Engine>,
    /// A page has one review or proof running in this process at a time.
    worker: Arc<Semaphore>,
}

impl Desk {
    pub fn new(roster: &Arc<Roster>) -> Desk {
        let (analyst, advisor) = (Mutex::new(None), Mutex::new(roster.ours()));
        Desk { roster: roster.clone(), analyst, advisor, worker: Arc::new(Semaphore::new(1)) }
    }
}

#[derive(Serialize)]
struct Outlook {
    score: Score,
    /// The expected result, from 0 to 1.
    chances: f64,
}

impl Outlook {
    /// White's, from one side's.
    fn new(side: Side, score: Score, chances: Chances) -> Outlook {
        let score = match score {
            Score::Cp(score) => Score::Cp(side.sign() * score),
            Score::Mate(moves) => Score::Mate(side.sign() * moves),
        };
        Outlook { score, chances: if side == Side::White { chances } else { chances.opposite() }.expected() }
    }
}
