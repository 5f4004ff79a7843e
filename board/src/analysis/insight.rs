//! What our engine sees in a position. Every answer is a view of the opinion that the live lines have formed.

use anyhow::Result;
use dualchess_core::engine::{Adviser, Analysis};
use dualchess_core::eval::Spelled;
use dualchess_core::explain::{Danger, Reason, SearchedMove, share_of_side};
use dualchess_core::plan::Global;
use dualchess_core::rules::{Game, Position, Spelling};
use serde_json::{Value, json};

use super::{AnalysisSession, Evaluation};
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
        let (position, mv) = (*game.position(), game.position().parse_move(text)?);
        self.advise(game, move |adviser| reasons(&position, &adviser.explain(mv).reasons)).await
    }

    /// A move beside the best one.
    pub async fn compare(&self, game: &Game, text: &str) -> Result<Value> {
        let (position, mv) = (*game.position(), game.position().parse_move(text)?);
        let view = move |searched: &SearchedMove| {
            let mut view = json!(Evaluation::new(position.side_to_move(), searched.score, searched.chances));
            view["plies"] = json!(line(&position, &searched.line));
            view
        };
        let compare = move |adviser: &mut Adviser| {
            let [_, best] = adviser.line_and_best(mv);
            let compared = adviser.compare([mv, best.pv[0]]);
            if best.pv[0] == mv {
                return json!({ "lines": [view(&compared.moves[0])], "better": null, "reasons": [] });
            }
            let reasons = compared.reasons.iter().map(|it| {
                let sentence = format!("{}: {}", position.spell(it.mv.mv, Spelling::Marked), it.reason.sentence);
                json!({ "favours": it.reason.favours, "sentence": sentence, "line": [] })
            });
            json!({
                "lines": compared.moves.each_ref().map(view),
                "better": compared.better.as_ref().map(|better| Ply::new(&position, better.mv, Voice::Advice)),
                "reasons": reasons.collect::<Vec<_>>(),
            })
        };
        self.advise(game, compare).await
    }
}

fn drawn(analysis: &Analysis) -> Value {
    let (position, plan, worth) = (&analysis.position, analysis.plan.as_ref(), &analysis.worth);
    let advice = |mv| Ply::new(position, mv, Voice::Advice);
    let passed = position.with_turn(!position.side_to_move());
    let danger = |danger: &Danger| {
        let answers: Vec<_> = danger.answers.iter().map(|answer| advice(answer.mv)).collect();
        json!({ "sentence": danger.sentence, "line": line(&passed, &danger.line), "answers": answers })
    };
    let global = |plan: &Global| {
        let cost = |score| match score == analysis.score {
            true => 0,
            false => analysis.chances.percent().saturating_sub(analysis.chances_of(score).percent()).max(1),
        };
        json!({
            "kind": plan.kind,
            "sentence": plan.sentence,
            "cost": plan.score.map(cost),
            "line": line(position, &plan.line),
            "refutation": line(position, &plan.refutation),
        })
    };
    json!({
        "best": analysis.report.best_move().map(advice),
        "reasons": reasons(position, &analysis.reasons),
        "ratings": analysis.ratings.iter().map(|rating| advice(rating.mv.mv)).collect::<Vec<_>>(),
        "dangers": analysis.dangers.iter().map(danger).collect::<Vec<_>>(),
        "global": plan.map(|plan| global(&plan.global)),
        "plans": plan.iter().flat_map(|plan| &plan.plans).map(global).collect::<Vec<_>>(),
        "local": plan.and_then(|plan| plan.local.as_ref()).map_or(Vec::new(), |local| line(position, &local.steps)),
        "shares": worth.towers.iter().map(|tower| share_of_side(worth, tower)).collect::<Vec<_>>(),
    })
}

fn reasons(position: &Position, reasons: &[Reason]) -> Value {
    let view =
        |it: &Reason| json!({ "favours": it.favours, "sentence": it.sentence, "line": line(position, &it.line) });
    reasons.iter().map(view).collect()
}

fn line(start: &Position, moves: &[Spelled]) -> Vec<Ply> {
    Ply::line(start, &moves.iter().map(|spelled| spelled.mv).collect::<Vec<_>>(), Voice::Report(None))
}
