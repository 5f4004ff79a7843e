//! Finding the legal moves.
//!
//! Each operation's module yields moves in groups, such as an origin with a set of end cells. The
//! full list, the count and the search's staged generator are all built from those groups.

pub mod birth;
mod chain_generator;
pub mod chains;
mod count;
mod lane_flood;
mod legality;
mod list;
mod shapes;
pub mod split;
mod stream;
pub mod travel;

pub use count::count_up_to;
pub use count::{count, count_moves};
pub use list::{generate, generate_about};
pub use stream::find_move;
