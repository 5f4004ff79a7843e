//! Proves the result of a game with all the methods there are.
//!
//! The exact search and a proof-number search for each side take turns, on doubling allowances of
//! nodes. A light ending that resists them is solved by tables built in memory.

use std::time::Duration;

use super::meter::Meter;
use super::proof_tree::ProofTree;
use super::prover::{Answer, MOST_MOVES, Prover};
use super::solution::{GameValue, Solution};
use super::strategy::{Branch, Cut, Extent};
use super::tablebase::{Build, CLOSED_MASS, Tablebase, total_mass};
use crate::host::Host;
use crate::rules::Game;

/// The nodes of the first turn, and of the short search that comes before building tables.
const FIRST_TURN: u64 = 1 << 20;
/// How many entries are worth building for each second allowed, and when no time is given.
const ENTRIES_PER_SECOND: f64 = 250_000.0;
const ENTRIES_WITHOUT_A_LIMIT: u64 = 8_000_000;

/// What a proof may use.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Look only for wins of at most this many moves, and only by the exact search.
    pub moves: Option<u32>,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub memory: usize,
    pub threads: usize,
    /// The most moves of the strategy to unfold; with 0, its main line alone.
    pub strategy_moves: usize,
}

impl Budget {
    /// The same, with a limit of 10 seconds if it has none of any kind.
    pub fn or_default_time(self) -> Budget {
        let is_unlimited = self.moves.is_none() && self.nodes.is_none();
        Budget { time: self.time.or(is_unlimited.then_some(Duration::from_secs(10))), ..self }
    }
}

type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Proves one game after another, and keeps the tables that it builds on the way.
pub struct Solver<'a> {
    host: &'a dyn Host,
    budget: Budget,
    given: Option<&'a Tablebase>,
    built: Option<Tablebase>,
}

impl<'a> Solver<'a> {
    pub fn new(host: &'a dyn Host, budget: Budget, tablebase: Option<&'a Tablebase>) -> Solver<'a> {
        Solver { host, budget, given: tablebase, built: None }
    }

    pub fn solve(&mut self, game: &Game) -> Solution {
        self.solve_until(game, &|| false)
    }

    /// Also gives up once `stopped` says so.
    pub fn solve_until(&mut self, game: &Game, stopped: Stop) -> Solution {
        if let Some(outcome) = game.outcome() {
            let side = game.position().side_to_move();
            let for_winner = |winner| if winner == side { GameValue::Win } else { GameValue::Loss };
            return Solution::bare(*game.position(), outcome.winner().map_or(GameValue::Draw, for_winner));
        }
        let host = self.host;
        let deadline = self.budget.time.and_then(|time| host.now().checked_add(time));
        let stopped = &|| stopped() || deadline.is_some_and(|deadline| host.now() >= deadline);
        if let Some(build) = self.affordable_build(game, stopped) {
            let short = Budget { nodes: Some(FIRST_TURN.min(self.budget.nodes.unwrap_or(u64::MAX))), ..self.budget };
            let solution = prove(game, self.given, &short, stopped);
            let was_exhaustive = self.budget.moves.is_some() && solution.nodes < FIRST_TURN;
            if solution.value != GameValue::Unknown || was_exhaustive || stopped() {
                return solution;
            }
            self.built = None;
            self.built = build.run(&|_| ()).ok();
        }
        let covering = self.built.as_ref().filter(|built| built.covers(game.position()));
        prove(game, covering.or(self.given), &self.budget, stopped)
    }

    fn affordable_build<'b>(&self, game: &Game, stopped: Stop<'b>) -> Option<Build<'b>>
    where
        'a: 'b,
    {
        let (position, Budget { time, nodes, memory, threads, .. }) = (game.position(), self.budget);
        let max_mass = u8::try_from(total_mass(position)).ok().filter(|&mass| mass <= CLOSED_MASS)?;
        let (variant, host, memory) = (*position.variant(), self.host, memory as u64);
        let build = Build { variant, max_mass, host, threads, memory, folder: None, stopped };
        let most = time.map_or(ENTRIES_WITHOUT_A_LIMIT, |time| (time.as_secs_f64() * ENTRIES_PER_SECOND) as u64);
        let is_covered = self.given.into_iter().chain(&self.built).any(|tablebase| tablebase.covers(position));
        (!is_covered && build.entries() <= most.min(nodes.unwrap_or(u64::MAX))).then_some(build)
    }
}

fn prove(game: &Game, tablebase: Option<&Tablebase>, budget: &Budget, stopped: Stop) -> Solution {
    let (position, is_stopped) = (*game.position(), |_| stopped());
    let (side, share) = (position.side_to_move(), budget.memory / 3);
    let most_plies = 2 * budget.moves.map_or(MOST_MOVES, |moves| moves.min(MOST_MOVES)) as u8;
    let mut exact = Deepening { prover: Prover::new(game, tablebase, share, &is_stopped), plies: 1, never: [None; 2] };
    let (mut nodes, mut turn, most_nodes) = (0, FIRST_TURN, budget.nodes.unwrap_or(u64::MAX));
    let (mut trees, mut by_a_tree) = (Vec::new(), None);
    let first_proof = |trees: &[ProofTree]| {
        let (tree, plies) = trees.iter().find_map(|tree| Some((tree, tree.proved_plies()?)))?;
        Some(Solution::won(position, plies, budget.strategy_moves, |extent| tree.strategy(extent)))
    };
    let solution = loop {
        let before = exact.prover.meter.nodes;
        let found = exact.advance(turn.min(most_nodes.saturating_sub(nodes)), most_plies, budget);
        nodes += exact.prover.meter.nodes - before;
        if let Some(solution) = found {
            // If time ran out before its moves were written, a tree's longer win says more.
            break by_a_tree.filter(|_| solution.cut == Some(Cut::Stopped)).unwrap_or(solution);
        }
        if trees.is_empty() && budget.moves.is_none() {
            let meter = Meter::new(&is_stopped).limited_to(most_nodes.saturating_sub(nodes));
            trees.extend([!side, side].map(|attacker| ProofTree::new(game, attacker, tablebase, share, meter)));
            by_a_tree = first_proof(&trees);
        }
        // A tree's proof has waited one turn, in case the exact search could shorten it.
        if let Some(solution) = by_a_tree {
            break Solution { is_shortest: solution.plies <= u16::from(exact.plies) + 1, ..solution };
        }
        if stopped() || nodes >= most_nodes || (exact.plies > most_plies && !trees.iter().any(ProofTree::can_grow)) {
            break Solution::bare(position, GameValue::Unknown);
        }
        for (tree, _) in trees.iter_mut().zip(exact.never).filter(|(_, never)| never.is_none()) {
            let (before, left) = (tree.meter().nodes, most_nodes.saturating_sub(nodes));
            tree.meter().node_limit = before.saturating_add(left);
            while tree.can_grow() && tree.meter().nodes - before < left.min(turn / 2) && tree.grow().is_ok() {}
            nodes += tree.meter().nodes - before;
        }
        by_a_tree = first_proof(&trees).map(|solution| Solution { is_shortest: false, ..solution });
        turn = turn.saturating_mul(2);
    };
    Solution { nodes, ..solution }
}

/// The exact search, one ply deeper at a time, and so for each side in turn.
struct Deepening<'a> {
    prover: Prover<'a>,
    plies: u8,
    /// For the side that waits and the side to move: the plies at which it was shown never to win.
    never: [Option<u8>; 2],
}

impl Deepening<'_> {
    fn advance(&mut self, nodes: u64, most_plies: u8, budget: &Budget) -> Option<Solution> {
        let root = self.prover.root;
        self.prover.meter.node_limit = self.prover.meter.nodes.saturating_add(nodes);
        while self.plies <= most_plies {
            let (plies, attacker) = (self.plies, usize::from(self.plies % 2));
            if self.never[attacker].is_none() {
                match self.prover.within(plies).ok()? {
                    Answer::Yes => {
                        let unfold = |extent: &mut Extent| self.prover.strategy(plies, None, extent);
                        return Some(Solution::won(root, plies.into(), budget.strategy_moves, unfold));
                    }
                    Answer::Never => self.never[attacker] = Some(plies),
                    Answer::NotInTime => {}
                }
            }
            if let [Some(plies), Some(_)] = self.never {
                let holding = self.prover.lasting_escape(plies).map(|mv| Branch { mv, next: Vec::new() });
                return Some(Solution { strategy: Vec::from_iter(holding), ..Solution::bare(root, GameValue::Draw) });
            }
            self.plies += 1;
        }
        None
    }
}

#[cfg(test)]
mod tests;
