//! What our engine sees in a position.

use anyhow::Result;
use dualchess_core::engine::{Adviser, Analysis};
use dualchess_core::eval::Spelled;
use dualchess_core::explain::{Danger, Plan};
use dualchess_core::rules::{Game, Position};
use serde_json::{Value, json};

use super::AnalysisSession;
use crate::gui::moves::{Ply, Voice, sentence};

/// The best move of each operation is looked for among this many.
const RATED_MOVES: usize = 2000;

impl AnalysisSession {
    /// The core's analysis, and under `drawn` its moves as the page shows them.
    pub async fn insight(&self, game: &Game) -> Result<Value> {
        let insight = |adviser: &mut Adviser| {
            let (mut analysis, mut shown) = (adviser.analysis(), Vec::new());
            // The analysis counts sowing and bursting as one operation, and the board shows each.
            analysis.ratings = adviser.ratings(RATED_MOVES);
            analysis.ratings.retain(|rating| {
                let operation = rating.mv.mv.operation();
                let is_first = !shown.contains(&operation);
                shown.extend(is_first.then_some(operation));
                is_first
            });
            let mut view = json!(analysis);
            view["drawn"] = drawn(&analysis);
            view
        };
        self.advise(game, insight).await
    }

    pub async fn explain(&self, game: &Game, text: &str) -> Result<Value> {
        let mv = game.position().parse_move(text)?;
        self.advise(game, move |adviser| json!(adviser.explain(mv))["reasons"].take()).await
    }

    async fn advise(&self, game: &Game, ask: impl FnOnce(&mut Adviser) -> Value + Send + 'static) -> Result<Value> {
        self.advisor.run(game, |engine, stop| Ok(ask(&mut Adviser::new(&engine.setup, stop)))).await
    }
}

fn drawn(analysis: &Analysis) -> Value {
    let (position, plan) = (&analysis.position, analysis.plan.as_ref());
    let advice = |mv: &Spelled| Ply::new(position, mv.mv, Voice::Advice);
    let passed = position.with_turn(!position.side_to_move());
    let danger = |danger: &Danger| {
        json!({
            "sentence": sentence(&passed, danger.mv.mv, Voice::Warning),
            "line": [Ply::new(&passed, danger.mv.mv, Voice::Report(None))],
            "answers": danger.answers.iter().map(advice).collect::<Vec<_>>(),
        })
    };
    let global =
        |plan: &Plan| json!({ "kind": plan.global.kind, "score": null, "steps": steps(position, &plan.global.steps) });
    json!({
        "ratings": analysis.ratings.iter().map(|rating| advice(&rating.mv)).collect::<Vec<_>>(),
        "dangers": analysis.dangers.iter().map(danger).collect::<Vec<_>>(),
        "plans": plan.into_iter().map(global).collect::<Vec<_>>(),
        "local": plan.and_then(|plan| plan.local.as_ref()).map_or(Vec::new(), |local| steps(position, &local.steps)),
    })
}

/// One side's moves in a row, as if the other passed.
fn steps(start: &Position, moves: &[Spelled]) -> Vec<Ply> {
    let step = |position: &mut Position, step: &Spelled| {
        let before = *position;
        *position = before.play(step.mv)?.with_turn(start.side_to_move());
        Some(Ply::new(&before, step.mv, Voice::Advice))
    };
    moves.iter().scan(*start, step).collect()
}
