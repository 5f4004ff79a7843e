//! The options' values. Each is kept as it was given, so the order of setting them does not matter.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::profile::StoredProfile;
use super::{DECLARATIONS, Declaration, EngineError, Personality};
use crate::book::Book;
use crate::coefficients::{Coefficients, CoefficientsFile};
use crate::eval::Evaluator;
use crate::eval::network::Network;
use crate::explain::{Chances, Model};
use crate::host::Host;
use crate::plan::{PlanKind, Preferences};
use crate::record::text::{Lines, TextError};
use crate::record::variant;
use crate::rules::{Game, Position, Variant};
use crate::search::{Limits, Score, Settings};
use crate::solve::Tablebase;

/// The warnings about a value that was taken, or why it was refused.
pub type Applied = Result<Vec<String>, String>;

/// The values of `Evaluation`. `auto` and `network` mean the same.
pub(super) const EVALUATIONS: [&str; 3] = ["auto", WITHOUT_NETWORK, "network"];
const WITHOUT_NETWORK: &str = "coefficients";

/// Cheap to clone, so that many engines can share files that were read once.
#[derive(Clone)]
pub struct Options {
    host: &'static dyn Host,
    pub(super) personality: Personality,
    /// In MiB.
    pub(super) hash: usize,
    pub(super) threads: usize,
    /// The threads of a search that only time ends, if they are more than `threads`.
    cores: usize,
    pub(super) multipv: usize,
    pub(super) move_overhead: Duration,
    /// Whether the protocol reports winning chances.
    pub show_chances: bool,
    /// Grows whenever the scores in the table cease to hold.
    pub(super) revision: u64,
    pub(super) tablebase: Option<Arc<Tablebase>>,
    pub(super) own_book: bool,
    book_file: Option<Arc<Book>>,
    has_built_in_book: bool,
    named_variant: Variant,
    rules: Option<Variant>,
    profile: Option<Arc<StoredProfile>>,
    coefficients_file: Option<Arc<CoefficientsFile>>,
    coefficient_pairs: Arc<CoefficientsFile>,
    has_network: bool,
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
            cores: 1,
            multipv: 0,
            move_overhead: Duration::ZERO,
            show_chances: false,
            revision: 0,
            tablebase: None,
            own_book: false,
            book_file: None,
            has_built_in_book: true,
            named_variant: Variant::default(),
            rules: None,
            profile: None,
            coefficients_file: None,
            coefficient_pairs: Arc::default(),
            has_network: true,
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

    /// Lets a search use so many cores unless nodes or a depth limit it. Those searches would no longer repeat.
    pub fn with_cores(self, cores: usize) -> Options {
        Options { cores, ..self }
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
        let checks = [Options::check_tablebase, Options::check_book];
        checks.into_iter().filter_map(|check| check(self, variant)).collect()
    }

    fn check_tablebase(&self, variant: &Variant) -> Option<String> {
        let other = self.playing_tablebase().map(|tables| tables.variant()).filter(|&of| of != variant)?;
        Some(format!("TablebasePath: the tables are for variant {other}, not {variant}, and are not used"))
    }

    /// The book that was given, or else the built-in one, if it is for this variant.
    pub fn book(&self, variant: &Variant) -> Option<&Arc<Book>> {
        let built_in = || Book::shipped_for(self.has_built_in_book.then_some(variant)?);
        self.book_file.as_ref().or_else(built_in).filter(|book| book.variant() == *variant)
    }

    /// The same, unless the game's history may change what its moves are worth: a book knows nothing of repetitions.
    pub fn book_in(&self, game: &Game) -> Option<&Arc<Book>> {
        self.book(game.position().variant()).filter(|_| game.repeated_hashes().is_empty())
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

    /// What turns this variant's scores into winning chances: the profile's model, or else that of the network's variant.
    pub fn chances_model(&self, variant: &Variant) -> Model {
        let learned = self.evaluator.network_for(variant).map_or(variant, Network::variant);
        self.profile.as_ref().map_or_else(|| Model::embedded(learned), |profile| profile.chances)
    }

    /// The same options for comparing variants: unless they name their own, this network plays them all, and no book.
    pub fn alike_in_all_variants(&self, network: &Arc<Network>) -> Options {
        let network_file = self.given_network().or_else(|| Some(Arc::clone(network)));
        let mut options = Options { network_file, has_built_in_book: false, ..self.clone() };
        options.rebuild_evaluator();
        options
    }

    pub(super) fn settings(&self, limits: &Limits) -> Settings {
        let Options { multipv, threads, cores, move_overhead, .. } = *self;
        let threads = if limits.nodes.is_none() && limits.depth.is_none() { threads.max(cores) } else { threads };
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
        let read = || StoredProfile::read(self.host, Path::new(folder)).map(Arc::new);
        self.profile = (!folder.is_empty()).then(read).transpose().map_err(|error| error.to_string())?;
        self.rebuild_evaluator();
        Ok(self.profile.iter().flat_map(|profile| profile.warnings(Path::new(folder))).collect())
    }

    pub(super) fn set_coefficients_file(&mut self, path: &str) -> Applied {
        let read = || {
            let toml = self.open_text(Path::new(path)).and_then(Lines::read_all).map_err(|error| error.to_string())?;
            CoefficientsFile::parse(&toml).map(Arc::new).map_err(|error| format!("{path}: {error}"))
        };
        self.coefficients_file = (!path.is_empty()).then(read).transpose()?;
        self.rebuild_evaluator();
        Ok(Vec::new())
    }

    pub(super) fn set_coefficient_pairs(&mut self, pairs: &str) -> Applied {
        self.coefficient_pairs = Arc::new(CoefficientsFile::from_pairs(pairs).map_err(|error| error.to_string())?);
        self.rebuild_evaluator();
        Ok(Vec::new())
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
        self.has_network = name != WITHOUT_NETWORK;
        self.rebuild_evaluator();
        Ok(Vec::new())
    }

    pub(super) fn set_network_file(&mut self, path: &str) -> Applied {
        let load = || Network::load(self.host.files()?.open(Path::new(path))?).map(Arc::new);
        self.network_file = (!path.is_empty()).then(load).transpose().map_err(|error| format!("{path}: {error}"))?;
        self.rebuild_evaluator();
        Ok(Vec::new())
    }

    /// Lays `Coefficients` over the profile's, and `Set` over those.
    fn rebuild_evaluator(&mut self) {
        let (profile, pairs) = (self.profile.as_deref(), Some(&*self.coefficient_pairs));
        let overlays = [self.coefficients_file.as_deref(), pairs].into_iter().flatten();
        self.evaluator = Arc::new(if self.has_network {
            let mut coefficients = profile.map(StoredProfile::coefficients_on_network).unwrap_or_default();
            coefficients.extend(overlays.flat_map(CoefficientsFile::values_on_network));
            Evaluator::new(coefficients).with_network(self.given_network()).or_shipped()
        } else {
            let files: Vec<_> = profile.map(|profile| &profile.coefficients).into_iter().chain(overlays).collect();
            Evaluator::new(Coefficients::without_network(&files))
        });
        self.outdate_table();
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
