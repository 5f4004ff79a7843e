//! Beyond the horizon: only takes, and only a few, until the position is calm.

use super::candidates::{GAIN_SCALE, push_takes};
use super::node::{Kind, Node};
use super::worker::Worker;
use crate::coefficients::search::{QUIESCENCE_MARGIN, QUIESCENCE_PLIES, QUIESCENCE_WIDTH};
use crate::eval::UNIT;

impl Worker<'_> {
    /// The value of a frame's position if either side may stop taking. The node's depth is 0 or
    /// less: the plies beyond the horizon.
    pub fn quiesce<K: Kind>(&mut self, mut node: Node) -> i32 {
        let ply = node.ply;
        if let Some(value) = self.verdict(ply) {
            return value;
        }
        let entry = self.table.probe(self.frames[ply].position.hash(), ply);
        if let Some(value) = self.table_cut::<K>(node, entry) {
            return value;
        }
        let standing = self.evaluate(ply);
        if standing >= node.beta {
            return standing;
        }
        node.alpha = node.alpha.max(standing);

        let (frame, first) = (&self.frames[ply], self.moves.len());
        push_takes(&frame.position, &frame.pressure, 1, self.moves);
        if self.moves.len() == first {
            return standing;
        }
        let width =
            if -node.depth < self.coefficients[QUIESCENCE_PLIES] { self.coefficients[QUIESCENCE_WIDTH] } else { 1 };
        let (mut best_value, mut best) = (standing, None);
        for next in (first..self.moves.len()).take(width as usize) {
            let pending = &mut self.moves[next..];
            let index = (0..pending.len()).max_by_key(|&index| pending[index].rating).unwrap_or(0);
            pending.swap(0, index);
            let (mv, gain) = (pending[0].mv, pending[0].rating.div_euclid(GAIN_SCALE));
            let position = &self.frames[ply].position;
            let is_hopeless = gain < 0 || standing + gain * UNIT + self.coefficients[QUIESCENCE_MARGIN] <= node.alpha;
            if is_hopeless && position.taken_by(mv) != position.theirs() {
                break;
            }
            self.play(ply, Some(mv));
            let value = -self.quiesce::<K>(node.child(node.depth - 1));
            if self.stopped {
                break;
            }
            best_value = best_value.max(value);
            if value > node.alpha {
                (node.alpha, best) = (value, Some(mv));
                if K::PV {
                    self.extend_pv(ply, mv);
                }
                if value >= node.beta {
                    break;
                }
            }
        }
        self.moves.truncate(first);
        self.record(node, best, best_value)
    }
}
