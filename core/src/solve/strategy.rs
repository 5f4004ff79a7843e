//! Writes out the moves of a proved win.

use std::cmp::Reverse;

use super::finish::finishing_move;
use super::meter::Stopped;
use super::prover::{Answer, Prover};
use crate::record::pgn::{Line, Node};
use crate::rules::movegen::find_move;
use crate::rules::{Move, Position};

/// A move of a winning strategy and what follows: the winner's one answer, or every defence, the
/// longest first.
#[derive(Clone, Debug)]
pub struct Branch {
    pub mv: Move,
    pub next: Vec<Branch>,
}

/// Why a strategy does not answer every defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// It has more moves than were wanted. Its main line is whole.
    TooLarge,
    /// The search was stopped. Even its main line may end early.
    Stopped,
}

/// How much of a strategy is wanted, and whether all of it fitted.
pub(super) struct Extent {
    /// How many more moves may be added before other defences are left out.
    room: usize,
    pub cut: Option<Cut>,
}

impl Extent {
    pub fn up_to(moves: usize) -> Extent {
        Extent { room: moves, cut: None }
    }

    /// Whether to write out the move that comes at this place among its alternatives.
    pub fn admits(&mut self, place: usize) -> bool {
        self.room = self.room.saturating_sub(1);
        if place > 0 && self.room == 0 {
            self.cut.get_or_insert(Cut::TooLarge);
        }
        (place == 0 || self.room > 0) && self.cut != Some(Cut::Stopped)
    }
}

pub(super) fn main_line(branches: &[Branch]) -> Vec<Move> {
    std::iter::successors(branches.first(), |branch| branch.next.first()).map(|branch| branch.mv).collect()
}

/// A strategy as a line of PGN, in which each other defence is a variation.
pub(super) fn variations(branches: &[Branch]) -> Line {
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
    /// The strategy of a root whose shortest win takes exactly `plies`, beginning with `first` if that is given.
    pub(super) fn strategy(&mut self, plies: u8, first: Option<Move>, extent: &mut Extent) -> Vec<Branch> {
        self.with_grace(|prover| prover.unfold_root(plies, first, extent))
    }

    /// The line of a win that `first` forces in exactly `plies`, against the longest defence. It ends
    /// early if the search is stopped.
    pub fn line(&mut self, plies: u8, first: Option<Move>) -> Vec<Move> {
        main_line(&self.strategy(plies, first, &mut Extent::up_to(0)))
    }

    /// A move after which the opponent never wins, when a search of `plies` has shown that there is one.
    pub(super) fn lasting_escape(&mut self, plies: u8) -> Option<Move> {
        let root = self.root;
        self.set_horizon(plies);
        self.history.enter(root.hash());
        let escape = self.with_grace(|prover| prover.move_with_answer(&root, plies, Answer::Never));
        self.history.leave(root.hash());
        escape.unwrap_or_default()
    }

    fn with_grace<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut meter = self.meter;
        self.meter = meter.with_grace();
        let result = work(self);
        meter.resume_after(self.meter);
        self.meter = meter;
        result
    }

    pub(super) fn unfold_root(&mut self, plies: u8, first: Option<Move>, extent: &mut Extent) -> Vec<Branch> {
        self.set_horizon(plies);
        self.unfold(&self.root.clone(), plies, first, extent)
    }

    fn unfold(&mut self, position: &Position, plies: u8, first: Option<Move>, extent: &mut Extent) -> Vec<Branch> {
        self.history.enter(position.hash());
        let choices = match first {
            _ if plies.is_multiple_of(2) => self.defences(position, plies),
            Some(mv) => Ok(vec![(mv, plies - 1)]),
            None => self.winning_move(position, plies).map(|mv| Vec::from_iter(mv.map(|mv| (mv, plies - 1)))),
        };
        if choices.is_err() {
            extent.cut = Some(Cut::Stopped);
        }
        let mut branches = Vec::new();
        for (place, (mv, plies)) in choices.into_iter().flatten().enumerate() {
            if extent.admits(place) {
                branches.push(Branch { mv, next: self.unfold(&position.after(mv), plies, None, extent) });
            }
        }
        self.history.leave(position.hash());
        branches
    }

    fn winning_move(&mut self, position: &Position, plies: u8) -> Result<Option<Move>, Stopped> {
        match self.known_win(position, plies) {
            Some(mv) => Ok(Some(mv)),
            None if plies == 1 => finishing_move(position, &mut self.meter),
            None => self.move_with_answer(position, plies, Answer::Yes),
        }
    }

    fn move_with_answer(&mut self, position: &Position, plies: u8, wanted: Answer) -> Result<Option<Move>, Stopped> {
        let stored = self.stored_move(position, plies).filter(|&mv| position.is_legal(mv));
        let mut attempt = |mv: Move| match self.answer(&position.after(mv), plies - 1) {
            Ok(answer) => (answer == wanted).then_some(Ok(mv)),
            Err(stopped) => Some(Err(stopped)),
        };
        stored.and_then(&mut attempt).or_else(|| find_move(position, attempt)).transpose()
    }

    /// Every move of the loser, with the plies that the shortest win then takes, the longest first.
    fn defences(&mut self, position: &Position, plies: u8) -> Result<Vec<(Move, u8)>, Stopped> {
        let mut defences = Vec::new();
        let mut add = |mv| {
            let (next, mut needed) = (position.after(mv), 1);
            while needed < plies - 1 && self.answer(&next, needed)? != Answer::Yes {
                needed += 2;
            }
            defences.push((mv, needed));
            self.meter.count_work(1)
        };
        if let Some(stopped) = find_move(position, |mv| add(mv).err()) {
            return Err(stopped);
        }
        defences.sort_by_key(|&(_, plies)| Reverse(plies));
        Ok(defences)
    }
}
