//! The whole loop: play, fit, confirm by match, keep only what won, and again.

mod progress;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dualchess_core::coefficients::Coefficients;
use dualchess_core::rules::Variant;

pub(crate) use progress::Generation;
use progress::{Match, ProgressLog};

use super::fit::{Corpus, Fit, Target};
use super::{Selection, load};
use crate::arena::openings::rng_for;
use crate::arena::selfplay::{self, Contestant, Seat, Selfplay, pair_score};
use crate::arena::stats::{Hypothesis, Model, Pentanomial, Sprt};
use crate::chart::Chart;
use crate::machine::Workers;
use crate::storage::Guard;
use crate::storage::atomic;
use crate::storage::run_dir::{RunDir, RunKind};

/// Early gains are large and show in few games; later ones need more to find and to confirm.
const FIRST_GAMES: f64 = 300.0;
const GROWTH: f64 = 1.5;
const MOST_GAMES: f64 = 20_000.0;
/// Played whatever the clock says, since a fit needs something to work on.
const FEWEST_GAMES: u64 = 8;
/// Random moves lead to positions that the present coefficients would never choose.
const RANDOM_SHARE: f64 = 0.02;
/// A fit learns from this many generations, the last ones.
const WINDOW: u32 = 3;
/// A sequential test whose bounds lie d normalized Elo apart takes about this over d² games.
const TEST_COST: f64 = 1e6;

/// The shares of the time: for the final match, and the least for which a generation is begun.
const FINAL_SHARE: f64 = 0.1;
const SHORTEST_GENERATION: f64 = 0.06;
/// The share of the remaining time that a generation's self-play may take.
const PLAY_SHARE: f64 = 0.5;

/// How the name of each generation's folder begins.
const GENERATION_PREFIX: &str = "generation-";

pub(crate) struct Auto {
    pub contestant: Contestant,
    pub variant: Variant,
    pub selection: Selection,
    pub seed: u64,
    /// The run ends at whichever of these two comes first. Either may be endless.
    pub seconds: f64,
    pub generations: u32,
    pub workers: Workers,
}

pub(crate) trait Observer {
    /// What is being done, after so many seconds of the run.
    fn working(&mut self, seconds: f64, activity: String);

    fn finished(&mut self, generation: &Generation) -> Result<()>;
}

pub(crate) struct Summary {
    pub generations: Vec<Generation>,
    /// The best coefficients against the first, in games that had no part in choosing them.
    pub final_match: Pentanomial,
    pub file: PathBuf,
}

impl Auto {
    pub fn run(&self, path: &Path, mut guard: Guard, observer: &mut dyn Observer) -> Result<Summary> {
        let selection = self.selection.filter(|id| Target::Eval.uses(id));
        ensure!(
            !selection.ids().is_empty(),
            "none of the chosen coefficients is part of the evaluation; `tune spsa` tunes any"
        );
        let settings = serde_json::json!({
            "seed": self.seed,
            "variant": self.variant,
            "tuned": selection.names().join(","),
            "engine": self.contestant.identity()?,
        });
        let mut entries = path.read_dir().into_iter().flatten().flatten();
        if let Some(entry) = entries.find(|entry| entry.file_name().to_string_lossy().starts_with(GENERATION_PREFIX))
            && !RunDir::exists(path)
        {
            return Err(RunDir::foreign(&entry.path()).into());
        }
        let folder = RunDir::open(path, RunKind::Auto, &settings, &mut guard)?;
        let progress = ProgressLog::open(&folder)?;
        progress.generations().iter().try_for_each(|generation| observer.finished(generation))?;
        let mut run = Run { auto: self, progress, folder, observer };
        let last_start = self.seconds * (1.0 - FINAL_SHARE - SHORTEST_GENERATION);
        run.save()?;
        while run.done() < self.generations
            && (run.done() == 0 || run.progress.seconds()? < last_start || run.is_under_way())
        {
            run.generation()?;
            run.save()?;
        }
        let final_match = run.final_match()?;
        run.progress.stop_clock()?;
        Ok(Summary { generations: run.progress.generations().to_vec(), final_match, file: run.save()? })
    }
}

struct Run<'a> {
    auto: &'a Auto,
    progress: ProgressLog,
    folder: RunDir,
    observer: &'a mut dyn Observer,
}

impl Run<'_> {
    fn done(&self) -> u32 {
        self.progress.generations().len() as u32
    }

    /// Whether an earlier process was stopped in the middle of a generation.
    fn is_under_way(&self) -> bool {
        self.place(self.done() + 1).exists()
    }

    fn place(&self, generation: u32) -> PathBuf {
        self.folder.file(&format!("{GENERATION_PREFIX}{generation:02}"))
    }

    fn candidate_file(&self, generation: u32) -> PathBuf {
        self.place(generation).join("candidate.toml")
    }

    fn last_kept(&self) -> Option<u32> {
        self.progress.generations().iter().rfind(|generation| generation.kept).map(|generation| generation.generation)
    }

    fn best(&self) -> Result<Coefficients> {
        let start = self.auto.contestant.coefficients();
        self.last_kept().map_or_else(|| Ok(start.clone()), |generation| load(&self.candidate_file(generation), start))
    }

    fn generation(&mut self) -> Result<()> {
        let (generation, best) = (self.done() + 1, self.best()?);
        let deadline = self.auto.seconds * (1.0 - FINAL_SHARE);
        let games = self.play(generation, &best, deadline)?;
        if !self.candidate_file(generation).exists() {
            atomic::write(&self.candidate_file(generation), self.fit(generation, &best)?.to_toml())?;
        }
        let candidate = load(&self.candidate_file(generation), &best)?;
        let most_pairs = if candidate == best { 0 } else { planned_games(generation) / 2 };
        let test = Sprt::new(0.0, (TEST_COST / planned_games(generation) as f64).sqrt(), Model::Normalized);
        let is_settled = |results: &Pentanomial| results.pairs() >= most_pairs || test.accepted(results).is_some();
        let pentanomial = self.play_match(Match::Trial(generation), [&candidate, &best], deadline, is_settled)?;
        let is_ahead =
            pentanomial.is_significant() && pentanomial.estimate().is_some_and(|estimate| estimate.elo > 0.0);
        let kept = test.accepted(&pentanomial).map_or(is_ahead, |verdict| verdict == Hypothesis::H1);
        let finished = Generation { generation, games, pentanomial, kept };
        self.progress.add_generation(finished)?;
        self.observer.finished(&finished)
    }

    /// Returns the number of games that the generation has.
    fn play(&mut self, generation: u32, best: &Coefficients, deadline: f64) -> Result<u64> {
        let Auto { contestant, variant, seed, workers, .. } = self.auto;
        let seed = rng_for(*seed, generation.into()).u32(..).into();
        let selfplay = Selfplay { random_share: RANDOM_SHARE, ..Selfplay::new(contestant.with(best)?, *variant, seed) };
        let mut run = selfplay::Run::open(&self.place(generation), &selfplay, 0, Guard::default())?;
        if !self.candidate_file(generation).exists() {
            let (now, planned) = (self.progress.seconds()?, planned_games(generation));
            let until = now + (deadline - now) * PLAY_SHARE;
            run.play(planned, *workers, |summary| {
                let seconds = self.progress.seconds()?;
                self.observer
                    .working(seconds, format!("generation {generation}: self-play, {} of {planned}", summary.games));
                Ok(seconds < until || summary.games < FEWEST_GAMES)
            })?;
        }
        Ok(run.summary().games)
    }

    fn fit(&mut self, generation: u32, best: &Coefficients) -> Result<Coefficients> {
        self.observer.working(self.progress.seconds()?, format!("generation {generation}: fitting"));
        let places: Vec<_> =
            (generation.saturating_sub(WINDOW) + 1..=generation).map(|number| self.place(number)).collect();
        let Auto { selection, seed, workers, .. } = self.auto;
        let corpus = Corpus::read(&places, None, Target::Eval.most_positions(), *seed)?;
        match Fit::new(Target::Eval, selection.clone(), *workers).run(&corpus, best, &mut |_| ()) {
            // A tiny variant's games may all end in the opening, or have mate scores throughout.
            Err(error) if error.is::<super::fit::NoPositions>() => Ok(best.clone()),
            fitted => Ok(fitted?.coefficients),
        }
    }

    fn final_match(&mut self) -> Result<Pentanomial> {
        let Some(generation) = self.last_kept() else { return Ok(Pentanomial::default()) };
        let pairs = planned_games(self.done());
        let (best, start) = (self.best()?, self.auto.contestant.coefficients());
        self.play_match(Match::Final(generation), [&best, start], self.auto.seconds, |results| results.pairs() >= pairs)
    }

    /// Plays pairs of games until the match is settled or the time is up, and returns the first side's results.
    fn play_match(
        &mut self,
        name: Match,
        sides: [&Coefficients; 2],
        deadline: f64,
        is_settled: impl Fn(&Pentanomial) -> bool,
    ) -> Result<Pentanomial> {
        let Auto { contestant, variant, seed, workers, .. } = self.auto;
        let (first, second) = (contestant.with(sides[0])?, contestant.with(sides[1])?);
        let (activity, index) = match name {
            Match::Trial(generation) => (format!("generation {generation}: match"), 2 * generation),
            Match::Final(generation) => ("final match".into(), 2 * generation + 1),
        };
        let (seed, played) = (rng_for(!seed, index.into()).u64(..), self.progress.results(name).pairs());
        let mut go_on = |half_points: Option<usize>| {
            half_points.map_or(Ok(()), |half_points| self.progress.add_pair(name, half_points))?;
            let (seconds, results) = (self.progress.seconds()?, self.progress.results(name));
            self.observer.working(seconds, format!("{activity}, {} games", 2 * results.pairs()));
            anyhow::Ok(!is_settled(&results) && (seconds < deadline || 2 * results.pairs() < FEWEST_GAMES))
        };
        if go_on(None)? {
            let play = |seats: &mut [Seat; 2], pair| pair_score([&first, &second], seats, *variant, seed, pair);
            workers.in_order(played.., play, |half_points| go_on(Some(half_points?)))?;
        }
        Ok(self.progress.results(name))
    }

    /// Writes the best coefficients so far and the plot, and returns the path of the coefficients.
    fn save(&self) -> Result<PathBuf> {
        let path = self.folder.file("coefficients.toml");
        atomic::write(&path, self.best()?.to_toml())?;
        atomic::write(&self.folder.file("progress.svg"), plot(self.progress.generations()).to_svg()?)?;
        Ok(path)
    }
}

fn planned_games(generation: u32) -> u64 {
    (FIRST_GAMES * GROWTH.powf(f64::from(generation) - 1.0)).min(MOST_GAMES) as u64
}

fn plot(generations: &[Generation]) -> Chart {
    let (mut best, mut candidates) = (vec![(0.0, 0.0)], vec![(0.0, 0.0)]);
    let mut total = 0.0;
    for Generation { generation, pentanomial, kept, .. } in generations {
        let candidate = total + pentanomial.estimate().map_or(0.0, |estimate| estimate.elo);
        total = if *kept { candidate } else { total };
        candidates.push((f64::from(*generation), candidate));
        best.push((f64::from(*generation), total));
    }
    Chart::new("Gains, as the confirming matches add up", "generation", "Elo")
        .line("candidate", candidates)
        .line("kept", best)
}
