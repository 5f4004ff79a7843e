//! The principal-variation search of one node below the root.

use arrayvec::ArrayVec;

use super::abdada::{Deferred, Due};
use super::picker::{Breadth, MovePicker, Rest, Stage, Wanted};
use super::prune::NULL_MOVE_DEPTH;
use super::quiesce::quiesce;
use super::table::{Bound, Entry};
use super::value::{INFINITE, is_decided, is_loss, is_win, loss_at, win_at};
use super::worker::Worker;
use crate::coefficients::search::IIR_DEPTH;
use crate::cpu::dispatched;
use crate::rules::Move;

/// Stored values ignore the quiet count, so there are no table cutoffs this near the quiet limit.
const QUIET_LIMIT_GUARD: u32 = 8;

/// Whether a node may lie on the principal variation, as a type, so that each kind is compiled
/// on its own.
pub(super) trait NodeType {
    const PV: bool;
}

pub(super) struct Pv;
pub(super) struct NonPv;

impl NodeType for Pv {
    const PV: bool = true;
}

impl NodeType for NonPv {
    const PV: bool = false;
}

/// The depth and window with which one position is searched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    pub cut_node: bool,
}

impl Node {
    /// The child with this node's whole window.
    #[inline(always)]
    pub fn child(self, depth: i32) -> Node {
        Node { ply: self.ply + 1, depth, alpha: -self.beta, beta: -self.alpha, cut_node: false }
    }

    /// The null-window child, which tells only whether a move is better than `threshold`.
    #[inline(always)]
    pub fn probe(self, threshold: i32, depth: i32, cut_node: bool) -> Node {
        Node { ply: self.ply + 1, depth, alpha: -threshold - 1, beta: -threshold, cut_node }
    }
}

/// The greatest value so far in a node, and its move if that rose above alpha.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub value: i32,
    pub mv: Option<Move>,
}

dispatched! {
    fn search_fast<K: NodeType>(worker: &mut Worker<'_>, node: Node) -> i32 = Worker::search_node::<K>;
}

impl Worker<'_> {
    /// The value of a frame's position. It means nothing once the search has stopped.
    #[inline(always)]
    pub fn search<K: NodeType>(&mut self, node: Node) -> i32 {
        if node.depth <= 0 { quiesce::<K>(self, node) } else { search_fast::<K>(self, node) }
    }

    #[inline(always)]
    fn search_node<K: NodeType>(&mut self, mut node: Node) -> i32 {
        if let Some(value) = self.terminal_value(node.ply) {
            return value;
        }
        // Mate-distance pruning.
        node.alpha = node.alpha.max(loss_at(node.ply + 2));
        node.beta = node.beta.min(win_at(node.ply + 1));
        if node.alpha >= node.beta {
            return node.alpha;
        }

        let entry = self.table.probe(self.frames[node.ply].position.hash(), node.ply);
        if let Some(value) = self.tt_cutoff::<K>(node, entry) {
            return value;
        }
        if node.depth >= NULL_MOVE_DEPTH {
            self.table.prefetch(self.frames[node.ply].position.hash_after_pass());
        }
        let static_score = self.evaluate(node.ply);
        let correction = entry.filter(|entry| entry.settles(static_score) && !is_decided(entry.value));
        self.frames[node.ply].estimate = correction.map_or(static_score, |entry| entry.value);
        self.update_gain_history(node.ply);
        if !K::PV
            && let Some(value) = self.prune_node(node)
        {
            return value;
        }
        let tt_move = entry.and_then(|entry| entry.best).inspect(|&mv| self.prefetch_after(node.ply, mv));
        let tt_move = tt_move.filter(|&mv| self.frames[node.ply].position.is_legal(mv));
        // Internal iterative reduction: a node without a table move is seldom worth the full depth.
        node.depth -= i32::from(tt_move.is_none() && node.depth >= self.coefficients[IIR_DEPTH]);
        self.search_moves::<K>(node, tt_move)
    }

    #[inline(always)]
    pub fn tt_cutoff<K: NodeType>(&self, node: Node, entry: Option<Entry>) -> Option<i32> {
        let position = &self.frames[node.ply].position;
        let is_trusted =
            position.quiet_plies().saturating_add(QUIET_LIMIT_GUARD) < position.variant().quiet_limit.into();
        entry
            .filter(|entry| !K::PV && is_trusted && entry.depth >= node.depth && entry.settles(node.beta))
            .map(|entry| entry.value)
    }

    #[inline(always)]
    fn search_moves<K: NodeType>(&mut self, mut node: Node, tt_move: Option<Move>) -> i32 {
        let ply = node.ply;
        if node.depth >= self.policy_depth {
            let hash = self.frames[ply].position.hash();
            [hash, !hash].into_iter().for_each(|key| self.memo.prefetch(key));
        }
        for killer in self.frames[ply].killers.into_iter().flatten() {
            self.prefetch_after(ply, killer);
        }
        self.frames[ply].measure_pressure();
        let mut picker = MovePicker::new(tt_move, self.frames[ply].killers, self.moves);
        let mut wanted = Wanted { quiets: true, rest: Rest::None };
        let (mut best, mut tried) = (Best { value: -INFINITE, mv: None }, 0);
        let (mut failed_quiets, mut deferred) = (ArrayVec::<Move, 32>::new(), Deferred::new());
        let rest = self.rest::<K>(node);
        let may_skip = !self.is_endgame(ply) && !is_win(node.alpha);
        loop {
            // A mate score must hold against every move, so nothing is pruned while proving one.
            let is_proving = is_loss(best.value) || is_win(node.alpha);
            wanted.rest = if is_proving { Rest::All } else { rest };
            let is_selective = may_skip && !is_proving;
            wanted.quiets &= !(is_selective && self.skips_quiets(node, tried));
            let breadth =
                Breadth { is_pv: K::PV, may_prune: is_selective || (may_skip && tried == 0), is_first: tried == 0 };
            let Some(rated) = self.next_move(node, &mut picker, wanted, breadth) else { break };
            let (mv, stage) = (rated.mv(), picker.stage());
            if let Some(upcoming) = picker.upcoming() {
                self.prefetch_upcoming(ply, upcoming);
            }
            if stage == Stage::Rest {
                // Listing every move can take as long as thousands of nodes.
                self.poll();
            }
            let is_overlooked = self.shared.settings.style.overlooks(&self.frames[ply].position, mv);
            if is_overlooked || (is_selective && self.fails_see(node, stage, rated)) {
                continue;
            }

            if self.stopped {
                break;
            }
            tried += 1;
            if stage == Stage::Quiets && self.previews(node) {
                self.enter(ply, Some(mv))
            } else {
                self.play(ply, mv)
            }
            let reduction = self.reduction::<K>(node, stage, rated, tried);
            let Some(value) = self.search_or_defer::<K>(node, (mv, tried), reduction, &mut deferred) else {
                continue;
            };
            if self.stopped {
                break;
            }
            if self.update_best::<K>(&mut node, &mut best, mv, value) {
                self.update_history(node, mv, &failed_quiets);
                break;
            }
            if matches!(stage, Stage::Killers | Stage::Quiets) {
                _ = failed_quiets.try_push(mv);
            }
            if !deferred.is_empty()
                && self.search_deferred::<K>(&mut node, &mut best, &mut deferred, &failed_quiets, Due::Free)
            {
                break;
            }
        }
        picker.finish(self.moves);
        if !deferred.is_empty() && best.value < node.beta {
            self.search_deferred::<K>(&mut node, &mut best, &mut deferred, &failed_quiets, Due::All);
        }
        if best.mv.is_none() {
            self.reward_arrival(node);
        }
        self.store_result(node, best)
    }

    /// Updates alpha, the best move and the PV, and says whether the move causes a beta cutoff.
    #[inline(always)]
    pub fn update_best<K: NodeType>(&mut self, node: &mut Node, best: &mut Best, mv: Move, value: i32) -> bool {
        best.value = best.value.max(value);
        if value > node.alpha {
            (node.alpha, best.mv) = (value, Some(mv));
            if K::PV {
                self.extend_pv(node.ply, mv);
            }
        }
        value >= node.beta
    }

    /// Stores a node's result, unless the search has stopped.
    #[inline(always)]
    pub fn store_result(&self, node: Node, Best { mv: best, value }: Best) -> i32 {
        if self.stopped {
            return 0;
        }
        let bound = match best {
            _ if value >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        self.table.store(
            self.frames[node.ply].position.hash(),
            node.ply,
            Entry { best, value, bound, depth: node.depth },
        );
        value
    }

    /// The value of a node's `number`th move, which has just been played: first reduced, then in full if it fails high.
    #[inline(always)]
    pub fn search_move<K: NodeType>(&mut self, node: Node, number: u32, reduction: i32) -> i32 {
        let depth = node.depth - 1;
        if K::PV && number == 1 {
            return -self.search::<Pv>(node.child(depth));
        }
        let reduced = (depth - reduction).max(depth.min(1));
        let mut value = -self.search::<NonPv>(node.probe(node.alpha, reduced, reduced < depth || !node.cut_node));
        if value > node.alpha {
            self.release_claim(node);
        }
        if value > node.alpha && reduced < depth && !self.stopped {
            value = -self.search::<NonPv>(node.probe(node.alpha, depth, !node.cut_node));
        }
        if K::PV && value > node.alpha && !self.stopped {
            value = -self.search::<Pv>(node.child(depth));
        }
        value
    }
}
