//! What one side could take if it were its turn.

use crate::eval::exchange;
use crate::field::Pressure;
use crate::ratings::listable_moves;
use crate::rules::{Bitboard, Cell, Move, Position, Side};

/// The move with which one tower takes another, and most mass besides.
#[derive(Clone, Copy)]
pub(super) struct Take {
    pub mv: Move,
    pub victim: Cell,
    /// An estimate of the mass that it wins once the answer is counted. It only chooses what to
    /// mention: no sentence claims it.
    pub worth: i32,
}

impl Take {
    pub fn attacker(self) -> Cell {
        self.mv.origin()
    }
}

pub(super) struct Takes {
    /// The board, with the taker to move.
    pub position: Position,
    /// One for each attacker and victim, the best first.
    all: Vec<Take>,
    /// A move that takes every enemy tower.
    pub winning: Option<Move>,
}

impl Takes {
    pub fn none(position: &Position) -> Takes {
        Takes { position: *position, all: Vec::new(), winning: None }
    }

    pub fn new(position: &Position, taker: Side) -> Takes {
        let position = position.with_turn(taker);
        let mut best = vec![[None::<(i32, Move)>; 64]; 64];
        let mut winning = None;
        for mv in listable_moves(&position).into_iter().filter(|&mv| position.taken_by(mv).any()) {
            let (victims, swing) = (position.taken_by(mv), position.swing(mv));
            winning = winning.or((victims == position.theirs()).then_some(mv));
            for victim in victims {
                let known = &mut best[mv.origin().index()][victim.index()];
                if known.is_none_or(|(most, _)| swing > most) {
                    *known = Some((swing, mv));
                }
            }
        }
        let pairs =
            position.ours().into_iter().flat_map(|from| position.theirs().into_iter().map(move |to| (from, to)));
        let take = |(attacker, victim): (Cell, Cell)| {
            best[attacker.index()][victim.index()].map(|(_, mv)| Take { mv, victim, worth: worth(&position, mv) })
        };
        let mut all: Vec<Take> = pairs.filter_map(take).collect();
        all.sort_by_key(|take| (-take.worth, std::cmp::Reverse(position.board().mass(take.victim))));
        Takes { position, all, winning }
    }

    /// The takes that seem to win mass, the best first.
    pub fn threats(&self) -> impl Iterator<Item = Take> {
        self.all.iter().copied().filter(|take| take.worth > 0)
    }

    pub fn threatens(&self, victim: Cell) -> bool {
        self.threats().any(|take| take.victim == victim)
    }

    /// Every way to take a tower, the best first.
    pub fn on(&self, victim: Cell) -> impl Iterator<Item = Take> {
        self.all.iter().copied().filter(move |take| take.victim == victim)
    }

    pub fn between(&self, attacker: Cell, victim: Cell) -> Option<Take> {
        self.on(victim).find(|take| take.attacker() == attacker)
    }
}

fn worth(position: &Position, mv: Move) -> i32 {
    let after = position.after(mv).with_turn(position.side_to_move());
    let pressure = Pressure::new(&after);
    let risk = |cell| exchange::see(&after, &pressure, cell, after.board().mass(cell), Bitboard::EMPTY);
    position.swing(mv) - (mv.touched() & after.ours()).into_iter().map(risk).max().unwrap_or(0)
}
