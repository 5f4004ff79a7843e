//! The options' values. Each is kept as it was given, so the order of setting them does not matter.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{DECLARATIONS, Declaration, EngineError, Personality, Profile};
use crate::book::Book;
use crate::coefficients::Coefficients;
use crate::eval::Evaluator;
use crate::eval::network::Network;
use crate::explain::{Chances, Model};
use crate::host::Host;
use crate::plan::{PlanKind, Preferences};
use crate::record::text::{Lines, TextError};
use crate::record::variant;
use crate::rules::{Position, Variant};
use crate::search::{Score, Settings};
use crate::solve::Tablebase;

/// The warnings about a value that was taken, or why it was refused.
pub type Applied = Result<Vec<String>, String>;

/// Which evaluation was asked for. A network never scores a variant that it does not fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evaluation {
    /// The network, unless coefficients were given.
    Auto,
    Coefficients,
    Network,
}

impl Evaluation {
    pub const NAMES: [(&str, Evaluation); 3] =
        [("auto", Evaluation::Auto), ("coefficients", Evaluation::Coefficients), ("network", Evaluation::Network)];
}

/// Cheap to clone, so that many engines can share files that were read once.
#[derive(Clone)]
pub struct Options {
    host: &'static dyn Host,
    pub(super) personality: Personality,
    /// In MiB.
    pub(super) hash: usize,
    pub(super) threads: usize,
    pub(super) multipv: usize,
    pub(super) move_overhead: Duration,
    /// Whether the protocol reports winning chances.
    pub show_chances: bool,
    /// Grows whenever the scores in the table cease to hold.
    pub(super) revision: u64,
    pub(super) tablebase: Option<Arc<Tablebase>>,
    pub(super) own_book: bool,
    book_file: Option<Arc<Book>>,
    named_variant: Variant,
    rules: Option<Variant>,
    profile: Option<Arc<Profile>>,
    /// The file's text, since it is laid over whichever profile is set.
    coefficients_file: Option<Arc<str>>,
    coefficient_pairs: String,
    evaluation: Evaluation,
    network_file: Option<Arc<Network>>,
    evaluator: Arc<Evaluator>,
}

impl Options {
    /// The defaults.
    pub fn new(host: &'static dyn Host) -> Options {
        let mut options = Options {
            host,
            personality: Personality::default(),
            hash: 0,
            threads: 0,
            multipv: 0,
            move_overhead: Duration::ZERO,
            show_chances: false,
            revision: 0,
            tablebase: None,
            own_book: false,
            book_file: None,
            named_variant: Variant::default(),
            rules: None,
            profile: None,
            coefficients_file: None,
            coefficient_pairs: String::new(),
            evaluation: Evaluation::Auto,
            network_file: None,
            evaluator: Evaluator::shipped(),
        };
        DECLARATIONS.iter().for_each(|declaration| declaration.reset(&mut options));
        options
    }

    pub fn host(&self) -> &'static dyn Host {
        self.host
    }

    /// Sets an option by name, and returns any warnings. A refused value changes nothing.
    pub fn set(&mut self, name: &str, value: &str) -> Result<Vec<String>, EngineError> {
        let declaration = Declaration::find(name).map_err(EngineError)?;
        let named = |message| format!("{}: {message}", declaration.name);
        let mut changed = self.clone();
        let warnings = declaration.apply(&mut changed, value.trim()).map_err(|cause| EngineError(named(cause)))?;
        *self = changed;
        Ok(warnings.into_iter().map(named).collect())
    }

    pub fn variant(&self) -> Variant {
        self.rules.unwrap_or(self.named_variant)
    }

    pub fn preferences(&self) -> Preferences {
        self.personality.preferences
    }

    pub fn tablebase(&self) -> Option<&Arc<Tablebase>> {
        self.tablebase.as_ref()
    }

    /// A weak level does not know the endings by heart.
    pub(super) fn playing_tablebase(&self) -> Option<&Arc<Tablebase>> {
        self.tablebase.as_ref().filter(|_| self.personality.is_full_strength())
    }

    /// What may not be as it was meant. Options may be set in any order, so only a search can tell.
    pub fn warnings(&self, variant: &Variant) -> Vec<String> {
        let checks = [Options::check_tablebase, Options::check_book, Options::check_profile, Options::check_evaluation];
        checks.into_iter().filter_map(|check| check(self, variant)).collect()
    }

    fn check_profile(&self, variant: &Variant) -> Option<String> {
        let other = self.profile.as_ref()?.network.as_ref().filter(|network| !network.fits(variant))?.variant();
        Some(format!("Profile: it is for variant {other}, not {variant}, so its network and chances are not used"))
    }

    fn check_evaluation(&self, variant: &Variant) -> Option<String> {
        let would_fit =
            self.given_network().is_some_and(|given| given.fits(variant)) || Network::shipped_for(variant).is_some();
        let option = if self.coefficients_file.is_some() { "Coefficients" } else { "Set" };
        (self.evaluation == Evaluation::Auto && !self.wants_network() && would_fit).then(|| {
            format!(
                "{option} has turned the network off, which makes the engine much weaker; \
                 set Evaluation to network to keep it, or to coefficients if this is meant"
            )
        })
    }

    fn check_tablebase(&self, variant: &Variant) -> Option<String> {
        let other = self.playing_tablebase().map(|tables| tables.variant()).filter(|&of| of != variant)?;
        Some(format!("TablebasePath: the tables are for variant {other}, not {variant}, and are not used"))
    }

    /// The book that was given, or else the built-in one, if it is for this variant.
    pub fn book(&self, variant: &Variant) -> Option<&Arc<Book>> {
        self.book_file.as_ref().or_else(|| Book::shipped_for(variant)).filter(|book| book.variant() == *variant)
    }

    fn check_book(&self, variant: &Variant) -> Option<String> {
        let other = self.book_file.as_ref().map(|book| book.variant()).filter(|of| of != variant)?;
        Some(format!("BookFile: the book is for variant {other}, not {variant}, and is not used"))
    }

    pub fn evaluator(&self) -> &Arc<Evaluator> {
        &self.evaluator
    }

    /// The chances of the side whose score it is, for an engine with these options.
    pub fn chances(&self, score: Score, position: &Position) -> Chances {
        self.chances_model(position.variant()).of(score, position)
    }

    /// The network of `EvalFile`, or else of `Profile`, whether or not it is in use.
    pub fn given_network(&self) -> Option<Arc<Network>> {
        self.network_file.clone().or_else(|| self.profile.as_ref()?.network.clone())
    }

    /// What turns this variant's scores into winning chances.
    pub fn chances_model(&self, variant: &Variant) -> Model {
        let profile = self.profile.as_ref().filter(|profile| profile.fits(variant));
        profile.map_or_else(|| Model::embedded(variant), |profile| profile.chances)
    }

    pub(super) fn settings(&self) -> Settings {
        let Options { multipv, threads, move_overhead, .. } = *self;
        let tablebase = self.playing_tablebase().cloned();
        Settings { multipv, threads, move_overhead, tablebase, ..Settings::new(Arc::clone(&self.evaluator)) }
    }

    pub(super) fn outdate_table(&mut self) {
        self.revision += 1;
    }

    pub(super) fn set_named_variant(&mut self, name: &str) -> Applied {
        self.named_variant = name.parse::<Variant>().map_err(|error| error.to_string())?;
        Ok(Vec::new())
    }

    pub(super) fn set_plan(&mut self, name: &str) -> Applied {
        self.personality.preferences.kind = PlanKind::ALL.into_iter().find(|kind| kind.name() == name);
        Ok(Vec::new())
    }

    pub(super) fn set_rules(&mut self, rules: &str) -> Applied {
        let exists = |path: &Path| self.host.files().is_ok_and(|files| files.exists(path));
        let load = || variant::load(rules, exists, |path| self.open_text(path)).map_err(|error| error.to_string());
        self.rules = (!rules.is_empty()).then(load).transpose()?;
        Ok(Vec::new())
    }

    pub(super) fn set_profile(&mut self, folder: &str) -> Applied {
        let read = (!folder.is_empty()).then(|| Profile::read(self.host, Path::new(folder))).transpose();
        let (profile, warnings) = read.map_err(|error| error.to_string())?.unzip();
        self.profile = profile.map(Arc::new);
        self.rebuild_evaluator().map(|_| warnings.unwrap_or_default())
    }

    pub(super) fn set_coefficients_file(&mut self, path: &str) -> Applied {
        let mut warnings = Vec::new();
        self.coefficients_file = None;
        if !path.is_empty() {
            let toml = self.open_text(Path::new(path)).and_then(Lines::read_all).map_err(|error| error.to_string())?;
            warnings = Coefficients::default().overlay_toml(&toml).map_err(|error| format!("{path}: {error}"))?;
            self.coefficients_file = Some(toml.into());
        }
        self.rebuild_evaluator().map(|_| warnings)
    }

    pub(super) fn set_coefficient_pairs(&mut self, pairs: &str) -> Applied {
        self.coefficient_pairs = pairs.to_owned();
        self.rebuild_evaluator()
    }

    pub(super) fn set_tablebase(&mut self, folder: &str) -> Applied {
        let open = || Tablebase::open(self.host.files()?, Path::new(folder)).map(Arc::new);
        self.tablebase = (!folder.is_empty()).then(open).transpose().map_err(|error| error.to_string())?;
        self.outdate_table();
        Ok(Vec::new())
    }

    pub(super) fn set_book_file(&mut self, path: &str) -> Applied {
        let read = || self.open_text(Path::new(path)).and_then(Book::read).map(Arc::new);
        self.book_file = (!path.is_empty()).then(read).transpose().map_err(|error| error.to_string())?;
        Ok(Vec::new())
    }

    pub(super) fn set_evaluation(&mut self, name: &str) -> Applied {
        let named = Evaluation::NAMES.into_iter().find(|&(known, _)| known == name);
        self.evaluation = named.map_or(Evaluation::Auto, |(_, evaluation)| evaluation);
        self.rebuild_evaluator().map(|_| Vec::new())
    }

    pub(super) fn set_network_file(&mut self, path: &str) -> Applied {
        let load = || Network::load(self.host.files()?.open(Path::new(path))?).map(Arc::new);
        self.network_file = (!path.is_empty()).then(load).transpose().map_err(|error| format!("{path}: {error}"))?;
        self.rebuild_evaluator().map(|_| Vec::new())
    }

    /// Says so if a network was asked for by name or by file, but cannot score this variant.
    pub(super) fn check_network(&self, variant: &Variant) -> Result<(), EngineError> {
        let unfit = self.network_file.as_deref().filter(|network| self.wants_network() && !network.fits(variant));
        let is_missing = self.evaluator.network_for(variant).is_none();
        match unfit.or(self.evaluator.network().filter(|_| self.evaluation == Evaluation::Network && is_missing)) {
            Some(network) => {
                let others = if is_missing { "the coefficients" } else { "the built-in one" };
                let trained = network.variant();
                Err(EngineError(format!("the network was trained for {trained}, so only {others} can score {variant}")))
            }
            None => Ok(()),
        }
    }

    fn wants_network(&self) -> bool {
        let has_coefficients = self.coefficients_file.is_some() || !self.coefficient_pairs.is_empty();
        self.evaluation == Evaluation::Network || (self.evaluation == Evaluation::Auto && !has_coefficients)
    }

    /// Lays `Coefficients` over the profile's and `Set` over those, and returns the warnings about the pairs.
    fn rebuild_evaluator(&mut self) -> Applied {
        let mut coefficients = self.profile.as_ref().map(|profile| profile.coefficients.clone()).unwrap_or_default();
        if let Some(toml) = &self.coefficients_file {
            coefficients.overlay_toml(toml).map_err(|error| error.to_string())?;
        }
        let warnings = coefficients.overlay_pairs(&self.coefficient_pairs).map_err(|error| error.to_string())?;
        let mut evaluator = Evaluator::new(coefficients);
        if self.wants_network() {
            evaluator =
                evaluator.with_network(Some(self.given_network().unwrap_or_else(Network::shipped))).or_shipped();
        }
        self.evaluator = Arc::new(evaluator);
        self.outdate_table();
        Ok(warnings)
    }

    fn open_text(&self, path: &Path) -> Result<Lines, TextError> {
        let (name, opened) = (path.display().to_string(), self.host.files().and_then(|files| files.open(path)));
        Ok(Lines::decoding(
            &name,
            opened.map_err(|error| match error.kind() {
                ErrorKind::InvalidInput => TextError::new(&name, None, error),
                _ => TextError::unreadable(&name, &error),
            })?,
            self.host.encoding(),
        ))
    }
}
