//! PGN, read and written by the core. Games cross to Python as plain dicts, of which `pgn.py` makes a tree.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use dualchess_core::record::pgn::{self, GameResult, NESTING_LIMIT, Note, Record};
use dualchess_core::record::text::{Lines, TextError};
use dualchess_core::rules::{Game, Position, Side, excerpt};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::board::Board;
use crate::convert::{self, ScoreDict};
use crate::errors::{PgnError, raise};
use crate::moves::{Move, legal};
use crate::task::lock;
use crate::variant::Variant;

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct RecordDict<'py> {
    tags: Vec<(String, String)>,
    start: Board,
    line: LineDict<'py>,
    result: String,
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct LineDict<'py> {
    comments: Vec<String>,
    nodes: Vec<NodeDict<'py>>,
    null_line: Option<String>,
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct NodeDict<'py> {
    played: Bound<'py, PyAny>,
    nags: Vec<u32>,
    /// The score, the depth and the seconds.
    note: Option<(Option<ScoreDict>, Option<u32>, Option<f64>)>,
    comments: Vec<String>,
    variations: Vec<LineDict<'py>>,
}

impl<'py> RecordDict<'py> {
    pub fn new(py: Python<'py>, record: &Record) -> PyResult<RecordDict<'py>> {
        Ok(RecordDict {
            tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            start: Board(Game::new(record.start)),
            line: LineDict::new(py, record.start, &record.line)?,
            result: result_text(record.result),
        })
    }
}

fn result_text(result: Option<GameResult>) -> String {
    result.map_or("*".into(), |result| result.to_string())
}

impl<'py> LineDict<'py> {
    fn new(py: Python<'py>, mut position: Position, line: &pgn::Line) -> PyResult<LineDict<'py>> {
        let mut nodes = Vec::new();
        for node in &line.nodes {
            let note = |note: Note| (note.score.map(Into::into), note.depth, note.time.map(|time| time.as_secs_f64()));
            let variations = node.variations.iter().map(|line| LineDict::new(py, position, line));
            nodes.push(NodeDict {
                played: Bound::new(py, Move::new(&position, node.mv))?.into_any(),
                nags: node.glyphs.iter().map(|&glyph| glyph.into()).collect(),
                note: node.note.map(note),
                comments: node.comments.clone(),
                variations: variations.collect::<PyResult<_>>()?,
            });
            position.apply(node.mv);
        }
        Ok(LineDict { comments: line.comments.clone(), nodes, null_line: line.null_line.clone() })
    }

    /// Python may have changed the tree in any way, so every move is checked.
    fn into_line(self, mut position: Position, depth: usize) -> PyResult<pgn::Line> {
        if depth > NESTING_LIMIT {
            return Err(raise::<PgnError>(format!("variations are nested deeper than the limit of {NESTING_LIMIT}")));
        }
        let mut line = pgn::Line::default();
        (line.comments, line.null_line) = (self.comments, self.null_line);
        for given in self.nodes {
            let mut node = pgn::Node::new(legal(&position, &given.played)?);
            let glyph = |nag| u8::try_from(nag).map_err(|_| raise::<PgnError>(format!("NAG {nag} is above 255")));
            node.glyphs = given.nags.into_iter().map(glyph).collect::<PyResult<_>>()?;
            if let Some((score, depth, seconds)) = given.note {
                let time = seconds.map(|seconds| convert::duration("a note's time", seconds)).transpose()?;
                node.note = Some(Note::new(score.map(Into::into), depth, time));
            }
            node.comments = given.comments;
            let variations = given.variations.into_iter().map(|line| line.into_line(position, depth + 1));
            node.variations = variations.collect::<PyResult<_>>()?;
            position.apply(node.mv);
            line.nodes.push(node);
        }
        Ok(line)
    }
}

#[pyfunction]
pub fn write_pgn(game: RecordDict<'_>) -> PyResult<String> {
    let mut record = Record::new(*game.start.position());
    game.tags.iter().for_each(|(name, value)| record.tags.set(name, value));
    let results =
        [None, Some(GameResult::Draw), Some(GameResult::Win(Side::White)), Some(GameResult::Win(Side::Black))];
    let refusal = || raise::<PgnError>(format!("the result '{}' is not 1-0, 0-1, 1/2-1/2 or *", excerpt(&game.result)));
    record.result = results.into_iter().find(|&result| result_text(result) == game.result).ok_or_else(refusal)?;
    record.line = game.line.into_line(record.start, 0)?;
    // No reader would take it.
    if let Some((stated, outcome)) = record.result.zip(record.game().outcome())
        && stated != outcome.into()
    {
        return Err(raise::<PgnError>(format!("the result is {stated}, but the moves end otherwise: {outcome}")));
    }
    Ok(record.to_string())
}

/// The bytes that a Python function gives, piece by piece.
struct Source {
    read: Py<PyAny>,
    piece: io::Cursor<Vec<u8>>,
    /// What the function raised, to be raised again as it is.
    failure: Arc<Mutex<Option<PyErr>>>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            let piece = Python::attach(|py| Ok(self.read.call0(py)?.extract::<PyBackedBytes>(py)?.to_vec()));
            self.piece = io::Cursor::new(piece.map_err(|error| {
                *lock(&self.failure) = Some(error);
                io::ErrorKind::Other
            })?);
        }
        self.piece.read(buffer)
    }
}

/// The games of a text. A bad game raises, and the next call goes on after it.
#[pyclass(module = "dualchess._native")]
pub struct PgnReader {
    reader: Mutex<pgn::Reader>,
    failure: Arc<Mutex<Option<PyErr>>>,
}

impl PgnReader {
    fn advance<'py>(
        &self,
        py: Python<'py>,
        next: fn(&mut pgn::Reader) -> Option<Result<Record, TextError>>,
    ) -> PyResult<Option<RecordDict<'py>>> {
        let next = next(&mut lock(&self.reader));
        if let Some(failure) = lock(&self.failure).take() {
            return Err(failure);
        }
        next.map(|record| RecordDict::new(py, &record.map_err(raise::<PgnError>)?)).transpose()
    }
}

// With `&mut self`, a second thread gets an exception, and never waits for the lock with the GIL in hand.
#[pymethods]
impl PgnReader {
    #[new]
    fn new(
        name: &str,
        read: Py<PyAny>,
        variant: Variant,
        encoding: Option<&Bound<'_, PyString>>,
    ) -> PyResult<PgnReader> {
        let failure = Arc::default();
        let source = Source { read, piece: io::Cursor::default(), failure: Arc::clone(&failure) };
        let lines =
            Lines::decoding(name, source, convert::encoding(encoding)?).with_cure(dualchess::shell::ENCODING_CURE);
        Ok(PgnReader { reader: Mutex::new(pgn::Reader::new(lines, variant.0)), failure })
    }

    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Option<RecordDict<'py>>> {
        self.advance(py, pgn::Reader::next)
    }

    /// The next game without its moves, which are not judged.
    fn read_tags<'py>(&mut self, py: Python<'py>) -> PyResult<Option<RecordDict<'py>>> {
        self.advance(py, pgn::Reader::next_tags)
    }

    /// How many of the lines that it has taken belong to later games.
    fn lines_ahead(&mut self) -> usize {
        lock(&self.reader).lines_ahead()
    }
}
