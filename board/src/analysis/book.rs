//! The opening explorer.

use anyhow::Result;
use dualchess_core::book::{BookMove, is_level};
use dualchess_core::rules::Position;
use serde_json::{Value, json};

use super::{AnalysisSession, Evaluation};
use crate::engines::LONGEST_LINE;
use crate::moves::{Ply, Voice};

impl AnalysisSession {
    /// The book's moves, the mover's best first; null if the variant has no book.
    pub async fn book(&self, position: Position) -> Result<Value> {
        let options = self.engines.options.clone();
        // The built-in book is read on first use.
        let look_up = move || {
            let row = |BookMove { score, depth, line, .. }| {
                let moves: Vec<_> = line.iter().take(LONGEST_LINE).map(|step| step.mv).collect();
                let mut row = json!(Evaluation::new(position.side_to_move(), score, options.chances(score, &position)));
                row["plies"] = json!(Ply::line(&position, &moves, Voice::Report(None)));
                (row["depth"], row["level"]) = (depth.into(), is_level(score).into());
                row
            };
            let book = options.book(position.variant());
            Ok(book.map_or(Value::Null, |book| book.moves(&position).into_iter().map(row).collect()))
        };
        self.engines.platform.unblock(look_up).await
    }
}
