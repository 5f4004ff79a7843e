//! Works out the parts of an [`Analysis`](super::Analysis), each when it is asked for.

use super::Setup;
use crate::eval::Evaluator;
use crate::eval::threats::{Threat, threats};
use crate::explain::{Explanation, Reason, reasons};
use crate::field::{Extrema, Field};
use crate::plan::{Danger, Plan, dangers};
use crate::ratings::{Rater, Rating};
use crate::rules::Move;
use crate::search::{Limits, Report, Searcher, Settings, Signals, StopHandle};

/// The nodes of the search that stands in for one that was not given.
const NODES: u64 = 20_000;

/// Answers questions about one position.
pub struct Adviser<'a> {
    pub setup: &'a Setup,
    signals: Signals,
    report: Option<Report>,
}

impl<'a> Adviser<'a> {
    /// `report` is of a search of this position. Without one, a short search is made if it is needed.
    pub fn new(setup: &'a Setup, report: Option<Report>, stop: &StopHandle) -> Adviser<'a> {
        Adviser { setup, signals: Signals::new(setup.options().host(), stop.clone()), report }
    }

    fn evaluator(&self) -> &'a Evaluator {
        self.setup.options().evaluator()
    }

    pub fn report(&mut self) -> &Report {
        self.report.get_or_insert_with(|| {
            let (mut searcher, settings) = (Searcher::new(), Settings::new(self.setup.options().evaluator().clone()));
            let _ = searcher.resize(1);
            searcher.search(self.setup.game(), &Limits::nodes(NODES), &settings, &self.signals, &mut |_| ())
        })
    }

    /// For and against the best move.
    pub fn reasons(&mut self) -> Vec<Reason> {
        let game = self.setup.game();
        self.report().lines.first().map_or(Vec::new(), |best| reasons(game, best))
    }

    /// The force on each cell of the variant's board.
    pub fn field(&self) -> Vec<i32> {
        let field = Field::new(self.setup.position(), self.evaluator().kernels());
        self.setup.position().variant().cells.into_iter().map(|cell| field.at(cell)).collect()
    }

    pub fn extrema(&self) -> Extrema {
        Field::new(self.setup.position(), self.evaluator().kernels()).all_extrema(self.setup.position().variant())
    }

    pub fn ratings(&self, count: usize) -> Vec<Rating> {
        Rater::new(self.setup.position(), self.evaluator()).best(count)
    }

    pub fn best_of_each_operation(&self) -> Vec<Rating> {
        let mut best: Vec<Rating> = Vec::new();
        for rated in self.ratings(usize::MAX) {
            if best.iter().all(|known| known.operation != rated.operation) {
                best.push(rated);
            }
        }
        best
    }

    pub fn threats(&self) -> Vec<Threat> {
        threats(self.setup.position(), self.evaluator().coefficients())
    }

    pub fn dangers(&mut self) -> Vec<Danger> {
        dangers(self.setup.position(), self.evaluator())
    }

    pub fn plan(&mut self) -> Option<Plan> {
        Some(Plan::new(self.setup.game(), self.evaluator(), self.setup.options().preferences()))
    }

    /// The reasons for and against a legal move.
    pub fn explain(&mut self, mv: Move) -> Explanation {
        Explanation::of(self.setup.game(), mv, self.setup.options().evaluator(), &self.signals)
    }
}
