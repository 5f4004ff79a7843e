//! A move with everything that its reasons are read from.

use crate::explain::words::Names;
use crate::field::hits::hitters;
use crate::ratings::is_crowded;
use crate::rules::{Bitboard, Cell, Game, Move, Outcome, Position, Side};
use crate::search::Line;

pub(super) struct Scene<'a> {
    pub line: &'a Line,
    pub mv: Move,
    pub mover: Side,
    pub before: Position,
    pub after: Position,
    /// How the move ends the game.
    pub outcome: Option<Outcome>,
    /// With very many moves on either side, no claim is made about hits.
    pub is_crowded: bool,
}

impl<'a> Scene<'a> {
    pub fn new(game: &Game, line: &'a Line) -> Scene<'a> {
        let (before, mv) = (*game.position(), line.pv[0]);
        let mut game = game.clone();
        game.push(mv);
        let (after, mover) = (*game.position(), before.side_to_move());
        let is_crowded = is_crowded(&before) || is_crowded(&after);
        Scene { line, mv, mover, before, after, outcome: game.outcome(), is_crowded }
    }

    pub fn names<'p>(&self, position: &'p Position) -> Names<'p> {
        Names { position, you: self.mover }
    }

    /// The cells whose contents the move changes.
    pub fn changed(&self) -> Bitboard {
        self.before.board().difference(self.after.board())
    }

    /// The opponent's answer in the best line.
    pub fn reply(&self) -> Option<Move> {
        self.line.pv.get(1).copied()
    }

    /// The enemy towers that could take an own one after the move.
    pub fn attackers(&self, cell: Cell) -> Bitboard {
        hitters(&self.after, cell, !self.mover, self.after.board().mass(cell))
    }
}
