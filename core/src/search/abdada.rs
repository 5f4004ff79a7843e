//! ABDADA: how threads divide the work. All search the same iteration, which ends when one finishes it.
//!
//! Each defers the moves that another is searching, and returns to one as soon as it is released. The
//! transposition table then has its result, which may cause a cutoff.

use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use arrayvec::ArrayVec;

use super::node::{Best, Node, NodeType};
use super::root::{Root, RootLine};
use super::worker::Worker;

use crate::rules::Move;

const SLOTS: usize = 1024;

/// Below this depth, a move is searched in less time than it takes to share it.
const SHARE_DEPTH: i32 = 6;

/// The moves that one node has deferred.
pub(super) type Deferred = ArrayVec<DeferredMove, 8>;

pub(super) struct DeferredMove {
    mv: Move,
    number: u32,
    reduction: i32,
    /// Of the position after it.
    hash: u64,
}

/// Which deferred moves are to be searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Due {
    /// Those that no thread claims any more.
    Free,
    All,
}

/// What the threads of one search tell each other, besides the table.
pub(super) struct Abdada {
    /// The hashes of the positions that are being searched. A claim that is lost to a race or a
    /// collision only lets two threads do the same work.
    claims: Box<[AtomicU64]>,
    /// The deepest finished iteration's depth, which changes only under the lock of its lines.
    depth: AtomicI32,
    lines: Mutex<Vec<RootLine>>,
}

impl Abdada {
    /// A lone thread needs none.
    pub fn of(threads: usize) -> Option<Abdada> {
        let claims = (0..SLOTS).map(|_| AtomicU64::new(0));
        (threads > 1).then(|| Abdada { claims: claims.collect(), depth: AtomicI32::new(0), lines: Mutex::default() })
    }

    pub fn has_finished(&self, depth: i32) -> bool {
        self.depth.load(Relaxed) >= depth
    }

    /// Copies the shared lines if another thread finished this iteration first, or else publishes this thread's.
    pub fn exchange_lines(&self, root: &mut Root, depth: i32, is_finished: bool) {
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        if self.has_finished(depth) {
            root.lines.clone_from(&lines);
            root.depth = self.depth.load(Relaxed);
        } else if is_finished {
            lines.clone_from(&root.lines);
            self.depth.store(depth, Relaxed);
        }
    }

    fn claim(&self, hash: u64) -> &AtomicU64 {
        &self.claims[hash as usize % SLOTS]
    }
}

impl Worker<'_> {
    /// [`Worker::search_move`], unless another thread is searching it: then the move joins `deferred`. A
    /// node's first move is never deferred, since the others need its value.
    #[inline(always)]
    pub fn search_or_defer<K: NodeType>(
        &mut self,
        node: Node,
        (mv, number): (Move, u32),
        reduction: i32,
        deferred: &mut Deferred,
    ) -> Option<i32> {
        let hash = self.frames[node.ply + 1].position.hash();
        let is_shared = |_: &&Abdada| number > 1 && node.depth >= SHARE_DEPTH;
        let slot = self.shared.abdada.as_ref().filter(is_shared).map(|abdada| abdada.claim(hash));
        let is_claimed = slot.is_some_and(|slot| slot.swap(hash, Relaxed) == hash);
        if is_claimed && deferred.try_push(DeferredMove { mv, number, reduction, hash }).is_ok() {
            return None;
        }
        let value = self.search_move::<K>(node, number, reduction);
        if let Some(slot) = slot {
            slot.store(0, Relaxed);
        }
        Some(value)
    }

    /// The reduced search failed high, so let other threads join the full re-search.
    #[inline(always)]
    pub fn release_claim(&self, node: Node) {
        if let Some(abdada) = self.shared.abdada.as_ref().filter(|_| node.depth >= SHARE_DEPTH) {
            abdada.claim(self.frames[node.ply + 1].position.hash()).store(0, Relaxed);
        }
    }

    /// Searches the deferred moves that are due, and says whether the node has ended.
    #[cold]
    pub fn search_deferred<K: NodeType>(
        &mut self,
        node: &mut Node,
        best: &mut Best,
        deferred: &mut Deferred,
        failed: &[Move],
        due: Due,
    ) -> bool {
        let abdada = self.shared.abdada.as_ref();
        let is_claimed = |hash| abdada.is_some_and(|abdada| abdada.claim(hash).load(Relaxed) == hash);
        while let Some(place) = deferred.iter().position(|waiting| due == Due::All || !is_claimed(waiting.hash)) {
            let DeferredMove { mv, number, reduction, .. } = deferred.remove(place);
            self.enter(node.ply, Some(mv));
            let value = self.search_move::<K>(*node, number, reduction);
            if self.stopped {
                return true;
            } else if self.update_best::<K>(node, best, mv, value) {
                self.update_history(*node, mv, failed);
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {

    use super::super::node::NonPv;
    use super::super::value::INFINITE;
    use super::super::worker::tests::with_worker;
    use super::*;
    use crate::rules::{Game, Position};
    use crate::search::Settings;

    #[test]
    fn a_claimed_move_waits_until_it_is_let_go_and_can_then_end_its_node() {
        let start = Position::start(Default::default());
        let mv = start.legal_moves()[0];
        with_worker(
            &Game::new(start),
            &Settings { threads: 2, ..Settings::new(crate::eval::Evaluator::shipped()) },
            |worker| {
                let mut node = Node { ply: 0, depth: SHARE_DEPTH, alpha: -5001, beta: -5000, cut_node: true };
                let (mut best, mut deferred) = (Best { value: -INFINITE, mv: None }, Deferred::new());
                worker.iteration = SHARE_DEPTH;
                worker.play(0, mv);
                let hash = worker.frames[1].position.hash();
                worker.shared.abdada.as_ref().unwrap().claim(hash).store(hash, Relaxed);
                assert_eq!(worker.search_or_defer::<NonPv>(node, (mv, 2), 0, &mut deferred), None);
                assert!(!worker.search_deferred::<NonPv>(&mut node, &mut best, &mut deferred, &[], Due::Free));
                assert_eq!((deferred.len(), best.mv), (1, None));
                worker.release_claim(node);
                assert!(worker.search_deferred::<NonPv>(&mut node, &mut best, &mut deferred, &[], Due::Free));
                assert_eq!((deferred.len(), best.mv), (0, Some(mv)));
            },
        );
    }

    #[test]
    fn a_finished_iteration_replaces_an_unfinished_one_and_never_a_deeper_one() {
        let root = |depth, value| {
            let lines = vec![RootLine { value, rank: value, pv: Vec::new(), is_bound: false }];
            Root { wanted_lines: 1, lines, depth, ..Root::default() }
        };
        let abdada = Abdada::of(2).unwrap();
        let after = |mut root: Root, is_finished| {
            let depth = root.depth;
            abdada.exchange_lines(&mut root, depth, is_finished);
            (root.depth, root.lines[0].value)
        };
        assert_eq!(after(root(5, 50), true), (5, 50));
        assert_eq!(after(root(4, 40), true), (5, 50));
        assert_eq!(after(root(5, 51), false), (5, 50));
        assert_eq!(after(root(6, 60), false), (6, 60));
        assert!(abdada.has_finished(5) && !abdada.has_finished(6));
    }
}
