//! Proves the result of a game with all the methods there are.
//!
//! The exact search and a proof-number search for each side take turns, on doubling allowances of
//! nodes. A light ending that resists them is solved by tables built in memory.

use std::time::Duration;

use super::proof_tree::ProofTree;
use super::prover::{Answer, MOST_MOVES, Prover};
use super::strategy::{self, Branch, Extent};
use super::tablebase::{Build, CLOSED_MASS, Ending, Tablebase, total_mass};
use crate::host::Host;
use crate::rules::{Game, Move};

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

/// A result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GameValue {
    Win,
    Loss,
    Draw,
    Unknown,
}

impl From<Ending> for GameValue {
    fn from(ending: Ending) -> GameValue {
        match ending {
            Ending::Win(_) => GameValue::Win,
            Ending::Loss(_) => GameValue::Loss,
            Ending::Draw => GameValue::Draw,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub value: GameValue,
    /// The winner's strategy, or a move that holds the draw.
    pub strategy: Vec<Branch>,
    /// Whether the strategy answers every defence, or was cut down to the budget.
    pub is_whole: bool,
    /// Whether it is proved that no win is shorter.
    pub is_shortest: bool,
    pub nodes: u64,
}

impl Solution {
    fn bare(value: GameValue) -> Solution {
        Solution { value, strategy: Vec::new(), is_whole: true, is_shortest: true, nodes: 0 }
    }

    fn won(
        plies: u16,
        is_shortest: bool,
        budget: &Budget,
        unfold: impl FnOnce(&mut Extent) -> Vec<Branch>,
    ) -> Solution {
        let mut extent = Extent::up_to(budget.strategy_moves);
        let value = if plies % 2 == 1 { GameValue::Win } else { GameValue::Loss };
        Solution { value, strategy: unfold(&mut extent), is_whole: extent.is_whole, is_shortest, nodes: 0 }
    }

    /// The line against the longest defence.
    pub fn line(&self) -> Vec<Move> {
        strategy::main_line(&self.strategy)
    }

    /// How many moves the winner needs.
    pub fn moves(&self) -> Option<usize> {
        matches!(self.value, GameValue::Win | GameValue::Loss).then(|| self.line().len().div_ceil(2))
    }
}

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
        if let Some(outcome) = game.outcome() {
            let side = game.position().side_to_move();
            let for_winner = |winner| if winner == side { GameValue::Win } else { GameValue::Loss };
            return Solution::bare(outcome.winner().map_or(GameValue::Draw, for_winner));
        }
        let deadline = self.budget.time.and_then(|time| self.host.now().checked_add(time));
        if let Some(build) = self.affordable_build(game, deadline) {
            let short = Budget { nodes: Some(FIRST_TURN.min(self.budget.nodes.unwrap_or(u64::MAX))), ..self.budget };
            let solution = prove(self.host, game, self.given, &short, deadline);
            let was_exhaustive = self.budget.moves.is_some() && solution.nodes < FIRST_TURN;
            if solution.value != GameValue::Unknown || was_exhaustive {
                return solution;
            }
            self.built = None;
            self.built = build.run(&|_| ()).ok();
        }
        let covering = self.built.as_ref().filter(|built| built.covers(game.position()));
        prove(self.host, game, covering.or(self.given), &self.budget, deadline)
    }

    fn affordable_build(&self, game: &Game, deadline: Option<Duration>) -> Option<Build<'a>> {
        let (position, Budget { time, nodes, memory, threads, .. }) = (game.position(), self.budget);
        let max_mass = u8::try_from(total_mass(position)).ok().filter(|&mass| mass <= CLOSED_MASS)?;
        let build = Build {
            variant: *position.variant(),
            max_mass,
            host: self.host,
            threads,
            memory: memory as u64,
            folder: None,
            deadline,
        };
        let most = time.map_or(ENTRIES_WITHOUT_A_LIMIT, |time| (time.as_secs_f64() * ENTRIES_PER_SECOND) as u64);
        let is_covered = self.given.into_iter().chain(&self.built).any(|tablebase| tablebase.covers(position));
        (!is_covered && build.entries() <= most.min(nodes.unwrap_or(u64::MAX))).then_some(build)
    }
}

fn prove(
    host: &dyn Host,
    game: &Game,
    tablebase: Option<&Tablebase>,
    budget: &Budget,
    deadline: Option<Duration>,
) -> Solution {
    let is_late = |_| deadline.is_some_and(|deadline| host.now() >= deadline);
    let (side, share) = (game.position().side_to_move(), budget.memory / 3);
    let most_plies = 2 * budget.moves.map_or(MOST_MOVES, |moves| moves.min(MOST_MOVES)) as u8;
    let mut exact = Deepening { prover: Prover::new(game, tablebase, share, &is_late), plies: 1, never: [None; 2] };
    let attackers = if budget.moves.is_some() { &[][..] } else { &[!side, side] };
    let mut trees: Vec<_> =
        attackers.iter().map(|&attacker| ProofTree::new(game, attacker, tablebase, share)).collect();
    let (mut nodes, mut turn, most_nodes) = (0, FIRST_TURN, budget.nodes.unwrap_or(u64::MAX));
    let solution = loop {
        let before = exact.prover.nodes;
        let found = exact.advance(turn.min(most_nodes.saturating_sub(nodes)), most_plies, budget);
        nodes += exact.prover.nodes - before;
        if let Some(solution) = found {
            break solution;
        }
        // A tree's proof has waited one turn, in case the exact search could shorten it.
        if let Some((tree, plies)) = trees.iter().find_map(|tree| Some((tree, tree.proved_plies()?))) {
            let is_shortest = plies <= u16::from(exact.plies) + 1;
            break Solution::won(plies, is_shortest, budget, |extent| tree.strategy(extent));
        }
        if is_late(nodes) || nodes >= most_nodes || (exact.plies > most_plies && !trees.iter().any(ProofTree::can_grow))
        {
            break Solution::bare(GameValue::Unknown);
        }
        for (tree, _) in trees.iter_mut().zip(exact.never).filter(|(_, never)| never.is_none()) {
            let (before, allowance) = (tree.nodes(), (turn / 2).min(most_nodes.saturating_sub(nodes)));
            while tree.can_grow() && tree.nodes() - before < allowance && !is_late(nodes) {
                tree.grow();
            }
            nodes += tree.nodes() - before;
        }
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
        self.prover.node_limit = Some(self.prover.nodes.saturating_add(nodes));
        while self.plies <= most_plies {
            let (plies, attacker) = (self.plies, usize::from(self.plies % 2));
            if self.never[attacker].is_none() {
                match self.prover.within(plies).ok()? {
                    Answer::Yes => {
                        let unfold = |extent: &mut Extent| self.prover.strategy(plies, None, extent);
                        return Some(Solution::won(plies.into(), true, budget, unfold));
                    }
                    Answer::Never => self.never[attacker] = Some(plies),
                    Answer::NotInTime => {}
                }
            }
            if let [Some(plies), Some(_)] = self.never {
                let holding = self.prover.lasting_escape(plies).map(|mv| Branch { mv, next: Vec::new() });
                return Some(Solution { strategy: Vec::from_iter(holding), ..Solution::bare(GameValue::Draw) });
            }
            self.plies += 1;
        }
        None
    }
}

#[cfg(test)]
mod tests;
