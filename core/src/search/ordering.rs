//! Updates the killers and histories by which quiet moves are ordered.

use super::candidates::ScoredMove;
use super::node::Node;
use super::picker::MovePicker;
use super::worker::Worker;
use crate::coefficients::search::{HISTORY_BONUS, HISTORY_GAIN_CREDIT, HISTORY_GAIN_LIMIT, PREVIEW_GAIN};
use crate::rules::Move;

impl Worker<'_> {
    /// By how much the move to an evaluated frame has raised the mover's static score. Most lower it,
    /// so the credit keeps a move that was never tried from coming before them all.
    #[inline(always)]
    fn gain(&self, ply: usize) -> i32 {
        let (gain, limit) =
            (-self.frames[ply].static_score - self.frames[ply - 1].static_score, self.coefficients[HISTORY_GAIN_LIMIT]);
        gain.max(-limit).min(limit) + self.coefficients[HISTORY_GAIN_CREDIT]
    }

    #[inline(always)]
    pub fn update_gain_history(&mut self, ply: usize) {
        let frame = &self.frames[ply];
        if let Some(mv) = frame.arrival.filter(|_| frame.position.quiet_plies() > 0) {
            self.history.note_gain(!frame.position.side_to_move(), mv, self.gain(ply));
        }
    }

    /// Plays each of a picker's quiet moves, and rescores it by its gain in static score.
    #[inline(always)]
    pub fn preview(&mut self, ply: usize, picker: &MovePicker) {
        for rated in &self.moves[picker.places()] {
            self.table.prefetch(self.frames[ply].position.hash_after_travel(rated.mv()));
        }
        for place in picker.places() {
            let rated = self.moves[place];
            if self.stopped || picker.came_early(rated.mv()) {
                continue;
            }
            self.play(ply, rated.mv());
            self.evaluate(ply + 1);
            let rating = rated.rating() / 2 + self.coefficients[PREVIEW_GAIN] * self.gain(ply + 1);
            self.moves[place] = ScoredMove::new(rated.mv(), rating);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn update_history(&mut self, node: Node, mv: Move, failed_quiets: &[Move]) {
        let frame = &mut self.frames[node.ply];
        if frame.position.taken_by(mv).any() {
            return;
        }
        if frame.killers[0] != Some(mv) {
            frame.killers = [Some(mv), frame.killers[0]];
        }
        let bonus = self.coefficients[HISTORY_BONUS] * node.depth;
        self.history.reward(frame.context(), mv, bonus);
        for &failed in failed_quiets {
            self.history.reward(frame.context(), failed, -bonus);
        }
    }
}
