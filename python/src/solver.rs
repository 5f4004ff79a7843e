//! The core's solver.

use std::path::PathBuf;

use dualchess_core::solve::{Budget, MOST_MOVES, Solver, Tablebase};
use pyo3::prelude::*;

use crate::board::Board;
use crate::convert::{duration, within};
use crate::errors::{EngineError, raise};
use crate::fork::{self, HOST};
use crate::moves::Move;
use crate::pgn::RecordDict;
use crate::task;

/// The keyword arguments of `solver.solve`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    moves: Option<i64>,
    time: Option<f64>,
    nodes: Option<i64>,
    memory: i64,
    threads: i64,
    strategy_moves: i64,
    tablebase: Option<PathBuf>,
}

impl Request {
    fn budget(&self) -> PyResult<Budget> {
        Ok(Budget {
            moves: self.moves.map(|moves| within("moves", moves, 1..=MOST_MOVES)).transpose()?,
            time: self.time.map(|time| duration("time", time)).transpose()?,
            nodes: self.nodes.map(|nodes| within("nodes", nodes, 1..=u64::MAX)).transpose()?,
            memory: within("memory", self.memory, 1..=1_usize << 20)?.saturating_mul(1 << 20),
            threads: within("threads", self.threads, 1..=256)?,
            strategy_moves: within("strategy_moves", self.strategy_moves, 0..=usize::MAX)?,
        })
    }
}

#[derive(IntoPyObject)]
pub struct SolutionDict<'py> {
    result: String,
    moves: Option<usize>,
    shortest: Option<bool>,
    line: Vec<Move>,
    nodes: u64,
    strategy: Option<RecordDict<'py>>,
}

#[pyfunction]
pub fn solve(py: Python<'_>, board: Board, request: Request) -> PyResult<SolutionDict<'_>> {
    let (budget, position) = (request.budget()?.or_default_time(), *board.position());
    let files = HOST.files()?;
    let tablebase = request.tablebase.map(|folder| Tablebase::open(files, &folder));
    let tablebase = tablebase.transpose().map_err(raise::<EngineError>)?;
    if let Some(other) = tablebase.as_ref().map(Tablebase::variant).filter(|&other| other != position.variant()) {
        return Err(raise::<EngineError>(format!("the tables are for variant {other}, not {}", position.variant())));
    }
    let solution = task::run(py, move |stop| {
        Solver::new(HOST, budget, tablebase.as_ref()).solve_until(&board.0, &|| fork::is_stopped(stop))
    })?;
    Ok(SolutionDict {
        result: serde_json::json!(solution.value).as_str().expect("a value is a word in JSON").into(),
        moves: solution.moves(),
        shortest: solution.moves().map(|_| solution.is_shortest),
        line: Move::line(&position, &solution.line()),
        nodes: solution.nodes,
        strategy: solution.strategy().map(|record| RecordDict::new(py, &record)).transpose()?,
    })
}
