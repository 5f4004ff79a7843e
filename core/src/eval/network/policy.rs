//! The policy head: how likely a move is to be the best, read from the channels at the cells that it touches.
//!
//! A move's logit is a sum of dot products. The tower that acts, each tower that is joined or removed,
//! and each tower that the move sets down gives its activated channels, and the kind of event picks the weights.

use super::channels::Channels;
use super::layout::{CHANNELS, Piece};
use super::vector::{self, Portable, Vector, Weights};
use super::{Network, ONE, Row};
use crate::cpu::dispatched;
use crate::field::Pressure;
use crate::rules::{Bitboard, Cell, Move, MoveKind, Position, Tower};

/// Heavier towers share the weights of this mass.
const MASSES: usize = 8;

/// What happens to one tower in a move.
#[derive(Clone, Copy)]
enum Event {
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

/// The rows of weights, one for each event and mass. Each has a bias as well.
pub const POLICY_ROWS: usize = (Event::IsBorn as usize + 1) * MASSES;

/// The weights of a policy, in parts of [`ONE`].
#[derive(Clone, PartialEq, Eq)]
pub struct PolicyHead {
    pub(super) rows: Box<[Row]>,
    pub(super) biases: Box<[i16]>,
}

impl PolicyHead {
    /// `weight` gives each row's weight for each channel, and its bias as channel [`CHANNELS`].
    pub fn from_fn(weight: impl Fn(usize, usize) -> i16) -> PolicyHead {
        PolicyHead {
            rows: (0..POLICY_ROWS).map(|row| Row(std::array::from_fn(|channel| weight(row, channel)))).collect(),
            biases: (0..POLICY_ROWS).map(|row| weight(row, CHANNELS)).collect(),
        }
    }
}

/// One position as the policy sees it.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub(in crate::eval) network: &'a Network,
    pub(in crate::eval) position: &'a Position,
    pub(in crate::eval) pressure: &'a Pressure,
    pub(in crate::eval) channels: &'a Channels,
}

dispatched! {
    fn append_logits(policy: Policy<'_>, moves: &[Move], logits: &mut Vec<i32>) = Policy::append_logits;
}

impl Policy<'_> {
    /// Appends each legal move's logit, in hundredths. Without a policy head they are all 0.
    pub fn logits(self, moves: &[Move], logits: &mut Vec<i32>) {
        append_logits(self, moves, logits);
    }

    /// Visits each row that counts in a legal move's logit, with the activations that it multiplies.
    pub fn for_each_input(self, mv: Move, mut visit: impl FnMut(usize, Weights)) {
        self.inputs(Portable, mv, &mut visit);
    }

    #[inline(always)]
    fn append_logits(self, moves: &[Move], logits: &mut Vec<i32>) {
        if let Some(native) = vector::detect() {
            return self.append_logits_with(native, moves, logits);
        }
        self.append_logits_portably(moves, logits);
    }

    #[inline(never)]
    fn append_logits_portably(self, moves: &[Move], logits: &mut Vec<i32>) {
        self.append_logits_with(Portable, moves, logits);
    }

    #[inline(always)]
    fn append_logits_with<V: Vector>(self, vector: V, moves: &[Move], logits: &mut Vec<i32>) {
        let Some(head) = &self.network.policy else { return logits.resize(logits.len() + moves.len(), 0) };
        let board = self.position.board();
        let empty = Dot { vector, head, products: vector.zero(), biases: 0 };
        // Hundreds of sowings share a few cells, and a tower's moves come together, so each such share is worked out once.
        let (mut known, mut shares) = ([Bitboard::EMPTY; 2], [[0; 64]; 2]);
        let (mut actor, mut actor_share) = (None, 0);
        for &mv in moves {
            let (kind, origin, mut rest) = (mv.kind(), mv.origin(), empty);
            let mut sum = 0_i32;
            if matches!(kind, MoveKind::Move | MoveKind::Sow) {
                if actor.replace((kind, origin)) != Some((kind, origin)) {
                    let mut share = empty;
                    self.standing(
                        vector,
                        if kind == MoveKind::Move { Event::Moves } else { Event::Sows },
                        origin,
                        &mut share,
                    );
                    actor_share = share.total();
                }
                sum = actor_share;
            }
            match kind {
                MoveKind::Move => self.landing(
                    vector,
                    Event::Arrives,
                    mv.target(),
                    board.mass(origin),
                    Bitboard::of(origin),
                    &mut rest,
                ),
                MoveKind::Sow => {
                    for (cell, destroys) in mv.parts() {
                        let (known, share) =
                            (&mut known[usize::from(destroys)], &mut shares[usize::from(destroys)][cell.index()]);
                        if !known.has(cell) {
                            let mut part = empty;
                            self.part(vector, cell, 1, destroys, &mut part);
                            (*known, *share) = (known.with(cell), part.total());
                        }
                        sum = sum.wrapping_add(*share);
                    }
                }
                _ => self.inputs(vector, mv, &mut rest),
            }
            logits.push((i64::from(sum.wrapping_add(rest.total())) * 100 / i64::from(ONE * ONE)) as i32);
        }
    }

    #[inline(always)]
    fn inputs<V: Vector>(self, vector: V, mv: Move, sink: &mut impl InputSink<V>) {
        let (board, enemies, origin, target) =
            (self.position.board(), self.position.theirs(), mv.origin(), mv.target());
        let mass = board.mass(origin);
        match mv.kind() {
            MoveKind::Birth => self.landing(vector, Event::IsBorn, origin, mv.child_mass(), Bitboard::EMPTY, sink),
            kind @ (MoveKind::Sow | MoveKind::Burst) => {
                let (event, part) =
                    if kind == MoveKind::Sow { (Event::Sows, 1) } else { (Event::Bursts, mass / mv.part_count()) };
                self.standing(vector, event, origin, sink);
                for (cell, destroys) in mv.parts() {
                    self.part(vector, cell, part, destroys, sink);
                }
            }
            kind => {
                let (eaten, is_take) = (mv.eaten(), self.position.taken_by(mv).any());
                let joined = if eaten.has(target) { 0 } else { board.mass(target) };
                let (departure, arrival) = match kind {
                    MoveKind::Move => (Event::Moves, Event::Arrives),
                    MoveKind::Merge if is_take => (Event::Captures, Event::ArrivesTaking),
                    MoveKind::Merge => (Event::Merges, Event::ArrivesMerged),
                    _ => (Event::Eats, if is_take { Event::ArrivesTaking } else { Event::ArrivesMerged }),
                };
                self.standing(vector, departure, origin, sink);
                for cell in mv.touched() & board.occupied() {
                    let event = match (eaten.has(cell), enemies.has(cell)) {
                        (true, true) => Event::IsDestroyed,
                        (true, false) => Event::IsSpent,
                        (false, true) => Event::IsCaptured,
                        (false, false) => Event::IsJoined,
                    };
                    self.standing(vector, event, cell, sink);
                }
                self.landing(vector, arrival, target, mass + joined, eaten.with(origin), sink);
            }
        }
    }

    /// One part of a split, as if it were the only one.
    #[inline(always)]
    fn part<V: Vector>(self, vector: V, cell: Cell, mass: u8, destroys: bool, sink: &mut impl InputSink<V>) {
        let met = self.position.board().mass(cell);
        if met > 0 {
            let joining =
                if self.position.theirs().has(cell) { Event::IsCapturedByPart } else { Event::IsJoinedByPart };
            self.standing(vector, if destroys { Event::IsDestroyed } else { joining }, cell, sink);
        }
        self.landing(vector, Event::LandsAsPart, cell, if destroys { mass } else { mass + met }, Bitboard::EMPTY, sink);
    }

    /// A tower that is on the board before the move.
    #[inline(always)]
    fn standing<V: Vector>(self, vector: V, event: Event, cell: Cell, sink: &mut impl InputSink<V>) {
        let (board, mover) = (self.position.board(), self.position.side_to_move());
        let side = if self.position.ours().has(cell) { mover } else { !mover };
        let bias = self.network.row(Piece::new(cell, board.tower(cell)).bias(mover, side, self.pressure));
        let sum = vector.add(vector.load(self.channels.at(cell)), vector.load(bias));
        sink.add(row_of(event, board.mass(cell)), vector.activate(sum));
    }

    /// A tower that the move sets down, once those on `gone` have left. The pressure is that before the move.
    #[inline(always)]
    fn landing<V: Vector>(
        self,
        vector: V,
        event: Event,
        cell: Cell,
        mass: u8,
        gone: Bitboard,
        sink: &mut impl InputSink<V>,
    ) {
        let (board, mover, network) = (self.position.board(), self.position.side_to_move(), self.network);
        let tower = Piece::new(cell, Tower::new(mover, mass));
        let mut sum = vector.load(network.row(tower.placement(self.position.variant())));
        sum = vector.add(sum, vector.load(network.row(tower.bias_on_arrival(mover, self.pressure))));
        for source in (board.occupied() & !gone).without(cell) {
            sum = vector.add(sum, vector.load(network.row(tower.kernel(Piece::new(source, board.tower(source))))));
        }
        sink.add(row_of(event, mass), vector.activate(sum));
    }
}

#[inline(always)]
fn row_of(event: Event, mass: u8) -> usize {
    event as usize * MASSES + usize::from(mass).clamp(1, MASSES) - 1
}

/// Takes a move's inputs, so that the logit and the trainer share one description of them.
trait InputSink<V: Vector> {
    fn add(&mut self, row: usize, activations: V::Row);
}

impl<F: FnMut(usize, Weights)> InputSink<Portable> for F {
    fn add(&mut self, row: usize, activations: Weights) {
        self(row, activations);
    }
}

#[derive(Clone, Copy)]
struct Dot<'a, V: Vector> {
    vector: V,
    head: &'a PolicyHead,
    products: V::Partial,
    biases: i32,
}

impl<V: Vector> Dot<'_, V> {
    #[inline(always)]
    fn total(&self) -> i32 {
        self.vector.total(self.products).wrapping_add(self.biases * ONE)
    }
}

impl<V: Vector> InputSink<V> for Dot<'_, V> {
    #[inline(always)]
    fn add(&mut self, row: usize, activations: V::Row) {
        self.products = self.vector.multiply_add(self.products, activations, self.vector.load(&self.head.rows[row].0));
        self.biases += i32::from(self.head.biases[row]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Evaluator, Snapshot};
    use crate::rules::{Variant, samples};

    #[test]
    fn logits_are_the_plain_sums_of_their_inputs_on_any_processor() {
        let (evaluator, mut compared) = (Evaluator::shipped(), 0);
        for position in samples::scattered(31, 120).filter(|position| *position.variant() == Variant::default()) {
            let (snapshot, moves) = (Snapshot::new(&position, &evaluator), position.legal_moves());
            let policy = snapshot.policy().unwrap();
            let head = policy.network.policy.as_ref().unwrap();
            let plain = |&mv: &Move| {
                let mut sum = 0;
                policy.for_each_input(mv, |row, inputs| {
                    let products = inputs.iter().zip(head.rows[row].0).map(|(&x, w)| i64::from(x) * i64::from(w));
                    sum += products.sum::<i64>() + i64::from(head.biases[row]) * 256;
                });
                (sum * 100 / 65_536) as i32
            };
            let (mut fast, mut portable) = (Vec::new(), Vec::new());
            policy.logits(&moves, &mut fast);
            policy.append_logits_portably(&moves, &mut portable);
            assert_eq!((&fast, &portable), (&moves.iter().map(plain).collect(), &fast), "{position}");
            compared += fast.iter().filter(|&&logit| logit != 0).count();
        }
        assert!(compared > 1000);
    }
}
