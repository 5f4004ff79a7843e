//! What can come next in a move that is being built, each with a preview.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, ensure};
use dualchess_core::rules::notation::{Choice, Continuation, Draft, Fault, Mark, Step};
use dualchess_core::rules::{Cell, Operation, Position, Spelling};
use serde::Serialize;
use serde_json::{Value, json};

fn after(position: &Position, draft: &Draft) -> Vec<Choice> {
    let choice =
        |next: &Continuation| Choice { preview: Some(next.preview(position)), ..next.choice(Spelling::Marked) };
    draft.continuations(position).iter().map(choice).collect()
}

/// A kind of move, as the player chooses it after picking up a tower.
#[derive(Serialize)]
struct Form {
    name: &'static str,
    prefixes: Vec<String>,
}

/// Each tower that can move, with the letters of its operations and its kinds of move; and every birth.
pub fn offers(position: &Position) -> Value {
    let (mut origins, mut forms, mut births) =
        (BTreeMap::<String, Vec<char>>::new(), BTreeMap::<String, Vec<Form>>::new(), Vec::new());
    for Continuation { draft, .. } in position.beginnings(&Operation::ALL) {
        let name = match draft.operation {
            Operation::Birth => {
                births.extend(after(position, &draft));
                continue;
            }
            Operation::Sow => "Sow",
            Operation::Burst => "Burst",
            Operation::Move | Operation::Merge | Operation::Eat => "Travel",
        };
        origins.entry(draft.origin.to_string()).or_default().push(draft.operation.letter());
        let (known, prefix) = (forms.entry(draft.origin.to_string()).or_default(), draft.spell(Spelling::Marked));
        match known.iter_mut().find(|form| form.name == name) {
            Some(form) => form.prefixes.push(prefix),
            None => known.push(Form { name, prefixes: vec![prefix] }),
        }
    }
    json!({ "origins": origins, "forms": forms, "births": births })
}

/// Why a cell cannot come next in a move; without a prefix, why no move begins there.
pub fn refusal(position: &Position, prefix: Option<&str>, cell: &str) -> Result<String> {
    let (cell, side) = (Cell::parse(cell).context("There is no such cell.")?, position.side_to_move());
    let is_empty = position.tower(cell).is_none();
    let Some(prefix) = prefix else {
        return Ok(match position.theirs().has(cell) {
            true => format!("The tower on {cell} is {}’s, and {side} is to move.", !side),
            false if is_empty => format!("There is no tower on {cell}. First pick up one of {side}’s."),
            false => format!("The tower on {cell} has no legal move."),
        });
    };
    let mut draft = Draft::parse(prefix).map_err(Error::msg)?;
    if draft.judge(position).is_ok() && draft.continuations(position).is_empty() {
        return Ok("The move is complete. Play it, or go back.".into());
    }
    match draft.operation {
        Operation::Eat if is_empty && !draft.steps.is_empty() => {
            return Ok("A tower that has eaten stops where it ate last, or on a tower that it merges with.".into());
        }
        Operation::Move | Operation::Merge | Operation::Eat if draft.steps.is_empty() => {
            draft.operation = if is_empty { Operation::Move } else { Operation::Merge };
        }
        _ => {}
    }
    let step = Step { mark: if is_empty { Mark::Stand } else { Mark::Merge }, cell };
    draft.steps.try_push(step).ok().context("No move has so many cells.")?;
    Ok(match draft.judge(position) {
        Err(Fault::Illegal(reason)) => format!("Not there: {reason}."),
        _ => format!("Not there: with a part on {cell}, the rest would have nowhere to go."),
    })
}

/// What can follow any of these beginnings, in the order of cells, a merge before a removal.
pub fn choices(position: &Position, prefixes: &[String]) -> Result<Vec<Choice>> {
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
    fn a_split_says_how_many_parts_are_left() {
        let position = Position::from_fen("7a/8/8/8/8/2L5/8/8 w", Variant::default()).unwrap();
        let left = |prefix: &str| choices(&position, &[prefix.into()]).unwrap().remove(0).preview.unwrap().parts_left;
        assert_eq!([left("Tc3"), left("Sc3"), left("Sc3-c4")], [vec![4], vec![1, 2, 3], vec![0, 1, 2]]);
    }

    #[test]
    fn a_refused_cell_is_told_why() {
        let position = Position::from_fen("8/2dd4/8/8/8/8/8/1BF5 w", Variant::default()).unwrap();
        for (prefix, cell, reason) in [
            (None, "c7", "is Black’s"),
            (None, "e4", "no tower on e4"),
            (Some("Rb1"), "b5", "needs reserve 4, has 2"),
            (Some("Rb1"), "c7", "needs reserve 7, has 2"),
            (Some("Gb1xc1"), "c2", "stops where it ate last"),
            (Some("Gb1xc1xc7+d7"), "c2", "is complete"),
            (Some("Tc1-c2"), "e4", "e4 is not beside c2"),
        ] {
            let told = refusal(&position, prefix, cell).unwrap();
            assert!(told.contains(reason), "{told}");
        }
    }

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
