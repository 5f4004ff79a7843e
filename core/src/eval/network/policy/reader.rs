//! What each event adds to a logit.

use std::ops::{Add, AddAssign};

use arrayvec::ArrayVec;

use super::{Policy, PolicyHead};
use crate::eval::network::ONE;
use crate::eval::network::events::{Event, EventSink, describe, describe_part};
use crate::eval::network::layout::{Piece, Source};
use crate::eval::network::vector::Vector;
use crate::rules::{Bitboard, Cell, Move, Position};

/// Every tower, as a source of force on one that the mover sets down.
pub(super) type Sources = ArrayVec<Source, 64>;

/// A part of a logit, in parts of the square of [`ONE`]. Sums wrap, so their order does not matter.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Share(i32);

impl Share {
    /// In hundredths.
    #[inline(always)]
    pub fn logit(self) -> i32 {
        ((i64::from(self.0) * 100) >> (2 * ONE.ilog2())) as i32
    }
}

impl Add for Share {
    type Output = Share;

    #[inline(always)]
    fn add(self, other: Share) -> Share {
        Share(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Share {
    #[inline(always)]
    fn add_assign(&mut self, other: Share) {
        *self = *self + other;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a, V> {
    vector: V,
    policy: Policy<'a>,
    head: &'a PolicyHead,
    sources: &'a [Source],
}

impl<'a, V: Vector> Reader<'a, V> {
    #[inline(always)]
    pub fn new(vector: V, policy: Policy<'a>, head: &'a PolicyHead, sources: &'a mut Sources) -> Self {
        let board = policy.position.board();
        for cell in board.occupied() {
            sources.push(Piece::new(cell, board.tower(cell)).acting_on(policy.position.side_to_move()));
        }
        Reader { vector, policy, head, sources }
    }

    #[inline(always)]
    pub fn position(&self) -> &'a Position {
        self.policy.position
    }

    /// The cells that a tower reaches without eating.
    #[inline(always)]
    pub fn reach(&self, origin: Cell) -> Bitboard {
        self.policy.pressure.reach_of_any(self.position(), origin)
    }

    /// All of a legal move's events.
    #[inline(always)]
    pub fn share_of(&self, mv: Move) -> Share {
        let mut sum = Sum { reader: self, share: Share::default() };
        describe(self.position(), mv, &mut sum);
        sum.share
    }

    /// The events of one part of a split.
    #[inline(always)]
    pub fn part(&self, cell: Cell, mass: u8, destroys: bool) -> Share {
        let mut sum = Sum { reader: self, share: Share::default() };
        describe_part(self.position(), cell, mass, destroys, &mut sum);
        sum.share
    }

    /// An event of the tower on a cell.
    #[inline(always)]
    pub fn standing(&self, event: Event, cell: Cell) -> Share {
        let Policy { position, pressure, channels, .. } = self.policy;
        let (board, mover) = (position.board(), position.side_to_move());
        let side = if position.ours().has(cell) { mover } else { !mover };
        let bias = self.row(Piece::new(cell, board.tower(cell)).bias(mover, side, pressure));
        self.weigh(event, board.mass(cell), self.vector.add(self.vector.load(channels.at(cell)), bias))
    }

    /// A tower that the mover sets down, among all that stand on other cells. The pressure is that before the move.
    #[inline(always)]
    pub fn arrival(&self, cell: Cell, mass: u8) -> Arrival<V> {
        let (Policy { position, pressure, .. }, vector) = (self.policy, self.vector);
        let tower = Piece::of(cell, position.side_to_move(), mass);
        let mut sum = vector.add(
            self.row(tower.placement(position.variant())),
            self.row(tower.bias_on_arrival(position.side_to_move(), pressure)),
        );
        // Adding all and taking a few back keeps the long loop's length the same, and so predictable.
        for &source in self.sources {
            sum = vector.add(sum, self.row(tower.kernel_of(source)));
        }
        self.without(Arrival { tower, sum }, cell)
    }

    /// The same arrival once a cell is empty.
    #[inline(always)]
    pub fn without(&self, Arrival { tower, sum }: Arrival<V>, cell: Cell) -> Arrival<V> {
        let source = Piece::new(cell, self.position().board().tower(cell));
        Arrival { tower, sum: self.vector.subtract(sum, self.row(tower.kernel(source))) }
    }

    #[inline(always)]
    pub fn landing(&self, event: Event, Arrival { tower, sum }: Arrival<V>) -> Share {
        self.weigh(event, tower.mass(), sum)
    }

    #[inline(always)]
    fn weigh(&self, event: Event, mass: u8, sum: V::Row) -> Share {
        let (vector, row) = (self.vector, event.row(mass));
        let products = vector.multiply_add(vector.zero(), vector.activate(sum), vector.load(&self.head.rows[row].0));
        Share(vector.total(products).wrapping_add(i32::from(self.head.biases[row]) * ONE))
    }

    #[inline(always)]
    fn row(&self, index: usize) -> V::Row {
        self.vector.load(self.policy.network.row(index))
    }
}

/// A tower that is set down, with the channels that it has there.
#[derive(Clone, Copy)]
pub(super) struct Arrival<V: Vector> {
    tower: Piece,
    sum: V::Row,
}

struct Sum<'a, V> {
    reader: &'a Reader<'a, V>,
    share: Share,
}

impl<V: Vector> EventSink for Sum<'_, V> {
    #[inline(always)]
    fn standing(&mut self, event: Event, cell: Cell) {
        self.share += self.reader.standing(event, cell);
    }

    #[inline(always)]
    fn landing(&mut self, event: Event, cell: Cell, mass: u8, gone: Bitboard) {
        let mut arrival = self.reader.arrival(cell, mass);
        for source in gone.without(cell) {
            arrival = self.reader.without(arrival, source);
        }
        self.share += self.reader.landing(event, arrival);
    }
}
