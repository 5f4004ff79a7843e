//! Hands out a position's moves one at a time, and generates each kind only when it is needed.

use super::candidates::{GAIN_SCALE, OrderingContext, is_playable, push_takes};
use crate::coefficients::search::SOWINGS_KEPT;
use crate::rules::movegen::generate_about;
use crate::rules::{Move, Position, ScoredMove};

/// No more than about this many of the moves that are no candidates are tried. Positions with more
/// are artificial, and no search could finish in them otherwise.
pub(super) const REST_LIMIT: usize = 4096;

/// The kinds of moves, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// The table's move.
    TtMove,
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
    pub rest: Rest,
}

/// Which of the moves that are no candidates are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rest {
    None,
    /// Those that win mass.
    Gains,
    All,
}

/// What decides how many of the quiet moves are listed.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    pub is_pv: bool,
    pub may_prune: bool,
    /// Whether no move has been tried yet.
    pub is_first: bool,
}

/// What a picker has to offer.
pub(super) enum Picked {
    Move(ScoredMove),
    /// The caller is to put the quiet moves on the stack, and then to call [`MovePicker::begin_quiets`].
    QuietsAreDue,
    Nothing,
}

/// All plies keep their moves on one stack; this one's begin at `first`.
pub(super) struct MovePicker {
    stage: Stage,
    /// The table's move and the killers, until they are found illegal.
    early: [Option<Move>; 3],
    early_tried: usize,
    first: usize,
    /// This stage's moves, and where the takes were left for the quiet moves.
    pending: Pending,
    bad_takes: Pending,
}

/// The moves of a part of the stack that have not been handed out: the best, and all rated lower.
#[derive(Clone, Copy)]
struct Pending {
    start: usize,
    end: usize,
    best: Option<ScoredMove>,
}

impl Pending {
    const NONE: Pending = Pending { start: 0, end: 0, best: None };

    /// From `start` to the top of the stack.
    #[inline(always)]
    fn from(start: usize, stack: &[ScoredMove]) -> Pending {
        Pending { start, end: stack.len(), best: ScoredMove::TOP.next_in(&stack[start..]) }
    }

    /// The same with the best last, for the rest: they are many, and nearly always all tried.
    #[cold]
    fn sorted(start: usize, stack: &mut [ScoredMove]) -> Pending {
        stack[start..].sort_unstable();
        Pending { start, end: stack.len(), best: stack[start..].last().copied() }
    }
}

impl MovePicker {
    /// `tt_move` is legal.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killers: [Option<Move>; 2], stack: &[ScoredMove]) -> MovePicker {
        MovePicker {
            stage: Stage::TtMove,
            early: [tt_move, killers[0], killers[1]],
            early_tried: 0,
            first: stack.len(),
            pending: Pending::NONE,
            bad_takes: Pending::NONE,
        }
    }

    /// Hands out only these legal moves, `tt_move` first if it is one of them.
    pub fn among(moves: &[Move], tt_move: Option<Move>, stack: &mut Vec<ScoredMove>) -> MovePicker {
        let mut picker = MovePicker::new(None, [None; 2], stack);
        stack.extend(moves.iter().map(|&mv| ScoredMove::new(mv, i32::from(Some(mv) == tt_move))));
        (picker.stage, picker.pending) = (Stage::Rest, Pending::sorted(picker.first, stack));
        picker
    }

    /// The stage of the move handed out last.
    #[inline(always)]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The move that is likely to be handed out next.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<Move> {
        self.pending.best.map(ScoredMove::mv)
    }

    /// Whether a move has been handed out as the table's or as a killer.
    #[inline(always)]
    pub fn came_early(&self, mv: Move) -> bool {
        self.early[..self.early_tried].contains(&Some(mv))
    }

    /// Whether a move is among those generated so far.
    pub fn has_listed(&self, mv: Move, stack: &[ScoredMove]) -> bool {
        stack[self.first..].iter().any(|scored| scored.mv() == mv)
    }

    #[inline(always)]
    pub fn begin_quiets(&mut self, stack: &[ScoredMove]) {
        self.pending = Pending::from(self.pending.start, stack);
    }

    /// Gives this ply's part of the stack back.
    #[inline(always)]
    pub fn finish(self, stack: &mut Vec<ScoredMove>) {
        stack.truncate(self.first);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn next(&mut self, ordering: OrderingContext<'_>, wanted: Wanted, stack: &mut Vec<ScoredMove>) -> Picked {
        loop {
            let found = match self.stage {
                Stage::TtMove if self.early_tried == 0 => {
                    self.early_tried = 1;
                    self.early[0].map(|mv| ScoredMove::new(mv, 0))
                }
                Stage::TtMove => None,
                Stage::Killers if wanted.quiets => self.next_killer(ordering),
                Stage::Killers => None,
                Stage::Quiets if !wanted.quiets => None,
                Stage::Rest if wanted.rest == Rest::None => return Picked::Nothing,
                Stage::Rest
                    if wanted.rest == Rest::Gains && self.pending.best.is_some_and(|best| best.rating() <= 0) =>
                {
                    return Picked::Nothing;
                }
                Stage::GoodTakes | Stage::Quiets | Stage::BadTakes | Stage::Rest => {
                    self.best_pending(ordering.position, stack)
                }
                Stage::Done => return Picked::Nothing,
            };
            if let Some(found) = found {
                return Picked::Move(found);
            }
            self.advance(ordering, wanted, stack);
            if self.stage == Stage::Quiets && wanted.quiets {
                return Picked::QuietsAreDue;
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, ordering: OrderingContext<'_>, wanted: Wanted, stack: &mut Vec<ScoredMove>) {
        let start = stack.len();
        self.stage = match self.stage {
            Stage::TtMove => {
                let sowings = ordering.coefficients[SOWINGS_KEPT] as usize;
                push_takes(ordering.position, ordering.pressure, sowings, i32::MIN, stack);
                self.pending = Pending::from(start, stack);
                Stage::GoodTakes
            }
            Stage::GoodTakes => {
                self.bad_takes = self.pending;
                Stage::Killers
            }
            Stage::Killers => {
                self.pending = Pending { start, ..Pending::NONE };
                Stage::Quiets
            }
            Stage::Quiets => {
                self.pending = self.bad_takes;
                Stage::BadTakes
            }
            Stage::BadTakes if wanted.rest != Rest::None => {
                push_rest(ordering.position, self.first, stack);
                self.pending = Pending::sorted(start, stack);
                Stage::Rest
            }
            _ => Stage::Done,
        };
    }

    #[inline(always)]
    fn next_killer(&mut self, ordering: OrderingContext<'_>) -> Option<ScoredMove> {
        while let Some(&killer) = self.early.get(self.early_tried) {
            let usable = |&mv: &Move| {
                Some(mv) != self.early[0] && ordering.position.taken_by(mv).is_empty() && ordering.position.is_legal(mv)
            };
            let killer = killer.filter(usable);
            self.early[self.early_tried] = killer;
            self.early_tried += 1;
            if let Some(mv) = killer {
                return Some(ScoredMove::new(mv, ordering.history_of(mv)));
            }
        }
        None
    }

    /// Only the rest is sorted, since most nodes end after a few moves.
    #[inline(always)]
    fn best_pending(&mut self, position: &Position, stack: &[ScoredMove]) -> Option<ScoredMove> {
        loop {
            let best = self.pending.best?;
            if self.stage == Stage::GoodTakes && best.rating() < 0 {
                return None;
            }
            let Pending { start, end, .. } = &mut self.pending;
            self.pending.best = if self.stage == Stage::Rest {
                *end -= 1;
                stack[*start..*end].last().copied()
            } else {
                best.next_in(&stack[*start..*end])
            };
            if !self.came_early(best.mv()) && is_playable(best.mv(), position) {
                return Some(best);
            }
        }
    }
}

/// Appends the legal moves that are not on the stack from `first` on, rated by the mass they win.
#[cold]
fn push_rest(position: &Position, first: usize, stack: &mut Vec<ScoredMove>) {
    let mut known: Vec<Move> = stack[first..].iter().map(|rated| rated.mv()).collect();
    known.sort_unstable();
    let mut moves = Vec::new();
    generate_about(position, REST_LIMIT, &mut moves);
    moves.retain(|mv| known.binary_search(mv).is_err());
    stack.extend(moves.into_iter().map(|mv| ScoredMove::new(mv, position.swing(mv) * GAIN_SCALE)));
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::Settings;
    use super::super::node::Node;
    use super::super::worker::tests::with_worker;
    use super::*;
    use crate::eval::Evaluator;
    use crate::rules::{Game, samples};

    #[test]
    fn every_legal_move_comes_once_and_in_its_stage() {
        let (mut random, mut foreign) = (fastrand::Rng::with_seed(9), Vec::new());
        let evaluations = [Evaluator::shipped(), Arc::default()].map(Settings::new);
        let (wanted, breadth) =
            (Wanted { quiets: true, rest: Rest::All }, Breadth { is_pv: false, may_prune: true, is_first: false });
        for (position, settings) in samples::scattered(10, 400).zip(evaluations.iter().cycle()) {
            let mut legal = position.legal_moves();
            if legal.len() > REST_LIMIT {
                continue;
            }
            let [tt_move, killer] = [(); 2].map(|()| random.choice(&legal).copied());
            let other = random.choice(&foreign).copied().filter(|&mv| Some(mv) != killer);
            let (node, mut picked) = (Node { ply: 0, depth: 3, alpha: 0, beta: 1, cut_node: false }, Vec::new());
            with_worker(&Game::new(position), settings, |worker| {
                let mut picker = MovePicker::new(tt_move, [killer, other], worker.moves);
                while let Some(mv) = worker.next_move(node, &mut picker, wanted, breadth).map(ScoredMove::mv) {
                    match picker.stage() {
                        Stage::GoodTakes | Stage::BadTakes => assert!(position.taken_by(mv).any()),
                        Stage::Killers => assert!(position.taken_by(mv).is_empty()),
                        // The policy's choice among all sowings and chains comes with the quiet moves.
                        Stage::Quiets => assert!(position.taken_by(mv).is_empty() || worker.policy_depth == 1),
                        _ => {}
                    }
                    picked.push(mv);
                }
            });
            picked.sort();
            legal.sort();
            assert_eq!(picked, legal, "{position:?}");
            foreign = legal;
        }
    }
}
