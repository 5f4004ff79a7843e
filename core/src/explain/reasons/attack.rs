//! What a null-move search has found that the move threatens.

use super::{Kind, Reason, Scene};
use crate::explain::effect::effect;
use crate::plan::NullMoveThreat;
use crate::rules::Spelling::Marked;

/// `threats` are the mover's after the move, the worst first.
pub(super) fn reason(scene: &Scene, threats: &[NullMoveThreat]) -> Option<Reason> {
    let (position, line) = threats.first().map(|threat| (&threat.position, &threat.line))?;
    let (mv, names) = (line.pv[0], scene.names(position));
    let victims = position.taken_by(mv);
    let others = threats.get(1).map(|second| position.taken_by(second.line.pv[0]));
    let reason = match others.filter(|&others| victims.any() && others.any() && (others & victims).is_empty()) {
        Some(others) if !line.score.is_win() => {
            let sentence =
                format!("A double hit: threatens {}, and also {}.", names.towers(victims), names.towers(others));
            Reason::new(Kind::DoubleHit, victims.into_iter().chain(others), sentence)
        }
        _ => {
            let effect = effect(position, line, scene.mover)?;
            let sentence = format!("Threatens {}, which {effect}.", position.spell(mv, Marked));
            Reason::new(Kind::Threatens, mv.touched().with(mv.origin()), sentence)
        }
    };
    // The opponent may still parry it.
    Some(reason.at_stake(position.board().mass_on(victims) as i32 / 2))
}
