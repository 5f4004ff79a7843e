//! Moves with ratings, as the search and the policy list them.

use super::Move;

/// A move and its rating in one word, which orders by the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScoredMove(i64);

impl ScoredMove {
    /// Above every rated move, and so little that no difference overflows.
    pub const TOP: ScoredMove = ScoredMove(1 << 62);

    #[inline(always)]
    pub fn new(mv: Move, rating: i32) -> ScoredMove {
        ScoredMove(i64::from(rating) << Move::BITS | mv.bits() as i64)
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move::from_bits(self.0 as u64 & ((1 << Move::BITS) - 1)).expect("a move's bits are not zero")
    }

    #[inline(always)]
    pub fn rating(self) -> i32 {
        (self.0 >> Move::BITS) as i32
    }

    /// The best of `moves` that comes after this one. Nothing is moved, so the scan vectorises, and
    /// a move that is listed twice comes once.
    #[inline(always)]
    pub fn next_in(self, moves: &[ScoredMove]) -> Option<ScoredMove> {
        // After this wrapping sum, the moves under this one are positive and keep their order. With a
        // plain filter in place of the four lanes, the whole search is 7% slower.
        let shift = i64::MIN.wrapping_sub(self.0);
        let shifted = |rated: &ScoredMove| rated.0.wrapping_add(shift);
        let best = match moves.last_chunk::<4>() {
            Some(last) => {
                let mut lanes = last.each_ref().map(shifted);
                for chunk in moves.as_chunks::<4>().0 {
                    lanes = std::array::from_fn(|lane| lanes[lane].max(shifted(&chunk[lane])));
                }
                lanes[0].max(lanes[1]).max(lanes[2].max(lanes[3]))
            }
            None => moves.iter().map(shifted).max()?,
        };
        (best >= 0).then_some(ScoredMove(best.wrapping_sub(shift)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::samples;

    #[test]
    fn the_scan_gives_the_moves_in_sorted_order_and_each_once() {
        let mut random = fastrand::Rng::with_seed(21);
        for position in samples::scattered(22, 200) {
            let legal = position.legal_moves();
            let mut draw =
                || Some(ScoredMove::new(*random.choice(&legal)?, random.i32(-1 << 22..1 << 22) >> random.u32(..24)));
            let mut moves: Vec<ScoredMove> = std::iter::from_fn(&mut draw).take(legal.len() % 23).collect();
            moves.extend(moves.first().copied());
            let scanned: Vec<ScoredMove> =
                std::iter::successors(ScoredMove::TOP.next_in(&moves), |last| last.next_in(&moves)).collect();
            moves.sort_by(|a, b| b.cmp(a));
            moves.dedup();
            assert_eq!(scanned, moves);
        }
    }
}
