//! The next own move of a line, where the first makes it possible. This is a fact about the board, whatever the reply.

use crate::explain::words::{a_tower, listed};
use crate::plan::Goal;
use crate::rules::Spelling::Marked;
use crate::rules::{Move, Operation, Position};

/// That move, if it builds something, with a clause such as `Bc1+d1, which would make a 6 on d1`.
pub(super) fn prepared(position: &Position, line: &[Move]) -> Option<(Move, String)> {
    let (&[first, _, next], side) = (line.first_chunk()?, position.side_to_move());
    let ready = position.after(first).with_turn(side);
    let made = ready.play(next).filter(|_| ready.taken_by(next).is_empty())?.board().mass(next.target());
    let builds = |position: &Position| Goal::Centre.site(position, next);
    let does_the_same =
        |after: Position| after.board().mass(next.target()) == made && builds(position) == builds(&ready);
    let purpose = match (builds(&ready), next.operation()) {
        _ if position.play(next).is_some_and(does_the_same) => return None,
        (cells, _) if cells.any() => format!("build a centre on {}", listed(cells)),
        (_, Operation::Birth) => format!("give birth to {}", a_tower(made)),
        (_, Operation::Merge) => format!("make {} on {}", a_tower(made), next.target()),
        _ => return None,
    };
    Some((next, format!("{}, which would {purpose}", ready.spell(next, Marked))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Variant};

    #[test]
    fn a_move_is_prepared_only_if_it_builds_what_it_could_not_before() {
        let clause = |moves: &str| {
            let game = Game::parse(&format!("7a/8/8/8/8/8/AA5D/BB3D2 w moves {moves}"), Variant::default()).unwrap();
            prepared(game.start(), game.moves()).map(|(_, clause)| clause)
        };
        assert_eq!(clause("Ba2+a1 Rh8-h7 Ba1+b1").unwrap(), "Ba1+b1, which would make a 5 on b1");
        assert_eq!(clause("Ba1+b1 Rh8-h7 Rf1-c1").unwrap(), "Rf1-c1, which would build a centre on b1 and c1");
        assert_eq!(clause("Rf1-h1 Rh8-h7 Ng1=2").unwrap(), "Ng1=2, which would give birth to a 2");
        assert_eq!(clause("Ra2-a3 Rh8-h7 Ba1+b1"), None);
        assert_eq!(clause("Ra2-a3 Rh8-h7 Ra3-a4"), None);
    }
}
