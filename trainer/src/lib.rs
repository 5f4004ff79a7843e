//! The arithmetic of training a network, in floats: the forward and backward pass, and the optimiser's step.
//!
//! It is a crate of its own so that it is optimised as fully as the core, which the rest of the program need not be.
//! It may change in any release. The stable library is `dualchess`.

mod choice;
mod dataset;
mod model;
mod pass;
mod policy;
#[cfg(test)]
mod tests;

pub use dataset::{Dataset, Example};
pub use model::{Model, Step, descend, lanes_mut};
pub use pass::{anchor, loss};
pub use policy::{Guesses, HeadGradient, PolicyModel};
