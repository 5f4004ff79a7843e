//! Hands out a position's moves one at a time, and generates each kind only when it is needed.

use super::candidates::{GAIN_SCALE, Guide, Rated, push_quiets, push_takes};
use crate::coefficients::search::SOWINGS_KEPT;
use crate::rules::{Move, Position};

/// Of the moves that are no candidates, only this many of the most gainful are ever tried.
/// Positions with more are artificial, and no search could finish in them otherwise.
pub(super) const REST_LIMIT: usize = 4096;

/// The kinds of moves, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// The table's move.
    Hint,
    /// Takes that are not expected to lose mass.
    GoodTakes,
    /// Quiet moves that caused a cut at the same ply.
    Killers,
    Quiets,
    BadTakes,
    /// Every legal move that is no candidate.
    Rest,
    Done,
}

/// Which kinds of moves are still wanted.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub quiets: bool,
    pub quiet_splits: bool,
    pub rest: bool,
}

/// All plies keep their moves on one stack; this one's begin at `first`.
pub(super) struct Picker {
    stage: Stage,
    /// The table's move and the killers, until they are found illegal.
    early: [Option<Move>; 3],
    early_tried: usize,
    first: usize,
    /// The moves of this stage that have not been handed out.
    pending: std::ops::Range<usize>,
    bad_takes: std::ops::Range<usize>,
}

impl Picker {
    /// `hint` is legal.
    #[inline(always)]
    pub fn new(hint: Option<Move>, killers: [Option<Move>; 2], stack: &[Rated]) -> Picker {
        let first = stack.len();
        Picker {
            stage: Stage::Hint,
            early: [hint, killers[0], killers[1]],
            early_tried: 0,
            first,
            pending: first..first,
            bad_takes: first..first,
        }
    }

    /// Hands out only these legal moves, `hint` first if it is one of them.
    pub fn among(moves: &[Move], hint: Option<Move>, stack: &mut Vec<Rated>) -> Picker {
        let mut picker = Picker::new(None, [None; 2], stack);
        stack.extend(moves.iter().map(|&mv| Rated { mv, rating: i32::from(Some(mv) == hint) }));
        (picker.stage, picker.pending) = (Stage::Rest, picker.first..stack.len());
        picker
    }

    /// The stage of the move handed out last.
    #[inline(always)]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Gives this ply's part of the stack back.
    #[inline(always)]
    pub fn finish(self, stack: &mut Vec<Rated>) {
        stack.truncate(self.first);
    }

    #[inline(always)]
    pub fn next(&mut self, guide: Guide<'_>, wanted: Wanted, stack: &mut Vec<Rated>) -> Option<Rated> {
        loop {
            let found = match self.stage {
                Stage::Hint if self.early_tried == 0 => {
                    self.early_tried = 1;
                    self.early[0].map(|mv| Rated { mv, rating: 0 })
                }
                Stage::Hint => None,
                Stage::GoodTakes => self.best_pending(stack, 0),
                Stage::Killers if wanted.quiets => self.next_killer(guide),
                Stage::Quiets if wanted.quiets => self.best_pending(stack, i32::MIN),
                Stage::Killers | Stage::Quiets => None,
                Stage::BadTakes => self.best_pending(stack, i32::MIN),
                Stage::Rest if wanted.rest => self.best_pending(stack, i32::MIN),
                Stage::Rest | Stage::Done => return None,
            };
            if found.is_some() {
                return found;
            }
            self.advance(guide, wanted, stack);
        }
    }

    #[inline(always)]
    fn advance(&mut self, guide: Guide<'_>, wanted: Wanted, stack: &mut Vec<Rated>) {
        let start = stack.len();
        self.stage = match self.stage {
            Stage::Hint => {
                push_takes(guide.position, guide.pressure, guide.coefficients[SOWINGS_KEPT] as usize, stack);
                self.pending = start..stack.len();
                Stage::GoodTakes
            }
            Stage::GoodTakes => {
                self.bad_takes = self.pending.clone();
                Stage::Killers
            }
            Stage::Killers => {
                if wanted.quiets {
                    push_quiets(guide, wanted.quiet_splits, stack);
                }
                self.pending = start..stack.len();
                Stage::Quiets
            }
            Stage::Quiets => {
                self.pending = self.bad_takes.clone();
                Stage::BadTakes
            }
            Stage::BadTakes if wanted.rest => {
                push_rest(guide.position, self.first, stack);
                self.pending = start..stack.len();
                Stage::Rest
            }
            _ => Stage::Done,
        };
    }

    #[inline(always)]
    fn next_killer(&mut self, guide: Guide<'_>) -> Option<Rated> {
        while let Some(&killer) = self.early.get(self.early_tried) {
            let usable = |&mv: &Move| {
                Some(mv) != self.early[0] && guide.position.taken_by(mv).is_empty() && guide.position.is_legal(mv)
            };
            let killer = killer.filter(usable);
            self.early[self.early_tried] = killer;
            self.early_tried += 1;
            if let Some(mv) = killer {
                return Some(Rated { mv, rating: guide.history.score(guide.position, mv) });
            }
        }
        None
    }

    /// One step of a selection sort: most nodes end after a few moves.
    #[inline(always)]
    fn best_pending(&mut self, stack: &mut [Rated], least: i32) -> Option<Rated> {
        loop {
            let pending = &mut stack[self.pending.clone()];
            let keys = pending
                .iter()
                .enumerate()
                .map(|(index, rated)| i64::from(rated.rating) << 32 | i64::from(!(index as u32)));
            let index = !(keys.max()? as u32) as usize;
            if pending[index].rating < least {
                return None;
            }
            pending.swap(0, index);
            self.pending.start += 1;
            if !self.early[..self.early_tried].contains(&Some(pending[0].mv)) {
                return Some(pending[0]);
            }
        }
    }
}

/// Appends the legal moves that are not on the stack from `first` on, rated by the mass they win.
#[cold]
fn push_rest(position: &Position, first: usize, stack: &mut Vec<Rated>) {
    let mut known: Vec<Move> = stack[first..].iter().map(|rated| rated.mv).collect();
    known.sort_unstable();
    let mut moves = position.legal_moves();
    moves.retain(|mv| known.binary_search(mv).is_err());
    let rate = |mv| Rated { mv, rating: position.swing(mv) * GAIN_SCALE };
    let start = stack.len();
    for batch in moves.chunks(4 * REST_LIMIT) {
        stack.extend(batch.iter().copied().map(rate));
        if stack.len() - start > REST_LIMIT {
            stack[start..].select_nth_unstable_by_key(REST_LIMIT, |rated| -rated.rating);
            stack.truncate(start + REST_LIMIT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coefficients::Coefficients;
    use crate::field::Pressure;
    use crate::rules::samples;
    use crate::search::history::History;

    #[test]
    fn every_legal_move_comes_once_and_in_its_stage() {
        let (history, coefficients, mut random) =
            (History::new(), Coefficients::default(), fastrand::Rng::with_seed(9));
        let mut foreign = Vec::new();
        for position in samples::scattered(10, 400) {
            let mut legal = position.legal_moves();
            if legal.len() > REST_LIMIT {
                continue;
            }
            let guide = Guide {
                position: &position,
                pressure: &Pressure::new(&position),
                history: &history,
                coefficients: &coefficients,
            };
            let [hint, killer] = [(); 2].map(|()| random.choice(&legal).copied());
            let other = random.choice(&foreign).copied().filter(|&mv| Some(mv) != killer);
            let (mut stack, mut picked) = (Vec::new(), Vec::new());
            let mut picker = Picker::new(hint, [killer, other], &stack);
            while let Some(Rated { mv, .. }) =
                picker.next(guide, Wanted { quiets: true, quiet_splits: true, rest: true }, &mut stack)
            {
                match picker.stage() {
                    Stage::GoodTakes | Stage::BadTakes => assert!(position.taken_by(mv).any()),
                    Stage::Killers | Stage::Quiets => assert!(position.taken_by(mv).is_empty()),
                    _ => {}
                }
                picked.push(mv);
            }
            picked.sort();
            legal.sort();
            assert_eq!(picked, legal, "{position:?}");
            foreign = legal;
        }
    }
}
