//! Game review on all cores, and its report as a page.

pub(crate) mod html;

use dualchess_board::review::{self, Search, Sink};
pub(crate) use dualchess_board::review::{Choice, Judgement, Level, OPENING_PLIES_TAG, Review, Subject, Verdict};
use dualchess_core::engine::EngineError;

use crate::work::Workers;

pub(crate) type Reviewer = review::Reviewer<Workers>;

impl review::Workers for Workers {
    fn search_each(&self, positions: usize, search: Search<'_>, sink: Sink<'_>) -> Result<(), EngineError> {
        self.in_order(0..positions, search, sink)
    }
}
