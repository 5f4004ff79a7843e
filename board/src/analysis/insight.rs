//! What our engine sees in a position.

use anyhow::Result;
use dualchess_core::engine::{Adviser, Analysis};
use dualchess_core::eval::Spelled;
use dualchess_core::explain::{Danger, SearchedMove};
use dualchess_core::plan::Global;
use dualchess_core::rules::{Game, Position, Spelling};
use serde_json::{Value, json};

use super::{AnalysisSession, for_white};
use crate::moves::{Ply, Voice};

/// The best move of each operation is looked for among this many, and in the analysis.
const RATED_MOVES: usize = 2000;

impl AnalysisSession {
    /// The core's analysis, and under `drawn` its moves as the page shows them.
    pub async fn insight(&self, game: &Game) -> Result<Value> {
        let insight = |adviser: &mut Adviser| {
            let (mut analysis, mut shown) = (adviser.analysis(), Vec::new());
            // The analysis counts sowing and bursting as one operation, and the board shows each.
            analysis.ratings.splice(..0, adviser.ratings(RATED_MOVES));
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

    /// A move beside the best one.
    pub async fn compare(&self, game: &Game, text: &str) -> Result<Value> {
        let (position, mv) = (*game.position(), game.position().parse_move(text)?);
        let view = move |searched: &SearchedMove| json!({ "score": for_white(position.side_to_move(), searched.score), "plies": line(&position, &searched.line) });
        let compare = move |adviser: &mut Adviser| {
            let explained = adviser.explain(mv);
            let Some(best) = explained.best else {
                return json!({ "lines": [view(&explained.searched)], "better": null, "reasons": [] });
            };
            let compared = adviser.compare([mv, best.mv.mv]);
            let reasons = compared.reasons.iter().map(|it| {
                let sentence = format!("{}: {}", position.spell(it.mv.mv, Spelling::Marked), it.reason.sentence);
                json!({ "favours": it.reason.favours, "sentence": sentence })
            });
            json!({
                "lines": compared.moves.each_ref().map(view),
                "better": compared.better.as_ref().map(|better| Ply::new(&position, better.mv, Voice::Advice)),
                "reasons": reasons.collect::<Vec<_>>(),
            })
        };
        self.advise(game, compare).await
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
        let answers: Vec<_> = danger.answers.iter().map(advice).collect();
        json!({ "sentence": danger.sentence, "line": line(&passed, &danger.line), "answers": answers })
    };
    let global = |plan: &Global| {
        let score = plan.score.map(|score| for_white(position.side_to_move(), score));
        json!({ "kind": plan.kind, "score": score, "steps": steps(position, &plan.steps) })
    };
    json!({
        "ratings": analysis.ratings.iter().map(|rating| advice(&rating.mv)).collect::<Vec<_>>(),
        "dangers": analysis.dangers.iter().map(danger).collect::<Vec<_>>(),
        "plans": plan.iter().flat_map(|plan| &plan.plans).map(global).collect::<Vec<_>>(),
        "local": plan.and_then(|plan| plan.local.as_ref()).map_or(Vec::new(), |local| steps(position, &local.steps)),
    })
}

fn line(start: &Position, moves: &[Spelled]) -> Vec<Ply> {
    Ply::line(start, &moves.iter().map(|spelled| spelled.mv).collect::<Vec<_>>(), Voice::Report(None))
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
