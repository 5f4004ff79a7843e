//! The course of a run: each generation plays, learns a candidate and tries it against the best so far.
//!
//! Each generation's folder is a profile, and that of generation 0 is the start. Every decision follows from the
//! journal and those folders, so a resumed run takes the same course.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dualchess_core::engine::Profile;
use dualchess_core::rules::Variant;
use serde_json::json;

use super::progress::{Match, ProgressLog};
use super::{Generation, Method, Subject, chances, coefficients, network, spsa};
use crate::arena::openings::rng_for;
use crate::arena::stats::Pentanomial;
use crate::data::{Contestant, EngineUnit, Played, Player, Task};
use crate::machine::System;
use crate::run::{Manifest, Run, Start, this_build};
use crate::storage::runs::GENERATION;
use crate::storage::{Guard, atomic};
use crate::work::{Executor, Workers};

/// The share of the time that is set aside for the last fits and the final match.
const FINAL_SHARE: f64 = 0.15;
/// A generation takes at least this share of the whole time.
const SHORTEST_SHARE: f64 = 0.15;
/// It also takes at least this share of the time before it, since later gains are smaller and take more games.
const GROWTH_SHARE: f64 = 0.8;
/// The share of a generation's time in which it plays to learn. The rest is for learning and for its trial.
const PLAY_SHARE: f64 = 0.65;

/// The folder, inside the last generation's, of the profile that meets the start.
pub(super) const FINAL: &str = "final";

pub(crate) struct Tuner {
    /// The engine that it starts from, with the limit of its games.
    pub contestant: Contestant,
    pub variant: Variant,
    pub seed: u64,
    pub method: Method,
    /// The run ends at whichever of these two comes first. Either may be endless.
    pub seconds: f64,
    pub generations: u32,
    pub executor: Executor,
    /// For the learners.
    pub workers: Workers,
}

pub(crate) trait Observer {
    /// What is being done, `seconds` into the run.
    fn working(&mut self, seconds: f64, activity: String);

    fn finished(&mut self, generation: &Generation) -> Result<()>;
}

pub(crate) struct Summary {
    pub generations: Vec<Generation>,
    /// The run's best against its start, in games that had no part in choosing it. It is empty if nothing was kept.
    pub final_match: Pentanomial,
    /// Whether the best lost that match, so that the folder holds the start.
    pub is_rejected: bool,
    /// Whether its games were played with the network.
    pub has_network: bool,
}

/// A run that is going.
pub(super) struct Loop<'a> {
    pub tuner: &'a Tuner,
    pub run: Run,
    pub progress: ProgressLog,
    observer: &'a mut dyn Observer,
}

/// What a learner has made, and from how many games.
pub(super) struct Candidate {
    pub profile: Profile,
    pub games: u64,
}

impl Tuner {
    /// Begins the run in a folder, or goes on with it.
    pub fn run(&self, path: &Path, mut guard: Guard, observer: &mut dyn Observer) -> Result<Summary> {
        let options = self.contestant.options();
        let start = Start::new(options, self.method.tuned());
        ensure!(
            start.has_network || !matches!(self.method, Method::Engine { .. }),
            "Evaluation=coefficients turns off the network, which `tune engine` improves; `tune auto` works without it"
        );
        let mut settings = match self.method {
            Method::Spsa { schedule, pairs, .. } => json!({"schedule": schedule, "pairs": pairs}),
            _ => json!({"seed": self.seed}),
        };
        settings["variant"] = json!(self.variant);
        settings["engine"] = self.contestant.settings();
        let manifest = Manifest::new(self.method.kind(), &settings, Some(start))?;
        let run = Run::open(path, manifest, Some(&Profile::of(options, &self.variant)), &mut guard)?;
        let progress = ProgressLog::open(&run.file("progress.journal"))?;
        progress.generations().iter().try_for_each(|generation| observer.finished(generation))?;
        Loop { tuner: self, run, progress, observer }.complete()
    }
}

impl Loop<'_> {
    fn complete(mut self) -> Result<Summary> {
        while let Some(end) = self.next_deadline() {
            self.publish(&self.best_place())?;
            self.generation(end)?;
        }
        let (start, best, mut final_match) = (self.place(0), self.final_place()?, Pentanomial::default());
        if self.last_kept().is_some() {
            let (pairs, name) = (self.tuner.method.final_pairs(self.done()), Match::Final(self.done()));
            let players = [self.player(&best), self.player(&start)];
            final_match = self.play_match(name, players, self.tuner.seconds, |results| results.pairs() >= pairs)?;
        }
        let is_rejected = final_match.estimate().is_some_and(|estimate| estimate.elo < 0.0);
        let result = if is_rejected { &start } else { &best };
        for name in self.publish(result)? {
            let (edited, own) = (self.run.file(name), result.join(name));
            log::warn!("{} has been edited, and stays as it is; the run's own is {}", edited.display(), own.display());
        }
        self.progress.stop_clock()?;
        let has_network = self.run.start().is_none_or(|start| start.has_network);
        Ok(Summary { generations: self.progress.generations().to_vec(), final_match, is_rejected, has_network })
    }

    /// When the next generation must end, if there is to be one.
    fn next_deadline(&self) -> Option<f64> {
        let (now, whole) = (self.last_end(), self.tuner.seconds);
        let (last, span) = (whole * (1.0 - FINAL_SHARE), (whole * SHORTEST_SHARE).max(now * GROWTH_SHARE));
        let is_under_way = self.place(self.done() + 1).exists();
        let has_time = is_under_way || now <= whole * (1.0 - FINAL_SHARE - SHORTEST_SHARE / 2.0);
        // What would be too little for another generation goes to this one.
        let end = if now + 1.6 * span > last { last } else { now + span };
        (has_time && self.done() < self.tuner.generations).then_some(end)
    }

    fn generation(&mut self, end: f64) -> Result<()> {
        let (generation, subject) = (self.done() + 1, self.tuner.method.next_subject(self.progress.generations()));
        let (place, best) = (self.place(generation), read(&self.best_place())?);
        std::fs::create_dir_all(&place).map_err(|error| atomic::naming(&place, &error))?;
        // Once there is a candidate its games are complete, and a resumed run only counts them.
        let made = Profile::is_in(&System, &place).then(|| read(&place)).transpose()?;
        let until = if made.is_some() { 0.0 } else { self.last_end() * (1.0 - PLAY_SHARE) + end * PLAY_SHARE };
        let Candidate { profile, games } = match (&self.tuner.method, subject) {
            (Method::Spsa { schedule, pairs, .. }, _) => spsa::tune_chosen(self, &best, *schedule, *pairs)?,
            (Method::Fit(_), _) => coefficients::candidate(self, &best, made.clone(), until)?,
            (Method::Engine { .. }, Subject::Margins) => spsa::tune_margins(self, &best, until)?,
            (Method::Engine { data, .. }, _) => network::candidate(self, &best, made.clone(), until, data)?,
        };
        if made.is_none() {
            profile.write(&System, &place)?;
        }
        let (pentanomial, kept) = if profile == best { Default::default() } else { self.trial(subject, games, end)? };
        let finished = Generation { generation, games, pentanomial, kept, subject, seconds: self.progress.seconds()? };
        self.progress.add_generation(finished)?;
        self.observer.finished(&finished)
    }

    /// The folder of the best profile. `tune engine` first fits its ratings and its chances to the strong games.
    fn final_place(&mut self) -> Result<PathBuf> {
        let place = self.place(self.done()).join(FINAL);
        if Profile::is_in(&System, &place) {
            return Ok(place);
        }
        self.publish(&self.best_place())?;
        if !matches!(self.tuner.method, Method::Engine { .. }) {
            return Ok(self.best_place());
        }
        let (mut profile, games) = (read(&self.best_place())?, network::strong_files(self));
        let results = chances::Results::read(&games, self.tuner.variant)?;
        if results.games >= chances::FEWEST_GAMES {
            if self.last_kept().is_some() {
                profile = coefficients::with_better_ratings(self, profile, &games)?;
            }
            profile.chances = results.fit(profile.chances);
        }
        profile.write(&System, &place)?;
        Ok(place)
    }

    /// The number of generations that have ended.
    pub fn done(&self) -> u32 {
        self.progress.generations().len() as u32
    }

    fn last_end(&self) -> f64 {
        self.progress.generations().last().map_or(0.0, |generation| generation.seconds)
    }

    fn last_kept(&self) -> Option<u32> {
        self.progress.generations().iter().rfind(|generation| generation.kept).map(|generation| generation.generation)
    }

    pub fn place(&self, generation: u32) -> PathBuf {
        self.run.file(&format!("{GENERATION}{generation:02}"))
    }

    pub fn best_place(&self) -> PathBuf {
        self.place(self.last_kept().unwrap_or(0))
    }

    /// The seed of the generation that is under way.
    pub fn seed(&self) -> u64 {
        rng_for(self.tuner.seed, (self.done() + 1).into()).u32(..).into()
    }

    pub fn player(&self, profile: &Path) -> Player {
        Player::of(&self.run, &self.tuner.contestant).with_profile(profile)
    }

    /// Shows what is being done, and returns the seconds that the run has taken.
    pub fn working(&mut self, activity: impl Into<String>) -> Result<f64> {
        let seconds = self.progress.seconds()?;
        self.observer.working(seconds, activity.into());
        Ok(seconds)
    }

    /// Has games played, and hands their results to `take` in order, until it has had enough.
    pub fn play(
        &mut self,
        seed: u64,
        tasks: impl IntoIterator<Item = (Vec<Player>, Task)>,
        mut take: impl FnMut(&mut Self, Played) -> Result<bool>,
    ) -> Result<()> {
        let Tuner { executor, variant, .. } = self.tuner;
        let is_under_way = self.place(self.done() + 1).exists();
        let from = if is_under_way { format!("generation {}", self.done() + 1) } else { "the final match".into() };
        self.run.record_build(this_build(), from)?;
        let units = tasks.into_iter().map(|(players, task)| EngineUnit { variant: *variant, seed, players, task });
        EngineUnit::play_all(executor, units, |played| take(self, played))
    }
}

pub(super) fn read(place: &Path) -> Result<Profile> {
    Ok(Profile::read(&System, place)?)
}
