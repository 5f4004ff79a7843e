//! The core's engine, run as tasks. `engine.py` gives it its Python shape.

use std::sync::{Arc, Mutex};

use dualchess_core::engine::{self, Adviser, DECLARATIONS, Event, Kind, Options, Setup};
use dualchess_core::search::{Limits, Signals, StopHandle};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::board::Board;
use crate::convert::{Plane, plane, within};
use crate::errors::{EngineError, raise};
use crate::fork::{self, HOST, PerProcess};
use crate::moves::legal;
use crate::search::{Limit, ReportDict, RootMoves, Search};
use crate::task::{self, Task, lock};

/// More arrows than these only hide one another.
const MOST_ARROWS: usize = 5;

/// Searches take turns at it.
type Shared = Arc<Mutex<engine::Engine>>;

fn new_shared() -> Shared {
    Arc::new(Mutex::new(engine::Engine::new(Options::new(HOST))))
}

#[pyclass(module = "dualchess._native", frozen)]
pub struct Engine {
    /// The options for the next search. No Python code runs while it is locked.
    setup: Mutex<Setup>,
    /// It has the table and the helper threads, so a forked child needs one of its own.
    engine: Mutex<PerProcess<Shared>>,
    /// Ends the last search that was started in the background.
    background: Mutex<StopHandle>,
}

/// One search's claim on the engine.
struct Turn {
    setup: Setup,
    engine: Shared,
}

impl Turn {
    fn take<T>(self, work: impl FnOnce(&mut engine::Engine) -> T) -> T {
        let mut engine = fork::idle(|| lock(&self.engine));
        engine.setup = self.setup;
        work(&mut engine)
    }
}

impl Engine {
    /// A forked child first gives up all that it would share with its parent's threads.
    fn turn_at(&self, board: &Board) -> Turn {
        let (mut setup, mut kept) = (lock(&self.setup), lock(&self.engine));
        let engine = kept.get().cloned().unwrap_or_else(|| {
            setup.memory = Default::default();
            new_shared()
        });
        *kept = PerProcess::new(Arc::clone(&engine));
        let mut setup = setup.clone();
        setup.set_game(board.0.clone());
        Turn { setup, engine }
    }

    /// Stops any search in the background, which would keep the next one waiting.
    fn next_turn(&self, board: &Board, multipv: Option<i64>) -> PyResult<Turn> {
        let mut turn = self.turn_at(board);
        if let Some(lines) = multipv {
            turn.setup.set_option("MultiPV", &lines.to_string()).map_err(raise::<EngineError>)?;
        }
        self.stop();
        Ok(turn)
    }

    /// Asks for a part of the analysis that takes searches of its own, and returns its JSON.
    fn advise<T: Serialize>(
        &self,
        py: Python<'_>,
        board: &Board,
        ask: impl FnOnce(&mut Adviser) -> T + Send + 'static,
    ) -> PyResult<String> {
        let setup = self.turn_at(board).setup;
        task::run(py, move |stop| text(ask(&mut Adviser::new(&setup, stop))))
    }

    /// The same for a part that is there at once.
    fn look<T>(&self, board: &Board, ask: impl FnOnce(&Adviser) -> T) -> T {
        ask(&Adviser::new(&self.turn_at(board).setup, &StopHandle::default()))
    }
}

fn text(answer: impl Serialize) -> String {
    serde_json::to_string(&answer).expect("the core's answers have a JSON form")
}

fn finite(limits: Limits) -> PyResult<Limits> {
    let refusal = "the search would never end: give a time, a depth, nodes, a mate or the mover's clock";
    if limits.is_limited() { Ok(limits) } else { Err(raise::<EngineError>(refusal)) }
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Engine {
        let setup = Mutex::new(Setup::new(Options::new(HOST)));
        Engine { setup, engine: Mutex::new(PerProcess::new(new_shared())), background: Mutex::default() }
    }

    /// Sets all of the options or none.
    fn configure(&self, options: Vec<(String, String)>) -> PyResult<()> {
        let mut setup = lock(&self.setup).clone();
        for (name, value) in options {
            let warnings = setup.set_option(&name, &value).map_err(raise::<EngineError>)?;
            warnings.iter().for_each(|warning| log::warn!("{warning}"));
        }
        *lock(&self.setup) = setup;
        Ok(())
    }

    fn new_game(&self) {
        lock(&self.setup).new_game();
    }

    fn stop(&self) {
        lock(&self.background).stop();
    }

    fn search(
        &self,
        py: Python<'_>,
        board: Board,
        limit: Limit,
        root_moves: RootMoves,
        multipv: Option<i64>,
    ) -> PyResult<ReportDict> {
        let (limits, turn) = (finite(limit.limits(&board, root_moves)?)?, self.next_turn(&board, multipv)?);
        let setup = turn.setup.clone();
        let report = task::run(py, move |stop| turn.take(|engine| engine.search(&limits, stop)))?;
        Ok(ReportDict::new(&setup, &report.map_err(raise::<EngineError>)?))
    }

    /// The search's report, the JSON of the whole analysis, and its picture.
    fn analyse(
        &self,
        py: Python<'_>,
        board: Board,
        limit: Limit,
        root_moves: RootMoves,
        multipv: Option<i64>,
    ) -> PyResult<(ReportDict, String, String)> {
        let (limits, turn) = (finite(limit.limits(&board, root_moves)?)?, self.next_turn(&board, multipv)?);
        let setup = turn.setup.clone();
        let analysis = task::run(py, move |stop| turn.take(|engine| engine.analyse(&limits, stop)))?;
        let analysis = analysis.map_err(raise::<EngineError>)?;
        let arrows: Vec<_> = analysis.report.lines.iter().take(MOST_ARROWS).map(|line| line.pv[0]).collect();
        let picture = board.picture(&arrows, Some(analysis.worth.clone()), None);
        Ok((ReportDict::new(&setup, &analysis.report), text(&analysis), picture))
    }

    fn start(&self, board: Board, limit: Limit, root_moves: RootMoves, multipv: Option<i64>) -> PyResult<Search> {
        let (limits, turn) = (limit.limits(&board, root_moves)?, self.next_turn(&board, multipv)?);
        let setup = turn.setup.clone();
        let task = Task::start(move |stop, send| {
            let signals = Signals::new(HOST, stop.clone());
            send(Event::Finished(turn.take(|engine| engine.think(&limits, &signals, &mut |event| send(event)))));
        })?;
        std::mem::replace(&mut *lock(&self.background), task.stop.clone()).stop();
        Ok(Search { task, setup })
    }

    fn explain(&self, board: Board, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        let mv = legal(board.position(), r#move)?;
        self.advise(r#move.py(), &board, move |adviser| adviser.explain(mv))
    }

    fn compare(&self, board: Board, one: &Bound<'_, PyAny>, other: &Bound<'_, PyAny>) -> PyResult<String> {
        let moves = [legal(board.position(), one)?, legal(board.position(), other)?];
        self.advise(one.py(), &board, move |adviser| adviser.compare(moves))
    }

    fn ratings(&self, py: Python<'_>, board: Board, count: Option<i64>) -> PyResult<String> {
        let count = count.map_or(Ok(usize::MAX), |count| within("count", count, 0..=usize::MAX))?;
        self.advise(py, &board, move |adviser| adviser.ratings(count))
    }

    fn book(&self, board: &Board) -> String {
        text(self.look(board, |adviser| adviser.book()))
    }

    fn worth(&self, board: &Board) -> String {
        text(self.look(board, |adviser| adviser.worth()))
    }

    fn field<'py>(&self, py: Python<'py>, board: &Board) -> Plane<'py, i32> {
        plane(py, board.position().variant(), self.look(board, |adviser| adviser.field()))
    }

    fn evaluate(&self, board: &Board) -> i32 {
        lock(&self.setup).options().evaluator().score(board.position())
    }
}

/// The JSON of every option's type, default and values, by name.
#[pyfunction]
pub fn declared_options() -> String {
    let describe = |kind: &Kind| match kind {
        Kind::Spin { default, range, .. } => {
            json!({"type": "spin", "default": default, "min": range.start(), "max": range.end()})
        }
        Kind::Check { default, .. } => json!({"type": "check", "default": default}),
        Kind::Combo { choices, .. } => json!({"type": "combo", "default": choices()[0], "var": choices()}),
        Kind::Text { .. } => json!({"type": "string", "default": ""}),
        Kind::Button { .. } => json!({"type": "button", "default": null}),
    };
    let options = DECLARATIONS.iter().map(|option| (option.name.to_owned(), describe(&option.kind)));
    text(options.collect::<serde_json::Map<_, _>>())
}
