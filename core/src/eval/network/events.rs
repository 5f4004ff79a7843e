//! A move as the policy sees it: a few events, each of which happens to one tower.

use crate::rules::{Bitboard, Cell, Move, MoveKind, Position};

/// Heavier towers share the weights of this mass.
const MASSES: usize = 8;

/// The rows of weights, one for each event and mass. Each has a bias as well.
pub const POLICY_ROWS: usize = (Event::IsBorn as usize + 1) * MASSES;

#[derive(Clone, Copy)]
pub enum Event {
    Moves,
    Merges,
    Captures,
    Eats,
    Sows,
    Bursts,
    IsJoined,
    IsCaptured,
    IsDestroyed,
    IsSpent,
    IsJoinedByPart,
    IsCapturedByPart,
    Arrives,
    ArrivesMerged,
    ArrivesTaking,
    LandsAsPart,
    IsBorn,
}

impl Event {
    /// The row of weights for this event of a tower of this mass.
    #[inline(always)]
    pub fn row(self, mass: u8) -> usize {
        self as usize * MASSES + usize::from(mass).clamp(1, MASSES) - 1
    }
}

/// Takes a move's events, so that the logit and the trainer share one description of them.
pub trait EventSink {
    /// A tower that is on the board before the move.
    fn standing(&mut self, event: Event, cell: Cell);

    /// A tower that the move sets down, once those on `gone` have left.
    fn landing(&mut self, event: Event, cell: Cell, mass: u8, gone: Bitboard);
}

#[inline(always)]
pub fn describe(position: &Position, mv: Move, sink: &mut impl EventSink) {
    let (board, enemies, origin, target) = (position.board(), position.theirs(), mv.origin(), mv.target());
    let mass = board.mass(origin);
    match mv.kind() {
        MoveKind::Birth => sink.landing(Event::IsBorn, origin, mv.child_mass(), Bitboard::EMPTY),
        kind @ (MoveKind::Sow | MoveKind::Burst) => {
            let (event, part) =
                if kind == MoveKind::Sow { (Event::Sows, 1) } else { (Event::Bursts, mass / mv.part_count()) };
            sink.standing(event, origin);
            for (cell, destroys) in mv.parts() {
                describe_part(position, cell, part, destroys, sink);
            }
        }
        kind => {
            let (eaten, is_take) = (mv.eaten(), position.taken_by(mv).any());
            let joined = if eaten.has(target) { 0 } else { board.mass(target) };
            let (departure, arrival) = match kind {
                MoveKind::Move => (Event::Moves, Event::Arrives),
                MoveKind::Merge if is_take => (Event::Captures, Event::ArrivesTaking),
                MoveKind::Merge => (Event::Merges, Event::ArrivesMerged),
                _ => (Event::Eats, if is_take { Event::ArrivesTaking } else { Event::ArrivesMerged }),
            };
            sink.standing(departure, origin);
            for cell in mv.touched() & board.occupied() {
                let event = match (eaten.has(cell), enemies.has(cell)) {
                    (true, true) => Event::IsDestroyed,
                    (true, false) => Event::IsSpent,
                    (false, true) => Event::IsCaptured,
                    (false, false) => Event::IsJoined,
                };
                sink.standing(event, cell);
            }
            sink.landing(arrival, target, mass + joined, eaten.with(origin));
        }
    }
}

/// One part of a split, as if it were the only one.
#[inline(always)]
pub(super) fn describe_part(position: &Position, cell: Cell, mass: u8, destroys: bool, sink: &mut impl EventSink) {
    let met = position.board().mass(cell);
    if met > 0 {
        let joining = if position.theirs().has(cell) { Event::IsCapturedByPart } else { Event::IsJoinedByPart };
        sink.standing(if destroys { Event::IsDestroyed } else { joining }, cell);
    }
    sink.landing(Event::LandsAsPart, cell, if destroys { mass } else { mass + met }, Bitboard::EMPTY);
}
