//! Unfolds a proved win into its moves.

use std::cmp::Reverse;

use super::finish::finishing_move;
use super::prover::{Answer, Prover};
use crate::record::pgn::{Line, Node};
use crate::rules::{Move, Position};

/// A move of a winning strategy and what follows: the winner's one answer, or every defence, the
/// longest first.
#[derive(Clone, Debug)]
pub struct Branch {
    pub mv: Move,
    pub next: Vec<Branch>,
}

/// How much of a strategy is wanted. The main line always comes whole.
pub(super) struct Extent {
    /// How many more moves may be added before other defences are left out.
    room: usize,
    pub is_whole: bool,
}

impl Extent {
    pub fn up_to(moves: usize) -> Extent {
        Extent { room: moves, is_whole: true }
    }

    /// Whether to unfold the move that comes at this place among its alternatives.
    pub fn admits(&mut self, place: usize) -> bool {
        self.room = self.room.saturating_sub(1);
        self.is_whole &= place == 0 || self.room > 0;
        place == 0 || self.room > 0
    }
}

pub(super) fn main_line(branches: &[Branch]) -> Vec<Move> {
    std::iter::successors(branches.first(), |branch| branch.next.first()).map(|branch| branch.mv).collect()
}

/// A strategy as a line of PGN, in which each other defence is a variation.
pub fn variations(branches: &[Branch]) -> Line {
    let mut line = Line::default();
    for choices in std::iter::successors(Some(branches), |choices| Some(&choices.first()?.next)) {
        if let [main, others @ ..] = choices {
            let variations = others.chunks(1).map(variations).collect();
            line.nodes.push(Node { variations, ..Node::new(main.mv) });
        }
    }
    line
}

impl Prover<'_> {
    /// The strategy of a root whose shortest win takes exactly `plies`, beginning with `first` if
    /// that is given. Nothing stops this: it only goes over what has been proved.
    pub(super) fn strategy(&mut self, plies: u8, first: Option<Move>, extent: &mut Extent) -> Vec<Branch> {
        let node_limit = self.node_limit.take();
        self.set_horizon(plies);
        let branches = self.unfold(&self.root.clone(), plies, first, extent);
        self.node_limit = node_limit;
        branches
    }

    /// The line of a win that `first` forces in exactly `plies`, against the longest defence.
    pub fn line(&mut self, plies: u8, first: Option<Move>) -> Vec<Move> {
        main_line(&self.strategy(plies, first, &mut Extent::up_to(0)))
    }

    /// A move after which the opponent never wins, when a search of `plies` has shown that there is one.
    pub(super) fn lasting_escape(&mut self, plies: u8) -> Option<Move> {
        let (root, node_limit) = (self.root, self.node_limit.take());
        self.set_horizon(plies);
        self.history.enter(root.hash());
        let escape = self.move_with_answer(&root, plies, Answer::Never);
        self.history.leave(root.hash());
        self.node_limit = node_limit;
        escape
    }

    fn unfold(&mut self, position: &Position, plies: u8, first: Option<Move>, extent: &mut Extent) -> Vec<Branch> {
        self.history.enter(position.hash());
        let choices = if plies.is_multiple_of(2) {
            self.defences(position, plies)
        } else {
            Vec::from_iter(first.or_else(|| self.winning_move(position, plies)).map(|mv| (mv, plies - 1)))
        };
        let mut branches = Vec::new();
        for (place, (mv, plies)) in choices.into_iter().enumerate() {
            if extent.admits(place) {
                branches.push(Branch { mv, next: self.unfold(&position.after(mv), plies, None, extent) });
            }
        }
        self.history.leave(position.hash());
        branches
    }

    fn winning_move(&mut self, position: &Position, plies: u8) -> Option<Move> {
        if plies == 1 { finishing_move(position) } else { self.move_with_answer(position, plies, Answer::Yes) }
    }

    fn move_with_answer(&mut self, position: &Position, plies: u8, wanted: Answer) -> Option<Move> {
        let stored = self.stored_move(position, plies).filter(|&mv| position.is_legal(mv));
        let mut moves = stored.into_iter().chain(position.legal_moves());
        moves.find(|&mv| self.answer(&position.after(mv), plies - 1) == Ok(wanted))
    }

    /// Every move of the loser, with the plies that the shortest win then takes, the longest first.
    fn defences(&mut self, position: &Position, plies: u8) -> Vec<(Move, u8)> {
        let mut lasts = |mv| {
            let next = position.after(mv);
            let shorter = (1..plies - 1).step_by(2).find(|&plies| self.answer(&next, plies) == Ok(Answer::Yes));
            (mv, shorter.unwrap_or(plies - 1))
        };
        let mut defences: Vec<_> = position.legal_moves().into_iter().map(&mut lasts).collect();
        defences.sort_by_key(|&(_, plies)| Reverse(plies));
        defences
    }
}
