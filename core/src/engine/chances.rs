//! A line's winning chances: certain where the result is, and otherwise estimated from its score.

use super::Options;
use crate::explain::Chances;
use crate::rules::Game;
use crate::search::{Line, Score};
use crate::solve::Ending;

impl Options {
    /// The chances of the side that makes a line's first move.
    pub fn chances_of(&self, game: &Game, line: &Line) -> Chances {
        let (position, mut after) = (game.position(), game.clone());
        after.push(line.pv[0]);
        if let Some(outcome) = game.outcome().or_else(|| after.outcome()) {
            return Chances::at_the_end(outcome, position.side_to_move());
        }
        let ending = self.tablebase().and_then(|tablebase| tablebase.probe(after.position()));
        match (line.score, ending) {
            (Score::Cp(_), Some(Ending::Draw)) => Chances::DRAWN,
            _ => self.chances(line.score, position),
        }
    }
}
