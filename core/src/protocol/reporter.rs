//! Puts the events of one search into replies.

use super::Dialect;
use super::reply::{Output, Reply};
use crate::engine::{Event, Setup};
use crate::rules::{Outcome, Position};
use crate::search::{Line, Report};

pub(super) struct SearchReporter {
    output: Output,
    dialect: Dialect,
    position: Position,
    has_lost: bool,
    /// `None` unless chances are shown.
    setup: Option<Setup>,
    /// The nodes and lines last shown, which a final report often only repeats.
    shown: (u64, Vec<Line>),
}

impl SearchReporter {
    /// For a search that the engine is about to start.
    pub fn new(setup: &Setup, output: Output, dialect: Dialect) -> SearchReporter {
        let position = *setup.position();
        let has_lost = setup.game().outcome().and_then(Outcome::winner) == Some(!position.side_to_move());
        let setup = setup.options().show_chances.then(|| setup.clone());
        SearchReporter { output, dialect, position, has_lost, setup, shown: (0, Vec::new()) }
    }

    pub fn report(&mut self, event: Event) {
        match event {
            Event::Planned(plan) => {
                self.output.send(Reply::Plan(&plan));
                // Clients take the line before `bestmove` for the result, so it is shown again.
                self.shown.1.clear();
            }
            Event::Progress(report) => self.show(&report),
            Event::Warning(warning) => self.output.send(Reply::Warning(&warning)),
            Event::Problem(error) => self.output.send(Reply::Error(&error)),
            Event::Finished(report) => {
                self.show(&report);
                if self.has_lost {
                    self.output.send(Reply::Lost);
                }
                let line = report.lines.first().map_or(&[][..], |line| &line.pv);
                self.output.send(Reply::BestMove(&self.position, line, self.dialect));
            }
        }
    }

    fn show(&mut self, report: &Report) {
        if !report.lines.is_empty() && (report.nodes, &report.lines) != (self.shown.0, &self.shown.1) {
            self.output.send(Reply::Info { position: &self.position, report, chances_in: self.setup.as_ref() });
            self.shown = (report.nodes, report.lines.clone());
        }
    }
}
