//! Works out the parts of an [`Analysis`](super::Analysis), each when it is asked for.

use rustc_hash::FxHashMap;

use super::Setup;
use crate::book::BookMove;
use crate::eval::threats::{Threat, threats};
use crate::eval::{Evaluator, Worth};
use crate::explain::{Comparison, Danger, Explanation, Local, Plan, Reason, SearchedMove, judged_reasons};
use crate::field::{Extrema, Field};
use crate::plan::{NullMoveThreat, Prober, Proposal, answers, null_move_threats};
use crate::ratings::{Rater, Rating};
use crate::rules::Move;
use crate::search::{Limits, Line, Report, Settings, Signals, StopHandle};

const MOST_DANGERS: usize = 3;

/// The shares of a probe's nodes, in percent.
const PLAN_STEP: u64 = 16;
const EXPLAINED_MOVE: u64 = 50;
const COMPARISON: u64 = 150;

/// Answers questions about one position, with short searches of its own.
pub struct Adviser<'a> {
    pub setup: &'a Setup,
    prober: Prober,
    /// A search that the caller has made, and whether it looked for the best of all moves at full strength.
    given: Option<(Report, bool)>,
    /// Its own search for the best move.
    own: Option<Report>,
    threats: Option<Vec<NullMoveThreat>>,
}

impl<'a> Adviser<'a> {
    pub fn new(setup: &'a Setup, stop: &StopHandle) -> Adviser<'a> {
        let options = setup.options();
        let settings = Settings { tablebase: options.tablebase.clone(), ..Settings::new(options.evaluator().clone()) };
        let prober = Prober::new(settings, Signals::new(options.host(), stop.clone()));
        Adviser { setup, prober, given: None, own: None, threats: None }
    }

    /// Makes the answers agree with a search of this position that was made within `limits`.
    pub fn agree_with(&mut self, report: Report, limits: &Limits) {
        let personality = self.setup.options().personality;
        let is_unrestricted = limits.search_moves.is_none()
            && !limits.balance
            && personality.is_full_strength()
            && !personality.preferences.planner_only;
        self.given = Some((report, is_unrestricted));
    }

    /// Keeps each of its searches within about so many nodes.
    pub fn limit(&mut self, nodes: u64) {
        self.prober.limit(nodes);
    }

    fn evaluator(&self) -> &'a Evaluator {
        self.setup.options().evaluator()
    }

    fn proposal(&self) -> Proposal {
        Proposal::new(self.setup.game(), self.evaluator(), self.setup.options().preferences())
    }

    /// It searches as it would to play, so a plan that is set has the same say.
    fn own(&mut self) -> &Report {
        if self.own.is_none() {
            let (game, personality, proposal) = (self.setup.game(), self.setup.options().personality, self.proposal());
            let adjust = |settings: &mut Settings| personality.lean(game.position(), &&proposal, settings);
            self.own = Some(self.prober.search(game, 100, Limits::default(), adjust));
        }
        self.own.get_or_insert_default()
    }

    /// The caller's search, or else its own.
    pub fn report(&mut self) -> Report {
        self.given.as_ref().map(|(report, _)| report.clone()).unwrap_or_else(|| self.own().clone())
    }

    fn best(&mut self) -> Option<Line> {
        let given = self.given.as_ref().filter(|(_, is_unrestricted)| *is_unrestricted);
        given.and_then(|(report, _)| report.lines.first().cloned()).or_else(|| self.own().lines.first().cloned())
    }

    /// The line of a legal move. One that was not among the best lines does not score above them.
    fn line_of(&mut self, mv: Move, percent: u64) -> Line {
        let given = self.given.iter().flat_map(|(report, _)| &report.lines).find(|line| line.pv[0] == mv);
        if let Some(line) = given {
            return line.clone();
        }
        let (own, best) = (self.own().clone(), self.best());
        let known = own.lines.into_iter().find(|line| line.pv[0] == mv);
        let line = known.unwrap_or_else(|| self.prober.line_of(self.setup.game(), mv, own.depth, percent));
        // With a plan that is set, the move chosen need not be the best.
        let ceiling = best.filter(|best| {
            self.setup.options().preferences().kind.is_none() && !line.score.is_win() && !best.score.is_loss()
        });
        Line {
            score: ceiling
                .map_or(line.score, |best| std::cmp::min_by_key(best.score, line.score, |score| score.value())),
            ..line
        }
    }

    /// The force on each cell of the variant's board.
    pub fn field(&self) -> Vec<i32> {
        let field = Field::new(self.setup.position(), self.evaluator().kernels());
        self.setup.position().variant().cells.into_iter().map(|cell| field.at(cell)).collect()
    }

    pub fn extrema(&self) -> Extrema {
        Field::new(self.setup.position(), self.evaluator().kernels()).all_extrema(self.setup.position().variant())
    }

    pub fn worth(&self) -> Worth {
        Worth::new(self.setup.position(), self.evaluator())
    }

    pub fn ratings(&self, count: usize) -> Vec<Rating> {
        Rater::new(self.setup.position(), self.evaluator()).best(count)
    }

    pub fn best_of_each_operation(&self) -> Vec<Rating> {
        Rater::new(self.setup.position(), self.evaluator()).best_of_each_operation()
    }

    pub fn book(&self) -> Vec<BookMove> {
        let position = self.setup.position();
        self.setup.options().book(position.variant()).map_or(Vec::new(), |book| book.moves(position))
    }

    pub fn threats(&self) -> Vec<Threat> {
        threats(self.setup.position(), self.evaluator().coefficients())
    }

    pub fn dangers(&mut self) -> Vec<Danger> {
        let Some(best) = self.setup.game().outcome().is_none().then(|| self.best()).flatten() else {
            return Vec::new();
        };
        let threats = null_move_threats(
            self.setup.position(),
            best.score,
            MOST_DANGERS,
            &mut self.prober,
            self.setup.options().evaluator().coefficients(),
        );
        let depth = self.own().depth;
        let answers =
            if threats.is_empty() { Vec::new() } else { answers(self.setup.game(), &best, depth, &mut self.prober) };
        self.threats.insert(threats).iter().map(|threat| Danger::new(threat, &answers)).collect()
    }

    /// `None` in a finished game.
    pub fn plan(&mut self) -> Option<Plan> {
        let (game, proposal) = (self.setup.game(), self.proposal());
        let line = match proposal.next_move() {
            _ if game.outcome().is_some() => return None,
            Some(mv) if self.setup.options().preferences().planner_only => self.line_of(mv, PLAN_STEP),
            _ => self.best()?,
        };
        let mut scores = FxHashMap::default();
        let mut plan = Plan::new(game, &proposal, &line, |step| {
            Some(*scores.entry(step).or_insert_with(|| self.line_of(step, PLAN_STEP).score))
        });
        plan.local = plan.local.map(|_| Local::new(game, &line, &self.reasons_of(&line)));
        Some(plan)
    }

    /// For and against the first move of the report.
    pub fn reasons(&mut self) -> Vec<Reason> {
        self.report().lines.first().map_or(Vec::new(), |line| self.reasons_of(line))
    }

    fn reasons_of(&mut self, line: &Line) -> Vec<Reason> {
        let best = self.best().unwrap_or_else(|| line.clone());
        let mut reasons = judged_reasons(self.setup.game(), line, &best, self.evaluator());
        if !reasons.iter().any(Reason::is_telling) {
            reasons.extend(self.searched_reason(line));
            reasons.sort_by_key(Reason::order);
        }
        reasons
    }

    /// What a move of which little else can be said stops, or else threatens.
    fn searched_reason(&mut self, line: &Line) -> Option<Reason> {
        let (position, coefficients) = (self.setup.position(), self.evaluator().coefficients());
        let before = self
            .threats
            .get_or_insert_with(|| null_move_threats(position, line.score, 1, &mut self.prober, coefficients));
        if let Some(threat) = before.first() {
            return Some(Reason::meeting(threat))
                .filter(|_| line.pv.get(1) != Some(&threat.line.pv[0]) && !line.score.is_loss());
        }
        let after =
            null_move_threats(&position.after(line.pv[0]), line.score.after_move(), 1, &mut self.prober, coefficients);
        after.first().map(Reason::threatening)
    }

    /// The reasons for and against a legal move.
    pub fn explain(&mut self, mv: Move) -> Explanation {
        let (game, line) = (self.setup.game(), self.line_of(mv, EXPLAINED_MOVE));
        let best = self.best().filter(|best| best.pv[0] != mv).map(|best| SearchedMove::new(game, &best));
        Explanation { searched: SearchedMove::new(game, &line), reasons: self.reasons_of(&line), best }
    }

    /// Searches two legal moves to the same depth, unless the caller's search has both, and says what tells them apart.
    pub fn compare(&mut self, moves: [Move; 2]) -> Comparison {
        let game = self.setup.game();
        let lines_in = |report: &Report| {
            let [one, other] = moves.map(|mv| report.lines.iter().find(|line| line.pv[0] == mv).cloned());
            Some([one?, other?])
        };
        let lines = self.given.as_ref().and_then(|(report, _)| lines_in(report)).or_else(|| {
            lines_in(
                &self
                    .prober
                    .search(game, COMPARISON, Limits::default().among(moves.into()), |settings| settings.multipv = 2),
            )
        });
        // A search that was cut short in its first iteration may lack a line.
        let lines = lines.unwrap_or_else(|| moves.map(|mv| self.prober.line_of(game, mv, 1, EXPLAINED_MOVE)));
        Comparison::new(game, lines.each_ref(), self.evaluator())
    }
}
