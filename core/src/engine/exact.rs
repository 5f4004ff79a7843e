//! Answers that are proved rather than estimated: forced wins, and solved endings.

use std::time::Duration;

use crate::rules::{Game, Move};
use crate::search::{Limits, Line, Report, Score, Signals};
use crate::solve::{Ending, Tablebase, shortest_win};

/// Before a proof is tried, a search with this share of the limits finds a move to fall back on.
const FALLBACK_SHARE: u32 = 4;
const FALLBACK_DEPTH: u32 = 6;
/// A proof takes at most this share of a clock.
const CLOCK_SHARE: u32 = 20;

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
pub(super) fn add_shortest_win(
    report: &mut Report,
    game: &Game,
    limits: &Limits,
    tablebase: Option<&Tablebase>,
    signals: &Signals,
) {
    let moves = limits.mate.unwrap_or_default().min(limits.depth.map_or(u32::MAX, |depth| depth.div_ceil(2)));
    let times = [limits.movetime, limits.clock.map(|clock| clock.remaining / CLOCK_SHARE)];
    let time = times.into_iter().flatten().min().unwrap_or(Duration::MAX);
    let stopped = |nodes: u64| {
        signals.is_stopped()
            || limits.nodes.is_some_and(|limit| report.nodes + nodes >= limit)
            || signals.spent().is_some_and(|spent| spent >= time)
    };
    if stopped(0) {
        return;
    }
    let attempt = shortest_win(game, moves, allowed_moves(game, limits).as_deref(), tablebase, &stopped);
    (report.nodes, report.time) = (report.nodes + attempt.nodes, signals.elapsed());
    if let Some(pv) = attempt.line {
        let (plies, wanted) = (pv.len() as u32, report.lines.len());
        (report.depth, report.seldepth) = (report.depth.max(plies), report.seldepth.max(plies));
        report.lines.retain(|line| line.pv[0] != pv[0]);
        report.lines.insert(0, Line::new(Score::Mate(attempt.moves as i32), pv));
        report.lines.truncate(wanted);
    }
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
