//! A move with everything that its reasons are read from.

use super::takes::Takes;
use crate::explain::words::Names;
use crate::ratings::is_crowded;
use crate::rules::{Bitboard, Game, Move, Outcome, Position, Side};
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
    /// What the opponent could take before the move, and can after it.
    pub dangers_before: Takes,
    pub dangers_after: Takes,
}

impl<'a> Scene<'a> {
    pub fn new(game: &Game, line: &'a Line) -> Scene<'a> {
        let (before, mv) = (*game.position(), line.pv[0]);
        let mut game = game.clone();
        game.push(mv);
        let (after, mover) = (*game.position(), before.side_to_move());
        let is_crowded = is_crowded(&before) || is_crowded(&after);
        let takes = |position| if is_crowded { Takes::none(&position) } else { Takes::new(&position, !mover) };
        let [dangers_before, dangers_after] = [before, after].map(takes);
        Scene { line, mv, mover, before, after, outcome: game.outcome(), is_crowded, dangers_before, dangers_after }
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

    /// The towers that the reply takes.
    pub fn lost_to_the_reply(&self) -> Bitboard {
        self.reply().map_or(Bitboard::EMPTY, |reply| self.after.taken_by(reply))
    }

    /// The mover's next move in the best line, and the position in which it is played.
    pub fn sequel(&self) -> Option<(Position, Move)> {
        self.before.along(&self.line.pv).nth(2)
    }
}
