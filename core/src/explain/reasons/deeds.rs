//! What the move itself does: takes, births, centres and catapults.

use super::{Kind, Reason, Scene};
use crate::explain::words::{a_tower, capitalised, counted, listed};
use crate::plan::Goal;
use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Operation, Position, Side};

pub(super) fn reasons(scene: &Scene) -> impl Iterator<Item = Reason> {
    [takes(scene), spends(scene), birth(scene)].into_iter().flatten()
}

/// What matters only while the game goes on.
pub(super) fn prospects(scene: &Scene) -> impl Iterator<Item = Reason> {
    let growth = builds_centre(scene).or_else(|| grows(scene));
    [breaks_centre(scene), growth, gives_up_centre(scene), frees_cell(scene), spreads(scene)].into_iter().flatten()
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
        let sentence = format!("Gives birth to {} on {cell}.", a_tower(mass));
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
        if Goal::Tower.site(&scene.before, scene.mv).any() {
            return Reason::new(
                Kind::Grows,
                [cell],
                format!("Makes your first tower of full range, {} on {cell}.", a_tower(mass)),
            )
            .at_stake(2);
        }
        let reach = counted(scene.after.variant().reserve(mass), "step");
        Reason::new(
            Kind::Grows,
            [cell],
            format!("Joins two towers into {} on {cell}, which can go {reach}.", a_tower(mass)),
        )
    })
}

fn frees_cell(scene: &Scene) -> Option<Reason> {
    let cradles = |position: &Position| centres(position.board(), scene.mover).beside() & position.empty();
    let was_shut_in = centres(scene.before.board(), scene.mover).any() && cradles(&scene.before).is_empty();
    let cell = (cradles(&scene.after) & scene.changed()).first().filter(|_| was_shut_in)?;
    Some(Reason::new(Kind::FreesCell, [cell], format!("Frees {cell}, so that your centre can give birth again.")))
}

fn spreads(scene: &Scene) -> Option<Reason> {
    let is_split = matches!(scene.mv.operation(), Operation::Sow | Operation::Burst);
    (is_split && scene.before.taken_by(scene.mv).is_empty()).then(|| {
        let (tower, cells) = (scene.names(&scene.before).tower(scene.mv.origin()), scene.mv.touched());
        Reason::new(Kind::GainsSpace, cells, format!("Spreads {tower} over {}.", listed(cells)))
    })
}

/// For a move of which nothing better can be said.
pub(super) fn plain(scene: &Scene) -> Reason {
    let (tower, cell) = (scene.names(&scene.before).tower(scene.mv.origin()), scene.mv.target());
    let is_quiet = scene.before.along(&scene.line.pv).take(2).all(|(before, mv)| before.taken_by(mv).is_empty());
    let sentence = match is_quiet && scene.mv.operation() == Operation::Move {
        true => format!("A quiet move: {tower} goes to {cell}."),
        false => format!("Moves {tower} to {cell}."),
    };
    Reason::new(Kind::Plain, [cell], sentence)
}
