//! How the move meets the danger that a null-move search has found, or keeps out of any.

use super::{HOPELESS, Kind, Reason, Scene};
use crate::explain::effect::effect;
use crate::explain::words::a_tower;
use crate::field::hits::hitters;
use crate::plan::NullMoveThreat;
use crate::rules::Spelling::Marked;
use crate::rules::movegen::travel;
use crate::rules::{Cell, Move, Operation};

/// With at most so many towers, the game is about who steps into whose reach.
const DUEL_TOWERS: u32 = 4;

/// An enemy move, and the heaviest tower that it would take.
#[derive(Clone, Copy)]
struct Take {
    mv: Move,
    attacker: Cell,
    victim: Cell,
}

pub(super) fn reason(scene: &Scene, danger: &NullMoveThreat) -> Option<Reason> {
    if !danger.is_met_by(scene.line) || scene.line.score.value() < HOPELESS {
        return None;
    }
    let (position, mv) = (&danger.position, danger.line.pv[0]);
    let (victims, is_fatal) = (position.taken_by(mv), danger.line.score.is_win());
    // A take that is worth far more than all that was in danger is not made in defence.
    if !is_fatal && position.board().mass_on(scene.before.taken_by(scene.mv)) > 2 * position.board().mass_on(victims) {
        return None;
    }
    let heaviest = position.board().heaviest(victims).1.first().filter(|_| !scene.is_crowded && !is_fatal);
    let how = heaviest.and_then(|victim| answer(scene, Take { mv, attacker: mv.origin(), victim }));
    let reason = how.or_else(|| {
        let (effect, text) = (effect(position, &danger.line, scene.mover)?, position.spell(mv, Marked));
        let kind = if is_fatal { Kind::StopsWin } else { Kind::Guards };
        Some(Reason::new(kind, victims.with(mv.origin()), format!("Meets the threat of {text}, which {effect}.")))
    });
    reason.map(|reason| reason.at_stake(position.board().mass_on(victims) as i32))
}

/// In a duel, an R that ends safely where a third or more of that tower's would not.
pub(super) fn keeps_away(scene: &Scene) -> Option<Reason> {
    let (before, origin, target) = (&scene.before, scene.mv.origin(), scene.mv.target());
    let is_duel = before.board().occupied().len() <= DUEL_TOWERS && scene.mv.operation() == Operation::Move;
    if !is_duel || scene.attackers(target).any() || scene.line.score.is_loss() {
        return None;
    }
    let (mass, cells) = (before.board().mass(origin), travel::reach(before, origin) & before.empty());
    let is_hit = |&cell: &Cell| hitters(&before.after(Move::travel(origin, cell)), cell, !scene.mover, mass).any();
    let (hit, all) = (cells.into_iter().filter(is_hit).count(), cells.len() as usize);
    (3 * hit >= all).then(|| {
        let tower = scene.names(&scene.after).tower(target);
        let sentence =
            format!("Keeps {tower} out of reach: on {hit} of the {all} cells open to it, it could be taken.");
        Reason::new(Kind::KeepsAway, [target], sentence)
    })
}

/// What the move does about a take, if that can be seen on the board.
fn answer(scene: &Scene, take: Take) -> Option<Reason> {
    let (Take { attacker, victim, .. }, names) = (take, scene.names(&scene.before));
    if scene.changed().has(attacker) {
        let sentence = format!("Removes {}, which could take {}.", names.tower(attacker), names.target(victim));
        Some(Reason::new(Kind::RemovesAttacker, [attacker, victim], sentence))
    } else if victim == scene.mv.origin() {
        escapes(scene, take)
    } else if !scene.after.theirs().has(victim) {
        None
    } else if scene.attackers(victim).has(attacker) {
        guards(scene, take)
    } else if scene.changed().has(victim) {
        let grown = a_tower(scene.after.board().mass(victim));
        let sentence =
            format!("Turns {} into {grown}, which {} cannot take.", names.tower(victim), names.tower(attacker));
        Some(Reason::new(Kind::Outgrows, [attacker, victim], sentence))
    } else {
        cuts_off(scene, take)
    }
}

fn escapes(scene: &Scene, Take { attacker, victim, .. }: Take) -> Option<Reason> {
    let travels = matches!(scene.mv.operation(), Operation::Move | Operation::Merge | Operation::Eat);
    let (names, refuge) = (scene.names(&scene.before), scene.mv.target());
    (travels && scene.attackers(refuge).is_empty()).then(|| {
        let sentence =
            format!("Saves {} from {}: no enemy hits it on {refuge}.", names.tower(victim), names.tower(attacker));
        Reason::new(Kind::Escapes, [attacker, victim, refuge], sentence)
    })
}

/// The take is still possible, but would now be taken back.
fn guards(scene: &Scene, Take { mv, attacker, victim }: Take) -> Option<Reason> {
    let avengers = |position: crate::rules::Position| {
        let taken = position.with_turn(!scene.mover).play(mv)?;
        Some(hitters(&taken, victim, scene.mover, taken.tower(victim)?.mass()))
    };
    let guard = (avengers(scene.after)? & !avengers(scene.before)?).first()?;
    let (names, capture) = (scene.names(&scene.after), scene.after.spell(mv, Marked));
    let sentence = format!("Guards {}: after {capture}, {} could take back.", names.target(victim), names.tower(guard));
    Some(Reason::new(Kind::Guards, [attacker, victim, guard], sentence))
}

/// The attacker no longer hits the victim, since the move has changed a cell on its way.
fn cuts_off(scene: &Scene, take: Take) -> Option<Reason> {
    let (earlier, names) = (&scene.before.with_turn(!scene.mover), scene.names(&scene.before));
    // The parts of a burst go through nothing.
    let route = (take.mv.operation() != Operation::Burst).then(|| earlier.draft(take.mv).route(earlier))?;
    let way = route.iter().map(|point| point.cell).take_while(|&cell| cell != take.victim);
    let through = way.filter(|&cell| scene.changed().has(cell)).min_by_key(|&cell| !scene.after.theirs().has(cell))?;
    let (attacker, victim) = (names.tower(take.attacker), names.target(take.victim));
    let cells = [take.attacker, take.victim, through];
    if scene.after.theirs().has(through) {
        let sentence = format!("Blocks {attacker}, which could reach {victim} through {through}.");
        Some(Reason::new(Kind::Blocks, cells, sentence))
    } else {
        let sentence =
            format!("Takes away {}, which {attacker} could eat on its way to {victim}.", names.tower(through));
        take.mv.eaten().has(through).then(|| Reason::new(Kind::Starves, cells, sentence))
    }
}
