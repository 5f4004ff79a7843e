//! What each tower and each empty cell is worth to the evaluation that plays.

use serde::Serialize;

use super::{Evaluator, Snapshot};
use crate::rules::{Cell, Position, Side, Tower};

/// The evaluation in use, cell by cell. A unit of mass is about 100.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Worth {
    /// Every tower, from a1.
    pub towers: Vec<TowerWorth>,
    /// For each cell from a1, what White would gain by a unit there; 0 where a tower stands.
    pub white: Vec<i32>,
    /// The same for Black.
    pub black: Vec<i32>,
}

/// One tower's share of the evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TowerWorth {
    /// Where it stands.
    pub cell: Cell,
    /// Its owner.
    pub side: Side,
    /// Its mass.
    pub mass: u8,
    /// How much its owner's static score would fall without it.
    pub worth: i32,
}

impl Worth {
    #[doc(hidden)]
    pub fn new(position: &Position, evaluator: &Evaluator) -> Worth {
        let snapshot = Snapshot::new(position, evaluator);
        let gain = |side: Side, cell, tower| {
            let change = snapshot.score_of(&position.with_tower(cell, tower)) - snapshot.score;
            if side == position.side_to_move() { change } else { -change }
        };
        let [white, black] = Side::BOTH.map(|side| {
            let unit = |cell| if position.empty().has(cell) { gain(side, cell, Tower::new(side, 1)) } else { 0 };
            position.variant().cells.into_iter().map(unit).collect()
        });
        let tower = |(cell, tower): (Cell, Tower)| TowerWorth {
            cell,
            side: tower.side(),
            mass: tower.mass(),
            worth: -gain(tower.side(), cell, None),
        };
        Worth { towers: position.board().towers().map(tower).collect(), white, black }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::samples;

    #[test]
    fn worth_is_the_difference_of_two_whole_evaluations() {
        let evaluator = Evaluator::shipped();
        for position in samples::scattered(32, 20) {
            let for_side = |side: Side, at: Position| side.sign() * at.side_to_move().sign() * evaluator.score(&at);
            let worth = Worth::new(&position, &evaluator);
            for TowerWorth { cell, side, worth, .. } in worth.towers {
                assert_eq!(worth, for_side(side, position) - for_side(side, position.with_tower(cell, None)));
            }
            for (cell, worth) in position.variant().cells.into_iter().zip(worth.black) {
                let with_unit = position.with_tower(cell, position.tower(cell).or(Tower::new(Side::Black, 1)));
                assert_eq!(worth, for_side(Side::Black, with_unit) - for_side(Side::Black, position));
            }
        }
    }
}
