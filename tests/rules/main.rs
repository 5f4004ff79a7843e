//! The rules, through the public API.

mod reference;
