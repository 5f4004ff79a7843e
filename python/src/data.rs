//! Self-play data as columns.

use std::path::PathBuf;

use dualchess::shell::{self, Sample};
use dualchess_core::rules;
use dualchess_core::search::Score;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::actions::{MOST_ACTIONS, actions_of};
use crate::errors::{DataError, raise};
use crate::variant::Variant;
use crate::{convert, fork, task};

#[derive(Default)]
struct Columns {
    variant: Option<rules::Variant>,
    mass: Vec<i8>,
    turn: Vec<bool>,
    halfmove_clock: Vec<u32>,
    fullmove_number: Vec<u32>,
    score: Vec<f32>,
    mate: Vec<i32>,
    actions: Vec<i16>,
    result: Vec<f32>,
    game: Vec<u32>,
}

impl Columns {
    fn add(&mut self, game: u32, (position, score, best, result): Sample) -> Result<(), String> {
        let (first, own) = (*self.variant.get_or_insert(*position.variant()), position.variant());
        if first != *own {
            return Err(format!("the data has games of variant {first} and of {own}; choose one with variant="));
        }
        self.mass.extend(convert::masses(&position));
        self.turn.push(convert::color(position.side_to_move()));
        self.halfmove_clock.push(position.quiet_plies());
        self.fullmove_number.push(position.move_number());
        self.score.push(if let Some(Score::Cp(score)) = score { score as f32 } else { f32::NAN });
        self.mate.push(if let Some(Score::Mate(moves)) = score { moves } else { 0 });
        let actions = actions_of(&position, best).into_iter().map(|action| action as i16);
        self.actions.extend(actions.chain(std::iter::repeat(-1)).take(MOST_ACTIONS));
        self.result.push(result);
        self.game.push(game);
        Ok(())
    }
}

/// The fields of `data.Samples`.
#[pyfunction]
pub fn load_samples<'py>(
    py: Python<'py>,
    paths: Vec<PathBuf>,
    variant: Option<Variant>,
    encoding: Option<&Bound<'py, PyString>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (variant, encoding) = (variant.map(|variant| variant.0), convert::encoding(encoding)?);
    let read = task::run(py, move |stop| {
        let (mut columns, mut games) = (Columns { variant, ..Columns::default() }, 0..);
        let read = shell::for_each_game(&paths, variant, encoding, |mut samples| {
            let game = games.next().filter(|_| !fork::is_stopped(stop)).ok_or("the reading was stopped")?;
            Iterator::try_for_each(&mut samples, |sample| columns.add(game, sample))
        });
        read.map(|()| columns)
    });
    let columns = read?.map_err(raise::<DataError>)?;
    let (variant, count) = (columns.variant.unwrap_or_default(), columns.game.len());
    let (files, ranks) = variant.size();
    let fields = PyDict::new(py);
    fields.set_item("variant", Variant(variant))?;
    fields.set_item("mass", columns.mass.into_pyarray(py).call_method1("reshape", (count, ranks, files))?)?;
    fields.set_item("turn", columns.turn.into_pyarray(py))?;
    fields.set_item("halfmove_clock", columns.halfmove_clock.into_pyarray(py))?;
    fields.set_item("fullmove_number", columns.fullmove_number.into_pyarray(py))?;
    fields.set_item("score", columns.score.into_pyarray(py))?;
    fields.set_item("mate", columns.mate.into_pyarray(py))?;
    fields.set_item("actions", columns.actions.into_pyarray(py).call_method1("reshape", (count, MOST_ACTIONS))?)?;
    fields.set_item("result", columns.result.into_pyarray(py))?;
    fields.set_item("game", columns.game.into_pyarray(py))?;
    Ok(fields)
}
