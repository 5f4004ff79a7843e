//! What a local plan does, as a kind and in words.

use std::fmt;

use serde::Serialize;

use super::replies::checked;
use crate::eval::Spelled;
use crate::eval::threats::Tension;
use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Cell, Move, Operation, Position};

/// The steps that a tower can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LocalKind {
    Move,
    Escape,
    Block,
    Guard,
    Attack,
    Strike,
    Birth,
    /// Merge or split own towers.
    Change,
    Sacrifice,
}

/// A plan of a move or a few, after which the global plan is resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Local {
    pub kind: LocalKind,
    pub reason: String,
    /// Own moves in a row, as if the opponent passed.
    pub steps: Vec<Spelled>,
}

type Purpose = (LocalKind, String);

impl Local {
    /// The plan that begins with a legal move.
    pub(super) fn new(before: &Tension, mv: Move) -> Local {
        let position = &before.position;
        let after = Tension::new(&position.after(mv).with_turn(position.side_to_move()));
        let (kind, reason) = strike(position, mv)
            .or_else(|| defence(before, &after, mv))
            .or_else(|| offence(before, &after, mv))
            .unwrap_or_else(|| quiet(position, mv));
        let mut steps = vec![Spelled::new(position, mv)];
        if kind == LocalKind::Attack {
            let takes = after.position.legal_moves().into_iter();
            let threatened = takes.filter(|&take| (after.position.taken_by(take) & prey(before, &after)).any());
            steps.extend(
                threatened
                    .max_by_key(|&take| after.position.swing(take))
                    .map(|take| Spelled::new(&after.position, take)),
            );
        }
        Local { kind, reason, steps }
    }

    /// The same, for a position in which hits cost too much.
    pub(super) fn unexamined(position: &Position, mv: Move) -> Local {
        let (kind, reason) = strike(position, mv).unwrap_or_else(|| quiet(position, mv));
        Local { kind, reason, steps: vec![Spelled::new(position, mv)] }
    }
}

impl fmt::Display for Local {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.first().iter().try_for_each(|step| write!(f, "{step}: {}", self.reason))
    }
}

fn name(position: &Position, cell: Cell) -> String {
    let in_centre = position.tower(cell).is_some_and(|tower| centres(position.board(), tower.side()).has(cell));
    match position.board().mass(cell) {
        1 => format!("the unit on {cell}"),
        mass if in_centre => format!("the centre's {mass} on {cell}"),
        mass => format!("the {mass} on {cell}"),
    }
}

fn names(position: &Position, cells: Bitboard) -> String {
    let names: Vec<String> = cells.into_iter().map(|cell| name(position, cell)).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

fn strike(position: &Position, mv: Move) -> Option<Purpose> {
    let taken = position.taken_by(mv);
    taken.any().then(|| (LocalKind::Strike, format!("Takes {}.", names(position, taken))))
}

/// What the move does for the tower in the greatest danger, if anything.
fn defence(before: &Tension, after: &Tension, mv: Move) -> Option<Purpose> {
    let (position, side) = (&before.position, before.position.side_to_move());
    let check = checked(before, side);
    let ward = (before.loose(side) | check).into_iter().max_by_key(|&cell| (check.has(cell), before.loss(cell)))?;
    let (ward_name, attackers) = (name(position, ward), names(position, before.hits.on(ward, !side)));
    Some(if mv.origin() == ward {
        (LocalKind::Escape, format!("Gets {ward_name} away from {attackers}."))
    } else if mv.touched().has(ward) {
        (LocalKind::Change, format!("Adds to {ward_name}, which is hit by {attackers}."))
    } else if after.victims(side).has(ward) {
        (after.loss(ward) < before.loss(ward))
            .then(|| (LocalKind::Guard, format!("Guards {ward_name} against {attackers}.")))?
    } else if after.loose(side).has(mv.target()) {
        (LocalKind::Sacrifice, format!("Gives up {} to shield {ward_name}.", name(&after.position, mv.target())))
    } else {
        (LocalKind::Block, format!("Shields {ward_name} from {attackers}."))
    })
}

/// The enemy towers that are newly worth taking.
fn prey(before: &Tension, after: &Tension) -> Bitboard {
    let enemy = !before.position.side_to_move();
    (after.loose(enemy) & !before.loose(enemy)) | (checked(after, enemy) & !checked(before, enemy))
}

fn offence(before: &Tension, after: &Tension, mv: Move) -> Option<Purpose> {
    let prey = prey(before, after);
    if prey.any() {
        return Some((LocalKind::Attack, format!("Attacks {}.", names(&before.position, prey))));
    }
    let offer = || format!("Offers {}, which can be taken only at a price.", name(&after.position, mv.target()));
    after.is_bait(mv.target()).then(|| (LocalKind::Sacrifice, offer()))
}

fn quiet(position: &Position, mv: Move) -> Purpose {
    let (actor, target) = (name(position, mv.origin()), mv.target());
    match mv.operation() {
        Operation::Birth => (LocalKind::Birth, format!("Gives birth on {target}.")),
        Operation::Move => (LocalKind::Move, format!("Brings {actor} to {target}.")),
        Operation::Merge => (LocalKind::Change, format!("Merges {actor} with {}.", name(position, target))),
        Operation::Eat => (LocalKind::Change, format!("Eats {} on the way to {target}.", names(position, mv.eaten()))),
        Operation::Sow | Operation::Burst => (LocalKind::Change, format!("Splits {actor}.")),
    }
}
