//! Finding the legal moves.
//!
//! Each operation's module yields moves in groups, such as an origin with a set of end cells. The
//! full list, the count and the search's staged generator are all built from those groups.

pub(crate) mod birth;
pub(crate) mod chains;
mod count;
mod feast;
mod legality;
mod list;
mod onward;
mod shapes;
pub(crate) mod split;
pub(crate) mod travel;

pub(crate) use count::{count, count_moves};
pub(crate) use list::{generate, generate_about};
