//! One way to go on with a move that is being built, as the protocol and the board send it.

use serde::Serialize;

use super::{Continuation, Draft, Spelling, Waypoint};
use crate::rules::{Cell, Move, Operation, Position};

#[derive(Serialize)]
pub struct Choice {
    /// `-`, `+`, `x` or `=`; for an origin, the move's letter.
    pub mark: String,
    pub cell: Cell,
    /// The child's, in a birth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<u8>,
    pub prefix: String,
    /// Whether it is a legal move as it stands.
    pub whole: bool,
    #[serde(flatten)]
    pub preview: Option<Preview>,
}

/// What a board needs to draw a choice.
#[derive(Serialize)]
pub struct Preview {
    pub letter: char,
    /// The cells named so far, as they will stand once the move is complete, and the others as they are.
    #[serde(rename = "preview")]
    pub fen: String,
    pub route: Vec<Waypoint>,
    /// Whether the move can go on.
    pub more: bool,
    /// In a split, each number of further parts with which it can end.
    pub parts_left: Vec<usize>,
}

impl Continuation {
    pub fn choice(&self, spelling: Spelling) -> Choice {
        let Continuation { draft, whole } = self;
        let (mark, cell) = match (draft.steps.last(), draft.child) {
            (Some(step), _) => (step.mark.spell(Spelling::Marked).into(), step.cell),
            (None, Some(_)) => ("=".into(), draft.origin),
            (None, None) => (draft.operation.letter().into(), draft.origin),
        };
        Choice { mark, cell, mass: draft.child, prefix: draft.spell(spelling), whole: *whole, preview: None }
    }

    pub fn preview(&self, position: &Position) -> Preview {
        let draft = &self.draft;
        let after = completion(position, draft).map_or(*position, |mv| position.after(mv));
        let named = draft.steps.iter().map(|step| step.cell).chain([draft.origin]);
        Preview {
            letter: draft.operation.letter(),
            fen: named.fold(*position, |shown, cell| shown.with_tower(cell, after.tower(cell))).to_string(),
            route: draft.route(position),
            more: !draft.continuations(position).is_empty(),
            parts_left: self.parts_left(position),
        }
    }

    fn parts_left(&self, position: &Position) -> Vec<usize> {
        let draft = &self.draft;
        match draft.operation {
            Operation::Sow => {
                let units = position.variant().sown_units(position.board().mass(draft.origin));
                vec![usize::from(units) - draft.steps.len()]
            }
            Operation::Burst => {
                let further = draft.continuations(position).into_iter().flat_map(|next| next.parts_left(position));
                let mut counts: Vec<_> = further.map(|left| left + 1).chain(self.whole.then_some(0)).collect();
                counts.sort_unstable();
                counts.dedup();
                counts
            }
            _ => Vec::new(),
        }
    }
}

/// The first legal move that begins with a draft.
fn completion(position: &Position, draft: &Draft) -> Option<Move> {
    draft.judge(position).ok().or_else(|| completion(position, &draft.continuations(position).first()?.draft))
}
