//! The policy head: how likely a move is to be the best, read from the channels at the cells that it touches.
//!
//! A move's logit is a sum of dot products. The tower that acts, each tower that is joined or removed,
//! and each tower that the move sets down gives its activated channels, and the kind of event picks the weights.

mod extras;
mod quiets;
mod reader;
#[cfg(test)]
mod tests;

use reader::{Reader, Sources};

use super::channels::Channels;
use super::events::POLICY_ROWS;
use super::layout::CHANNELS;
use super::vector::{self, Portable, Vector};
use super::{Network, Row};
use crate::cpu::dispatched;
use crate::field::Pressure;
use crate::rules::{Move, Position, ScoredMove};

/// The weights of a policy, in parts of [`ONE`](super::ONE).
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

impl Policy<'_> {
    /// Appends each legal move's logit, in hundredths. Without a policy head they are all 0.
    pub fn logits(self, moves: &[Move], logits: &mut Vec<i32>) {
        let length = logits.len() + moves.len();
        read_fast(self, Logits { moves, logits });
        logits.resize(length, 0);
    }

    /// Appends every quiet R, B and N with its logit, if there is a policy head.
    pub(crate) fn push_quiets(self, list: &mut Vec<ScoredMove>) {
        read_fast(self, quiets::Quiets { list });
    }

    /// Appends the sowings, chains and quiet bursts whose logits reach `floor`, if there is a policy head. A unit that
    /// eats its own side's tower is left out. It looks at about `enough` chains, and lists about as many sowings, at most.
    pub(crate) fn push_extras(self, floor: i32, enough: usize, list: &mut Vec<ScoredMove>) {
        read_fast(self, extras::Extras { floor, enough, list });
    }
}

/// Something that is worked out from the policy, with whichever vectors the processor has.
trait Reading {
    fn read<V: Vector>(self, reader: Reader<'_, V>);
}

dispatched! {
    fn read_fast<R: Reading>(policy: Policy<'_>, reading: R) = read;
}

#[inline(always)]
fn read(policy: Policy<'_>, reading: impl Reading) {
    match vector::detect() {
        Some(native) => read_with(native, policy, reading),
        None => read_portably(policy, reading),
    }
}

#[inline(never)]
fn read_portably(policy: Policy<'_>, reading: impl Reading) {
    read_with(Portable, policy, reading);
}

#[inline(always)]
fn read_with(vector: impl Vector, policy: Policy<'_>, reading: impl Reading) {
    if let Some(head) = &policy.network.policy {
        let mut sources = Sources::new();
        reading.read(Reader::new(vector, policy, head, &mut sources));
    }
}

struct Logits<'a> {
    moves: &'a [Move],
    logits: &'a mut Vec<i32>,
}

impl Reading for Logits<'_> {
    #[inline(always)]
    fn read<V: Vector>(self, reader: Reader<'_, V>) {
        for &mv in self.moves {
            self.logits.push(reader.share_of(mv).logit());
        }
    }
}
