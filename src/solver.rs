//! The solver of the public library: the core's, with this machine's clock, cores and files.

use std::path::Path;
use std::time::Duration;

use dualchess_core::rules::Game;
use dualchess_core::solve::tablebase::TablebaseError;
use dualchess_core::solve::{self, Budget, Solution, Tablebase};

use crate::machine::System;

/// Proves how a game ends with best play, under the full rules.
///
/// With no limit of moves, time or nodes it gives up after 10 seconds.
pub struct Solver {
    budget: Budget,
    tablebase: Option<Tablebase>,
}

impl Solver {
    /// A solver with 512 MiB of memory, one thread and no tables.
    pub fn new() -> Solver {
        let budget = Budget { moves: None, time: None, nodes: None, memory: 512 << 20, threads: 1, strategy_moves: 0 };
        Solver { budget, tablebase: None }
    }

    /// Looks only for the shortest win, for either side, of at most this many moves. More than 120 count as 120.
    pub fn moves(mut self, moves: u32) -> Solver {
        self.budget.moves = Some(moves);
        self
    }

    /// Gives up on a position after this time.
    pub fn movetime(mut self, time: Duration) -> Solver {
        self.budget.time = Some(time);
        self
    }

    /// Gives up on a position after about this many nodes.
    pub fn nodes(mut self, nodes: u64) -> Solver {
        self.budget.nodes = Some(nodes);
        self
    }

    /// Uses about this many bytes of memory at most.
    pub fn memory(mut self, bytes: usize) -> Solver {
        self.budget.memory = bytes;
        self
    }

    /// Keeps an answer to every defence for [`Solution::strategy`], if that takes at most this many moves.
    pub fn strategy_moves(mut self, moves: usize) -> Solver {
        self.budget.strategy_moves = moves;
        self
    }

    /// Uses the solved endings in a folder that `dualchess tablebase build` has made.
    pub fn tablebase(self, folder: impl AsRef<Path>) -> Result<Solver, TablebaseError> {
        Ok(Solver { tablebase: Some(Tablebase::open(&System, folder.as_ref())?), ..self })
    }

    /// Solves the game's last position. Its earlier positions count for repetition.
    pub fn solve(&self, game: &Game) -> Solution {
        self.solve_until(game, || false)
    }

    /// As [`Solver::solve`], but also gives up once `stopped` says so. It is asked many times a second.
    pub fn solve_until(&self, game: &Game, stopped: impl Fn() -> bool + Sync) -> Solution {
        solve::Solver::new(&System, self.budget.or_default_time(), self.tablebase.as_ref()).solve_until(game, &stopped)
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}
