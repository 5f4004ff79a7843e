//! Beyond the horizon: only takes, and only a few, until the position is calm.

use super::candidates::{GAIN_SCALE, Rated, push_takes};
use super::node::{Best, Kind, Node};
use super::value::is_decided;
use super::worker::Worker;
use crate::coefficients::search::{LAZY_MARGIN, QUIESCENCE_MARGIN, QUIESCENCE_PLIES, QUIESCENCE_WIDTH};
use crate::cpu::dispatched;
use crate::eval::UNIT;

dispatched! {
    /// The value of a frame's position if either side may stop taking. The node's depth is 0 or
    /// less: the plies beyond the horizon.
    pub(super) fn quiesce<K: Kind>(worker: &mut Worker<'_>, node: Node) -> i32 = Worker::quiesce_node::<K>;
}

impl Worker<'_> {
    /// The static score as the last one and the mass taken since suggest it.
    #[inline(always)]
    fn guess(&self, ply: usize) -> i32 {
        let (parent, frame) = (&self.frames[ply - 1], &self.frames[ply]);
        UNIT * (frame.position.lead() + parent.position.lead()) - parent.static_score
    }

    #[inline(always)]
    fn quiesce_node<K: Kind>(&mut self, mut node: Node) -> i32 {
        let ply = node.ply;
        if let Some(value) = self.verdict(ply) {
            return value;
        }
        let guess = self.guess(ply);
        if guess - self.coefficients[LAZY_MARGIN] >= node.beta && !is_decided(node.beta) {
            return node.beta;
        }
        let standing = self.evaluate(ply);
        if standing >= node.beta {
            return standing;
        }
        let entry = self.table.probe(self.frames[ply].position.hash(), ply);
        if let Some(value) = self.table_cut::<K>(node, entry) {
            return value;
        }
        node.alpha = node.alpha.max(standing);

        self.frames[ply].measure_pressure();
        let (frame, first) = (&self.frames[ply], self.moves.len());
        push_takes(&frame.position, &frame.pressure, 1, self.moves);
        if self.moves.len() == first {
            return standing;
        }
        let width =
            if -node.depth < self.coefficients[QUIESCENCE_PLIES] { self.coefficients[QUIESCENCE_WIDTH] } else { 1 };
        let mut best = Best { value: standing, mv: None };
        let mut rated = Rated::TOP;
        for _ in 0..width {
            let Some(next) = rated.next_in(&self.moves[first..]) else { break };
            rated = next;
            let (mv, gain) = (rated.mv(), rated.rating().div_euclid(GAIN_SCALE));
            let position = &self.frames[ply].position;
            let is_hopeless = gain < 0 || standing + gain * UNIT + self.coefficients[QUIESCENCE_MARGIN] <= node.alpha;
            if is_hopeless && position.taken_by(mv) != position.theirs() {
                break;
            }
            if !rated.is_playable(position) || self.shared.settings.style.overlooks(position, mv) {
                continue;
            }
            self.play(ply, mv);
            let value = -quiesce::<K>(self, node.child(node.depth - 1));
            if self.stopped || self.weigh::<K>(&mut node, &mut best, mv, value) {
                break;
            }
        }
        self.moves.truncate(first);
        self.record(node, best)
    }
}
