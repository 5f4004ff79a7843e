//! What can come next in a move that is being built, each with a preview.

use std::collections::BTreeMap;

use anyhow::{Error, Result, ensure};
use dualchess_core::rules::notation::{Continuation, Draft, Waypoint};
use dualchess_core::rules::{Cell, Move, Operation, Position, Spelling};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
pub(in crate::gui) struct Choice {
    prefix: String,
    cell: Cell,
    mark: &'static str,
    preview: String,
    route: Vec<Waypoint>,
    whole: bool,
    more: bool,
}

impl Choice {
    fn new(position: &Position, Continuation { draft, whole }: Continuation) -> Choice {
        let last = draft.steps.last();
        Choice {
            prefix: draft.spell(Spelling::Marked),
            cell: last.map_or(draft.origin, |step| step.cell),
            mark: last.map_or("=", |step| step.mark.spell(Spelling::Marked)),
            preview: preview(position, &draft).to_string(),
            route: draft.route(position),
            whole,
            more: !draft.continuations(position).is_empty(),
        }
    }
}

/// The first legal move that begins with a draft.
fn completion(position: &Position, draft: &Draft) -> Option<Move> {
    draft.judge(position).ok().or_else(|| completion(position, &draft.continuations(position).first()?.draft))
}

/// The cells that a draft names, as they would stand once it is completed; the others as they are.
fn preview(position: &Position, draft: &Draft) -> Position {
    let after = completion(position, draft).map_or(*position, |mv| position.after(mv));
    let named = draft.steps.iter().map(|step| step.cell).chain([draft.origin]);
    named.fold(*position, |shown, cell| shown.with_tower(cell, after.tower(cell)))
}

fn after(position: &Position, draft: &Draft) -> Vec<Choice> {
    draft.continuations(position).into_iter().map(|next| Choice::new(position, next)).collect()
}

/// Each tower that can move, with the letters of its operations; and every birth.
pub(in crate::gui) fn offers(position: &Position) -> Value {
    let (mut origins, mut births) = (BTreeMap::<String, Vec<char>>::new(), Vec::new());
    for Continuation { draft, .. } in position.beginnings(&Operation::ALL) {
        match draft.operation {
            Operation::Birth => births.extend(after(position, &draft)),
            operation => origins.entry(draft.origin.to_string()).or_default().push(operation.letter()),
        }
    }
    json!({ "origins": origins, "births": births })
}

/// What can follow any of these beginnings, in the order of cells, a merge before a removal.
pub(in crate::gui) fn choices(position: &Position, prefixes: &[String]) -> Result<Vec<Choice>> {
    ensure!(prefixes.len() <= Operation::ALL.len(), "A tower has no more beginnings than there are operations.");
    let mut choices = Vec::new();
    for prefix in prefixes {
        choices.extend(after(position, &Draft::parse(prefix).map_err(Error::msg)?));
    }
    choices.sort_by_key(|choice| (choice.cell, choice.mark));
    Ok(choices)
}

#[cfg(test)]
mod tests {
    use super::*;
    use dualchess_core::rules::Variant;

    #[test]
    fn half_a_sowing_shows_only_the_cells_chosen_so_far() {
        let position = Position::from_fen("7a/8/8/8/3cb3/2D5/8/8 w", Variant::default()).unwrap();
        let choices = choices(&position, &["Tc3-d3".into()]).unwrap();
        let on_d4 = choices.iter().filter(|choice| choice.cell.to_string() == "d4");
        let previews: Vec<_> = on_d4.map(|choice| (choice.mark, choice.preview.as_str(), choice.whole)).collect();
        assert_eq!(
            previews,
            [("+", "7a/8/8/8/3Db3/2AA4/8/8 w 0 1", false), ("x", "7a/8/8/8/3Ab3/2AA4/8/8 w 0 1", false)]
        );
    }
}
