//! What our engine sees in a position.

use anyhow::Result;
use dualchess_core::engine::Adviser;
use dualchess_core::rules::Game;
use serde_json::{Value, json};

use super::AnalysisSession;

impl AnalysisSession {
    pub async fn insight(&self, game: &Game) -> Result<Value> {
        self.advise(game, |adviser| json!(adviser.analysis())).await
    }

    pub async fn explain(&self, game: &Game, text: &str) -> Result<Value> {
        let mv = game.position().parse_move(text)?;
        self.advise(game, move |adviser| json!(adviser.explain(mv))["reasons"].take()).await
    }

    async fn advise(&self, game: &Game, ask: impl FnOnce(&mut Adviser) -> Value + Send + 'static) -> Result<Value> {
        self.advisor.run(game, |engine, stop| Ok(ask(&mut Adviser::new(&engine.setup, None, stop)))).await
    }
}
