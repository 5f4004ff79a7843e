//! What a move does, cell by cell. The route is no part of a move, so a cheapest one is chosen.

use serde::Serialize;

use super::{Draft, Mark, Step};
use crate::rules::movegen::travel::Flood;
use crate::rules::{Bitboard, Board, Cell, Move, Operation, Position};

/// What happens on one cell of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Lift,
    Split,
    Birth,
    Pass,
    Climb,
    Eat,
    Destroy,
    Merge,
    Stand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Waypoint {
    pub cell: Cell,
    pub action: Action,
    /// What a traveller has left after the action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reserve: Option<u8>,
}

impl Draft {
    /// The route of a draft that is a legal move, from its origin.
    pub fn route(&self, position: &Position) -> Vec<Waypoint> {
        let at = |cell, action| Waypoint { cell, action, reserve: None };
        match self.operation {
            Operation::Birth => vec![at(self.origin, Action::Birth)],
            Operation::Sow | Operation::Burst => {
                let parts = self.steps.iter().map(|step| at(step.cell, action(step.mark, Action::Destroy)));
                std::iter::once(at(self.origin, Action::Split)).chain(parts).collect()
            }
            Operation::Move | Operation::Merge | Operation::Eat => self.journey(position),
        }
    }

    fn journey(&self, position: &Position) -> Vec<Waypoint> {
        let board = position.board();
        let mut reserve = position.variant().reserve(board.mass(self.origin));
        let (mut from, mut open) = (self.origin, position.empty().with(self.origin));
        let mut route = vec![Waypoint { cell: from, action: Action::Lift, reserve: Some(reserve) }];
        for &Step { mark, cell: end } in &self.steps {
            for cell in cheapest_way(board, from, end, open, reserve) {
                reserve -= from.distance(cell);
                let action = match cell {
                    _ if cell == end => action(mark, Action::Eat),
                    _ if open.has(cell) => Action::Pass,
                    _ => Action::Climb,
                };
                match action {
                    Action::Eat => reserve += board.mass(cell),
                    Action::Climb => reserve -= board.mass(cell),
                    _ => {}
                }
                route.push(Waypoint { cell, action, reserve: Some(reserve) });
                from = cell;
            }
            open = open.with(end);
        }
        route
    }
}

impl Position {
    /// The mass of a legal move's traveller, of each of its parts, or of its child.
    #[doc(hidden)]
    pub fn moving_mass(&self, mv: Move) -> u8 {
        let mass = self.board().mass(mv.origin());
        match mv.operation() {
            Operation::Move | Operation::Merge | Operation::Eat => mass,
            Operation::Sow => 1,
            Operation::Burst => mass / mv.part_count(),
            Operation::Birth => mv.child_mass(),
        }
    }
}

fn action(mark: Mark, removal: Action) -> Action {
    match mark {
        Mark::Stand => Action::Stand,
        Mark::Merge => Action::Merge,
        Mark::Remove => removal,
    }
}

/// The cells after `start`, up to `end`, traced back through the costs of a flood.
fn cheapest_way(board: &Board, start: Cell, end: Cell, open: Bitboard, reserve: u8) -> Vec<Cell> {
    let mut arrival = [None; 64];
    arrival[start.index()] = Some(0);
    let mut flood = Flood::new(board, start, open);
    for cost in 1..=reserve {
        flood.step().into_iter().for_each(|cell| arrival[cell.index()] = Some(cost));
    }
    let departure = |cell: Cell| Some(arrival[cell.index()]? + if open.has(cell) { 0 } else { board.mass(cell) });
    let before = |&cell: &Cell| {
        let around = Bitboard::of(cell).along_ranks().along_files() | Bitboard::of(cell).beside();
        let leads_here = |&from: &Cell| {
            departure(from).is_some_and(|cost| Some(cost + from.distance(cell)) == arrival[cell.index()])
        };
        // Of equally cheap ways, one over open ground and then one across a corner looks most natural.
        let candidates = (around & (open | board.occupied())).into_iter().filter(leads_here);
        candidates.max_by_key(|&from| (open.has(from), from.distance(cell)))
    };
    let mut way: Vec<Cell> = std::iter::successors(Some(end), before).take_while(|&cell| cell != start).collect();
    way.reverse();
    way
}

#[cfg(test)]
mod tests {
    use super::super::next::tests::{positions, whole_drafts};
    use super::*;

    #[test]
    fn every_journey_obeys_the_rules_of_travel() {
        for position in positions() {
            let journeys = position.beginnings(&[Operation::Move, Operation::Merge, Operation::Eat]);
            for draft in whole_drafts(&position, journeys) {
                let route = draft.route(&position);
                let mut ground = position.with_tower(draft.origin, None);
                for pair in route.windows(2) {
                    let (from, Waypoint { cell, action, reserve }) = (pair[0].cell, pair[1]);
                    assert_eq!(from.file().abs_diff(cell.file()).max(from.rank().abs_diff(cell.rank())), 1);
                    assert!(position.variant().cells.has(cell));
                    let met = ground.board().mass(cell);
                    assert_eq!(met == 0, matches!(action, Action::Pass | Action::Stand));
                    let paid = pair[0].reserve.unwrap().checked_sub(from.distance(cell)).unwrap();
                    let left = match action {
                        Action::Climb => paid.checked_sub(met).unwrap(),
                        Action::Eat => paid + met,
                        _ => paid,
                    };
                    assert_eq!(reserve, Some(left));
                    if action == Action::Eat {
                        ground = ground.with_tower(cell, None);
                    }
                }
                let stops = route[1..].iter().filter(|point| !matches!(point.action, Action::Pass | Action::Climb));
                assert!(stops.map(|point| point.cell).eq(draft.steps.iter().map(|step| step.cell)));
            }
        }
    }
}
