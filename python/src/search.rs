//! What goes into a search and what comes out of it.

use std::sync::mpsc::TryRecvError;

use dualchess_core::engine::{Event, Setup};
use dualchess_core::explain::Chances;
use dualchess_core::rules::Side;
use dualchess_core::search::{Clock, Limits, Line, Report};
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::{ScoreDict, duration, within};
use crate::errors::{EngineError, raise};
use crate::moves::Move;
use crate::task::Task;

/// The only moves to search, as any iterable.
pub type RootMoves<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The attributes of `engine.Limit`.
#[derive(FromPyObject)]
pub struct Limit {
    time: Option<f64>,
    depth: Option<i64>,
    nodes: Option<i64>,
    mate: Option<i64>,
    white_clock: Option<f64>,
    black_clock: Option<f64>,
    white_inc: Option<f64>,
    black_inc: Option<f64>,
    remaining_moves: Option<i64>,
    balance: bool,
}

impl Limit {
    pub fn limits(&self, board: &Board, root_moves: RootMoves) -> PyResult<Limits> {
        let count = |name, value: Option<i64>| value.map(|value| within(name, value, 1..=u32::MAX)).transpose();
        let nodes = self.nodes.map(|nodes| within("nodes", nodes, 1..=u64::MAX)).transpose()?;
        let time = self.time.map(|time| duration("time", time)).transpose()?;
        let mut limits = Limits::first_of(count("depth", self.depth)?, nodes, time);
        limits.mate = count("mate", self.mate)?;
        limits.balance = self.balance;
        let (remaining, increment) = match board.position().side_to_move() {
            Side::White => (self.white_clock, self.white_inc),
            Side::Black => (self.black_clock, self.black_inc),
        };
        if let Some(remaining) = remaining {
            limits.clock = Some(Clock {
                // A clock may have run below zero.
                remaining: duration("the clock", remaining.clamp(0.0, f64::INFINITY))?,
                increment: duration("the increment", increment.unwrap_or_default())?,
                moves_to_go: count("remaining_moves", self.remaining_moves)?,
            });
        }
        limits.search_moves = root_moves.map(|moves| board.all_legal(moves)).transpose()?;
        if limits.search_moves.as_ref().is_some_and(Vec::is_empty) {
            return Err(raise::<EngineError>("root_moves has no move"));
        }
        Ok(limits)
    }
}

#[derive(IntoPyObject)]
pub struct ReportDict {
    depth: u32,
    seldepth: u32,
    nodes: u64,
    nps: u64,
    time: f64,
    hashfull: u32,
    lines: Vec<PlainLine>,
    /// The chances of the side to move, if the game is over.
    final_chances: Option<Wdl>,
}

type Wdl = (u16, u16, u16);

/// The score, its chances, the moves, and whether the score is only a lower bound.
type PlainLine = (ScoreDict, Wdl, Vec<Move>, bool);

impl ReportDict {
    pub fn new(setup: &Setup, report: &Report) -> ReportDict {
        let position = setup.position();
        let wdl = |Chances { win, draw, loss, .. }| (win, draw, loss);
        let line = |line: &Line| {
            let chances = wdl(setup.options().chances_of(setup.game(), line));
            (line.score.into(), chances, Move::line(position, &line.pv), line.is_lower_bound)
        };
        let &Report { depth, seldepth, nodes, time, hashfull, .. } = report;
        let lines = report.lines.iter().map(line).collect();
        let final_chances = setup.game().outcome().map(|end| wdl(Chances::at_the_end(end, position.side_to_move())));
        let nps = (u128::from(nodes) * 1_000_000 / time.as_micros().max(1)) as u64;
        ReportDict { depth, seldepth, nodes, nps, time: time.as_secs_f64(), hashfull, lines, final_chances }
    }
}

/// A search in the background.
#[pyclass(module = "dualchess._native", frozen)]
pub struct Search {
    pub task: Task<Event>,
    pub setup: Setup,
}

impl Search {
    /// The report in an event. A problem ends the search, and a warning is logged.
    fn report_in(&self, event: Event) -> PyResult<Option<ReportDict>> {
        match event {
            Event::Progress(report) | Event::Finished(report) => {
                return Ok(Some(ReportDict::new(&self.setup, &report)));
            }
            Event::Problem(error) => {
                self.stop();
                return Err(raise::<EngineError>(error));
            }
            Event::Warning(warning) => log::warn!("{warning}"),
            _ => {}
        }
        Ok(None)
    }
}

#[pymethods]
impl Search {
    /// Waits for the next report; `None` after the last.
    fn next(&self, py: Python<'_>) -> PyResult<Option<ReportDict>> {
        while let Some(event) = self.task.next(py)? {
            if let Some(report) = self.report_in(event)? {
                return Ok(Some(report));
            }
        }
        Ok(None)
    }

    /// The reports that have come, and whether the search is over. It does not wait.
    fn poll(&self) -> PyResult<(Vec<ReportDict>, bool)> {
        let mut reports = Vec::new();
        loop {
            match self.task.poll()? {
                Ok(event) => reports.extend(self.report_in(event)?),
                Err(end) => return Ok((reports, end == TryRecvError::Disconnected)),
            }
        }
    }

    fn stop(&self) {
        self.task.stop.stop();
    }
}
