//! Answers that are proved rather than estimated: forced wins, and solved endings.

use std::time::Duration;

use crate::eval::Evaluator;
use crate::rules::movegen::generate_about;
use crate::rules::{Game, Move};
use crate::search::{Limits, Line, Report, Score, Signals};
use crate::solve::{Ending, Tablebase, shortest_win};

/// Before a proof is tried, a search with this share of the limits finds a move to fall back on.
const FALLBACK_SHARE: u32 = 4;
const FALLBACK_DEPTH: u32 = 6;

/// A win is near if the opponent has at most so many towers and the static score is at least so much.
const NEAR_WIN: [(u32, i32); 2] = [(2, i32::MIN), (8, 400)];
const NEAR_MOVES: u32 = 3;
/// The proof of a near win has this share of a move's nodes or time, and its nodes are within these bounds.
const NEAR_SHARE: u32 = 3;
const NEAR_NODES: (u64, u64) = (2_000, 400_000);
/// A search to a depth takes about this, doubled for each ply.
const NODES_AT_DEPTH_0: u64 = 16;
/// About so many moves are looked through for further wins at once.
const MOVES_LISTED: usize = 4096;

/// What the prover has found, and at what cost.
#[derive(Default)]
pub(super) struct Proof {
    line: Option<Line>,
    pub nodes: u64,
}

impl Proof {
    /// Tries every move where a win may be near, since the search sees only its candidates among chains and sowings.
    pub fn of_near_win(
        game: &Game,
        limits: &Limits,
        evaluator: &Evaluator,
        tablebase: Option<&Tablebase>,
        signals: &Signals,
    ) -> Proof {
        let position = game.position();
        let is_near = |(towers, score)| position.theirs().len() <= towers && evaluator.score(position) >= score;
        let by_depth = limits.depth.map(|depth| 2_u64.saturating_pow(depth).saturating_mul(NODES_AT_DEPTH_0));
        let nodes = limits.nodes.into_iter().chain(by_depth).min().unwrap_or(u64::MAX) / u64::from(NEAR_SHARE);
        if nodes < NEAR_NODES.0 || !limits.excluded_moves.is_empty() || !NEAR_WIN.into_iter().any(is_near) {
            return Proof::default();
        }
        let time = limits.time_for_a_move() / NEAR_SHARE;
        Proof::within(NEAR_MOVES, nodes.min(NEAR_NODES.1), time, game, limits, tablebase, signals)
    }

    fn within(
        moves: u32,
        nodes: u64,
        time: Duration,
        game: &Game,
        limits: &Limits,
        tablebase: Option<&Tablebase>,
        signals: &Signals,
    ) -> Proof {
        let moves = moves.min(limits.depth.map_or(u32::MAX, |depth| depth.div_ceil(2)));
        let stopped =
            |used: u64| signals.is_stopped() || used >= nodes || signals.spent().is_some_and(|spent| spent >= time);
        if stopped(0) {
            return Proof::default();
        }
        let attempt = shortest_win(game, moves, allowed_moves(game, limits).as_deref(), tablebase, &stopped);
        Proof { line: attempt.line.map(|pv| Line::new(Score::Mate(attempt.moves as i32), pv)), nodes: attempt.nodes }
    }

    /// A report with the proof's nodes, and with any win at its head.
    pub fn heading(&self, mut report: Report) -> Report {
        report.nodes += self.nodes;
        if let Some(win) = &self.line {
            let (plies, wanted) = (win.pv.len() as u32, report.lines.len().max(1));
            (report.depth, report.seldepth) = (report.depth.max(plies), report.seldepth.max(plies));
            report.lines.retain(|line| line.pv[0] != win.pv[0]);
            report.lines.insert(0, win.clone());
            report.lines.truncate(wanted);
        }
        report
    }

    /// The whole answer, if there is a win.
    pub fn report(&self) -> Option<Report> {
        self.line.is_some().then(|| self.heading(Report::default()))
    }
}

/// The moves that the limits allow and that end the game. A very wide position may have more.
pub(super) fn wins_at_once(game: &Game, limits: &Limits, signals: &Signals) -> Vec<Move> {
    let Some(win) = Proof::within(1, NEAR_NODES.0, Duration::MAX, game, limits, None, signals).line else {
        return Vec::new();
    };
    let mut moves = allowed_moves(game, limits).unwrap_or_else(|| {
        let mut moves = win.pv;
        generate_about(game.position(), MOVES_LISTED, &mut moves);
        moves
    });
    moves.retain(|&mv| !game.position().after(mv).has_legal_move());
    moves
}

/// The limits of the search that comes before the proof of a win in so many moves.
pub(super) fn fallback_limits(limits: &Limits, moves: u32) -> Limits {
    Limits {
        depth: Some(limits.depth.unwrap_or(u32::MAX).min(moves.saturating_mul(2)).min(FALLBACK_DEPTH)),
        nodes: limits.nodes.map(|nodes| nodes.div_ceil(FALLBACK_SHARE.into())),
        movetime: limits.movetime.map(|time| time / FALLBACK_SHARE),
        ..limits.clone()
    }
}

/// Looks for the shortest win within `limits`, and puts it at the head of a report.
pub(super) fn with_shortest_win(
    report: Report,
    game: &Game,
    limits: &Limits,
    tablebase: Option<&Tablebase>,
    signals: &Signals,
) -> Report {
    let (moves, time) = (limits.mate.unwrap_or_default(), limits.time_for_a_move());
    let nodes = limits.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(report.nodes));
    let report = Proof::within(moves, nodes, time, game, limits, tablebase, signals).heading(report);
    Report { time: signals.elapsed(), ..report }
}

/// The best lines by the tables alone, if they settle every line that is wanted.
pub(super) fn look_up(tablebase: &Tablebase, game: &Game, limits: &Limits, wanted: usize) -> Option<Report> {
    if game.outcome().is_some() || !tablebase.covers(game.position()) {
        return None;
    }
    let mut lines = match allowed_moves(game, limits) {
        None if wanted == 1 => vec![solved_line(tablebase, game)?],
        allowed => {
            let moves = allowed.unwrap_or_else(|| game.position().legal_moves());
            moves.into_iter().map(|mv| line_after(tablebase, game, mv)).collect::<Option<_>>()?
        }
    };
    let nodes = lines.iter().map(|line| line.pv.len() as u64).sum();
    // Quick wins first, then draws, then slow losses.
    lines.sort_by_key(|line| -line.score.value());
    lines.truncate(wanted);
    let depth = lines[0].pv.len() as u32;
    Some(Report { depth, seldepth: depth, nodes, lines, ..Report::default() })
}

fn solved_line(tablebase: &Tablebase, game: &Game) -> Option<Line> {
    let (ending, pv) = tablebase.best_line(game)?;
    Some(line(ending == Ending::Draw, pv))
}

fn line_after(tablebase: &Tablebase, game: &Game, mv: Move) -> Option<Line> {
    let mut game = game.clone();
    game.push(mv);
    let (drawn, rest) = match game.outcome() {
        Some(outcome) => (outcome.winner().is_none(), Vec::new()),
        None => tablebase.best_line(&game).map(|(ending, rest)| (ending == Ending::Draw, rest))?,
    };
    Some(line(drawn, [vec![mv], rest].concat()))
}

/// A line that is not drawn runs to the end of the game, and is won by whoever moves last.
fn line(drawn: bool, pv: Vec<Move>) -> Line {
    let moves = pv.len().div_ceil(2) as i32;
    Line::new(if drawn { Score::Cp(0) } else { Score::Mate(if pv.len() % 2 == 1 { moves } else { -moves }) }, pv)
}

/// The legal ones of the limits' moves, if there are any.
fn allowed_moves(game: &Game, limits: &Limits) -> Option<Vec<Move>> {
    let mut moves = limits.search_moves.clone()?;
    moves.retain(|&mv| game.position().is_legal(mv));
    moves.sort_unstable();
    moves.dedup();
    (!moves.is_empty()).then_some(moves)
}
