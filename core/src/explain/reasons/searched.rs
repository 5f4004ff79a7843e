//! Reasons that take a null-move search: what a quiet move threatens, and what it stops.

use super::{Kind, Reason};
use crate::explain::danger::effect;
use crate::plan::NullMoveThreat;
use crate::rules::Spelling::Marked;

impl Reason {
    /// For a move after which its side has this threat.
    pub(crate) fn threatening(NullMoveThreat { position, line, .. }: &NullMoveThreat) -> Reason {
        let (mv, effect) = (line.pv[0], effect(position, line, position.side_to_move()));
        let sentence = format!("Threatens {}, which {effect}.", position.spell(mv, Marked));
        Reason::new(Kind::Threatens, [mv.origin(), mv.target()], sentence)
    }

    /// For a move that holds against this threat.
    pub(crate) fn meeting(NullMoveThreat { position, line, .. }: &NullMoveThreat) -> Reason {
        let (mv, effect) = (line.pv[0], effect(position, line, !position.side_to_move()));
        let sentence = format!("Meets the threat of {}, which {effect}.", position.spell(mv, Marked));
        Reason::new(Kind::Guards, [mv.origin(), mv.target()], sentence)
    }
}
