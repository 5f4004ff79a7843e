//! The policy inside the tree: it orders and prunes quiet moves, and picks the sowings and chains worth a look.

use std::ops::Range;

use super::candidates::ScoredMove;
use super::memo::{Memo, Place};
use super::picker::{MovePicker, REST_LIMIT};
use super::worker::Worker;
use crate::coefficients::ordering::{ORDER_POLICY, ORDER_POLICY_BEST};
use crate::coefficients::search::*;
use crate::rules::Move;
use crate::rules::movegen::generate_sowings_and_chains;

/// Lists that a thread keeps from node to node. Nearly half of the nodes that need the policy have had it before.
#[derive(Default)]
pub(super) struct PolicyBuffers {
    moves: Vec<Move>,
    logits: Vec<i32>,
    extras: Vec<ScoredMove>,
    /// A position's logits for its quiet moves, in the order in which they are generated.
    quiet_logits: Memo<i16>,
    /// Its best sowings and chains, each rated by its logit.
    best_extras: Memo<ScoredMove>,
}

impl Worker<'_> {
    /// Rescores the quiet moves that a picker has just generated. A move that is pruned here comes
    /// back with the rest, wherever a result depends on every move.
    #[inline(never)]
    pub fn apply_policy(&mut self, ply: usize, depth: i32, may_prune: bool, picker: &MovePicker) {
        let (coefficients, quiets) = (self.coefficients, picker.places());
        let place = self.quiet_logits(ply, quiets.clone());
        let logits = &self.policy_buffers.quiet_logits[place];
        let best = i32::from(logits.iter().copied().max().unwrap_or(0));
        let bonus = |logit: i32| {
            coefficients[ORDER_POLICY] * (logit - best).clamp(-2000, 200) + coefficients[ORDER_POLICY_BEST]
        };
        let margin = coefficients[POLICY_PRUNE_BASE] + coefficients[POLICY_PRUNE_MARGIN] * depth;
        let mut end = quiets.start;
        for (place, &logit) in quiets.zip(logits) {
            let (scored, logit) = (self.moves[place], i32::from(logit));
            self.moves[end] = ScoredMove::new(scored.mv(), scored.rating() + bonus(logit));
            end += usize::from(!may_prune || logit >= best - margin);
        }
        self.moves.truncate(end);

        if depth >= coefficients[POLICY_WIDE_DEPTH] {
            let place = self.best_extras(ply);
            let is_promising = |extra: &&ScoredMove| extra.rating() >= best - coefficients[POLICY_WIDE_MARGIN];
            for extra in self.policy_buffers.best_extras[place].iter().take_while(is_promising) {
                // Like the table's move, a remembered one may be another position's.
                if !picker.has_listed(extra.mv(), self.moves) && self.frames[ply].position.is_legal(extra.mv()) {
                    self.moves.push(ScoredMove::new(extra.mv(), bonus(extra.rating())));
                }
            }
        }
    }

    #[inline(always)]
    fn quiet_logits(&mut self, ply: usize, quiets: Range<usize>) -> Place {
        // A position has two lists: with its quiet splits, and without.
        let key = self.frames[ply].position.hash() ^ quiets.len() as u64;
        self.policy_buffers.quiet_logits.find(key).unwrap_or_else(|| {
            self.policy_buffers.moves.clear();
            self.policy_buffers.moves.extend(self.moves[quiets].iter().map(|scored| scored.mv()));
            self.rate_listed(ply);
            let PolicyBuffers { logits, quiet_logits, .. } = self.policy_buffers;
            quiet_logits.keep(key, logits.iter().map(|&logit| logit.clamp(i16::MIN.into(), i16::MAX.into()) as i16))
        })
    }

    #[inline(always)]
    fn best_extras(&mut self, ply: usize) -> Place {
        let key = self.frames[ply].position.hash();
        self.policy_buffers.best_extras.find(key).unwrap_or_else(|| {
            let moves = &mut self.policy_buffers.moves;
            moves.clear();
            generate_sowings_and_chains(&self.frames[ply].position, REST_LIMIT, moves);
            self.rate_listed(ply);
            let PolicyBuffers { moves, logits, extras, best_extras, .. } = self.policy_buffers;
            extras.clear();
            extras.extend(moves.iter().zip(logits).map(|(&mv, &mut logit)| ScoredMove::new(mv, logit)));
            let mut last = ScoredMove::TOP;
            let best_first = std::iter::from_fn(|| last.next_in(extras).inspect(|&next| last = next));
            best_extras.keep(key, best_first.take(self.coefficients[POLICY_WIDE_MOVES] as usize))
        })
    }

    /// Fills the buffer of logits for that of moves.
    fn rate_listed(&mut self, ply: usize) {
        self.update_accumulator(ply);
        let PolicyBuffers { moves, logits, .. } = self.policy_buffers;
        logits.clear();
        if let Some(policy) = self.frames[ply].policy(self.evaluator) {
            policy.logits(moves, logits);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Settings;
    use super::super::picker::{Stage, Wanted};
    use super::super::worker::tests::with_worker;
    use super::*;
    use crate::eval::Evaluator;
    use crate::rules::{Game, Variant, samples};

    fn rescored(worker: &mut Worker<'_>, depth: i32, quiet_splits: bool) -> Vec<ScoredMove> {
        let (mut picker, wanted) =
            (MovePicker::new(None, [None; 2], worker.moves), Wanted { quiets: true, quiet_splits, rest: false });
        while picker.stage() < Stage::Quiets {
            picker.next(worker.frames[0].ordering(worker.history, worker.coefficients), wanted, worker.moves);
        }
        if picker.stage() == Stage::Quiets {
            worker.apply_policy(0, depth, true, &picker);
        }
        std::mem::take(worker.moves)
    }

    #[test]
    fn remembered_logits_give_the_moves_and_ratings_of_fresh_ones() {
        let (settings, mut remembered) = (&Settings::new(Evaluator::shipped()), 0);
        let visits = [(1, false), (2, false), (3, true), (2, false), (4, true)];
        for position in samples::scattered(41, 90).filter(|position| *position.variant() == Variant::default()) {
            with_worker(&Game::new(position), settings, |worker| {
                let in_turn = visits.map(|(depth, splits)| rescored(worker, depth, splits));
                remembered += worker.policy_buffers.best_extras.find(position.hash()).iter().count();
                for ((depth, splits), moves) in visits.into_iter().zip(in_turn) {
                    *worker.policy_buffers = PolicyBuffers::default();
                    assert_eq!(moves, rescored(worker, depth, splits), "{position}");
                }
            });
        }
        assert!(remembered >= 10, "{remembered}");
    }
}
