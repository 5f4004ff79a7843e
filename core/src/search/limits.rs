//! What ends a search.

use std::time::Duration;

use crate::rules::Move;

/// A move gets about this share of a clock.
const CLOCK_SHARE: u32 = 20;

/// When a search ends: at the first limit that it meets. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The depth of the last iteration, in plies.
    pub depth: Option<u32>,
    /// The number of positions to visit.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub movetime: Option<Duration>,
    /// The mover's clock, from which the search takes what it sees fit.
    pub clock: Option<Clock>,
    /// End on finding a win in at most this many moves.
    pub mate: Option<u32>,
    /// Consider only these moves. They are ignored if none of them is legal.
    pub search_moves: Option<Vec<Move>>,
    /// Look for the move that leaves the game most nearly level, instead of the best one.
    pub balance: bool,
    /// The search leaves these moves out, and gives no line if there is no other.
    #[doc(hidden)]
    pub excluded_moves: Vec<Move>,
    /// Makes a rough search, as for a training label: no iteration begins after so many nodes, and the root skips
    /// unlikely moves as other nodes do.
    #[doc(hidden)]
    pub rough_nodes: Option<u64>,
}

impl Limits {
    /// A search to this depth.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A search of this many positions.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A search of this duration.
    pub fn movetime(time: Duration) -> Limits {
        Limits { movetime: Some(time), ..Limits::default() }
    }

    /// A search that ends at the first of these limits that is given.
    pub fn first_of(depth: Option<u32>, nodes: Option<u64>, movetime: Option<Duration>) -> Limits {
        Limits { depth, nodes, movetime, ..Limits::default() }
    }

    /// The same limits, for a search of only these moves.
    pub fn among(&self, moves: Vec<Move>) -> Limits {
        Limits { search_moves: Some(moves), ..self.clone() }
    }

    /// The same limits, for a search of the most level move.
    pub fn balanced(&self) -> Limits {
        Limits { balance: true, ..self.clone() }
    }

    /// Whether a search with these limits ends by itself.
    pub fn is_limited(&self) -> bool {
        let Limits { depth, nodes, movetime, clock, mate, .. } = self;
        depth.is_some() || nodes.is_some() || movetime.is_some() || clock.is_some() || mate.is_some()
    }

    /// About the time that this move may take, for work that does not manage its own.
    pub(crate) fn time_for_a_move(&self) -> Duration {
        let times = [self.movetime, self.clock.map(|clock| clock.remaining / CLOCK_SHARE)];
        times.into_iter().flatten().min().unwrap_or(Duration::MAX)
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves, this one included, until the clock is filled again.
    pub moves_to_go: Option<u32>,
}
