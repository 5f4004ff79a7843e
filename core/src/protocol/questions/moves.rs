//! Listing, building and describing moves.

use serde::Serialize;
use serde_json::json;

use super::{Answer, json};
use crate::engine::Adviser;
use crate::rules::notation::{Bare, Choice, Continuation, Draft, Fault};
use crate::rules::{Cell, Operation, Position, Spelling, excerpt};

pub(super) fn list(adviser: &mut Adviser, cell: &str) -> Answer {
    let position = adviser.setup.position();
    let on_the_board = || Cell::parse(cell).filter(|&cell| position.variant().cells.has(cell));
    let origin = match cell {
        "" => None,
        _ => Some(on_the_board().ok_or_else(|| format!("'{}' is not a cell of this board", excerpt(cell)))?),
    };
    let mut answer = String::new();
    for mv in position.legal_moves().into_iter().filter(|mv| origin.is_none_or(|origin| mv.origin() == origin)) {
        answer += if answer.is_empty() { "" } else { " " };
        answer += &position.spell(mv, Spelling::Wire);
    }
    Ok(answer)
}

#[derive(Default, Serialize)]
struct Next {
    prefix: String,
    whole: bool,
    r#move: Option<String>,
    fen: Option<String>,
    next: Vec<Choice>,
    reason: Option<String>,
}

pub(super) fn next(adviser: &mut Adviser, prefix: &str) -> Answer {
    let position = adviser.setup.position();
    let beginnings = |prefix: String, operations: &[Operation]| {
        let next = position.beginnings(operations).iter().map(|next| next.choice(Spelling::Wire)).collect();
        Next { prefix, next, ..Next::default() }
    };
    let answer = match (prefix, Bare::parse(prefix), Draft::parse_operation(prefix)) {
        ("", ..) => Ok(beginnings(String::new(), &Operation::ALL)),
        ("D" | "d", ..) => Ok(beginnings("D".into(), &[Operation::Sow, Operation::Burst])),
        (_, Some(bare), _) => bare.map(|bare| Next { prefix: prefix.to_lowercase(), ..after_cells(position, &bare) }),
        (.., Ok((operation, ""))) => Ok(beginnings(operation.letter().into(), &[operation])),
        _ => Draft::parse(prefix).map(|draft| after_draft(position, &draft)),
    };
    let mut answer =
        answer.unwrap_or_else(|reason| Next { prefix: excerpt(prefix), reason: Some(reason), ..Next::default() });
    if !answer.whole && answer.next.is_empty() {
        answer.reason.get_or_insert_with(|| "no legal move begins so".into());
    }
    json(answer)
}

/// What follows cells without a letter, by any operation. Where they fit several moves, those are choices too.
fn after_cells(position: &Position, bare: &Bare) -> Next {
    let readings = bare.readings(position);
    let mut next: Vec<Continuation> = readings.iter().flat_map(|it| it.draft.continuations(position)).collect();
    let reason = readings.is_empty().then(|| bare.refusal(position));
    let answer = match &readings.into_iter().filter(|reading| reading.whole).collect::<Vec<_>>()[..] {
        [only] => after_draft(position, &only.draft),
        several => {
            next.extend_from_slice(several);
            Next { reason, ..Next::default() }
        }
    };
    let mut next: Vec<Choice> = next.iter().map(|next| next.choice(Spelling::Wire)).collect();
    next.sort_by_key(|choice| choice.cell);
    Next { next, ..answer }
}

fn after_draft(position: &Position, draft: &Draft) -> Next {
    let (mv, reason) = match draft.judge(position) {
        Ok(mv) => (Some(mv), None),
        Err(Fault::Unfinished(_)) => (None, None),
        Err(Fault::Illegal(reason)) => (None, Some(reason)),
    };
    Next {
        prefix: draft.spell(Spelling::Wire),
        whole: mv.is_some(),
        r#move: mv.map(|mv| position.spell(mv, Spelling::Wire)),
        fen: mv.map(|mv| position.after(mv).to_string()),
        next: draft.continuations(position).iter().map(|next| next.choice(Spelling::Wire)).collect(),
        reason,
    }
}

pub(super) fn describe(adviser: &mut Adviser, text: &str) -> Answer {
    let position = adviser.setup.position();
    let judged =
        Draft::read(text, position).and_then(|draft| Ok((draft.judge(position).map_err(Fault::into_reason)?, draft)));
    let (mv, draft) = match judged {
        Ok(judged) => judged,
        Err(reason) => return json(json!({ "legal": false, "reason": reason })),
    };
    let victim = |cell| json!({ "cell": cell, "mass": position.board().mass(cell) });
    json(json!({
        "legal": true,
        "move": position.spell(mv, Spelling::Wire),
        "marked": position.spell(mv, Spelling::Marked),
        "operation": mv.operation().family(),
        "letter": mv.operation().letter(),
        "origin": mv.origin(),
        "target": mv.target(),
        "mass": position.moving_mass(mv),
        "route": draft.route(position),
        "taken": position.taken_by(mv).into_iter().map(victim).collect::<Vec<_>>(),
        "fen": position.after(mv).to_string(),
    }))
}
