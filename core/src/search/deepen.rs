//! Iterative deepening, aspiration windows and several best lines.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::node::Node;
use super::picker::REST_LIMIT;
use super::pv;
use super::root::{Root, RootLine};
use super::time::BestMoveStability;
use super::value::{INFINITE, MAX_DEPTH, WIN, is_decided, win_at};
use super::worker::{Shared, Worker};
use super::{Line, Report, Score};
use crate::coefficients::search::ASPIRATION_WINDOW;
use crate::rules::Move;

/// Shallower iterations use the full window: their scores jump, and they are cheap.
const ASPIRATION_DEPTH: i32 = 4;

/// A mate score is taken to be the shortest once the depth is this many times its length,
/// and so many plies more.
const CONFIRMATION: (i32, i32) = (2, 8);

/// A long iteration reports this often.
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// Who hears of the search's progress, and what it last heard.
pub(super) struct Progress<'a> {
    listener: &'a mut dyn FnMut(&Report),
    last: Report,
}

impl<'a> Worker<'a> {
    /// Searches, and decides when the whole search ends.
    pub fn lead(mut self, listener: &'a mut dyn FnMut(&Report)) -> Report {
        self.progress = Some(Progress { listener, last: Report::default() });
        let (shared, mut root, mut stability) = (self.shared, self.root(), BestMoveStability::default());
        while self.deepen(&mut root) {
            self.announce(self.report(&root));
            let time_scale = root.lines.first().map_or(1.0, |line| {
                let effort = self.efforts.get(&line.pv[0]).map_or(0.0, |&nodes| nodes as f64 / self.nodes() as f64);
                stability.after(line.pv[0], line.value, effort, self.coefficients)
            });
            let has_enough = shared.limits.rough_nodes.is_some_and(|nodes| self.nodes() >= nodes);
            if has_enough || self.is_settled(&root) || !shared.budget.allows_iteration(shared.signals, time_scale) {
                break;
            }
        }
        self.report(&root)
    }

    fn announce(&mut self, report: Report) {
        if let Some(progress) = &mut self.progress {
            (progress.listener)(&report);
            progress.last = report;
        }
    }

    /// Repeats the last finished iteration's lines, with the nodes and the time as they are now.
    pub fn report_if_due(&mut self) {
        let Some(progress) = self.progress.as_ref().filter(|progress| !progress.last.lines.is_empty()) else { return };
        if self.shared.signals.elapsed() >= progress.last.time + REPORT_INTERVAL {
            self.announce(self.with_counts(progress.last.depth, progress.last.lines.clone()));
        }
    }

    /// Searches until the leading thread has ended.
    pub fn help(mut self) {
        let mut root = self.root();
        while self.deepen(&mut root) {}
    }

    /// Runs the next iteration, if the limits allow one, and says whether it ended before the search did.
    fn deepen(&mut self, root: &mut Root) -> bool {
        self.iteration = self.iteration.max(root.depth) + 1;
        let depth = self.iteration;
        if depth > self.shared.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) as i32 {
            return false;
        }
        if self.shared.limits.balance {
            self.iterate_balance(root, depth)
        } else {
            self.iterate(root, depth)
        }
        if let Some(abdada) = &self.shared.abdada {
            abdada.exchange_lines(root, depth, !self.stopped);
        }
        self.least_nodes = 0;
        self.stopped = self.check_limits();
        !self.stopped
    }

    fn root(&self) -> Root {
        let position = &self.frames[0].position;
        let mut only: Vec<Move> =
            self.shared.limits.search_moves.iter().flatten().copied().filter(|&mv| position.is_legal(mv)).collect();
        only.sort_unstable();
        only.dedup();
        only.truncate(REST_LIMIT);
        let mut excluded = self.shared.limits.excluded_moves.clone();
        excluded.sort_unstable();
        let root = Root { only, excluded, wanted_lines: self.shared.settings.multipv.max(1), ..Root::default() };
        if self.shared.limits.balance { Root { moves: self.root_moves(&root), ..root } } else { root }
    }

    fn report(&self, root: &Root) -> Report {
        let Shared { game, settings, table, .. } = *self.shared;
        let line = |line: &RootLine| {
            let mut pv = line.pv.clone();
            pv::complete(&mut pv, line.value, root.depth, game, table, settings.tablebase.as_deref());
            Line { score: Score::from_value(line.value), pv, is_lower_bound: line.is_bound }
        };
        self.with_counts(root.depth.max(1) as u32, root.lines.iter().map(line).collect())
    }

    fn with_counts(&self, depth: u32, lines: Vec<Line>) -> Report {
        let (nodes, time) = (self.shared.nodes.load(Relaxed), self.shared.signals.elapsed());
        Report { depth, seldepth: self.seldepth as u32, nodes, time, hashfull: self.table.hashfull(), lines }
    }

    /// Whether a further iteration could change nothing that was asked for.
    fn is_settled(&self, root: &Root) -> bool {
        let limits = self.shared.limits;
        let is_confirmed =
            |value: i32| is_decided(value) && root.depth >= CONFIRMATION.0 * (WIN - value.abs()) + CONFIRMATION.1;
        let best = root.lines.first().map_or(0, |line| line.value);
        let mate_plies = limits.mate.map(|moves| 2 * moves.min(MAX_DEPTH) as usize);
        mate_plies.is_some_and(|plies| best >= win_at(plies) || is_confirmed(win_at(plies)))
            || (limits.depth.is_none() && root.lines.iter().all(|line| is_confirmed(line.value)))
    }

    /// Finds each line in turn, without the first moves of the lines before it. If it is stopped, the
    /// last iteration's lines stand, unless the only line wanted has been overtaken by another move.
    fn iterate(&mut self, root: &mut Root, depth: i32) {
        let mut lines: Vec<RootLine> = Vec::new();
        while lines.len() < root.wanted_lines && !self.stopped {
            let is_new = |line: &&RootLine| lines.iter().all(|found| found.pv[0] != line.pv[0]);
            let Some(line) = self.aspiration_search(root, depth, root.lines.iter().find(is_new), &lines) else { break };
            lines.push(line);
        }
        lines.sort_by_key(|line| -line.rank);
        let is_overtaken =
            root.wanted_lines == 1 && lines.iter().zip(&root.lines).any(|(new, old)| new.pv[0] != old.pv[0]);
        if !self.stopped {
            (root.depth, root.lines) = (depth, lines);
        } else if root.lines.is_empty() || is_overtaken {
            root.lines = lines;
        }
    }

    pub(super) fn aspiration_search(
        &mut self,
        root: &Root,
        depth: i32,
        last: Option<&RootLine>,
        excluded: &[RootLine],
    ) -> Option<RootLine> {
        let mut width = self.coefficients[ASPIRATION_WINDOW];
        let guess = last.map(|line| line.rank).filter(|&rank| depth >= ASPIRATION_DEPTH && !is_decided(rank));
        let (mut alpha, mut beta) = guess.map_or((-INFINITE, INFINITE), |rank| (rank - width, rank + width));
        let mut best = None;
        loop {
            let tt_move = best.as_ref().or(last).map(|line: &RootLine| line.pv[0]);
            let rank = self.search_root(
                root,
                Node { ply: 0, depth, alpha, beta, cut_node: false },
                tt_move,
                excluded,
                &mut best,
            );
            width = (2 * width).min(INFINITE);
            if self.stopped || rank == -INFINITE || (alpha < rank && rank < beta) {
                return best;
            } else if rank <= alpha {
                (alpha, beta) =
                    if is_decided(rank) { (-INFINITE, beta) } else { (rank - width, alpha.midpoint(beta) + 1) };
            } else {
                beta = if is_decided(rank) { INFINITE } else { rank + width };
            }
        }
    }
}
