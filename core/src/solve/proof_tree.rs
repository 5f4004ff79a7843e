//! Proof-number search: grows a tree towards the win that seems cheapest to prove.
//!
//! It is a true tree, so each node knows the line that led to it, and the draw rules hold exactly.

use std::cmp::Reverse;

use super::finish::finishing_move;
use super::history::History;
use super::meter::{Meter, Stopped};
use super::prover::{MOST_LISTED, Prover};
use super::strategy::{Branch, Cut, Extent};
use super::tablebase::{Ending, Tablebase, beats_quiet_limit};
use crate::rules::movegen::{count_up_to, generate_about};
use crate::rules::{Game, Move, Position, Side};

const INFINITE: u32 = u32::MAX;
/// Lines are given up at this length.
const MOST_PLIES: u16 = 400;
/// A leaf's estimate counts its moves up to this many.
const MOST_COUNTED: u64 = 4096;
/// For the prover that unfolds a leaf.
const LEAF_MEMORY: usize = 1 << 20;

/// The work, in estimated nodes, that is left to prove or to disprove the attacker's win.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

const PROVED: Numbers = Numbers { proof: 0, disproof: INFINITE };
const DISPROVED: Numbers = Numbers { proof: INFINITE, disproof: 0 };
const GIVEN_UP: Numbers = Numbers { proof: INFINITE, disproof: INFINITE };

struct Node {
    numbers: Numbers,
    /// Once proved, the most plies that the win takes.
    plies: u16,
    children: Box<[(Move, Node)]>,
}

impl Node {
    fn leaf(numbers: Numbers, plies: u16) -> Node {
        Node { numbers, plies, children: Box::default() }
    }

    fn descendants(&self) -> usize {
        self.children.iter().map(|(_, child)| 1 + child.descendants()).sum()
    }
}

pub(super) struct ProofTree<'a> {
    start: Position,
    root: Node,
    expander: Expander<'a>,
}

struct Expander<'a> {
    attacker: Side,
    history: History,
    tablebase: Option<&'a Tablebase>,
    meter: Meter<'a>,
    /// The nodes now in the tree, and those that fit in memory.
    held: usize,
    room: usize,
}

impl<'a> ProofTree<'a> {
    /// The game is not finished.
    pub fn new(game: &Game, attacker: Side, tablebase: Option<&'a Tablebase>, bytes: usize, meter: Meter<'a>) -> Self {
        let room = bytes / size_of::<(Move, Node)>();
        let mut expander = Expander { attacker, history: History::before(game), tablebase, meter, held: 0, room };
        let root = expander.judge(game.position()).unwrap_or(Node::leaf(GIVEN_UP, 0));
        ProofTree { start: *game.position(), root, expander }
    }

    pub fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.expander.meter
    }

    /// The most plies that the win takes, once it is proved.
    pub fn proved_plies(&self) -> Option<u16> {
        (self.root.numbers == PROVED).then_some(self.root.plies)
    }

    pub fn can_grow(&self) -> bool {
        !matches!(self.root.numbers.proof, 0 | INFINITE) && self.expander.held < self.expander.room
    }

    /// Expands the most-proving leaf. If that is stopped, the tree stays as it was.
    pub fn grow(&mut self) -> Result<(), Stopped> {
        self.expander.descend(&mut self.root, &self.start, 0)
    }

    pub fn strategy(&self, extent: &mut Extent) -> Vec<Branch> {
        self.unfold(&self.root, &self.start, extent, &mut self.expander.meter.with_grace())
    }

    fn unfold(&self, node: &Node, position: &Position, extent: &mut Extent, meter: &mut Meter<'a>) -> Vec<Branch> {
        if node.children.is_empty() {
            // The leaf's win repeats nothing, so it is the same without the line that led here.
            let mut prover = Prover::new(&Game::new(*position), self.expander.tablebase, LEAF_MEMORY, &|_| false);
            prover.meter = *meter;
            let branches = prover.unfold_root(node.plies as u8, None, extent);
            *meter = prover.meter;
            return branches;
        }
        let mut branches = Vec::new();
        for (place, (mv, child)) in node.children.iter().enumerate() {
            if meter.count_node().is_err() {
                extent.cut = Some(Cut::Stopped);
            }
            if extent.admits(place) {
                branches.push(Branch { mv: *mv, next: self.unfold(child, &position.after(*mv), extent, meter) });
            }
        }
        branches
    }
}

impl Expander<'_> {
    fn descend(&mut self, node: &mut Node, position: &Position, ply: u16) -> Result<(), Stopped> {
        if ply >= MOST_PLIES {
            node.numbers = GIVEN_UP;
            return Ok(());
        }
        let attacks = position.side_to_move() == self.attacker;
        let cost = |child: &Node| if attacks { child.numbers.proof } else { child.numbers.disproof };
        self.history.enter(position.hash());
        let open = node.children.iter_mut().filter(|(_, child)| !matches!(child.numbers.proof, 0 | INFINITE));
        let grown = match open.min_by_key(|(_, child)| cost(child)) {
            Some((mv, child)) => self.descend(child, &position.after(*mv), ply + 1),
            None => self.expand(node, position),
        };
        self.history.leave(position.hash());
        if !node.children.is_empty() {
            self.back_up(node, attacks);
        }
        grown
    }

    /// Gives a leaf its children, or gives it up if they are too many to hold.
    fn expand(&mut self, node: &mut Node, position: &Position) -> Result<(), Stopped> {
        let mut moves = Vec::with_capacity(128);
        generate_about(position, MOST_LISTED, &mut moves);
        self.meter.count_work(moves.len() as u64)?;
        if moves.len() >= MOST_LISTED {
            node.numbers = GIVEN_UP;
            return Ok(());
        }
        let mut children = Vec::with_capacity(moves.len());
        for mv in moves {
            children.push((mv, self.judge(&position.after(mv))?));
        }
        self.held += children.len();
        node.children = children.into();
        Ok(())
    }

    /// Takes a node's numbers from its children's, and frees what a proof cannot need.
    fn back_up(&mut self, node: &mut Node, attacks: bool) {
        let proofs = node.children.iter().map(|(_, child)| child.numbers.proof);
        let disproofs = node.children.iter().map(|(_, child)| child.numbers.disproof);
        node.numbers = match attacks {
            true => Numbers { proof: proofs.fold(INFINITE, u32::min), disproof: sum(disproofs) },
            false => Numbers { proof: sum(proofs), disproof: disproofs.fold(INFINITE, u32::min) },
        };
        if !matches!(node.numbers.proof, 0 | INFINITE) {
            return;
        }
        let mut children = std::mem::take(&mut node.children).into_vec();
        children.sort_by_key(|(_, child)| (child.numbers.proof, Reverse(child.plies)));
        let kept = match node.numbers.proof {
            0 if attacks => 1,
            0 => children.len(),
            _ => 0,
        };
        if node.numbers.proof == 0 && attacks {
            let fastest = children.iter().rposition(|(_, child)| child.numbers.proof == 0).unwrap_or(0);
            children.swap(0, fastest);
        }
        self.held -= children.drain(kept..).map(|(_, child)| 1 + child.descendants()).sum::<usize>();
        node.plies = children.first().map_or(0, |(_, child)| child.plies + 1);
        node.children = children.into();
    }

    /// A new leaf: settled if the rules, a finishing move or a table say so, and otherwise estimated.
    fn judge(&mut self, position: &Position) -> Result<Node, Stopped> {
        self.meter.count_node()?;
        let attacks = position.side_to_move() == self.attacker;
        let repeated = self.history.enter(position.hash());
        let is_clear = self.history.is_clear();
        self.history.leave(position.hash());
        let ending = if !position.has_legal_move() {
            Some(Ending::Loss(0))
        } else if repeated || position.is_at_quiet_limit() {
            Some(Ending::Draw)
        } else if finishing_move(position, &mut self.meter)?.is_some() {
            Some(Ending::Win(1))
        } else {
            self.tablebase.and_then(|tablebase| tablebase.probe_unlimited(position))
        };
        if let Some(ending) = ending {
            let Some(plies) = ending.plies().filter(|plies| (plies % 2 == 1) == attacks) else {
                return Ok(Node::leaf(DISPROVED, 0));
            };
            if plies <= 1 || (is_clear && beats_quiet_limit(position, ending)) {
                return Ok(Node::leaf(PROVED, plies.into()));
            }
        }
        let moves = count_up_to(position, MOST_COUNTED);
        self.meter.count_work(moves)?;
        Ok(Node::leaf(self.estimate(position, attacks, moves), 0))
    }

    /// A side is the harder to wipe out the more towers and mass it has, and each of its moves must
    /// be answered.
    fn estimate(&self, position: &Position, attacks: bool, moves: u64) -> Numbers {
        let toughness = |side| {
            let towers = position.board().side(side);
            towers.len() * position.board().mass_on(towers)
        };
        let (proof, disproof) = (toughness(!self.attacker), toughness(self.attacker));
        let for_each_move = |work| (u64::from(work) * moves).min(u64::from(INFINITE - 1)) as u32;
        match attacks {
            true => Numbers { proof, disproof: for_each_move(disproof) },
            false => Numbers { proof: for_each_move(proof), disproof },
        }
    }
}

/// Infinite only if a term is.
fn sum(numbers: impl Iterator<Item = u32>) -> u32 {
    let add =
        |sum: u32, term| if sum.max(term) == INFINITE { INFINITE } else { sum.saturating_add(term).min(INFINITE - 1) };
    numbers.fold(0, add)
}
