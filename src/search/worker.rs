//! One thread's state: the line that it is in, and its counts.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::candidates::{Guide, Rated};
use super::history::{Context, History, Landed};
use super::prune::Reductions;
use super::table::Table;
use super::time::Budget;
use super::value::{MAX_PLY, loss_at, win_at};
use super::{Limits, Settings, Signals};
use crate::coefficients::Coefficients;

use crate::eval::{Evaluator, Memory};
use crate::field::Pressure;
use crate::rules::{Game, Move, Position, Variant};
use crate::solve::Ending;

/// The nodes between two looks at the clock and the signals.
const POLL_INTERVAL: u64 = 128;

/// What all threads of one search see.
pub(super) struct Shared<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub signals: &'a Signals,
    pub table: &'a Table,
    pub budget: Budget,
    pub nodes: AtomicU64,
    /// The leading thread has ended.
    pub finished: AtomicBool,
}

/// One ply of the line being searched.
pub(super) struct Frame {
    pub position: Position,
    /// The move that led here; `None` at the root and after a passed turn.
    pub arrival: Option<Move>,
    pub landed: Landed,
    /// Whether the next three are valid. A position that is searched again is not evaluated again.
    is_evaluated: bool,
    pub static_score: i32,
    pub pressure: Pressure,
    memory: Memory,
    pub killers: [Option<Move>; 2],
    pub pv: ArrayVec<Move, MAX_PLY>,
}

impl Frame {
    #[inline(always)]
    pub fn context(&self) -> Context<'_> {
        Context { position: &self.position, pressure: &self.pressure, landed: self.landed }
    }

    #[inline(always)]
    pub fn guide<'a>(&'a self, history: &'a History, coefficients: &'a Coefficients) -> Guide<'a> {
        Guide { position: &self.position, pressure: &self.pressure, landed: self.landed, history, coefficients }
    }
}

/// A thread's memory, kept between searches.
pub(super) struct Scratch {
    history: History,
    frames: Vec<Frame>,
    moves: Vec<Rated>,
}

impl Scratch {
    pub fn new() -> Scratch {
        let frame = |_| Frame {
            position: Position::start(Variant::default()),
            arrival: None,
            landed: Landed::default(),

            is_evaluated: false,
            static_score: 0,
            pressure: Pressure::NONE,
            memory: Memory::EMPTY,
            killers: [None; 2],
            pv: ArrayVec::new(),
        };
        Scratch { history: History::new(), frames: (0..MAX_PLY + 2).map(frame).collect(), moves: Vec::new() }
    }
}

pub(super) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub table: &'a Table,
    pub evaluator: &'a Evaluator,
    pub coefficients: &'a Coefficients,
    pub reductions: Reductions,
    pub history: &'a mut History,
    pub frames: &'a mut [Frame],
    /// The pickers' stack.
    pub moves: &'a mut Vec<Rated>,
    /// The hashes of the line, for finding repetitions.
    line: [u64; MAX_PLY + 2],
    /// The positions that the game has seen twice.
    repeated: Vec<u64>,

    pub seldepth: usize,
    /// The nodes not yet added to the shared count, and how many there may be.
    uncounted: u64,
    next_poll: u64,
    pub stopped: bool,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, scratch: &'a mut Scratch) -> Worker<'a> {
        let (root, evaluator) = (shared.game.position(), &*shared.settings.evaluator);
        let mut seen = [shared.game.earlier_hashes(), &[root.hash()]].concat();
        seen.sort_unstable();
        let repeated = seen.chunk_by(u64::eq).filter(|same| same.len() > 1).map(|same| same[0]).collect();
        for frame in &mut scratch.frames {
            frame.killers = [None; 2];
        }
        (scratch.frames[0].position, scratch.frames[0].is_evaluated) = (*root, false);
        Worker {
            shared,
            table: shared.table,
            evaluator,
            coefficients: evaluator.coefficients(),
            reductions: Reductions::new(evaluator.coefficients()),
            history: &mut scratch.history,
            frames: &mut scratch.frames,
            moves: &mut scratch.moves,
            line: [root.hash(); MAX_PLY + 2],
            repeated,

            seldepth: 0,
            uncounted: 0,
            next_poll: 1,
            stopped: false,
        }
    }

    /// Makes the next frame the position after a move, or after a passed turn. Only a move counts
    /// as a node.
    #[inline(always)]
    pub fn play(&mut self, ply: usize, mv: Option<Move>) {
        let [frame, next] = &mut self.frames[ply..ply + 2] else { unreachable!() };
        next.position = frame.position;
        match mv {
            Some(mv) => next.position.apply(mv),
            None => next.position.pass(),
        }
        (next.arrival, next.is_evaluated) = (mv, false);
        next.landed = mv.map_or(Landed::default(), |mv| Landed::by(&frame.position, mv));
        next.pv.clear();
        self.line[ply + 1] = next.position.hash();
        self.table.prefetch(next.position.hash());
        self.seldepth = self.seldepth.max(ply + 1);
        self.uncounted += u64::from(mv.is_some());
        if self.uncounted >= self.next_poll {
            self.poll();
        }
    }

    /// Adds this thread's nodes to the shared count, and sees whether the search is over.
    #[cold]
    pub fn poll(&mut self) {
        let shared = self.shared;
        let added = std::mem::take(&mut self.uncounted);
        let nodes = shared.nodes.fetch_add(added, Relaxed) + added;
        let left = shared.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        self.next_poll = left.clamp(1, POLL_INTERVAL);
        self.stopped |= left == 0
            || shared.finished.load(Relaxed)
            || shared.signals.is_stopped()
            || shared.budget.is_exhausted(shared.signals);
    }

    /// Sets the frame's static score and pressure. The score fades as the quiet limit nears, which
    /// makes the side ahead press on.
    #[inline(always)]
    pub fn evaluate(&mut self, ply: usize) -> i32 {
        let (earlier, later) = self.frames.split_at_mut(ply);
        let frame = &mut later[0];
        if std::mem::replace(&mut frame.is_evaluated, true) {
            return frame.static_score;
        }
        let memory = earlier.last().map_or(&Memory::EMPTY, |parent| &parent.memory);
        let score = self.evaluator.score_after(&frame.position, memory, &mut frame.memory, &mut frame.pressure);
        let span = 2 * u32::from(frame.position.variant().quiet_limit);
        frame.static_score = score * (span - frame.position.quiet_plies().min(span / 2)) as i32 / span as i32;
        frame.static_score
    }

    /// The value of a position below the root in which the game is over, or as good as drawn.
    #[inline(always)]
    pub fn verdict(&self, ply: usize) -> Option<i32> {
        let position = &self.frames[ply].position;
        if !position.has_legal_move() {
            return Some(loss_at(ply));
        }
        // Whoever can repeat a position within the search can do so again.
        let hash = self.line[ply];
        let in_line = || (1..ply.saturating_sub(1)).rev().step_by(2).any(|earlier| self.line[earlier] == hash);
        let settings = self.shared.settings;
        let draw = if ply.is_multiple_of(2) { -settings.style.contempt } else { settings.style.contempt };
        if position.is_at_quiet_limit() || in_line() || self.repeated.binary_search(&hash).is_ok() {
            return Some(draw);
        }
        match settings.tablebase.as_ref().and_then(|tablebase| tablebase.probe(position)) {
            Some(Ending::Win(plies)) => Some(win_at(ply + usize::from(plies))),
            Some(Ending::Loss(plies)) => Some(loss_at(ply + usize::from(plies))),
            Some(Ending::Draw) => Some(draw),
            None => (ply >= MAX_PLY).then_some(0),
        }
    }

    /// Makes a move, followed by the next frame's line, this frame's line.
    #[inline]
    pub fn extend_pv(&mut self, ply: usize, mv: Move) {
        let [frame, next] = &mut self.frames[ply..ply + 2] else { unreachable!() };
        frame.pv.clear();
        frame.pv.extend(std::iter::once(mv).chain(next.pv.iter().copied()).take(MAX_PLY));
    }
}
