//! What our engine sees in a position, in the protocol's own shapes.

use anyhow::Result;
use dualchess_core::rules::{Game, Spelling};
use serde_json::{Map, Value};

use super::Desk;

/// The best move of each operation is looked for among this many.
const RATED_MOVES: usize = 2000;

impl Desk {
    pub async fn insight(&self, game: &Game) -> Result<Value> {
        let mut insight = Map::new();
        for question in ["field", "extrema", "threats", "dangers", "plan"] {
            insight.insert(question.into(), self.ask(game, question).await?);
        }
        let mut ratings = self.ask(game, &format!("ratings {RATED_MOVES}")).await?;
        let mut letters = Vec::new();
        ratings.as_array_mut().unwrap_or(&mut Vec::new()).retain(|rating| {
            let letter = rating["move"].as_str().and_then(|text| text.chars().next());
            let is_first = !letters.contains(&letter);
            letters.extend(is_first.then_some(letter));
            is_first
        });
        insight.insert("ratings".into(), ratings);
        Ok(insight.into())
    }

    pub async fn explain(&self, game: &Game, text: &str) -> Result<Value> {
        let position = game.position();
        let question = format!("explain {}", position.spell(position.parse_move(text)?, Spelling::Wire));
        Ok(self.ask(game, &question).await?["reasons"].take())
    }

    /// A process may have died while it was idle, so a new one gets a second try.
    async fn ask(&self, game: &Game, question: &str) -> Result<Value> {
        let mut advisor = self.advisor.lock().await;
        match advisor.ask(game, question).await {
            Ok(answer) => Ok(answer),
            Err(_) => advisor.ask(game, question).await,
        }
    }
}
