//! The rules, through the public API.

mod comparison;
mod games;
mod random;
mod reference;
#[path = "../slow/mod.rs"]
mod slow;
mod symmetry;
mod text;
