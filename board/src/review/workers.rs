//! Who searches the positions of a review.

use dualchess_core::engine::{Engine, EngineError};
use dualchess_core::search::Line;

/// A position's best line, unless it has no move.
pub type Found = Result<Option<Line>, EngineError>;

/// Searches the position with this index, on the engine that its thread keeps.
pub type Search<'a> = &'a (dyn Fn(&mut Option<Engine>, usize) -> Found + Sync);

/// Takes a result, and says whether to go on.
pub type Sink<'a> = &'a mut dyn FnMut(Found) -> Result<bool, EngineError>;

pub trait Workers: Sync {
    /// Searches this many positions, and hands over the results in order. By default all is done on the caller's thread.
    fn search_each(&self, positions: usize, search: Search<'_>, sink: Sink<'_>) -> Result<(), EngineError> {
        let mut engine = None;
        for index in 0..positions {
            if !sink(search(&mut engine, index))? {
                break;
            }
        }
        Ok(())
    }
}

impl<W: Workers + ?Sized> Workers for &W {
    fn search_each(&self, positions: usize, search: Search<'_>, sink: Sink<'_>) -> Result<(), EngineError> {
        (**self).search_each(positions, search, sink)
    }
}
