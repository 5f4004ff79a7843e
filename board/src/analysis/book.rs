//! The opening explorer.

use anyhow::Result;
use dualchess_core::book::{BookMove, is_level};
use dualchess_core::rules::Game;
use serde_json::{Value, json};

use super::{AnalysisSession, Evaluation};
use crate::engines::LONGEST_LINE;
use crate::moves::{Ply, Voice};

impl AnalysisSession {
    /// The book's moves, the mover's best first; null if the variant has no book.
    pub async fn book(&self, game: Game) -> Result<Value> {
        let (options, position) = (self.engines.options.clone(), *game.position());
        // The built-in book is read on first use.
        let look_up = move || {
            let row = |BookMove { score, depth, line, .. }| {
                let moves: Vec<_> = line.iter().take(LONGEST_LINE).map(|step| step.mv).collect();
                let mut row = json!(Evaluation::new(position.side_to_move(), score, options.chances(score, &position)));
                row["plies"] = json!(Ply::line(&position, &moves, Voice::Report(None)));
                (row["depth"], row["level"]) = (depth.into(), is_level(score).into());
                row
            };
            let moves = options.book_in(&game).map_or(Vec::new(), |book| book.moves(&position));
            Ok(options.book(position.variant()).map_or(Value::Null, |_| moves.into_iter().map(row).collect()))
        };
        self.engines.platform.unblock(look_up).await
    }
}
