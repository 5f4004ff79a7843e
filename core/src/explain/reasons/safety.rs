//! The enemy's threats: those that the move meets, those that it leaves, and those that it allows.

use super::takes::Take;
use super::{Kind, Reason, Scene};
use crate::explain::words::a_tower;
use crate::field::hits::hitters;
use crate::rules::Spelling::Marked;
use crate::rules::{Bitboard, Operation, Position};

pub(super) fn reasons(scene: &Scene) -> impl Iterator<Item = Reason> {
    let meets = |threat: Take| answer(scene, threat).map(|reason| reason.at_stake(threat.worth));
    [stops_win(scene), scene.dangers_before.threats().find_map(meets), left_open(scene)].into_iter().flatten()
}

fn stops_win(scene: &Scene) -> Option<Reason> {
    let (dangers, mv) = (&scene.dangers_before, scene.dangers_before.winning?);
    scene.dangers_after.winning.is_none().then(|| {
        let sentence =
            format!("Stops {}, which would take all that you have left.", dangers.position.spell(mv, Marked));
        Reason::new(Kind::StopsWin, [mv.origin()], sentence)
    })
}

/// How the move meets one threat, if it does.
fn answer(scene: &Scene, threat: Take) -> Option<Reason> {
    let (attacker, victim) = (threat.attacker(), threat.victim);
    if victim == scene.mv.origin() {
        escapes(scene, threat).filter(|_| !scene.changed().has(attacker))
    } else if scene.dangers_after.threatens(victim) || !scene.after.theirs().has(victim) {
        None
    } else if scene.changed().has(attacker) {
        let names = scene.names(&scene.before);
        let sentence = format!("Removes {}, which could take {}.", names.tower(attacker), names.target(victim));
        Some(Reason::new(Kind::RemovesAttacker, [attacker, victim], sentence))
    } else if let Some(take) = scene.dangers_after.between(attacker, victim) {
        guards(scene, threat, take)
    } else if scene.changed().has(victim) {
        let (names, grown) = (scene.names(&scene.before), a_tower(scene.after.board().mass(victim)));
        let sentence =
            format!("Turns {} into {grown}, which {} cannot take.", names.tower(victim), names.tower(attacker));
        Some(Reason::new(Kind::Outgrows, [attacker, victim], sentence))
    } else {
        cuts_off(scene, threat)
    }
}

fn escapes(scene: &Scene, threat: Take) -> Option<Reason> {
    let travels = matches!(scene.mv.operation(), Operation::Move | Operation::Merge | Operation::Eat);
    let (names, refuge) = (scene.names(&scene.before), scene.mv.target());
    (travels && scene.dangers_after.on(refuge).next().is_none()).then(|| {
        let (victim, attacker) = (names.tower(threat.victim), names.tower(threat.attacker()));
        let sentence = format!("Saves {victim} from {attacker}: no enemy hits it on {refuge}.");
        Reason::new(Kind::Escapes, [threat.attacker(), threat.victim, refuge], sentence)
    })
}

/// The attacker still hits the victim, but would now be taken back.
fn guards(scene: &Scene, earlier: Take, take: Take) -> Option<Reason> {
    let avengers = |position: &Position, take: Take| {
        let taken = position.after(take.mv);
        let stands = taken.tower(take.victim);
        stands.map_or(Bitboard::EMPTY, |tower| hitters(&taken, take.victim, scene.mover, tower.mass()))
    };
    let guard = (avengers(&scene.after, take) & !avengers(&scene.dangers_before.position, earlier)).first()?;
    let names = scene.names(&scene.after);
    let (victim, capture) = (names.target(take.victim), scene.after.spell(take.mv, Marked));
    let sentence = format!("Guards {victim}: after {capture}, {} could take back.", names.tower(guard));
    Some(Reason::new(Kind::Guards, [take.attacker(), take.victim, guard], sentence))
}

/// The attacker no longer hits the victim, since the move has changed a cell on its way.
fn cuts_off(scene: &Scene, threat: Take) -> Option<Reason> {
    let (earlier, names) = (&scene.dangers_before.position, scene.names(&scene.before));
    // The parts of a burst go through nothing.
    let route = (threat.mv.operation() != Operation::Burst).then(|| earlier.draft(threat.mv).route(earlier))?;
    let way = route.iter().map(|point| point.cell).take_while(|&cell| cell != threat.victim);
    let through = way.filter(|&cell| scene.changed().has(cell)).min_by_key(|&cell| !scene.after.theirs().has(cell))?;
    let (attacker, victim) = (names.tower(threat.attacker()), names.target(threat.victim));
    let cells = [threat.attacker(), threat.victim, through];
    if scene.after.theirs().has(through) {
        Some(Reason::new(
            Kind::Blocks,
            cells,
            format!("Blocks {attacker}, which could reach {victim} through {through}."),
        ))
    } else {
        let sentence =
            format!("Takes away {}, which {attacker} could eat on its way to {victim}.", names.tower(through));
        threat.mv.eaten().has(through).then(|| Reason::new(Kind::Starves, cells, sentence))
    }
}

/// The worst threat after the move, unless the best line's reply already speaks of that tower.
fn left_open(scene: &Scene) -> Option<Reason> {
    let threat = scene.dangers_after.threats().next().filter(|take| !scene.lost_to_the_reply().has(take.victim))?;
    let (attacker, victim, names) = (threat.attacker(), threat.victim, scene.names(&scene.after));
    let is_old = !scene.changed().has(victim) && scene.dangers_before.between(attacker, victim).is_some();
    let (kind, verb) = if is_old { (Kind::Ignores, "Leaves") } else { (Kind::Hangs, "Puts") };
    let sentence = format!("{verb} {} under the hit of {}.", names.target(victim), names.tower(attacker));
    // Where the search has looked at the take and prefers another reply, it is a small matter.
    let stake = if scene.reply().is_some() { 0 } else { threat.worth };
    Some(Reason::new(kind, [attacker, victim], sentence).at_stake(stake))
}
