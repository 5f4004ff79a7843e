//! Findings for programs.

use dualchess_core::explain::Chances;
use dualchess_core::rules::Spelling::Wire;
use dualchess_core::search::Line;
use dualchess_core::solve::Ending;
use serde_json::{Map, Value, json};

use super::findings::Findings;

pub(super) fn object(findings: &Findings) -> Value {
    let (Findings { entry, report, solved, .. }, position) = (findings, findings.position());
    let line = |line: &Line| {
        let (chances, pv) = (Chances::of(line.score, position), position.spell_line(&line.pv, Wire));
        json!({ "score": line.score, "chances": chances, "pv": pv })
    };
    let fields: Map<_, _> = entry.fields.iter().map(|(key, value)| (key.clone(), value.as_str().into())).collect();
    let survey = findings.survey.as_ref();
    json!({
        "fen": position.to_string(),
        "variant": position.variant().to_string(),
        "line": (entry.line > 0).then_some(entry.line),
        "id": entry.field("id"),
        "fields": fields,
        "outcome": entry.game.outcome().map(|outcome| outcome.to_string()),
        "bestmove": report.best_move().map(|mv| position.spell(mv, Wire)),
        "score": findings.score(),
        "chances": findings.chances(),
        "depth": report.depth,
        "nodes": report.nodes,
        "solved": solved,
        "lines": report.lines.iter().map(line).collect::<Vec<_>>(),
        "reasons": findings.reasons,
        "ratings": survey.map_or(&[][..], |survey| &survey.ratings),
        "threats": survey.map_or(&[][..], |survey| &survey.threats),
        "dangers": survey.map_or(&[][..], |survey| &survey.dangers),
        "plan": survey.map(|survey| &survey.plan),
        "tablebase": findings.ending.map(tablebase),
    })
}

fn tablebase(ending: Ending) -> Value {
    let result = match ending {
        Ending::Win(_) => "win",
        Ending::Loss(_) => "loss",
        Ending::Draw => "draw",
    };
    json!({ "result": result, "plies": ending.plies() })
}
