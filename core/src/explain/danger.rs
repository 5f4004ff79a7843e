//! A danger in words.

use serde::Serialize;

use super::Chances;
use super::effect::effect;
use crate::eval::Spelled;
use crate::plan::NullMoveThreat;
use crate::search::Line;

/// What the opponent would do if it were its turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Danger {
    /// The opponent's move.
    #[serde(rename = "move")]
    pub mv: Spelled,
    /// How far it would lower the searched score, beyond what merely having the move is worth.
    pub drop: i32,
    /// The chances that it would leave the side to move.
    pub chances: Chances,
    /// Moves of the side to move that hold and do not allow it, the best first. None if even the best move allows it.
    pub answers: Vec<Spelled>,
    /// The play that would follow, beginning with the opponent's move.
    pub line: Vec<Spelled>,
    /// What it would do, said to the side to move.
    pub sentence: String,
}

impl Danger {
    /// `holding` are the best line and those that are nearly as good. `chances` are those with the best line, and after the threat.
    pub(crate) fn new(threat: &NullMoveThreat, holding: &[Line], [now, chances]: [Chances; 2]) -> Danger {
        let (NullMoveThreat { position, line, drop }, enemy) = (threat, threat.position.side_to_move());
        let mv = Spelled::new(position, line.pv[0]);
        let sentence = match effect(position, line, !enemy) {
            Some(effect) => format!("{enemy} threatens {mv}, which {effect}."),
            None if now.percent() > chances.percent() => format!(
                "{enemy} threatens the quiet {mv}, which would lower your chances from {}% to {}%.",
                now.percent(),
                chances.percent()
            ),
            None => format!("{enemy}'s strongest move would be the quiet {mv}."),
        };
        let can_be_met = holding.first().is_some_and(|best| threat.is_met_by(best));
        let answers = holding.iter().filter(|line| can_be_met && threat.is_met_by(line));
        let answers = answers.map(|line| Spelled::new(&position.with_turn(!enemy), line.pv[0])).collect();
        Danger { mv, drop: *drop, chances, answers, line: Spelled::line(position, &line.pv), sentence }
    }
}
