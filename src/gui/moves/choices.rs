//! What can come next in a move that is being built, each with a preview.

use std::collections::BTreeMap;

use anyhow::{Error, Result, ensure};
use dualchess_core::rules::notation::{Choice, Continuation, Draft};
use dualchess_core::rules::{Operation, Position, Spelling};
use serde_json::{Value, json};

fn after(position: &Position, draft: &Draft) -> Vec<Choice> {
    let choice =
        |next: &Continuation| Choice { preview: Some(next.preview(position)), ..next.choice(Spelling::Marked) };
    draft.continuations(position).iter().map(choice).collect()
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
    choices.sort_by(|a, b| (a.cell, &a.mark).cmp(&(b.cell, &b.mark)));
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
        let previews: Vec<_> =
            on_d4.map(|choice| (&*choice.mark, &*choice.preview.as_ref().unwrap().fen, choice.whole)).collect();
        assert_eq!(
            previews,
            [("+", "7a/8/8/8/3Db3/2AA4/8/8 w 0 1", false), ("x", "7a/8/8/8/3Ab3/2AA4/8/8 w 0 1", false)]
        );
    }
}
