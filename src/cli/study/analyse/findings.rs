//! All that is found out about one position.

use super::expectation::Expectation;
use crate::engine::{Engine, EngineError};
use crate::explain::{Chances, Reason, reasons};
use crate::record::list::Entry;
use crate::rules::Position;
use crate::search::{Limits, Report, Score};

pub(super) struct Findings {
    pub entry: Entry,
    pub report: Report,
    /// For and against the best move.
    pub reasons: Vec<Reason>,
    /// `None` unless the list says what to find.
    pub solved: Option<bool>,
}

impl Findings {
    /// The engine forgets its earlier searches, so the result does not depend on which it made.
    pub fn search(
        engine: &mut Engine,
        entry: Entry,
        expectation: &Expectation,
        limits: &Limits,
    ) -> Result<Findings, EngineError> {
        engine.new_game();
        engine.set_game(entry.game.clone());
        let report = engine.search(limits)?;
        let reasons = report.lines.first().map_or(Vec::new(), |best| reasons(&entry.game, best));
        Ok(Findings { reasons, solved: expectation.is_met_by(report.lines.first()), entry, report })
    }

    pub fn position(&self) -> &Position {
        self.entry.game.position()
    }

    /// The best line's, unless the game is over.
    pub fn score(&self) -> Score {
        match (self.entry.game.outcome(), self.report.lines.first()) {
            (None, Some(best)) => best.score,
            (_, Some(_)) => Score::Cp(0),
            (_, None) => Score::Mate(0),
        }
    }

    pub fn chances(&self) -> Chances {
        match self.entry.game.outcome() {
            Some(outcome) => Chances::at_the_end(outcome, self.position().side_to_move()),
            None => Chances::of(self.score(), self.position()),
        }
    }
}
