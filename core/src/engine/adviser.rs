//! Answers questions about a position from the one [`Opinion`] of it, which it deepens as far as they need.

use super::opinion::{Opinion, Searched};
use super::{Setup, choose, proposal};
use crate::explain::{
    Chances, Comparison, Danger, Explanation, Findings, Plan, Reason, ReasonKind, SearchedMove, is_clearly_worse,
    judged_reasons,
};
use crate::plan::{
    ANSWER_MARGIN, Aim, NullMoveThreat, PROBE_NODES, PlanKind, Prober, Prospect, Stance, answers, null_move_threats,
};
use crate::rules::Move;
use crate::search::{Limits, Line, Report, Score, Settings, Signals, StopHandle};

const MOST_DANGERS: usize = 3;
/// Two threats make a double hit.
const MOST_THREATS: usize = 2;

/// The shares of a probe's nodes, in percent.
const FIRST_SEARCH: u64 = 125;
const NAMED_MOVE: u64 = 65;
const DANGER: u64 = 36;
const THREAT: u64 = 15;

/// What it has found stays in the setup's memory when it is dropped.
pub struct Adviser<'a> {
    pub setup: &'a Setup,
    prober: Prober,
    opinion: Opinion,
}

impl<'a> Adviser<'a> {
    /// It follows the last search of the setup's position. If there was none, it makes one when it needs it.
    pub fn new(setup: &'a Setup, stop: &StopHandle) -> Adviser<'a> {
        let opinion = setup.memory.recall(setup);
        // A quick search should not be followed by long ones. The book and the tables answer without any.
        let searched = opinion.report.as_ref().filter(|report| opinion.is_sound && report.nodes > 1);
        let nodes = searched.filter(|_| !opinion.is_own).map_or(PROBE_NODES, |report| report.nodes);
        Adviser::with(setup, opinion, nodes, stop)
    }

    /// The same, but it starts afresh where the last search was too short to go by, as one that was cancelled is.
    pub fn thorough(setup: &'a Setup, stop: &StopHandle) -> Adviser<'a> {
        let opinion = setup.memory.recall(setup);
        let is_short = !opinion.is_own && opinion.report.as_ref().is_some_and(|report| report.nodes < PROBE_NODES);
        if is_short && opinion.best().is_none_or(|best| matches!(best.line.score, Score::Cp(_))) {
            setup.memory.keep(Opinion::new(setup));
        }
        Adviser::new(setup, stop)
    }

    /// It goes by lines that were found elsewhere, of which one is the best. Its searches are shares of `nodes`.
    pub fn given(setup: &'a Setup, lines: Vec<Line>, nodes: u64, stop: &StopHandle) -> Adviser<'a> {
        let mut opinion = Opinion::new(setup);
        opinion.adopt(&Report { lines, ..Report::default() }, true);
        Adviser::with(setup, opinion, nodes, stop)
    }

    fn with(setup: &'a Setup, opinion: Opinion, nodes: u64, stop: &StopHandle) -> Adviser<'a> {
        let options = setup.options();
        let settings = Settings { tablebase: options.tablebase.clone(), ..Settings::new(options.evaluator().clone()) };
        let prober = Prober::new(settings, Signals::new(options.host(), stop.clone()), opinion.table.clone(), nodes);
        Adviser { setup, prober, opinion }
    }

    /// The best move's line, unless there is no move.
    fn best(&mut self) -> Option<Searched> {
        if !self.opinion.knows_best() {
            let setup = &self.setup.at_full_strength();
            let limits = Limits::nodes(self.prober.share(setup.position(), FIRST_SEARCH));
            let (searcher, signals) = self.prober.searcher();
            signals.start();
            let report = choose(searcher, setup, &proposal(setup), &limits, signals, &mut |_| ());
            self.opinion.adopt(&report, true);
            if self.opinion.report.is_none() {
                (self.opinion.is_own, self.opinion.is_whole) = (true, true);
                self.opinion.report = Some(report.into());
            }
        }
        self.opinion.best().cloned()
    }

    /// The search that the opinion began with, and any better move that has been found since.
    pub fn report(&mut self) -> Report {
        if self.opinion.report.is_none() {
            self.best();
        }
        let mut report = self.opinion.report.as_deref().cloned().unwrap_or_default();
        if self.opinion.is_whole && self.opinion.choice.is_none() {
            let moves = self.opinion.moves().iter().take(report.lines.len());
            report.lines = moves.map(|searched| searched.line.clone()).collect();
        }
        report
    }

    /// A legal move's line, as deep as the best move's if the nodes last.
    fn searched(&mut self, mv: Move) -> Searched {
        let best = self.best().expect("there is a legal move");
        if let Some(known) = self.opinion.find(mv) {
            return known.clone();
        }
        let (line, depth) = self.prober.line_of(self.setup.game(), mv, best.depth, NAMED_MOVE);
        let searched = self.challenge(Searched { line, depth }, best);
        self.opinion.record(searched.clone());
        searched
    }

    /// A move that seems better than the best is searched on until it no longer does, or until it has had
    /// the same depth or as many nodes. It then stands as it is.
    fn challenge(&mut self, mut rival: Searched, mut best: Searched) -> Searched {
        let game = self.setup.game();
        let beats = |rival: &Searched, best: &Searched| rival.line.score.value() > best.line.score.value();
        if beats(&rival, &best) && best.line.is_lower_bound {
            let (line, depth) = self.prober.line_of(game, best.line.pv[0], best.depth + 1, NAMED_MOVE);
            if depth >= best.depth {
                best = Searched { line, depth };
                self.opinion.record(best.clone());
            }
        }
        let mut nodes = self.opinion.report.as_ref().map_or(0, |report| report.nodes).max(PROBE_NODES);
        while beats(&rival, &best) && rival.depth < best.depth && !rival.line.score.is_win() && nodes > 0 {
            let limits = Limits::first_of(Some(rival.depth + 1), Some(nodes), None).among(vec![rival.line.pv[0]]);
            let Report { lines, depth, nodes: spent, .. } = self.prober.search(game, 0, limits);
            let Some(line) = lines.into_iter().next().filter(|_| depth > rival.depth) else { break };
            (rival, nodes) = (Searched { line, depth }, nodes.saturating_sub(spent));
        }
        rival
    }

    /// The line of a legal move, and then the best line.
    pub fn line_and_best(&mut self, mv: Move) -> [Line; 2] {
        let line = self.searched(mv).line;
        let best = self.best().map_or_else(|| line.clone(), |best| best.line);
        [line, best]
    }

    pub fn chances(&self, line: &Line) -> Chances {
        self.setup.options().chances_of(self.setup.game(), line)
    }

    fn threats_against(&mut self) -> Vec<NullMoveThreat> {
        let Some(best) = self.setup.game().outcome().is_none().then(|| self.best()).flatten() else {
            return Vec::new();
        };
        let search =
            || null_move_threats(self.setup.position(), best.line.score, MOST_DANGERS, DANGER, &mut self.prober);
        self.opinion.conclusions.threats.get_or_insert_with(search).clone()
    }

    pub fn dangers(&mut self) -> Vec<Danger> {
        let threats = self.threats_against();
        let Some(best) = threats.first().and_then(|_| self.best()) else { return Vec::new() };
        let known = self.opinion.moves().iter().map(|searched| searched.line.clone()).collect();
        let search = || answers(self.setup.game(), known, best.depth, &mut self.prober);
        let answers = self.opinion.conclusions.answers.get_or_insert_with(search).clone();
        // An answer may have been searched more deeply since.
        let current = |line: Line| self.opinion.find(line.pv[0]).map_or(line, |known| known.line.clone());
        let holds = |line: &Line| line.score.value() >= best.line.score.value() - ANSWER_MARGIN;
        let answers: Vec<Line> = answers.into_iter().map(current).filter(holds).collect();
        let chances = |score| self.setup.options().chances(score, self.setup.position());
        let danger = |threat: &NullMoveThreat| {
            Danger::new(threat, &answers, [self.chances(&best.line), chances(threat.line.score).opposite()])
        };
        threats.iter().map(danger).collect()
    }

    /// `None` in a finished game.
    pub fn plan(&mut self) -> Option<Plan> {
        let (setup, game, preferences) = (self.setup, self.setup.game(), self.setup.options().preferences());
        let best = game.outcome().is_none().then(|| self.best()).flatten()?;
        let choice = if preferences.planner_only { proposal(setup).next_move() } else { self.opinion.choice };
        let chosen = &choice.map_or(best.line, |mv| self.searched(mv).line);
        let search = || PlanKind::ALL.map(|kind| Aim { kind, preferences, game, chosen }.search(&mut self.prober));
        let prospects: [Prospect; 4] = self.opinion.conclusions.prospects.get_or_insert_with(search).clone();
        let mode = Stance::new(game.position(), setup.options().evaluator(), preferences.risk).mode();
        let earlier = self.opinion.pursuit.clone();
        Some(Plan::new(game, chosen, preferences.kind, earlier.as_ref(), mode, Some(prospects), || {
            self.reasons_of(chosen)
        }))
    }

    /// For and against the first move of the report.
    pub fn reasons(&mut self) -> Vec<Reason> {
        self.report().lines.first().map_or(Vec::new(), |line| self.reasons_of(line))
    }

    /// For and against the first move of a line.
    pub fn reasons_of(&mut self, line: &Line) -> Vec<Reason> {
        let setup = self.setup;
        self.reasons_by(line, &|line| setup.options().chances_of(setup.game(), line))
    }

    /// The same, by other winning chances than the engine's own.
    pub fn reasons_by(&mut self, line: &Line, chances: &dyn Fn(&Line) -> Chances) -> Vec<Reason> {
        let best = self.best().map_or_else(|| line.clone(), |best| best.line);
        let is_open = matches!(line.score, Score::Cp(_));
        let holds = is_open && line.score.value() >= best.score.value() - ANSWER_MARGIN;
        let met = if holds { self.threats_against() } else { Vec::new() };
        let made = if holds { self.threats_made(line) } else { Vec::new() };
        let made_by_best = if is_clearly_worse(line, &best) { self.threats_made(&best) } else { Vec::new() };
        let findings = Findings { met: met.first(), made: &made, made_by_best: &made_by_best, ..Findings::default() };
        let reasons = self.firm_reasons([line, &best], findings, chances);
        // Where nothing else tells against the move, the reply may have a point that the line does not show.
        if reasons.iter().all(|reason| reason.kind != ReasonKind::CedesSpace) {
            return reasons;
        }
        let allowed = self.threats_allowed(line);
        self.firm_reasons([line, &best], Findings { allowed: allowed.first(), ..findings }, chances)
    }

    fn firm_reasons(
        &mut self,
        [line, best]: [&Line; 2],
        findings: Findings<'_>,
        chances: &dyn Fn(&Line) -> Chances,
    ) -> Vec<Reason> {
        let game = self.setup.game();
        let say = |doubted: &[Vec<Move>]| judged_reasons(game, line, best, Findings { doubted, ..findings }, chances);
        self.opinion
            .conclusions
            .doubts
            .settle(game, [line, best], &mut self.prober, say, |reasons| reasons.iter().collect())
    }

    /// What the second move of a line threatens.
    fn threats_allowed(&mut self, line: &Line) -> Vec<NullMoveThreat> {
        let (Some(&moves), Score::Cp(_)) = (line.pv.first_chunk(), line.score) else { return Vec::new() };
        let known = &mut self.opinion.conclusions.threats_allowed;
        let place = known.iter().position(|(known, _)| *known == moves).unwrap_or_else(|| {
            let after = self.setup.position().after(moves[0]).after(moves[1]);
            known.push((moves, null_move_threats(&after, line.score, 1, THREAT, &mut self.prober)));
            known.len() - 1
        });
        known[place].1.clone()
    }

    /// What the first move of a line threatens.
    fn threats_made(&mut self, line: &Line) -> Vec<NullMoveThreat> {
        let (position, mv) = (self.setup.position(), line.pv[0]);
        // Before and after a take, what a pass would cost is only the other half of the exchange.
        let is_quiet = position.along(&line.pv).take(2).all(|(position, mv)| position.taken_by(mv).is_empty());
        if is_quiet && matches!(line.score, Score::Cp(_)) && self.opinion.threats_made(mv).is_none() {
            let (after, score) = (position.after(mv), line.score.after_move());
            let made = null_move_threats(&after, score, MOST_THREATS, THREAT, &mut self.prober);
            self.opinion.conclusions.threats_made.push((mv, made));
        }
        self.opinion.threats_made(mv).unwrap_or_default().to_vec()
    }

    /// The reasons for and against a legal move.
    pub fn explain(&mut self, mv: Move) -> Explanation {
        let searched = self.searched(mv);
        let best = self.best().filter(|best| best.line.pv[0] != mv).map(|best| self.spelled(&best));
        Explanation { searched: self.spelled(&searched), reasons: self.reasons_of(&searched.line), best }
    }

    /// Says what tells two legal moves apart.
    pub fn compare(&mut self, moves: [Move; 2]) -> Comparison {
        // The search of either may deepen the other's, so both are read when both are done.
        moves.into_iter().for_each(|mv| drop(self.searched(mv)));
        let searched = moves.map(|mv| self.searched(mv));
        let (moves, lines) = (searched.each_ref().map(|it| self.spelled(it)), searched.each_ref().map(|it| &it.line));
        let (setup, game) = (self.setup, self.setup.game());
        let chances = |line: &Line| setup.options().chances_of(game, line);
        let say = |doubted: &[Vec<Move>]| Comparison::new(game, moves.clone(), lines, doubted, &chances);
        let doubts = &mut self.opinion.conclusions.doubts;
        doubts.settle(game, lines, &mut self.prober, say, |said| said.reasons.iter().map(|it| &it.reason).collect())
    }

    fn spelled(&self, searched: &Searched) -> SearchedMove {
        SearchedMove::new(self.setup.position(), &searched.line, searched.depth, self.chances(&searched.line))
    }
}

impl Drop for Adviser<'_> {
    fn drop(&mut self) {
        if let Some(table) =
            self.prober.used_table().filter(|_| self.opinion.report.is_some() && !self.prober.is_stopped())
        {
            self.opinion.table = Some(table);
            self.setup.memory.deepen(self.opinion.clone());
        }
    }
}
