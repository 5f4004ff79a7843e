//! The learned evaluation: a force field of many channels, whose kernels come from self-play.
//!
//! The field is needed only where towers stand. Each tower sums the kernels of all the others, and
//! a small network reads those sums. `docs/internals/evaluation.md` has the formulas.

mod channels;
pub mod events;
mod file;
pub mod layout;
mod output;
mod policy;
mod shipped;
mod vector;

use std::fmt;

pub(super) use channels::Channels;

pub use events::POLICY_ROWS;
use layout::{CHANNELS, ROWS};
pub use policy::{Policy, PolicyHead};

use crate::rules::Variant;

/// The integer that stands for a weight or an activation of 1.
pub const ONE: i32 = 256;

/// The score that an output of 1 stands for.
pub const OUTPUT_SCALE: i32 = 400;

/// One weight for each channel, aligned for vector loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; CHANNELS]);

/// Quantised weights, laid out as [`layout`] says.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    variant: Variant,
    rows: Box<[Row; ROWS]>,
    policy: Option<PolicyHead>,
}

impl Network {
    /// `weight` gives each row's weight for each channel, in parts of [`ONE`].
    pub fn from_fn(variant: Variant, mut weight: impl FnMut(usize, usize) -> i16) -> Network {
        let row = |row| {
            Row(std::array::from_fn(|channel| if layout::is_empty_kernel(row) { 0 } else { weight(row, channel) }))
        };
        let rows: Box<[Row]> = (0..ROWS).map(row).collect();
        Network { variant, rows: rows.try_into().expect("exactly ROWS rows were made"), policy: None }
    }

    pub fn with_policy(&self, policy: Option<PolicyHead>) -> Network {
        Network { policy, ..self.clone() }
    }

    /// The same weights as a network for other rules. Kernels know only distances and masses, so much
    /// carries over. Those for distances that the board does not have are dropped.
    pub fn for_variant(&self, variant: Variant) -> Network {
        let weight = |row, channel| if layout::is_beyond(row, &variant) { 0 } else { self.row(row)[channel] };
        Network { policy: self.policy.clone(), ..Network::from_fn(variant, weight) }
    }

    /// The same kernels with another network's policy head.
    pub fn with_policy_of(&self, other: &Network) -> Network {
        self.with_policy(other.policy.clone())
    }

    pub fn policy(&self) -> Option<&PolicyHead> {
        self.policy.as_ref()
    }

    pub fn has_policy(&self) -> bool {
        self.policy.is_some()
    }

    /// The variant whose games it learned from.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Whether it learned from this variant, whatever the quiet limit.
    pub fn fits(&self, variant: &Variant) -> bool {
        self.variant.plays_like(variant)
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[i16; CHANNELS] {
        &self.rows[index].0
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network for {}", self.variant)
    }
}
