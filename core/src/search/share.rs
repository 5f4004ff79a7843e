//! How threads divide the work. All search the same iteration, and the first to finish it does so for all.
//!
//! Each puts off the moves that another is searching, and returns to one as soon as that thread lets go of it.
//! The table then has its result, which may make the node's other moves needless.

use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use arrayvec::ArrayVec;

use super::node::{Best, Kind, Node};
use super::root::{Root, RootLine};
use super::worker::Worker;

use crate::rules::Move;

const SLOTS: usize = 1024;

/// The moves of a shallower node are over sooner than they could be handed round.
const SHARE_DEPTH: i32 = 4;

/// The moves that one node has put off.
pub(super) type Postponed = ArrayVec<Waiting, 8>;

pub(super) struct Waiting {
    mv: Move,
    number: u32,
    reduction: i32,
    /// Of the position after it.
    hash: u64,
}

/// Which postponed moves are to be searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Due {
    /// Those that no thread claims any more.
    Free,
    All,
}

/// What the threads of one search tell each other, besides the table.
pub(super) struct Team {
    /// The hashes of the positions that are being searched. A claim that is lost to a race or a
    /// collision only lets two threads do the same work.
    claims: Box<[AtomicU64]>,
    /// The deepest finished iteration's depth, which changes only under the lock of its lines.
    depth: AtomicI32,
    lines: Mutex<Vec<RootLine>>,
}

impl Team {
    /// A lone thread needs none.
    pub fn of(threads: usize) -> Option<Team> {
        let claims = (0..SLOTS).map(|_| AtomicU64::new(0));
        (threads > 1).then(|| Team { claims: claims.collect(), depth: AtomicI32::new(0), lines: Mutex::default() })
    }

    pub fn has_finished(&self, depth: i32) -> bool {
        self.depth.load(Relaxed) >= depth
    }

    /// Takes the team's lines if it has finished this iteration, or else gives it those of a thread that has.
    pub fn compare(&self, root: &mut Root, depth: i32, is_finished: bool) {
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
    /// [`Worker::search_move`], unless another thread is at it: then the move joins `postponed`. A
    /// node's first move is never put off, since the others need its value.
    #[inline(always)]
    pub fn search_or_postpone<K: Kind>(
        &mut self,
        node: Node,
        (mv, number): (Move, u32),
        reduction: i32,
        postponed: &mut Postponed,
    ) -> Option<i32> {
        let hash = self.frames[node.ply + 1].position.hash();
        let is_shared = |_: &&Team| number > 1 && node.depth >= SHARE_DEPTH;
        let slot = self.shared.team.as_ref().filter(is_shared).map(|team| team.claim(hash));
        let is_claimed = slot.is_some_and(|slot| slot.swap(hash, Relaxed) == hash);
        if is_claimed && postponed.try_push(Waiting { mv, number, reduction, hash }).is_ok() {
            return None;
        }
        let value = self.search_move::<K>(node, number, reduction);
        if let Some(slot) = slot {
            slot.store(0, Relaxed);
        }
        Some(value)
    }

    /// Lets go of a move that has surprised. The others do better to join its second search than to try its siblings.
    #[inline(always)]
    pub fn call_for_help(&self, node: Node) {
        if let Some(team) = self.shared.team.as_ref().filter(|_| node.depth >= SHARE_DEPTH) {
            team.claim(self.frames[node.ply + 1].position.hash()).store(0, Relaxed);
        }
    }

    /// Searches the postponed moves that are due, and says whether the node has ended.
    #[cold]
    pub fn catch_up<K: Kind>(
        &mut self,
        node: &mut Node,
        best: &mut Best,
        postponed: &mut Postponed,
        failed: &[Move],
        due: Due,
    ) -> bool {
        let team = self.shared.team.as_ref();
        let is_claimed = |hash| team.is_some_and(|team| team.claim(hash).load(Relaxed) == hash);
        while let Some(place) = postponed.iter().position(|waiting| due == Due::All || !is_claimed(waiting.hash)) {
            let Waiting { mv, number, reduction, .. } = postponed.remove(place);
            self.enter(node.ply, Some(mv));
            let value = self.search_move::<K>(*node, number, reduction);
            if self.stopped {
                return true;
            } else if self.weigh::<K>(node, best, mv, value) {
                self.learn_from_cut(*node, mv, failed);
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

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
        with_worker(&Game::new(start), &Settings { threads: 2, ..Settings::new(Arc::default()) }, |worker| {
            let mut node = Node { ply: 0, depth: SHARE_DEPTH, alpha: -5001, beta: -5000, expects_cut: true };
            let (mut best, mut postponed) = (Best { value: -INFINITE, mv: None }, Postponed::new());
            worker.iteration = SHARE_DEPTH;
            worker.play(0, mv);
            let hash = worker.frames[1].position.hash();
            worker.shared.team.as_ref().unwrap().claim(hash).store(hash, Relaxed);
            assert_eq!(worker.search_or_postpone::<NonPv>(node, (mv, 2), 0, &mut postponed), None);
            assert!(!worker.catch_up::<NonPv>(&mut node, &mut best, &mut postponed, &[], Due::Free));
            assert_eq!((postponed.len(), best.mv), (1, None));
            worker.call_for_help(node);
            assert!(worker.catch_up::<NonPv>(&mut node, &mut best, &mut postponed, &[], Due::Free));
            assert_eq!((postponed.len(), best.mv), (0, Some(mv)));
        });
    }

    #[test]
    fn a_finished_iteration_replaces_an_unfinished_one_and_never_a_deeper_one() {
        let root = |depth, value| {
            let lines = vec![RootLine { value, rank: value, pv: Vec::new() }];
            Root { only: Vec::new(), wanted_lines: 1, lines, depth }
        };
        let team = Team::of(2).unwrap();
        let after = |mut root: Root, is_finished| {
            let depth = root.depth;
            team.compare(&mut root, depth, is_finished);
            (root.depth, root.lines[0].value)
        };
        assert_eq!(after(root(5, 50), true), (5, 50));
        assert_eq!(after(root(4, 40), true), (5, 50));
        assert_eq!(after(root(5, 51), false), (5, 50));
        assert_eq!(after(root(6, 60), false), (6, 60));
        assert!(team.has_finished(5) && !team.has_finished(6));
    }
}
