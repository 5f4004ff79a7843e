//! The engine as one object: options, a game, and a search that runs on the caller's thread.

mod adviser;
mod analysis;
mod chances;
mod choice;
mod declarations;
mod doubts;
mod event;
mod exact;
mod images;
mod job;
mod level;
mod opening;
mod opinion;
mod options;
mod perft;
mod profile;
mod setup;
#[cfg(test)]
mod tests;

pub use adviser::Adviser;
pub use analysis::Analysis;
use choice::Personality;
use declarations::DEFAULT_HASH;
pub use declarations::{DECLARATIONS, Declaration, Kind};
pub use doubts::unsearched_reasons;
pub use event::{Event, Intention};
pub use job::{Control, Delivery, Job, Mode, Scheduler};
use level::TOP_LEVEL;
pub use level::elo as level_elo;
pub use opinion::Memory;
use opinion::Opinion;
pub use options::Options;
pub use perft::{PERFT_DEPTH_LIMIT, divide};
pub use profile::Profile;
pub use setup::Setup;

use std::cell::LazyCell;
use std::ops::Deref;

use crate::explain::Plan;
use crate::plan::{Proposal, Stance};
use crate::rules::Variant;
use crate::search::{Insistence, Limits, Line, Report, Searcher, Signals, StopHandle};

/// Why the engine refused something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(String);

impl EngineError {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> EngineError {
        EngineError(message.into())
    }
}

/// Chooses moves, and keeps what lasts from one search to the next.
pub struct Engine {
    pub setup: Setup,
    searcher: Searcher,
    /// The size last asked for, in MiB. The table is not allocated until it is needed.
    hash: Option<usize>,
    /// `None` while the table is empty.
    cache_key: Option<CacheKey>,
    logs_warnings: bool,
}

/// What the table's contents depend on. When it changes they are cleared.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CacheKey {
    variant: Variant,
    generation: u64,
    revision: u64,
    personality: Personality,
}

impl CacheKey {
    fn of(setup: &Setup) -> CacheKey {
        let Options { revision, personality, .. } = *setup.options();
        CacheKey { variant: *setup.position().variant(), generation: setup.generation, revision, personality }
    }
}

impl Engine {
    pub fn new(options: Options) -> Engine {
        Engine {
            setup: Setup::new(options),
            searcher: Searcher::new(),
            hash: None,
            cache_key: None,
            logs_warnings: true,
        }
    }

    /// One of many with the same options, whose owner reports [`Options::warnings`] once for all of them.
    pub fn one_of_many(options: Options) -> Engine {
        Engine { logs_warnings: false, ..Engine::new(options) }
    }

    /// Sizes and clears the table, if either is due. A size that fails is not tried again.
    pub fn prepare(&mut self) -> Result<(), EngineError> {
        if self.cache_key.take_if(|key| *key != CacheKey::of(&self.setup)).is_some() {
            self.setup.memory.release(self.searcher.table());
            self.searcher.clear();
        }
        let hash = self.setup.options().hash;
        if self.hash.replace(hash) != Some(hash) && !self.resize(hash) {
            let granted = if self.resize(DEFAULT_HASH) { DEFAULT_HASH } else { 0 };
            return Err(EngineError(format!("Hash: there is no memory for {hash} MiB, so {granted} are used")));
        }
        Ok(())
    }

    fn resize(&mut self, mib: usize) -> bool {
        self.setup.memory.release(self.searcher.table());
        let ceiling = self.setup.options().host().memory_ceiling();
        ceiling.is_none_or(|ceiling| (mib as u64) < ceiling >> 20) && self.searcher.resize(mib).is_ok()
    }

    /// Searches until a limit is reached or `stop` says so. A problem ends it, and warnings are logged.
    pub fn search(&mut self, limits: &Limits, stop: &StopHandle) -> Result<Report, EngineError> {
        self.prepare()?;
        for warning in self.begin().into_iter().filter(|_| self.logs_warnings) {
            log::warn!("{warning}");
        }
        let signals = Signals::new(self.setup.options().host(), stop.clone());
        signals.start();
        Ok(self.form_opinion(limits, &signals, None))
    }

    /// Searches like [`Engine::search`], and works out all else that can be said of the position.
    pub fn analyse(&mut self, limits: &Limits, stop: &StopHandle) -> Result<Analysis, EngineError> {
        self.search(limits, stop)?;
        Ok(Adviser::new(&self.setup, stop).analysis())
    }

    /// Searches, works around any problem, and reports every event but [`Event::Finished`].
    pub fn think(&mut self, limits: &Limits, signals: &Signals, on_event: &mut dyn FnMut(Event)) -> Report {
        self.get_ready(signals, on_event);
        let (setup, mut announced) = (self.setup.clone(), None);
        let mut announce = |report: &Report, on_event: &mut dyn FnMut(Event)| {
            let Some(line) = report.lines.first().filter(|_| setup.game().outcome().is_none()) else { return };
            let Intention(plan) = intention(&setup, line);
            if announced.replace((line.pv[0], plan.global.goal)) != Some((line.pv[0], plan.global.goal)) {
                on_event(Event::Planned(Intention(plan)));
            }
        };
        let report = self.form_opinion(
            limits,
            signals,
            Some(&mut |report| {
                // Without a limit the result waits for `stop`, and a GUI would show no plan until then.
                if !limits.is_limited() && setup.options().personality.is_full_strength() {
                    announce(report, on_event);
                }
                on_event(Event::Progress(report.clone()));
            }),
        );
        announce(&report, on_event);
        report
    }

    /// Finds the same move as [`Engine::think`], but reports only problems and warnings. In a short search,
    /// putting the plan into words costs as much as the move.
    pub fn think_silently(&mut self, limits: &Limits, signals: &Signals, on_event: &mut dyn FnMut(Event)) -> Report {
        self.get_ready(signals, on_event);
        self.form_opinion(limits, signals, None)
    }

    /// Searches, and leaves each report as the position's opinion before anybody hears of it.
    fn form_opinion(
        &mut self,
        limits: &Limits,
        signals: &Signals,
        mut listener: Option<&mut dyn FnMut(&Report)>,
    ) -> Report {
        let (setup, table) = (&self.setup, self.searcher.table());
        let keep = |report: &Report| setup.memory.keep(Opinion::of_search(setup, report, limits, table.clone()));
        let report = choose(&mut self.searcher, setup, &proposal(setup), limits, signals, &mut |report| {
            if let Some(listener) = &mut listener {
                keep(report);
                listener(report);
            }
        });
        keep(&report);
        report
    }

    fn get_ready(&mut self, signals: &Signals, on_event: &mut dyn FnMut(Event)) {
        signals.start();
        if let Err(error) = self.prepare() {
            on_event(Event::Problem(error));
        }
        self.begin().into_iter().map(Event::Warning).for_each(on_event);
    }

    /// Marks the table as used. The first search with these options gets any warnings about them.
    fn begin(&mut self) -> Vec<String> {
        let is_first = self.cache_key.replace(CacheKey::of(&self.setup)).is_none();
        if is_first { self.setup.options().warnings(self.setup.position().variant()) } else { Vec::new() }
    }
}

/// The plan that a line shows without any further search.
fn intention(setup: &Setup, line: &Line) -> Intention {
    let (game, preferences) = (setup.game(), setup.options().preferences());
    let mode = Stance::new(game.position(), setup.options().evaluator(), preferences.risk).mode();
    let reasons = || unsearched_reasons(game, [line; 2], &|line| setup.options().chances_of(game, line));
    let earlier = setup.memory.pursuit(setup);
    Intention(Box::new(Plan::new(game, line, preferences.kind, earlier.as_ref(), mode, None, reasons)))
}

/// It costs as much as 200 nodes, so it is worked out only if it is used.
fn proposal(setup: &Setup) -> impl Deref<Target = Proposal> {
    LazyCell::new(|| Proposal::new(setup.game(), setup.options().evaluator(), setup.options().preferences()))
}

/// Finds the move by the book, the planner alone, the tables, the prover or the search.
fn choose(
    searcher: &mut Searcher,
    setup: &Setup,
    proposal: &dyn Deref<Target = Proposal>,
    limits: &Limits,
    signals: &Signals,
    on_progress: &mut dyn FnMut(&Report),
) -> Report {
    let (options, game, position) = (setup.options(), setup.game(), setup.position());
    if !position.has_legal_move() {
        return Report::default();
    }
    let tablebase = options.playing_tablebase().map(|tablebase| &**tablebase);
    let is_alone = options.preferences().planner_only && limits.mate.is_none() && !limits.balance;
    let unsearched = is_alone.then(|| choice::unsearched(position, proposal, limits, options.evaluator()));
    let solved = || exact::look_up(tablebase.filter(|_| !limits.balance)?, game, limits, options.multipv);
    if let Some(report) = unsearched.or_else(solved).or_else(|| opening::look_up(setup, limits)) {
        let report = Report { time: signals.elapsed(), ..report };
        // Without a limit the last report waits for `stop`, and a GUI would show nothing until then.
        if !limits.is_limited() {
            on_progress(&report);
        }
        return report;
    }

    let mut settings = options.settings(limits);
    // Balance and proofs are questions about the position, so the level and the plan do not apply.
    if limits.balance {
        let limits = limits.mate.map_or(limits.clone(), |moves| exact::fallback_limits(limits, moves));
        return searcher.search(game, &Limits { mate: None, ..limits }, &settings, signals, on_progress);
    }
    if let Some(moves) = limits.mate {
        let report = searcher.search(game, &exact::fallback_limits(limits, moves), &settings, signals, on_progress);
        return exact::with_shortest_win(report, game, limits, tablebase, signals);
    }
    let (mut limits, is_endless) = (limits.clone(), !limits.is_limited());
    options.personality.lean(setup, proposal, &mut settings);
    options.personality.weaken(position, &mut limits, &mut settings);
    let spent = options.personality.propose(game, proposal, &limits, &mut settings, signals);
    // A weak level is to miss wins, and a plan that insists on its move would pass them over.
    let insists = settings.style.proposed.is_some_and(|proposed| proposed.insistence == Insistence::OverAll);
    let mut proof = if options.personality.is_full_strength() && !insists {
        exact::Proof::of_near_win(game, &limits, options.evaluator(), tablebase, signals)
    } else {
        exact::Proof::default()
    };
    // Both come out of the move's nodes, and both are reported.
    proof.nodes += spent;
    if let Some(report) = proof.report().filter(|_| settings.multipv == 1 && limits.is_limited()) {
        return Report { time: signals.elapsed(), ..report };
    }
    limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(proof.nodes).max(1));
    let report =
        searcher.search(game, &limits, &settings, signals, &mut |report| on_progress(&proof.heading(report.clone())));
    let report = proof.heading(report);
    // A level's nodes end the search, but without a limit of the caller's its result waits for `stop`.
    if is_endless && !options.personality.is_full_strength() {
        on_progress(&report);
    }
    report
}
