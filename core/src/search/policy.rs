//! The policy inside the tree: it picks the quiet moves, sowings and chains that are worth a look, and orders them.
//!
//! A move's *likelihood* is the natural logarithm of its probability among the quiet R, B and N, in hundredths.

use super::memo::Place;
use super::node::Node;
use super::picker::{Breadth, MovePicker, REST_LIMIT};
use super::worker::Worker;
use crate::coefficients::ordering::{ORDER_POLICY, ORDER_POLICY_BEST};
use crate::coefficients::search::*;
use crate::cpu::dispatched;
use crate::eval::UNIT;
use crate::rules::ScoredMove;

/// The estimate widens or narrows a node up to this distance from alpha.
const LEAD: (i32, i32) = (-3 * UNIT, 2 * UNIT);
/// A move's history counts for at most so much likelihood, either way.
const MOST_HISTORY: i32 = 100;
/// A node that has tried no move yet keeps those that are within this of the likeliest.
const NEAR_THE_BEST: i32 = 250;
/// Moves are rated as if their likelihood lay in this range.
const RATED: (i32, i32) = (-2000, 100);
/// Splits and chains are remembered down to so much under the floor, since a deeper search asks for more.
const SPARE: i32 = 100;
/// ln 2 in hundredths.
const DOUBLING: i32 = 69;

dispatched! {
    /// Appends the moves that are likely enough, given the depth and the estimate, to raise alpha. The others
    /// come with the rest, wherever a result depends on every move.
    pub(super) fn push_likely(worker: &mut Worker<'_>, node: Node, breadth: Breadth, picker: &MovePicker) = Worker::push_likely;
}

impl Worker<'_> {
    #[inline(always)]
    fn push_likely(&mut self, node: Node, breadth: Breadth, picker: &MovePicker) {
        let (coefficients, quiets) = (self.coefficients, self.rated_quiets(node.ply));
        let (total, listed) = (i32::from(quiets.mark), &self.memo[quiets]);
        let lead = (self.frames[node.ply].estimate - node.alpha).clamp(LEAD.0, LEAD.1);
        let width = coefficients[POLICY_PRUNE_MARGIN] * node.depth
            + coefficients[POLICY_PRUNE_LEAD] * lead / UNIT
            + if breadth.is_pv { coefficients[POLICY_PRUNE_PV] } else { 0 };
        let mut floor = if breadth.may_prune { total - coefficients[POLICY_PRUNE_BASE] - width } else { i32::MIN / 2 };
        if breadth.is_first {
            floor = floor.min(listed.iter().map(|scored| scored.rating()).max().unwrap_or(0) - NEAR_THE_BEST);
        }
        let rating = |logit: i32| {
            coefficients[ORDER_POLICY] * (logit - total).clamp(RATED.0, RATED.1) + coefficients[ORDER_POLICY_BEST]
        };

        // History is slow to look up, so it is asked only about the moves that it could save.
        let (start, ordering) = (self.moves.len(), self.frames[node.ply].ordering(self.history, coefficients));
        self.moves.extend_from_slice(listed);
        sift(self.moves, start, |scored| (scored, scored.rating() + MOST_HISTORY >= floor));
        sift(
            self.moves,
            start,
            #[inline(always)]
            |scored| {
                let history = ordering.history_of(scored.mv());
                let credit = (history * coefficients[POLICY_PRUNE_HISTORY] / 4096).max(-MOST_HISTORY);
                (ScoredMove::new(scored.mv(), rating(scored.rating()) + history), scored.rating() + credit >= floor)
            },
        );

        for scored in &self.moves[start..] {
            self.prefetch_after(node.ply, scored.mv());
        }

        if node.depth >= coefficients[POLICY_WIDE_DEPTH] {
            let floor = total - coefficients[POLICY_WIDE_MARGIN] - width;
            let extras = self.best_extras(node.ply, floor);
            for extra in self.memo[extras].iter().filter(|extra| extra.rating() >= floor) {
                if !picker.has_listed(extra.mv(), self.moves) {
                    self.moves.push(ScoredMove::new(extra.mv(), rating(extra.rating())));
                }
            }
        }
    }

    /// The list's mark is the logit of all its moves together.
    #[inline(always)]
    fn rated_quiets(&mut self, ply: usize) -> Place {
        let key = self.frames[ply].position.hash();
        if let Some(place) = self.memo.find(key) {
            return place;
        }
        self.update_accumulator(ply);
        let policy = self.frames[ply].policy(self.evaluator);
        self.memo.keep(
            key,
            #[inline(always)]
            |list| {
                let start = list.len();
                policy.into_iter().for_each(|policy| policy.push_quiets(list));
                log_sum_exp(&list[start..])
            },
        )
    }

    /// The best splits and chains. The list's mark is the floor that it was made for.
    #[inline(always)]
    fn best_extras(&mut self, ply: usize, floor: i32) -> Place {
        let key = !self.frames[ply].position.hash();
        if let Some(place) = self.memo.find(key).filter(|place| i32::from(place.mark) <= floor) {
            return place;
        }
        self.update_accumulator(ply);
        let (policy, most) = (self.frames[ply].policy(self.evaluator), self.coefficients[POLICY_WIDE_MOVES] as usize);
        self.memo.keep(
            key,
            #[inline(always)]
            |list| {
                let (start, floor) = (list.len(), floor - SPARE);
                policy.into_iter().for_each(|policy| policy.push_extras(floor, REST_LIMIT, list));
                if list.len() < start + most {
                    return floor;
                }
                let last = (0..most).fold(ScoredMove::TOP, |last, _| last.next_in(&list[start..]).unwrap_or(last));
                sift(list, start, |scored| (scored, scored >= last));
                // A full list would be the same under any floor.
                i32::MIN
            },
        )
    }
}

/// Replaces each move from `start` on by what `judge` makes of it, and drops those that it does not keep. There is no
/// branch, since none could be predicted.
#[inline(always)]
fn sift(moves: &mut Vec<ScoredMove>, start: usize, judge: impl Fn(ScoredMove) -> (ScoredMove, bool)) {
    let (list, mut kept) = (&mut moves[start..], 0);
    for place in 0..list.len() {
        let (scored, keeps) = judge(list[place]);
        list[kept] = scored;
        kept += usize::from(keeps);
    }
    moves.truncate(start + kept);
}

/// The logarithm of the sum of the exponentials, all in hundredths. Each term is rounded to a power of two, so that
/// every processor agrees.
#[inline(always)]
fn log_sum_exp(moves: &[ScoredMove]) -> i32 {
    let logits = moves.iter().map(|scored| scored.rating());
    const ONE: u32 = 1 << 16;
    let best = logits.clone().max().unwrap_or(0);
    let halvings = |logit: i32| ((best - logit + DOUBLING / 2) as u32 / DOUBLING as u32).min(31);
    let sum = logits.map(|logit| ONE >> halvings(logit)).sum::<u32>().max(ONE);
    // Between two powers of two, the logarithm is taken to be a straight line.
    let (doublings, rest) = (sum.ilog2() - ONE.ilog2(), (sum >> (sum.ilog2() - 8)) % 256);
    best + (doublings * 256 + rest) as i32 * DOUBLING / 256
}

#[cfg(test)]
mod tests {
    use super::super::Settings;
    use super::super::worker::tests::with_worker;
    use super::*;
    use crate::eval::Evaluator;
    use crate::rules::{Game, Position, Variant, samples};

    const PRUNED: Breadth = Breadth { is_pv: false, may_prune: true, is_first: false };

    fn likely(worker: &mut Worker<'_>, depth: i32, shortfall: i32, breadth: Breadth) -> Vec<ScoredMove> {
        let alpha = worker.frames[0].static_score + shortfall;
        let picker = MovePicker::new(None, [None; 2], worker.moves);
        worker.push_likely(Node { ply: 0, depth, alpha, beta: alpha + 1, cut_node: false }, breadth, &picker);
        std::mem::take(worker.moves)
    }

    fn in_positions(mut test: impl FnMut(&mut Worker<'_>)) {
        let settings = &Settings::new(Evaluator::shipped());
        for position in samples::scattered(41, 90).filter(|position| *position.variant() == Variant::default()) {
            with_worker(&Game::new(position), settings, &mut test);
        }
    }

    #[test]
    fn remembered_logits_give_the_moves_and_ratings_of_fresh_ones() {
        let (depths, mut remembered) = ([1, 2, 9, 2, 20], 0);
        in_positions(|worker| {
            let (position, in_turn) = (worker.frames[0].position, depths.map(|depth| likely(worker, depth, 0, PRUNED)));
            remembered += worker.memo.find(!position.hash()).iter().count();
            for (depth, moves) in depths.into_iter().zip(in_turn) {
                worker.memo.clear();
                assert_eq!(moves, likely(worker, depth, 0, PRUNED), "{position}");
                assert!(moves.iter().all(|scored| position.is_legal(scored.mv())), "{position}");
            }
        });
        assert!(remembered >= 10, "{remembered}");
    }

    #[test]
    fn a_node_far_under_alpha_keeps_fewer_moves_but_never_none_at_first() {
        let mut counts = [0; 3];
        in_positions(|worker| {
            let all = likely(worker, 1, 0, Breadth { may_prune: false, ..PRUNED });
            let [level, behind] = [0, 3 * UNIT].map(|shortfall| likely(worker, 1, shortfall, PRUNED));
            assert!(level.iter().all(|it| all.contains(it)) && behind.iter().all(|it| level.contains(it)));
            let first = likely(worker, 1, 3 * UNIT, Breadth { is_first: true, ..PRUNED });
            assert_eq!(first.iter().max(), all.iter().max());
            counts.iter_mut().zip([behind, level, all]).for_each(|(count, moves)| *count += moves.len());
        });
        assert!(counts.is_sorted_by(|fewer, more| 4 * fewer < 3 * more), "{counts:?}");
    }

    #[test]
    fn the_total_logit_is_near_the_exact_one() {
        let mut random = fastrand::Rng::with_seed(42);
        let mv = Position::start(Variant::default()).legal_moves()[0];
        for length in 1..300 {
            let logits: Vec<i32> = (0..length).map(|_| random.i32(-2000..900) >> random.u32(..4)).collect();
            let exact = 100.0 * logits.iter().map(|&logit| (f64::from(logit) / 100.0).exp()).sum::<f64>().ln();
            let moves: Vec<ScoredMove> = logits.iter().map(|&logit| ScoredMove::new(mv, logit)).collect();
            assert!((f64::from(log_sum_exp(&moves)) - exact).abs() < 30.0, "{logits:?}");
        }
    }
}
