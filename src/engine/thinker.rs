//! Chooses the move, and keeps what lasts from one search to the next.

use super::declarations::DEFAULT_HASH;
use super::{EngineError, Event, Options, memory};
use crate::rules::{Game, Variant};
use crate::search::{Limits, Report, Searcher, Signals};

/// The state of the engine when a search was asked for.
pub(super) struct Setup {
    pub options: Options,
    pub variant: Variant,
    pub era: u64,
}

/// What the table's contents are true of. When it changes they are cleared.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Premises {
    variant: Variant,
    era: u64,
    revision: u64,
}

pub(super) struct Thinker {
    searcher: Searcher,
    /// The size last asked for, in MiB. The table is not allocated until it is needed.
    hash: Option<usize>,
    /// `None` while nothing has been learnt.
    premises: Option<Premises>,
}

impl Thinker {
    pub fn new() -> Thinker {
        Thinker { searcher: Searcher::new(), hash: None, premises: None }
    }

    /// Sizes and clears the table, if either is due. A size that fails is not tried again.
    pub fn prepare(&mut self, setup: &Setup) -> Result<(), EngineError> {
        if self.premises.take_if(|premises| *premises != setup.premises()).is_some() {
            self.searcher.clear();
        }
        let hash = setup.options.hash;
        if self.hash.replace(hash) != Some(hash) && !self.resize(hash) {
            let granted = if self.resize(DEFAULT_HASH) { DEFAULT_HASH } else { 0 };
            return Err(EngineError(format!("Hash: there is no memory for {hash} MiB, so {granted} are used")));
        }
        Ok(())
    }

    fn resize(&mut self, mib: usize) -> bool {
        memory::ceiling().is_none_or(|ceiling| (mib as u64) < ceiling) && self.searcher.resize(mib).is_ok()
    }

    pub fn think(
        &mut self,
        setup: &Setup,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_event: &mut dyn FnMut(Event),
    ) -> Report {
        if let Err(error) = self.prepare(setup) {
            on_event(Event::Problem(error));
        }
        self.premises = Some(setup.premises());
        let mut on_progress = |report: &Report| on_event(Event::Progress(report.clone()));
        self.searcher.search(game, limits, &setup.options.settings(), signals, &mut on_progress)
    }
}

impl Setup {
    fn premises(&self) -> Premises {
        Premises { variant: self.variant, era: self.era, revision: self.options.revision }
    }
}
