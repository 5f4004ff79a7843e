//! The core's small values as Python has them: colours, cells, scores, numbers and planes.

use std::ops::RangeInclusive;
use std::time::Duration;

use dualchess_core::record::text::Encoding;
use dualchess_core::rules::{Cell, Position, Side, Variant, excerpt};
use dualchess_core::search::Score;
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{EngineError, Error, raise};

/// Over thirty years, and small enough for the search to add and multiply.
const LONGEST_SECONDS: f64 = 1e9;

/// White is `True`, as in python-chess.
pub fn color(side: Side) -> bool {
    side == Side::White
}

pub fn side(color: bool) -> Side {
    if color { Side::White } else { Side::Black }
}

/// The cells of a board from a1, rank by rank.
pub fn cells(variant: &Variant) -> impl Iterator<Item = Cell> + use<> {
    let (files, ranks) = variant.size();
    (0..ranks).flat_map(move |rank| (0..files).filter_map(move |file| Cell::new(file, rank)))
}

pub fn cell(name: &str, variant: &Variant) -> PyResult<Cell> {
    let found = Cell::parse(name).filter(|&named| cells(variant).any(|cell| cell == named));
    found.ok_or_else(|| raise::<Error>(format!("'{}' is not a cell of variant {variant}", excerpt(name))))
}

/// The mass on each cell; White's is positive.
pub fn masses(position: &Position) -> impl Iterator<Item = i8> {
    let signed = |cell| position.tower(cell).map_or(0, |tower| tower.side().sign() as i8 * tower.mass() as i8);
    cells(position.variant()).map(signed)
}

pub type Plane<'py, T> = Bound<'py, PyArray2<T>>;

/// One value a cell, as an array that is indexed by rank and file.
pub fn plane<'py, T: Element>(py: Python<'py>, variant: &Variant, values: Vec<T>) -> Plane<'py, T> {
    let shape = (variant.ranks().into(), variant.files().into());
    Array2::from_shape_vec(shape, values).expect("each cell has a value").into_pyarray(py)
}

/// A score in the form that JSON has it.
#[derive(FromPyObject, IntoPyObject)]
pub enum ScoreDict {
    Cp {
        #[pyo3(item)]
        cp: i32,
    },
    Mate {
        #[pyo3(item)]
        mate: i32,
    },
}

impl From<Score> for ScoreDict {
    fn from(score: Score) -> ScoreDict {
        match score {
            Score::Cp(cp) => ScoreDict::Cp { cp },
            Score::Mate(mate) => ScoreDict::Mate { mate },
        }
    }
}

impl From<ScoreDict> for Score {
    fn from(score: ScoreDict) -> Score {
        match score {
            ScoreDict::Cp { cp } => Score::Cp(cp),
            ScoreDict::Mate { mate } => Score::Mate(mate),
        }
    }
}

/// An encoding by the program's label for it or by Python's, or else UTF-8.
pub fn encoding(label: Option<&Bound<'_, PyString>>) -> PyResult<Encoding> {
    let Some(label) = label else { return Ok(Encoding::default()) };
    let by_pythons_name = || {
        let codec = label.py().import("codecs").and_then(|codecs| codecs.call_method1("lookup", (label,))).ok()?;
        match codec.getattr("name").ok()?.to_string().as_str() {
            "utf-8-sig" => "utf-8",
            "mac-roman" => "macintosh",
            "mac-cyrillic" => "x-mac-cyrillic",
            "cp932" => "shift_jis",
            "cp949" => "euc-kr",
            name => name,
        }
        .replace("utf-16-", "utf-16")
        .parse()
        .ok()
    };
    label.to_string().parse().or_else(|unknown| by_pythons_name().ok_or_else(|| raise::<Error>(unknown)))
}

pub fn within<T>(name: &str, value: i64, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i64> + PartialOrd + std::fmt::Display,
{
    let (low, high) = (range.start(), range.end());
    let refusal = || raise::<EngineError>(format!("{name} is {value}, but must be from {low} to {high}"));
    T::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(refusal)
}

pub fn duration(name: &str, seconds: f64) -> PyResult<Duration> {
    if seconds >= 0.0 {
        Ok(Duration::from_secs_f64(seconds.min(LONGEST_SECONDS)))
    } else {
        Err(raise::<EngineError>(format!("{name} is {seconds}, but must be 0 seconds or more")))
    }
}
