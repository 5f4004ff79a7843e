//! New threats, and the ground that the mover's towers cover.

use super::takes::{Take, Takes};
use super::{Kind, Reason, Scene};
use crate::field::hits::hit_by;
use crate::rules::Spelling::Marked;
use crate::rules::{Bitboard, Position, Side};

/// A smaller change in the number of cells hit is not worth a sentence.
const NOTABLE_CELLS: u32 = 2;

pub(super) fn reasons(scene: &Scene) -> impl Iterator<Item = Reason> {
    [threatens(scene), allows_double_hit(scene), space(scene)].into_iter().flatten()
}

fn threatens(scene: &Scene) -> Option<Reason> {
    let [earlier, now] = [scene.before, scene.after].map(|position| Takes::new(&position, scene.mover));
    let is_new = |take: &Take| !earlier.threatens(take.victim) && !scene.lost_to_the_reply().has(take.attacker());
    let (first, names) = (now.threats().find(is_new)?, scene.names(&scene.after));
    let is_another = |take: &Take| is_new(take) && !first.mv.touched().has(take.victim);
    let reason = if let Some(second) = now.threats().find(is_another) {
        let [one, other] = [first, second].map(|take| names.target(take.victim));
        Reason::new(
            Kind::DoubleHit,
            [first.victim, second.victim],
            format!("A double hit: threatens {one} and {other}."),
        )
    } else {
        let sentence =
            format!("Threatens {} with {}.", names.target(first.victim), now.position.spell(first.mv, Marked));
        Reason::new(Kind::Threatens, [first.attacker(), first.victim], sentence)
    };
    // The opponent may still parry it.
    Some(reason.at_stake(first.worth / 2))
}

fn allows_double_hit(scene: &Scene) -> Option<Reason> {
    let reply = scene.reply()?;
    let then = Takes::new(&scene.after.after(reply), !scene.mover);
    let mut new = then.threats().filter(|take| !scene.dangers_after.threatens(take.victim));
    let first = new.next()?;
    let second = new.find(|take| !first.mv.touched().has(take.victim))?;
    let [one, other] = [first, second].map(|take| scene.names(&then.position).target(take.victim));
    let sentence = format!("Allows {}, a double hit on {one} and {other}.", scene.after.spell(reply, Marked));
    Some(Reason::new(Kind::AllowsDoubleHit, [first.victim, second.victim], sentence).at_stake(second.worth / 2))
}

fn space(scene: &Scene) -> Option<Reason> {
    let (earlier, now) = (covered(&scene.before, scene.mover), covered(&scene.after, scene.mover));
    let (from, to) = (earlier.len(), now.len());
    (from.abs_diff(to) >= NOTABLE_CELLS).then(|| {
        if to > from {
            let sentence = format!("Gains space: the cells that you hit or hold go from {from} to {to}.");
            Reason::new(Kind::GainsSpace, now & !earlier, sentence)
        } else {
            let sentence = format!("Cedes space: the cells that you hit or hold go from {from} to {to}.");
            Reason::new(Kind::CedesSpace, earlier & !now, sentence)
        }
    })
}

fn covered(position: &Position, side: Side) -> Bitboard {
    let towers = position.board().side(side);
    towers.into_iter().fold(towers, |cells, origin| cells | hit_by(position, origin))
}
