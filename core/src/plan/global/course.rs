//! A plan while it is worked out: its steps so far, and the board that they lead to.

use crate::field::Pressure;
use crate::rules::movegen::birth::centres;
use crate::rules::movegen::travel::short_flood;
use crate::rules::{Bitboard, Cell, Move, Position};

/// No plan looks further ahead.
const MOST_STEPS: usize = 40;

/// Of the towers that could do a job, so many of the nearest are routed.
const ROUTED: usize = 3;

/// Every method that returns an `Option` gives `None` when the plan cannot go on.
#[derive(Clone, Debug)]
pub struct Course {
    start: Position,
    /// The board after the steps, with the planning side to move again.
    pub(super) position: Position,
    /// The two towers of the centre that the plan relies on, or nothing.
    pub(super) home: Bitboard,
    /// The cells that the opponent does not press on at the start.
    pub(super) safe: Bitboard,
    steps: Vec<Move>,
    assigned: Bitboard,
    /// The cells that the steps have changed.
    changed: Bitboard,
    /// Whether the steps reach the plan's end.
    pub is_complete: bool,
}

impl Course {
    pub(super) fn new(position: &Position, home: Bitboard) -> Course {
        let pressed = Pressure::new(position).of(!position.side_to_move()).once;
        Course {
            start: *position,
            position: *position,
            home,
            safe: position.variant().cells & !pressed,
            steps: Vec::new(),
            assigned: home,
            changed: Bitboard::EMPTY,
            is_complete: false,
        }
    }

    pub fn steps(&self) -> &[Move] {
        &self.steps
    }

    /// The towers, on the board as it is now, that have a part in the plan.
    pub fn assigned(&self) -> Bitboard {
        self.assigned
    }

    /// Each step with the position in which it is played.
    pub fn replay(&self) -> impl Iterator<Item = (Position, Move)> {
        self.steps.iter().scan(self.start, |now, &mv| Some((std::mem::replace(now, alone(now, mv)), mv)))
    }

    pub(super) fn play(&mut self, mv: Move) -> Option<()> {
        if self.steps.len() == MOST_STEPS || !self.position.is_legal(mv) {
            return None;
        }
        let cells = mv.touched().with(mv.origin());
        self.assign(cells);
        self.changed |= cells;
        self.steps.push(mv);
        self.position = alone(&self.position, mv);
        self.home = home(&self.position, self.home);
        Some(())
    }

    pub(super) fn assign(&mut self, towers: Bitboard) {
        self.assigned |= towers & self.start.ours() & !self.changed;
    }

    pub(super) fn mass(&self, cell: Cell) -> u8 {
        self.position.board().mass(cell)
    }

    /// The own towers outside the home.
    pub(super) fn free(&self) -> Bitboard {
        self.position.ours() & !self.home
    }

    pub(super) fn of_mass(&self, mass: u8) -> Bitboard {
        self.free() & self.position.board().of_mass(mass)
    }

    pub(super) fn heaviest(&self, towers: Bitboard) -> Option<Cell> {
        towers.into_iter().min_by_key(|&cell| u8::MAX - self.mass(cell))
    }

    /// Brings whichever of `towers` gets there soonest to one of `goals`, merging if a tower
    /// stands there. Returns where it arrives.
    pub(super) fn bring(&mut self, towers: Bitboard, goals: Bitboard) -> Option<Cell> {
        let mut nearest: Vec<Cell> = towers.into_iter().collect();
        nearest.sort_by_cached_key(|&tower| goals.into_iter().map(|goal| tower.distance(goal)).min());
        let routes = nearest.into_iter().take(ROUTED).filter_map(|tower| self.route(tower, goals.without(tower)));
        let route = routes.min_by_key(Vec::len)?;
        for pair in route.windows(2) {
            self.play(hop(&self.position, pair[0], pair[1]))?;
        }
        route.last().copied()
    }

    /// The cells on which a tower rests on its way, its own first and a goal last: a breadth-first
    /// search over safe cells.
    fn route(&self, origin: Cell, goals: Bitboard) -> Option<Vec<Cell>> {
        let (board, open) = (self.position.board(), self.position.empty().with(origin));
        let reserve = self.position.variant().reserve(board.mass(origin));
        let mut unseen = self.position.empty() & self.safe;
        let mut came_from = [None; 64];
        let mut queue = std::collections::VecDeque::from([origin]);
        while let Some(from) = queue.pop_front() {
            let reached = short_flood(board, from, open, reserve, |_, _| ());
            if let Some(goal) = (reached & goals).into_iter().min_by_key(|&goal| from.distance(goal)) {
                let back = std::iter::successors(Some(from), |cell| came_from[cell.index()]);
                let mut route: Vec<Cell> = std::iter::once(goal).chain(back).collect();
                route.reverse();
                return Some(route);
            }
            for cell in reached & unseen {
                came_from[cell.index()] = Some(from);
                queue.push_back(cell);
            }
            unseen &= !reached;
        }
        None
    }
}

/// The position after a legal move, with the same side to move again.
pub(super) fn alone(position: &Position, mv: Move) -> Position {
    position.after(mv).with_turn(position.side_to_move())
}

/// The R or B from one cell to another.
pub(super) fn hop(position: &Position, from: Cell, to: Cell) -> Move {
    if position.tower(to).is_some() { Move::merge(from, to) } else { Move::travel(from, to) }
}

/// The pair that is the home of the side to move: the `earlier` one while it is a centre, and
/// otherwise the heaviest.
pub(super) fn home(position: &Position, earlier: Bitboard) -> Bitboard {
    let parents = centres(position.board(), position.side_to_move());
    if earlier.any() && parents & earlier == earlier {
        return earlier;
    }
    let pairs_with =
        |one: Cell| (Bitboard::of(one).beside() & parents).into_iter().map(move |other| Bitboard::of(one).with(other));
    parents.into_iter().flat_map(pairs_with).max_by_key(|&pair| position.board().mass_on(pair)).unwrap_or_default()
}
