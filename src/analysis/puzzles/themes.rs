//! What a puzzle's solution shows.

use dualchess_core::rules::{Move, Operation, Position};

use super::Puzzle;

impl Puzzle {
    /// At least one, since the first move is either quiet or a capture.
    pub fn themes(&self) -> Vec<&'static str> {
        let uses = |operation| self.solvers_moves().any(|(_, mv)| mv.operation() == operation);
        let themes = [
            ("catapult", self.solvers_moves().any(|(position, mv)| position.is_shot(mv))),
            ("sowing", uses(Operation::Sow)),
            ("burst", uses(Operation::Burst)),
            ("sacrifice", self.has_sacrifice()),
            ("quiet", self.starts_quietly()),
            ("capture", !self.starts_quietly()),
        ];
        themes.into_iter().filter_map(|(name, applies)| applies.then_some(name)).collect()
    }

    fn solvers_moves(&self) -> impl Iterator<Item = (Position, Move)> {
        self.position.along(&self.line).step_by(2).take(self.moves)
    }

    fn starts_quietly(&self) -> bool {
        self.position.taken_by(self.line[0]).is_empty()
    }

    /// Whether the defence takes a tower that has just been put down, and more mass than it has just lost.
    fn has_sacrifice(&self) -> bool {
        let plies: Vec<_> = self.position.along(&self.line).take(2 * self.moves).collect();
        plies.chunks_exact(2).any(|pair| {
            let ((before, offer), (between, reply)) = (pair[0], pair[1]);
            let lost = between.board().mass_on(between.taken_by(reply));
            (between.taken_by(reply) & offer.touched()).any() && lost > before.board().mass_on(before.taken_by(offer))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::Kind;
    use super::*;
    use dualchess_core::rules::{Game, Variant};

    #[test]
    fn a_line_gets_the_themes_that_it_shows() {
        for (text, themes) in [
            ("8/2dd4/8/8/8/8/8/1BF5 w moves Gb1xc1xc7+d7", "catapult capture"),
            ("7a/8/8/8/3cb3/2D5/8/8 w moves Tc3-d3xd4+e4", "sowing capture"),
            ("7a/8/8/8/2b5/2DA4/8/8 w moves Sc3+d3xc4", "burst capture"),
            ("8/8/8/8/8/a7/8/A1E5 w moves Ra1-a2 Ba3+a2 Bc1+a2", "sacrifice quiet"),
            ("8/8/8/8/8/a7/8/A1E5 w moves Rc1-c2 Ra3-a2 Ba1+a2", "quiet"),
        ] {
            let game = Game::parse(text, Variant::default()).unwrap();
            let (position, line) = (*game.start(), game.moves().to_vec());
            assert_eq!(Puzzle { kind: Kind::Win, position, line, moves: 2, rating: 0 }.themes().join(" "), themes);
        }
    }
}
