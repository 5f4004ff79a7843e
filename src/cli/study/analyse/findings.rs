//! All that is found out about one position.

use dualchess_core::engine::{Engine, EngineError};
use dualchess_core::explain::{Chances, Reason, reasons};
use dualchess_core::record::list::Entry;
use dualchess_core::rules::Position;
use dualchess_core::search::StopHandle;
use dualchess_core::search::{Limits, Report, Score};
use dualchess_core::solve::Ending;

use super::expectation::Expectation;
use super::survey::Survey;

pub(super) struct Findings {
    pub entry: Entry,
    pub report: Report,
    /// For and against the best move.
    pub reasons: Vec<Reason>,
    /// `None` if it was not wanted, or the game is over.
    pub survey: Option<Survey>,
    /// What a tablebase knows.
    pub ending: Option<Ending>,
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
        in_full: bool,
    ) -> Result<Findings, EngineError> {
        engine.setup.set_new_game(entry.game.clone());
        let report = engine.search(limits, &StopHandle::default())?;
        let reasons = report.lines.first().filter(|_| in_full).map_or(Vec::new(), |best| reasons(&entry.game, best));
        let open_game = Some(&entry.game).filter(|game| game.outcome().is_none());
        let survey = open_game.filter(|_| in_full).map(|game| Survey::new(game, engine.setup.options()));
        let ending =
            open_game.and_then(|game| engine.setup.options().tablebase()?.best_line(game)).map(|(ending, _)| ending);
        Ok(Findings { reasons, survey, ending, solved: expectation.is_met_by(report.lines.first()), entry, report })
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
            None if self.ending == Some(Ending::Draw) => Chances::DRAWN,
            None => Chances::of(self.score(), self.position()),
        }
    }
}
