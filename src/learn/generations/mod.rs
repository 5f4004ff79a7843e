//! The bookkeeping of a run that goes by generations: its folders, its matches, and its plot.

mod progress;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub(super) use progress::Match;
use progress::ProgressLog;
pub(crate) use progress::{Generation, Subject};

use crate::arena::openings::rng_for;
use crate::arena::stats::{Model, Pentanomial, Sprt};
use crate::chart::Chart;
use crate::run::folder::{RunDir, RunKind};
use crate::storage::{Guard, atomic};

/// How the name of each generation's folder begins.
const PREFIX: &str = "generation-";
/// A match has so many pairs whatever the clock says.
const FEWEST_PAIRS: u64 = 4;
/// A sequential test whose bounds lie d normalized Elo apart takes about this over d² games.
const TEST_COST: f64 = 1e6;

pub(crate) trait Observer {
    /// What is being done, after so many seconds of the run.
    fn working(&mut self, seconds: f64, activity: String);

    fn finished(&mut self, generation: &Generation) -> Result<()>;
}

/// Takes the half points of a match's next pair, and says whether the match goes on.
pub(super) type PairSink<'a> = &'a mut dyn FnMut(usize) -> Result<bool>;

pub(super) struct Generations<'a> {
    pub progress: ProgressLog,
    pub folder: RunDir,
    seed: u64,
    observer: &'a mut dyn Observer,
}

impl<'a> Generations<'a> {
    /// Opens or creates the run, and shows the observer the generations that it already has.
    pub fn open(
        path: &Path,
        (kind, settings, seed): (RunKind, &serde_json::Value, u64),
        mut guard: Guard,
        observer: &'a mut dyn Observer,
    ) -> Result<Generations<'a>> {
        let mut entries = path.read_dir().into_iter().flatten().flatten();
        if let Some(entry) = entries.find(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
            && !RunDir::exists(path)
        {
            return Err(RunDir::foreign(&entry.path()).into());
        }
        let folder = RunDir::open(path, kind, settings, &mut guard)?;
        let progress = ProgressLog::open(&folder)?;
        progress.generations().iter().try_for_each(|generation| observer.finished(generation))?;
        Ok(Generations { progress, folder, seed, observer })
    }

    pub fn all(&self) -> &[Generation] {
        self.progress.generations()
    }

    pub fn done(&self) -> u32 {
        self.all().len() as u32
    }

    /// Whether an earlier process was stopped in the middle of a generation.
    pub fn is_under_way(&self) -> bool {
        self.place(self.done() + 1).exists()
    }

    pub fn place(&self, generation: u32) -> PathBuf {
        self.folder.file(&format!("{PREFIX}{generation:02}"))
    }

    pub fn last_kept(&self) -> Option<u32> {
        self.all().iter().rfind(|generation| generation.kept).map(|generation| generation.generation)
    }

    /// The seed of a generation's self-play.
    pub fn seed(&self, generation: u32) -> u64 {
        rng_for(self.seed, generation.into()).u32(..).into()
    }

    /// Shows what is being done, and returns the seconds that the run has taken.
    pub fn working(&mut self, activity: String) -> Result<f64> {
        let seconds = self.progress.seconds()?;
        self.observer.working(seconds, activity);
        Ok(seconds)
    }

    /// Ends the generation that is under way.
    pub fn finish(&mut self, subject: Subject, games: u64, pentanomial: Pentanomial, kept: bool) -> Result<()> {
        let (generation, seconds) = (self.done() + 1, self.progress.seconds()?);
        let finished = Generation { generation, games, pentanomial, kept, subject, seconds };
        self.progress.add_generation(finished)?;
        self.observer.finished(&finished)
    }

    /// Goes on with a match until it is settled or the time is up, and returns the first side's results.
    /// `play` is given the seed of the openings and the number of the next pair.
    pub fn play_match(
        &mut self,
        name: Match,
        deadline: f64,
        is_settled: impl Fn(&Pentanomial) -> bool,
        play: impl FnOnce(u64, u64, PairSink<'_>) -> Result<()>,
    ) -> Result<Pentanomial> {
        let (activity, index) = match name {
            Match::Trial(generation) => (format!("generation {generation}: match"), 2 * generation),
            Match::Final(generation) => ("final match".into(), 2 * generation + 1),
        };
        let (seed, played) = (rng_for(!self.seed, index.into()).u64(..), self.progress.results(name).pairs());
        let mut go_on = |half_points: Option<usize>| {
            half_points.map_or(Ok(()), |half_points| self.progress.add_pair(name, half_points))?;
            let results = self.progress.results(name);
            let seconds = self.working(format!("{activity}, {} games", 2 * results.pairs()))?;
            anyhow::Ok(!is_settled(&results) && (seconds < deadline || results.pairs() < FEWEST_PAIRS))
        };
        if go_on(None)? {
            play(seed, played, &mut |half_points| go_on(Some(half_points)))?;
        }
        Ok(self.progress.results(name))
    }

    pub fn save_plot(&self) -> Result<()> {
        let (mut best, mut candidates) = (vec![(0.0, 0.0)], vec![(0.0, 0.0)]);
        let mut total = 0.0;
        for Generation { generation, pentanomial, kept, .. } in self.all() {
            let candidate = total + pentanomial.estimate().map_or(0.0, |estimate| estimate.elo);
            total = if *kept { candidate } else { total };
            candidates.push((f64::from(*generation), candidate));
            best.push((f64::from(*generation), total));
        }
        let chart = Chart::new("Gains, as the confirming matches add up", "generation", "Elo");
        let chart = chart.line("candidate", candidates).line("kept", best);
        Ok(atomic::write(&self.folder.file("progress.svg"), chart.to_svg()?)?)
    }
}

/// The test for a gain that takes about so many games.
pub(super) fn test_of(games: u64) -> Sprt {
    Sprt::new(0.0, (TEST_COST / games.max(1) as f64).sqrt(), Model::Normalized)
}
