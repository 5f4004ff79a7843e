//! Chooses the move, and keeps what lasts from one search to the next.

use super::choice::Prepared;
use super::declarations::DEFAULT_HASH;
use super::{Character, EngineError, Event, Intention, Options, TOP_LEVEL, exact};
use crate::machine::memory;
use crate::rules::{Game, Variant};
use crate::search::{Limits, Report, Searcher, Signals};

/// The state of the engine when a search was asked for.
pub(super) struct Setup {
    options: Options,
    variant: Variant,
    era: u64,
}

/// What the table's contents are true of. When it changes they are cleared.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Premises {
    variant: Variant,
    era: u64,
    revision: u64,
    character: Character,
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
        memory::ceiling().is_none_or(|ceiling| (mib as u64) < ceiling >> 20) && self.searcher.resize(mib).is_ok()
    }

    pub fn think(
        &mut self,
        setup: &Setup,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_event: &mut dyn FnMut(Event),
    ) -> Report {
        for checked in [self.prepare(setup), setup.options.check_network(&setup.variant)] {
            if let Err(error) = checked {
                on_event(Event::Problem(error));
            }
        }
        if self.premises.replace(setup.premises()).is_none() {
            setup.warnings().map(Event::Warning).for_each(&mut *on_event);
        }
        self.choose(&setup.options, game, limits, signals, on_event)
    }

    fn choose(
        &mut self,
        options: &Options,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_event: &mut dyn FnMut(Event),
    ) -> Report {
        if !game.position().has_legal_move() {
            return Report::default();
        }
        let (mut fitted_limits, mut fitted_settings) = (limits.clone(), options.settings());
        let Prepared { plan, report } = options.character.prepare(game, &mut fitted_limits, &mut fitted_settings);
        on_event(Event::Planned(Intention(Box::new(plan))));

        let tablebase = options.tablebase.as_deref();
        let unsearched = report.filter(|_| limits.mate.is_none());
        if let Some(report) = unsearched.or_else(|| exact::look_up(tablebase?, game, limits, options.multipv)) {
            let report = Report { time: signals.elapsed(), ..report };
            // Without a limit the last report waits for `stop`, and a GUI would show nothing until then.
            if !super::is_limited(limits) {
                on_event(Event::Progress(report.clone()));
            }
            return report;
        }
        let mut on_progress = |report: &Report| on_event(Event::Progress(report.clone()));
        let mut search = |limits, settings| self.searcher.search(game, limits, settings, signals, &mut on_progress);
        // A proof is a question about the position, which the engine's character has no say in.
        let Some(moves) = limits.mate else { return search(&fitted_limits, &fitted_settings) };
        let mut report = search(&exact::fallback_limits(limits, moves), &options.settings());
        exact::add_shortest_win(&mut report, game, limits, tablebase, signals);
        report
    }
}

impl Setup {
    pub fn new(options: &Options, variant: Variant, era: u64) -> Setup {
        let mut options = options.clone();
        // A weak player does not know the endings by heart.
        options.tablebase.take_if(|_| options.character.level < TOP_LEVEL);
        Setup { options, variant, era }
    }

    /// Options may be set in any order, so only a search can tell that they do not fit together.
    fn warnings(&self) -> impl Iterator<Item = String> {
        let foreign = self.options.tablebase.iter().map(|tables| *tables.variant()).filter(|&of| of != self.variant);
        foreign
            .map(|of| format!("TablebasePath: the tables are for variant {of}, not {}, and are not used", self.variant))
    }

    fn premises(&self) -> Premises {
        Premises {
            variant: self.variant,
            era: self.era,
            revision: self.options.revision,
            character: self.options.character,
        }
    }
}
