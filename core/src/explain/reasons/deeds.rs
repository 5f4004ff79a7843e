//! What the move itself does: takes, births, centres and catapults.

use super::{Kind, Reason, Scene};
use crate::explain::words::{a_tower, capitalised, listed};
use crate::rules::movegen::birth::centres;
use crate::rules::movegen::{chains, travel};
use crate::rules::{Bitboard, Cell, Operation, Position, Side};

pub(super) fn reasons(scene: &Scene) -> impl Iterator<Item = Reason> {
    [takes(scene), spends(scene), birth(scene)].into_iter().flatten()
}

/// What matters only while the game goes on.
pub(super) fn prospects(scene: &Scene) -> impl Iterator<Item = Reason> {
    let growth = builds_centre(scene).or_else(|| grows(scene));
    [breaks_centre(scene), growth, gives_up_centre(scene), frees_cell(scene), loads(scene)].into_iter().flatten()
}

fn takes(scene: &Scene) -> Option<Reason> {
    let Scene { before, mv, .. } = *scene;
    let (taken, names) = (Some(before.taken_by(mv)).filter(|taken| taken.any())?, scene.names(&before));
    let (removed, removal) = match mv.operation() {
        Operation::Sow | Operation::Burst => {
            (mv.parts().filter(|part| part.1).map(|part| part.0).collect(), "destroys")
        }
        _ => (mv.eaten(), "eats"),
    };
    let deeds = [(removal, taken & removed), ("captures", taken & !removed)];
    let deeds = deeds.into_iter().filter(|(_, cells)| cells.any());
    let deeds = deeds.map(|(verb, cells)| format!("{verb} {}", names.towers(cells))).collect::<Vec<_>>().join(", and ");
    let fuel = mv.eaten() & before.ours();
    let reason = if fuel.any() {
        let sentence = format!("Fires {} through {}: it {deeds}.", names.tower(mv.origin()), names.towers(fuel));
        Reason::new(Kind::Catapult, fuel.into_iter().chain(taken), sentence)
    } else {
        Reason::new(Kind::Takes, taken, capitalised(&deeds) + ".")
    };
    Some(reason.at_stake(before.swing(mv).max(0)))
}

fn spends(scene: &Scene) -> Option<Reason> {
    let (fuel, swing) = (scene.mv.eaten() & scene.before.ours(), scene.before.swing(scene.mv));
    (swing < 0).then(|| {
        let sentence = format!("Eats {}, which costs more than it takes.", scene.names(&scene.before).towers(fuel));
        Reason::new(Kind::Spends, fuel, sentence).at_stake(-swing)
    })
}

fn birth(scene: &Scene) -> Option<Reason> {
    let (cell, mass) = (scene.mv.origin(), scene.mv.child_mass());
    (scene.mv.operation() == Operation::Birth).then(|| {
        let sentence = format!("Gives birth to {} on {cell}: new mass at no cost.", a_tower(mass));
        Reason::new(Kind::Birth, [cell], sentence).at_stake(mass.into())
    })
}

/// A side's centres in one position, if it has none in another.
pub(super) fn centres_only_in(position: &Position, other: &Position, side: Side) -> Option<Bitboard> {
    Some(centres(position.board(), side)).filter(|cells| cells.any() && centres(other.board(), side).is_empty())
}

fn builds_centre(scene: &Scene) -> Option<Reason> {
    let cells = centres_only_in(&scene.after, &scene.before, scene.mover)?;
    let sentence = format!("Builds a centre: {}.", scene.names(&scene.after).towers(cells));
    Some(Reason::new(Kind::BuildsCentre, cells, sentence))
}

fn breaks_centre(scene: &Scene) -> Option<Reason> {
    let cells = centres_only_in(&scene.before, &scene.after, !scene.mover)?;
    Some(Reason::new(Kind::BreaksCentre, cells, format!("Breaks the enemy centre on {}.", listed(cells))))
}

fn gives_up_centre(scene: &Scene) -> Option<Reason> {
    let cells = centres_only_in(&scene.before, &scene.after, scene.mover)?;
    Some(Reason::new(Kind::GivesUpCentre, cells, format!("Gives up your centre on {}.", listed(cells))))
}

fn grows(scene: &Scene) -> Option<Reason> {
    let (cell, mass) = (scene.mv.target(), scene.after.board().mass(scene.mv.target()));
    (scene.mv.operation() == Operation::Merge && scene.before.ours().has(cell)).then(|| {
        let could_be_a_parent = mass >= 4 && mass.is_multiple_of(2);
        let purpose = match could_be_a_parent {
            true if centres(scene.after.board(), scene.mover).has(cell) => "part of a centre".into(),
            true => "half of a centre".into(),
            false => format!("which travels with a reserve of {}", scene.after.variant().reserve(mass)),
        };
        Reason::new(Kind::Grows, [cell], format!("Joins two towers into {} on {cell}, {purpose}.", a_tower(mass)))
    })
}

fn frees_cell(scene: &Scene) -> Option<Reason> {
    let cradles = |position: &Position| centres(position.board(), scene.mover).beside() & position.empty();
    let was_shut_in = centres(scene.before.board(), scene.mover).any() && cradles(&scene.before).is_empty();
    let cell = (cradles(&scene.after) & scene.changed()).first().filter(|_| was_shut_in)?;
    Some(Reason::new(Kind::FreesCell, [cell], format!("Frees {cell}, so that your centre can give birth again.")))
}

fn loads(scene: &Scene) -> Option<Reason> {
    let (before, after) = (&scene.before, &scene.after.with_turn(scene.mover));
    let loaded = |position: &Position| position.ours().into_iter().find_map(|runner| load(position, runner));
    let (runner, fuel) = loaded(after).filter(|_| loaded(before).is_none())?;
    let names = scene.names(after);
    let sentence = format!("Loads a catapult: {} can eat {} for reserve.", names.tower(runner), names.tower(fuel));
    Some(Reason::new(Kind::Loads, [runner, fuel], sentence))
}

/// A runner with a heavier own tower that it can reach and eat.
fn load(position: &Position, runner: Cell) -> Option<(Cell, Cell)> {
    let mass = Some(position.board().mass(runner)).filter(|&mass| mass > 1)?;
    let heavier = position.ours() & position.board().heavier_than(mass);
    Some((runner, (travel::reach(position, runner) & chains::edible(position, runner) & heavier).first()?))
}

/// For a move of which nothing better can be said.
pub(super) fn plain(scene: &Scene) -> Reason {
    let (origin, landing) = (scene.mv.origin(), scene.mv.touched() & scene.after.theirs());
    let verb = match scene.mv.operation() {
        Operation::Sow | Operation::Burst => "Spreads",
        _ => "Brings",
    };
    let is_safe = !scene.is_crowded && landing.into_iter().all(|cell| scene.dangers_after.on(cell).next().is_none());
    let (tower, safety) =
        (scene.names(&scene.before).tower(origin), if is_safe { ", where no enemy hits it" } else { "" });
    Reason::new(Kind::Plain, landing, format!("{verb} {tower} to {}{safety}.", listed(landing)))
}
