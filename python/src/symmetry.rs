//! The images of a position, a move and a game under a symmetry of the board, and with the colours swapped.

use dualchess_core::rules::{self, Game, Move, Position, PositionBuilder, Symmetry};
use pyo3::prelude::*;

use crate::errors::{Error, raise};

/// A symmetry by its number, which is the value of a `symmetry.Symmetry`.
pub fn numbered(number: i64, variant: &rules::Variant) -> PyResult<Symmetry> {
    let found = usize::try_from(number).ok().and_then(|number| Symmetry::all(variant).nth(number));
    found.ok_or_else(|| {
        let ((files, ranks), last) = (variant.size(), Symmetry::all(variant).count() - 1);
        raise::<Error>(format!("a board of {files} by {ranks} has the symmetries 0 to {last}, and not {number}"))
    })
}

/// The move that does in the position's image what a legal move does in the position.
pub fn move_image(symmetry: Symmetry, position: &Position, mv: Move) -> Move {
    let mut draft = position.draft(mv);
    for cell in std::iter::once(&mut draft.origin).chain(draft.steps.iter_mut().map(|step| &mut step.cell)) {
        *cell = symmetry.cell(*cell, position.variant());
    }
    draft.judge(&symmetry.position(position)).expect("no rule has a direction")
}

pub fn game_image(symmetry: Symmetry, game: &Game) -> Game {
    played(symmetry.position(game.start()), game.replay().map(|(before, mv)| move_image(symmetry, &before, mv)))
}

/// Every tower, and the turn, goes to the other side. The legal moves stay the same.
pub fn swapped_position(position: &Position) -> Position {
    let mut builder = PositionBuilder::from(*position);
    for (cell, tower) in position.towers() {
        builder.put(cell, !tower.side(), tower.mass());
    }
    builder.side_to_move(!position.side_to_move()).build().expect("the same towers fit the same board")
}

pub fn swapped_game(game: &Game) -> Game {
    played(swapped_position(game.start()), game.moves().iter().copied())
}

/// The game of some legal moves.
pub fn played(start: Position, moves: impl Iterator<Item = Move>) -> Game {
    let mut game = Game::new(start);
    moves.for_each(|mv| game.push(mv));
    game
}
