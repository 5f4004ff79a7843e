//! The policy head: how likely a move is to be the best, read from the channels at the cells that it touches.
//!
//! A move's logit is a sum of dot products. The tower that acts, each tower that is joined or removed,
//! and each tower that the move sets down gives its activated channels, and the kind of event picks the weights.

use arrayvec::ArrayVec;

use super::channels::Channels;
use super::events::{Event, EventSink, POLICY_ROWS, describe, describe_part};
use super::layout::{CHANNELS, Piece, Source};
use super::vector::{self, Portable, Vector};
use super::{Network, ONE, Row};
use crate::cpu::dispatched;
use crate::field::Pressure;
use crate::rules::{Bitboard, Cell, Move, MoveKind, Position, Tower};

/// The weights of a policy, in parts of [`ONE`].
#[derive(Clone, PartialEq, Eq)]
pub struct PolicyHead {
    pub rows: Box<[Row]>,
    pub biases: Box<[i16]>,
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
    #[cfg(test)]
    fn for_each_input(self, mv: Move, visit: impl FnMut(usize, vector::Weights)) {
        let sources = &self.sources();
        describe(self.position, mv, &mut Reader { policy: &self, vector: Portable, sources, sink: visit });
    }

    /// Every tower, as a source of force on one that the mover sets down.
    #[inline(always)]
    fn sources(&self) -> ArrayVec<Source, 64> {
        let (board, mut sources) = (self.position.board(), ArrayVec::new());
        for cell in board.occupied() {
            sources.push(Piece::new(cell, board.tower(cell)).acting_on(self.position.side_to_move()));
        }
        sources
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
        let (position, sources) = (self.position, &self.sources());
        let sink = Dot { vector, head, products: vector.zero(), biases: 0 };
        let empty = Reader { policy: &self, vector, sources, sink };
        // Hundreds of sowings share a few cells, and a tower's moves come together, so each such share is worked out once.
        let (mut known, mut shares) = ([Bitboard::EMPTY; 2], [[0; 64]; 2]);
        let (mut actor, mut actor_share) = (None, 0);
        for &mv in moves {
            let (kind, origin, mut rest) = (mv.kind(), mv.origin(), empty);
            let mut sum = 0_i32;
            if matches!(kind, MoveKind::Move | MoveKind::Sow) {
                if actor.replace((kind, origin)) != Some((kind, origin)) {
                    let mut share = empty;
                    share.standing(if kind == MoveKind::Move { Event::Moves } else { Event::Sows }, origin);
                    actor_share = share.sink.total();
                }
                sum = actor_share;
            }
            if kind == MoveKind::Sow {
                for (cell, destroys) in mv.parts() {
                    let (known, share) =
                        (&mut known[usize::from(destroys)], &mut shares[usize::from(destroys)][cell.index()]);
                    if !known.has(cell) {
                        let mut part = empty;
                        describe_part(position, cell, 1, destroys, &mut part);
                        (*known, *share) = (known.with(cell), part.sink.total());
                    }
                    sum = sum.wrapping_add(*share);
                }
            } else {
                if kind == MoveKind::Move {
                    rest.landing(Event::Arrives, mv.target(), position.board().mass(origin), Bitboard::of(origin));
                } else {
                    describe(position, mv, &mut rest);
                }
                sum = sum.wrapping_add(rest.sink.total());
            }
            logits.push((i64::from(sum) * 100 / i64::from(ONE * ONE)) as i32);
        }
    }
}

/// Turns events into rows and the activations that they multiply.
#[derive(Clone, Copy)]
struct Reader<'a, V, S> {
    policy: &'a Policy<'a>,
    vector: V,
    sources: &'a [Source],
    sink: S,
}

impl<V: Vector, S: InputSink<V>> EventSink for Reader<'_, V, S> {
    #[inline(always)]
    fn standing(&mut self, event: Event, cell: Cell) {
        let (Policy { network, position, pressure, channels }, vector) = (*self.policy, self.vector);
        let (board, mover) = (position.board(), position.side_to_move());
        let side = if position.ours().has(cell) { mover } else { !mover };
        let bias = network.row(Piece::new(cell, board.tower(cell)).bias(mover, side, pressure));
        let sum = vector.add(vector.load(channels.at(cell)), vector.load(bias));
        self.sink.add(event.row(board.mass(cell)), vector.activate(sum));
    }

    /// The pressure is that before the move.
    #[inline(always)]
    fn landing(&mut self, event: Event, cell: Cell, mass: u8, gone: Bitboard) {
        let (Policy { network, position, pressure, .. }, vector) = (*self.policy, self.vector);
        let (board, mover) = (position.board(), position.side_to_move());
        let tower = Piece::new(cell, Tower::new(mover, mass));
        let mut sum = vector.load(network.row(tower.placement(position.variant())));
        sum = vector.add(sum, vector.load(network.row(tower.bias_on_arrival(mover, pressure))));
        // Adding all and taking a few back keeps the long loop's length the same, and so predictable.
        for &source in self.sources {
            sum = vector.add(sum, vector.load(network.row(tower.kernel_of(source))));
        }
        for source in gone.with(cell) & board.occupied() {
            sum = vector.subtract(sum, vector.load(network.row(tower.kernel(Piece::new(source, board.tower(source))))));
        }
        self.sink.add(event.row(mass), vector.activate(sum));
    }
}

trait InputSink<V: Vector> {
    fn add(&mut self, row: usize, activations: V::Row);
}

#[cfg(test)]
impl<F: FnMut(usize, vector::Weights)> InputSink<Portable> for F {
    fn add(&mut self, row: usize, activations: vector::Weights) {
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
