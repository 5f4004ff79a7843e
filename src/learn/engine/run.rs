//! The course of one run: what each generation tries, how long it gets, and what is kept.
//!
//! Each generation's folder is a profile, and that of generation 0 is the start.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use dualchess_core::engine::Profile;

use super::games::{self, Store};
use super::learn::Data;
use super::unit::{Entrant, Task};
use super::{EngineTuner, Summary, margins};
use crate::arena::stats::{Hypothesis, Pentanomial};
use crate::data::Family;
use crate::learn::generations::{Generation, Generations, Match, Subject, test_of};
use crate::machine::System;

/// The share of the time that is set aside for the last fits and the final match.
const FINAL_SHARE: f64 = 0.15;
/// A generation takes at least the first share of the whole time, and the second of the time before
/// it: later gains are smaller, and take more games to find and to confirm.
const SPAN_SHARES: (f64, f64) = (0.15, 0.8);
/// The share of a generation's time that is self-play.
const PLAY_SHARE: f64 = 0.65;

/// The cheap games are played without the plan's say at the root, which would cost more than their search and changes no score.
const UNPLANNED: &str = "planner_margin=0";

/// The games by which a trial should be settled, or one for so many of its generation's games if that is more:
/// a gain that took many games to find is a small one.
const TRIAL_GAMES: (u64, u64) = (600, 8);
/// A network whose trial is not settled is kept if it is at least so likely to be the stronger.
const LIKELY: f64 = 0.8;
const MOST_FINAL_PAIRS: u64 = 2000;
/// The final match of an engine that plays as it did only shows that.
const UNCHANGED_PAIRS: u64 = 4;
/// The ratings are fitted to so many positions for each second of the run, within these bounds.
const RATED_POSITIONS: (f64, [f64; 2]) = (4.0, [500.0, 20_000.0]);

pub(super) struct Run<'a> {
    pub tuner: &'a EngineTuner,
    pub generations: Generations<'a>,
}

impl<'a> Run<'a> {
    pub fn begin(tuner: &'a EngineTuner, generations: Generations<'a>, start: &Profile) -> Result<Run<'a>> {
        if !Profile::is_in(&System, &generations.place(0)) {
            start.write(&System, &generations.place(0))?;
        }
        Ok(Run { tuner, generations })
    }

    pub fn complete(mut self) -> Result<Summary> {
        while let Some(end) = self.next_deadline() {
            self.publish(&self.best_place())?;
            self.generation(end)?;
        }
        self.publish(&self.best_place())?;
        let (start, best) = (self.generations.place(0), self.finishing_touches()?);
        let pairs =
            if self.generations.last_kept().is_some() { self.most_pairs(MOST_FINAL_PAIRS) } else { UNCHANGED_PAIRS };
        let (name, deadline) = (Match::Final(self.generations.done()), self.tuner.seconds);
        let final_match = self.play_match(name, [&best, &start], 1, deadline, |results| results.pairs() >= pairs)?;
        let is_rejected = final_match.estimate().is_some_and(|estimate| estimate.elo < 0.0);
        self.publish(if is_rejected { &start } else { &best })?;
        self.generations.progress.stop_clock()?;
        Ok(Summary { generations: self.generations.all().to_vec(), final_match, is_rejected })
    }

    pub fn best_place(&self) -> PathBuf {
        self.generations.place(self.generations.last_kept().unwrap_or(0))
    }

    pub fn best(&self) -> Result<Profile> {
        read(&self.best_place())
    }

    /// When the last generation ended.
    fn last_end(&self) -> f64 {
        self.generations.all().last().map_or(0.0, |generation| generation.seconds)
    }

    /// When the next generation must end, if there is to be one. It depends only on what the journal holds.
    fn next_deadline(&self) -> Option<f64> {
        let (now, whole) = (self.last_end(), self.tuner.seconds);
        let (last, span) = (whole * (1.0 - FINAL_SHARE), (whole * SPAN_SHARES.0).max(now * SPAN_SHARES.1));
        let has_time = last - now >= whole * SPAN_SHARES.0 / 2.0 || self.generations.is_under_way();
        // What would be too little for another generation goes to this one.
        let end = if now + 1.6 * span > last { last } else { now + span };
        (has_time && self.generations.done() < self.tuner.generations).then_some(end)
    }

    /// The network has the most to give, so the margins have their turn only when it has failed twice in a row.
    fn next_subject(&self) -> Result<Subject> {
        let is_lost_network = |generation: &Generation| generation.subject == Subject::Network && !generation.kept;
        Ok(match self.generations.all() {
            [] if self.best()?.network.is_none() => Subject::Adoption,
            [.., one, other] if is_lost_network(one) && is_lost_network(other) => Subject::Margins,
            _ => Subject::Network,
        })
    }

    fn generation(&mut self, end: f64) -> Result<()> {
        let (generation, subject) = (self.generations.done() + 1, self.next_subject()?);
        let (place, best) = (self.generations.place(generation), self.best()?);
        std::fs::create_dir_all(&place).map_err(|error| crate::storage::atomic::naming(&place, &error))?;
        // Once there is a candidate its games are complete, and a resumed run only counts them.
        let is_made = Profile::is_in(&System, &place);
        let until = if is_made { 0.0 } else { self.last_end() * (1.0 - PLAY_SHARE) + end * PLAY_SHARE };
        let (candidate, games) = match subject {
            Subject::Margins => self.tune_margins(generation, until)?,
            Subject::Adoption => {
                let network = self.tuner.first_network(&best).for_variant(self.tuner.variant);
                (Profile { network: Some(network.into()), ..best.clone() }, 0)
            }
            _ => {
                let games = self.play(generation, until)?;
                (if is_made { best.clone() } else { self.learn(generation, &best)? }, games)
            }
        };
        if !is_made {
            candidate.write(&System, &place)?;
        }
        let (results, kept) =
            if read(&place)? == best { Default::default() } else { self.trial(generation, subject, games, end)? };
        self.generations.finish(subject, games, results, kept)
    }

    /// Returns the number of games that the generation has.
    fn play(&mut self, generation: u32, until: f64) -> Result<u64> {
        let (tuner, mut store) = (self.tuner, Store::open(&self.generations.place(generation))?);
        let (seed, best) = (self.generations.seed(generation), self.best_place());
        let sides =
            [self.entrant(&best, Family::STRENGTH), Entrant { set: UNPLANNED.into(), ..self.entrant(&best, 1) }];
        let mut goes_on = |store: &Store| {
            let seconds =
                self.generations.working(format!("generation {generation}: self-play, {} games", store.games()))?;
            anyhow::Ok(store.families() == 0 || (seconds < until && store.games() < tuner.games))
        };
        if goes_on(&store)? {
            let units = (store.families()..).map(|index| tuner.unit(sides.clone(), seed, Task::Family(index)));
            tuner.venue.play(units, |played| {
                played.games.iter().try_for_each(|record| store.add(record))?;
                goes_on(&store)
            })?;
        }
        Ok(store.games())
    }

    fn learn(&mut self, generation: u32, best: &Profile) -> Result<Profile> {
        let start = read(&self.generations.place(0))?;
        let first = self.tuner.first_network(&start);
        let (data, seed) = (self.data(generation), self.generations.seed(generation));
        let mut working = || self.generations.working(format!("generation {generation}: learning")).map(drop);
        working()?;
        let networks = [&*first, best.network.as_deref().unwrap_or(&first)];
        let network = data.network(networks, seed, self.tuner.workers, working)?;
        Ok(Profile { network: network.map(Arc::new).or_else(|| best.network.clone()), ..best.clone() })
    }

    /// The games up to a generation's.
    fn data(&self, last: u32) -> Data {
        let places = || (1..=last).rev().map(|generation| self.generations.place(generation));
        let strong = places().map(|place| games::strong_file(&place)).filter(|file| file.exists()).collect();
        let own = places().flat_map(|place| [games::strong_file(&place), games::cheap_file(&place)]);
        let all = own.filter(|file| file.exists()).chain(self.tuner.data.iter().cloned()).collect();
        Data { variant: self.tuner.variant, strong, all }
    }

    /// The candidate's results against the best so far, and whether it has won.
    fn trial(&mut self, generation: u32, subject: Subject, games: u64, deadline: f64) -> Result<(Pentanomial, bool)> {
        let due = TRIAL_GAMES.0.max(games / TRIAL_GAMES.1);
        let (test, pairs) = (test_of(due), self.most_pairs(due));
        let is_settled = |results: &Pentanomial| results.pairs() >= pairs || test.accepted(results).is_some();
        let (candidate, best) = (self.generations.place(generation), self.best_place());
        let strength = if subject == Subject::Margins { margins::STRENGTH } else { 1 };
        let results = self.play_match(Match::Trial(generation), [&candidate, &best], strength, deadline, is_settled)?;
        // More data seldom makes a network worse, whereas SPSA moves margins by chance too.
        let is_likely =
            subject != Subject::Margins && results.estimate().is_some_and(|estimate| estimate.los >= LIKELY);
        let has_passed = test.accepted(&results) == Some(Hypothesis::H1);
        Ok((results, has_passed || results.is_ahead() || is_likely))
    }

    /// A match has no more games than a generation.
    fn most_pairs(&self, pairs: u64) -> u64 {
        pairs.min(self.tuner.games.div_ceil(2))
    }

    /// Fits what does not decide the search's move to the best profile, and returns the folder of the result.
    fn finishing_touches(&mut self) -> Result<PathBuf> {
        let place = self.generations.place(self.generations.done()).join("final");
        if !Profile::is_in(&System, &place) {
            self.generations.working("fitting the ratings and the chances".into())?;
            let (mut profile, data) = (self.best()?, self.data(self.generations.done()));
            if self.generations.last_kept().is_some() {
                let (per_second, [fewest, most]) = RATED_POSITIONS;
                let positions = (per_second * self.tuner.seconds).min(self.tuner.games as f64).clamp(fewest, most);
                profile.coefficients =
                    data.ratings(&profile, positions as usize, self.tuner.seed, self.tuner.workers)?;
            }
            Profile { chances: data.chances(profile.chances)?, ..profile }.write(&System, &place)?;
        }
        Ok(place)
    }

    fn entrant(&self, profile: &Path, strength: u32) -> Entrant {
        Entrant {
            profile: profile.to_owned(),
            set: String::new(),
            limit: self.tuner.contestant.limit().times(strength),
        }
    }

    fn play_match(
        &mut self,
        name: Match,
        profiles: [&Path; 2],
        strength: u32,
        deadline: f64,
        is_settled: impl Fn(&Pentanomial) -> bool,
    ) -> Result<Pentanomial> {
        let (tuner, sides) = (self.tuner, profiles.map(|profile| self.entrant(profile, strength)));
        let count = tuner.venue.pairs_in_a_unit();
        self.generations.play_match(name, deadline, is_settled, |seed, next, take| {
            let unit = |first| tuner.unit(sides.clone(), seed, Task::Pairs { first, count });
            tuner.venue.play((next..).step_by(count as usize).map(unit), |played| {
                played.half_points.into_iter().try_fold(true, |goes_on, half_points| Ok(goes_on && take(half_points)?))
            })
        })
    }

    /// Makes the run's own folder a copy of a profile, and draws the plot.
    fn publish(&self, profile: &Path) -> Result<()> {
        read(profile)?.write(&System, &self.generations.folder.file(""))?;
        self.generations.save_plot()
    }
}

fn read(place: &Path) -> Result<Profile> {
    Ok(Profile::read(&System, place)?.0)
}
