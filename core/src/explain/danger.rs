//! A danger in words.

use serde::Serialize;

use super::words::{Names, a_tower, counted, listed, shown};
use crate::eval::Spelled;
use crate::plan::NullMoveThreat;
use crate::rules::Spelling::Marked;
use crate::rules::movegen::birth::centres;
use crate::rules::{Move, Operation, Position, Side};
use crate::search::{Line, Score};

/// What the opponent would do if it were its turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Danger {
    /// The opponent's move.
    #[serde(rename = "move")]
    pub mv: Spelled,
    /// How far it would lower the searched score, beyond what merely having the move is worth.
    pub drop: i32,
    /// Moves of the side to move that hold against every danger, the best first.
    pub answers: Vec<Spelled>,
    /// The play that would follow, beginning with the opponent's move.
    pub line: Vec<Spelled>,
    /// What it would do, said to the side to move.
    pub sentence: String,
}

impl Danger {
    pub(crate) fn new(threat: &NullMoveThreat, answers: &[Move]) -> Danger {
        let (NullMoveThreat { position, line, drop }, enemy) = (threat, threat.position.side_to_move());
        let mv = Spelled::new(position, line.pv[0]);
        Danger {
            sentence: format!("{enemy} threatens {mv}, which {}.", effect(position, line, !enemy)),
            mv,
            drop: *drop,
            answers: answers.iter().map(|&answer| Spelled::new(&position.with_turn(!enemy), answer)).collect(),
            line: Spelled::line(position, &line.pv),
        }
    }
}

/// What the first move of a line achieves, as a clause that is addressed to `you`.
pub(super) fn effect(position: &Position, line: &Line, you: Side) -> String {
    let side = position.side_to_move();
    match line.score {
        Score::Mate(1) => return "wins on the spot".into(),
        Score::Mate(moves @ 2..) => return format!("forces a win in {}", counted(moves.unsigned_abs(), "move")),
        _ => {}
    }
    let deed = |(index, (before, mv)): (usize, (Position, Move))| {
        let (taken, built) = (before.taken_by(mv), centres(before.after(mv).board(), side));
        let victims = || Names { position: &before, you }.towers(taken);
        let builds = built.any() && centres(before.board(), side).is_empty();
        match index {
            0 if taken.any() => Some(format!("takes {}", victims())),
            0 if builds => Some(format!("builds a centre on {}", listed(built))),
            0 if mv.operation() == Operation::Birth => Some(format!("gives birth to {}", a_tower(mv.child_mass()))),
            _ if taken.any() => Some(format!("leads to {}, taking {}", before.spell(mv, Marked), victims())),
            _ if builds => {
                Some(format!("leads to a centre on {} in {}", listed(built), counted(index as u64, "more move")))
            }
            _ => None,
        }
    };
    position
        .along(shown(&line.pv))
        .step_by(2)
        .enumerate()
        .find_map(deed)
        .unwrap_or_else(|| "seizes the initiative".into())
}
