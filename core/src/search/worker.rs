//! One thread's state: the line that it is in, and its counts.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crossbeam_utils::CachePadded;
use rustc_hash::FxHashMap;

use super::abdada::Abdada;
use super::deepen::Progress;
use super::frame::Frame;
use super::history::History;
use super::memo::Memo;
use super::prune::Reductions;
use super::table::TranspositionTable;
use super::time::TimeBudget;
use super::value::{MAX_PLY, loss_at, win_at};
use super::{Limits, Settings, Signals};
use crate::coefficients::Coefficients;
use crate::coefficients::search::{POLICY_DEPTH, REDUCTION_GROWTH};
use crate::eval::Evaluator;
use crate::rules::{Game, Move, MoveKind, ScoredMove};
use crate::solve::Ending;

/// The nodes between two looks at the clock and the signals.
const POLL_INTERVAL: u64 = 128;

/// Several lines may take this many nodes for their first iteration, whatever the limit, so that none is missing.
const FIRST_LINES_NODES: u64 = 50_000;

/// What all threads of one search see.
pub(super) struct Shared<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub signals: &'a Signals,
    pub table: &'a TranspositionTable,
    pub abdada: Option<Abdada>,
    pub budget: TimeBudget,
    pub nodes: CachePadded<AtomicU64>,
    /// The leading thread has ended.
    pub finished: AtomicBool,
}

/// A thread's history and stack, kept between searches.
pub(super) struct ThreadData {
    history: History,
    frames: Vec<Frame>,
    moves: Vec<ScoredMove>,
    unrated: Vec<Move>,
    memo: Memo,
}

impl ThreadData {
    pub fn new() -> ThreadData {
        let frames = (0..MAX_PLY + 2).map(|_| Frame::new()).collect();
        ThreadData { history: History::new(), frames, moves: Vec::new(), unrated: Vec::new(), memo: Memo::default() }
    }

    /// Forgets earlier searches. Allocating anew would take as long as a short game's first moves.
    pub fn clear(&mut self) {
        self.history.clear();
        self.memo.clear();
    }
}

pub(super) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub table: &'a TranspositionTable,
    pub evaluator: &'a Evaluator,
    pub coefficients: &'a Coefficients,
    pub reductions: Reductions,
    pub history: &'a mut History,
    pub frames: &'a mut [Frame],
    /// The pickers' stack.
    pub moves: &'a mut Vec<ScoredMove>,
    /// Where quiet moves are listed before the rules of thumb rate them.
    pub unrated: &'a mut Vec<Move>,
    pub memo: &'a mut Memo,
    /// The depth from which the policy is used; beyond any depth if the network has none.
    pub policy_depth: i32,
    /// Only the leading thread has one.
    pub progress: Option<Progress<'a>>,
    /// The hashes of the line, for finding repetitions.
    line: [u64; MAX_PLY + 2],
    /// The positions that the game has seen twice.
    repeated: Vec<u64>,
    /// A solved ending that is longer than this may run into one of them, and be drawn.
    spoiled_plies: u8,
    /// A limit on nodes below this does not end the search yet.
    pub least_nodes: u64,
    pub seldepth: usize,
    /// The nodes that each move at the root has taken. Only a search on a clock counts them.
    pub efforts: FxHashMap<Move, u64>,
    /// The nodes that have been added to the shared count.
    counted: u64,
    /// Those not yet added, and how many there may be.
    uncounted: u64,
    next_poll: u64,
    /// The depth of the iteration under way.
    pub iteration: i32,
    /// The search is over, or another thread has finished the iteration.
    pub stopped: bool,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData) -> Worker<'a> {
        let (root, evaluator) = (shared.game.position(), &*shared.settings.evaluator);
        let repeated = shared.game.repeated_hashes();
        let nearest_repetition = shared.settings.tablebase.as_ref().and_then(|tablebase| {
            let positions = shared.game.replay().map(|(position, _)| position);
            let stood_twice = positions.filter(|position| repeated.binary_search(&position.hash()).is_ok());
            stood_twice.filter_map(|position| tablebase.probe_unlimited(&position)?.plies()).min()
        });
        for frame in &mut data.frames {
            frame.killers = [None; 2];
        }
        data.frames[0].begin(root, shared.settings);
        let has_policy = evaluator.network_for(root.variant()).is_some_and(|network| network.has_policy());
        Worker {
            shared,
            table: shared.table,
            evaluator,
            coefficients: evaluator.coefficients(),
            reductions: Reductions::new(evaluator.coefficients()[REDUCTION_GROWTH]),
            history: &mut data.history,
            frames: &mut data.frames,
            moves: &mut data.moves,
            unrated: &mut data.unrated,
            memo: &mut data.memo,
            policy_depth: if has_policy { evaluator.coefficients()[POLICY_DEPTH] } else { i32::MAX },
            progress: None,
            line: [root.hash(); MAX_PLY + 2],
            repeated,
            spoiled_plies: nearest_repetition.unwrap_or(u8::MAX),
            least_nodes: if shared.settings.multipv > 1 { FIRST_LINES_NODES } else { 0 },
            seldepth: 0,
            efforts: FxHashMap::default(),
            counted: 0,
            uncounted: 0,
            next_poll: 1,
            iteration: 0,
            stopped: false,
        }
    }

    /// Makes the next frame the position after a move, and counts it as a node.
    #[inline(always)]
    pub fn play(&mut self, ply: usize, mv: Move) {
        self.enter(ply, Some(mv));
        self.uncounted += 1;
        if self.uncounted >= self.next_poll {
            self.poll();
        }
    }

    /// The same for a move that has been counted already, or for a null move, which is no node.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn enter(&mut self, ply: usize, mv: Option<Move>) {
        let [frame, next] = &mut self.frames[ply..ply + 2] else { unreachable!() };
        next.follow(frame, mv);
        self.line[ply + 1] = next.position.hash();
        self.table.prefetch(next.position.hash());
        self.seldepth = self.seldepth.max(ply + 1);
    }

    /// Begins to fetch the table's entry for the position after a move, if its hash is quick to tell.
    #[inline(always)]
    pub fn prefetch_after(&self, ply: usize, mv: Move) {
        if matches!(mv.kind(), MoveKind::Move | MoveKind::Merge) {
            self.table.prefetch(self.frames[ply].position.hash_after_travel(mv));
        }
    }

    /// The same for a listed move of any other kind. It may be barred, but its tower is there and so can be lifted.
    #[inline(always)]
    pub fn prefetch_upcoming(&self, ply: usize, mv: Move) {
        if !matches!(mv.kind(), MoveKind::Move | MoveKind::Merge) {
            self.table.prefetch(self.frames[ply].position.after(mv).hash());
        }
    }

    /// The nodes that this thread has searched.
    pub fn nodes(&self) -> u64 {
        self.counted + self.uncounted
    }

    /// Checks the limits, and whether another thread has finished the iteration.
    #[cold]
    pub fn poll(&mut self) {
        let is_outrun = self.shared.abdada.as_ref().is_some_and(|abdada| abdada.has_finished(self.iteration));
        self.stopped |= self.check_limits() || is_outrun;
        self.report_if_due();
    }

    /// Adds this thread's nodes to the shared count, and says whether the whole search is over.
    pub fn check_limits(&mut self) -> bool {
        let shared = self.shared;
        let added = std::mem::take(&mut self.uncounted);
        self.counted += added;
        let nodes = shared.nodes.fetch_add(added, Relaxed) + added;
        let left = shared.limits.nodes.map_or(u64::MAX, |limit| limit.max(self.least_nodes).saturating_sub(nodes));
        self.next_poll = left.clamp(1, POLL_INTERVAL);
        left == 0
            || shared.finished.load(Relaxed)
            || shared.signals.is_stopped()
            || shared.budget.is_exhausted(shared.signals)
    }

    /// The value of a position below the root in which the game is over, or as good as drawn.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn terminal_value(&self, ply: usize) -> Option<i32> {
        let position = &self.frames[ply].position;
        if !position.has_legal_move() {
            let bias = self.shared.settings.style.bias.as_deref().filter(|_| !ply.is_multiple_of(2));
            return Some(bias.map_or(loss_at(ply), |bias| self.biased_defeat(bias, ply)));
        }
        // One repetition within the search counts as a draw, since it could be repeated again.
        let hash = self.line[ply];
        let in_line = || (1..ply.saturating_sub(1)).rev().step_by(2).any(|earlier| self.line[earlier] == hash);
        let settings = self.shared.settings;
        let draw = if ply.is_multiple_of(2) { -settings.style.contempt } else { settings.style.contempt };
        if position.is_at_quiet_limit() || in_line() || self.repeated.binary_search(&hash).is_ok() {
            return Some(draw);
        }
        let ending = settings.tablebase.as_ref().and_then(|tablebase| tablebase.probe(position));
        match ending.filter(|ending| ending.plies().is_none_or(|plies| plies <= self.spoiled_plies)) {
            Some(Ending::Win(plies)) => Some(win_at(ply + usize::from(plies))),
            Some(Ending::Loss(plies)) => Some(loss_at(ply + usize::from(plies))),
            Some(Ending::Draw) => Some(draw),
            None => (ply >= MAX_PLY).then_some(0),
        }
    }

    /// Makes a move, followed by the next frame's line, this frame's line.
    #[inline]
    pub fn extend_pv(&mut self, ply: usize, mv: Move) {
        let [frame, next] = &mut self.frames[ply..ply + 2] else { unreachable!() };
        frame.pv.clear();
        frame.pv.extend(std::iter::once(mv).chain(next.pv.iter().copied()).take(MAX_PLY));
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Lends a worker that has no limits and an empty table.
    pub fn with_worker(game: &Game, settings: &Settings, test: impl FnOnce(&mut Worker<'_>)) {
        let (limits, table, signals) =
            (&Limits::default(), &TranspositionTable::new(1 << 20).unwrap(), &Signals::default());
        let budget = TimeBudget::new(limits, Default::default(), settings.evaluator.coefficients());
        let (abdada, (nodes, finished)) = (Abdada::of(settings.threads), Default::default());
        let shared = Shared { game, limits, settings, signals, table, abdada, budget, nodes, finished };
        test(&mut Worker::new(&shared, &mut ThreadData::new()));
    }
}
