//! Chooses the move, and keeps what lasts from one search to the next.

use super::declarations::DEFAULT_HASH;
use super::{EngineError, Event, Options, exact, memory};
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
        if self.premises.replace(setup.premises()).is_none() {
            setup.warnings().map(Event::Warning).for_each(&mut *on_event);
        }
        let (options, tablebase) = (&setup.options, setup.options.tablebase.as_deref());
        if let Some(report) = tablebase.and_then(|tablebase| exact::look_up(tablebase, game, limits, options.multipv)) {
            return Report { time: signals.elapsed(), ..report };
        }
        let mut on_progress = |report: &Report| on_event(Event::Progress(report.clone()));
        let mut search = |limits| self.searcher.search(game, limits, &options.settings(), signals, &mut on_progress);
        let Some(moves) = limits.mate else { return search(limits) };
        let mut report = search(&exact::fallback_limits(limits, moves));
        exact::add_shortest_win(&mut report, game, limits, tablebase, signals);
        report
    }
}

impl Setup {
    /// Options may be set in any order, so only a search can tell that they do not fit together.
    fn warnings(&self) -> impl Iterator<Item = String> {
        let foreign = self.options.tablebase.iter().map(|tables| *tables.variant()).filter(|&of| of != self.variant);
        foreign
            .map(|of| format!("TablebasePath: the tables are for variant {of}, not {}, and are not used", self.variant))
    }

    fn premises(&self) -> Premises {
        Premises { variant: self.variant, era: self.era, revision: self.options.revision }
    }
}
