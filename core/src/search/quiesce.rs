//! The quiescence search: only the few best takes, until the position is quiet.

use super::candidates::{GAIN_SCALE, is_playable, push_takes};
use super::node::{Best, Node, NodeType};
use super::value::is_decided;
use super::worker::Worker;
use crate::coefficients::search::{LAZY_EVAL_MARGIN, QUIESCENCE_MARGIN, QUIESCENCE_PLIES, QUIESCENCE_WIDTH};
use crate::cpu::dispatched;
use crate::eval::UNIT;
use crate::rules::ScoredMove;

/// So many towers can often be taken in one move.
const FEW_TOWERS: u32 = 3;

dispatched! {
    /// The value of a frame's position if either side may stop taking. The node's depth is 0 or
    /// less: the plies beyond the horizon.
    pub(super) fn quiesce<K: NodeType>(worker: &mut Worker<'_>, node: Node) -> i32 = Worker::quiesce_node::<K>;
}

impl Worker<'_> {
    /// Lazy evaluation: the parent's static score, corrected by the mass just taken.
    #[inline(always)]
    fn guess(&self, ply: usize) -> i32 {
        let (parent, frame) = (&self.frames[ply - 1], &self.frames[ply]);
        UNIT * (frame.position.lead() + parent.position.lead()) - parent.static_score
    }

    #[inline(always)]
    fn quiesce_node<K: NodeType>(&mut self, mut node: Node) -> i32 {
        let ply = node.ply;
        if let Some(value) = self.terminal_value(ply) {
            return value;
        }
        let guess = self.guess(ply);
        if guess - self.coefficients[LAZY_EVAL_MARGIN] >= node.beta && !is_decided(node.beta) {
            return node.beta;
        }
        let stand_pat = self.evaluate(ply);
        if stand_pat >= node.beta {
            return stand_pat;
        }
        let entry = self.table.probe(self.frames[ply].position.hash(), ply);
        if let Some(value) = self.tt_cutoff::<K>(node, entry) {
            return value;
        }
        node.alpha = node.alpha.max(stand_pat);

        self.frames[ply].measure_pressure();
        let (frame, first) = (&self.frames[ply], self.moves.len());
        let needed = (node.alpha - stand_pat - self.coefficients[QUIESCENCE_MARGIN]).div_euclid(UNIT) + 1;
        // Any take may be the one that wins the game.
        let least = if frame.position.theirs().len() <= FEW_TOWERS { i32::MIN } else { needed.max(0) };
        push_takes(&frame.position, &frame.pressure, 1, least, self.moves);
        if self.moves.len() == first {
            return stand_pat;
        }
        let width =
            if -node.depth < self.coefficients[QUIESCENCE_PLIES] { self.coefficients[QUIESCENCE_WIDTH] } else { 1 };
        let mut best = Best { value: stand_pat, mv: None };
        let mut rated = ScoredMove::TOP;
        for _ in 0..width {
            let Some(next) = rated.next_in(&self.moves[first..]) else { break };
            rated = next;
            let (mv, gain) = (rated.mv(), rated.rating().div_euclid(GAIN_SCALE));
            let position = &self.frames[ply].position;
            let is_hopeless = gain < 0 || stand_pat + gain * UNIT + self.coefficients[QUIESCENCE_MARGIN] <= node.alpha;
            if is_hopeless && position.taken_by(mv) != position.theirs() {
                break;
            }
            if !is_playable(rated.mv(), position) || self.shared.settings.style.overlooks(position, mv) {
                continue;
            }
            self.play(ply, mv);
            let value = -quiesce::<K>(self, node.child(node.depth - 1));
            if self.stopped || self.update_best::<K>(&mut node, &mut best, mv, value) {
                break;
            }
        }
        self.moves.truncate(first);
        self.store_result(node, best)
    }
}
