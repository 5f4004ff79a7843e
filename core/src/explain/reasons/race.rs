//! The race for a centre, by the planner's count of the moves that each side still needs.

use super::{Kind, Reason, Scene};
use crate::explain::words::counted;
use crate::plan::moves_to_centre;

pub(super) fn reason(scene: &Scene) -> Option<Reason> {
    let counts = |side| [scene.before, scene.after].map(|position| moves_to_centre(&position, side));
    let ([own_before, own], [enemy_before, enemy]) = (counts(scene.mover), counts(!scene.mover));
    let moves = |count: usize| counted(count as u64, "move");
    if let Some(own) = own.filter(|&own| own > 0 && own_before.is_none_or(|before| own < before)) {
        let rival = match enemy {
            None => "the opponent has none in sight".into(),
            Some(0) => "the opponent has one already".into(),
            Some(enemy) => format!("the opponent's {enemy}"),
        };
        let sentence = format!("Races for a centre: yours is now {} away, and {rival}.", moves(own));
        return Some(Reason::new(Kind::HeadsForCentre, scene.mv.touched(), sentence).at_stake(-1));
    }
    let (before, now) = enemy_before.zip(enemy).filter(|&(before, now)| before > 0 && now > before)?;
    let sentence = format!("Delays the opponent's centre: it was {} away, and is now {now}.", moves(before));
    Some(Reason::new(Kind::Blocks, scene.mv.touched(), sentence).at_stake(-2))
}
