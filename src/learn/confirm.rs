//! The matches that decide what a run keeps.

use anyhow::Result;

use super::generations::Loop;
use super::method::TrialSize;
use super::progress::Match;
use super::{Subject, spsa};
use crate::arena::openings::rng_for;
use crate::arena::stats::{Hypothesis, Model, Pentanomial, Sprt};
use crate::data::{Player, Task};
use crate::work::chunks;

/// A match has this many pairs whatever the clock says.
const FEWEST_PAIRS: u64 = 4;
/// A sequential test whose bounds lie d normalized Elo apart takes about this over d² games.
const TEST_COST: f64 = 1e6;
/// Where no proof is needed, a candidate is kept if it is at least this likely to be the stronger.
const LIKELY: f64 = 0.8;

impl Loop<'_> {
    /// The results of the present generation's candidate against the best so far, and whether it has won.
    pub fn trial(&mut self, subject: Subject, games: u64, deadline: f64) -> Result<(Pentanomial, bool)> {
        let (generation, method) = (self.done() + 1, &self.tuner.method);
        let strength = if subject == Subject::Margins { spsa::MARGINS_STRENGTH } else { 1 };
        let players = [self.place(generation), self.best_place()].map(|place| self.player(&place).stronger(strength));
        self.test(
            Match::Trial(generation),
            players,
            method.trial(generation, games),
            deadline,
            method.needs_proof(subject),
        )
    }

    /// A sequential test: the first player's results, and whether it has won.
    pub fn test(
        &mut self,
        name: Match,
        players: [Player; 2],
        TrialSize { games, most_pairs }: TrialSize,
        deadline: f64,
        needs_proof: bool,
    ) -> Result<(Pentanomial, bool)> {
        let test = Sprt::new(0.0, (TEST_COST / games.max(1) as f64).sqrt(), Model::Normalized);
        let is_settled = |results: &Pentanomial| results.pairs() >= most_pairs || test.accepted(results).is_some();
        let results = self.play_match(name, players, deadline, is_settled)?;
        let is_proven = test.accepted(&results) == Some(Hypothesis::H1) || results.is_ahead();
        let is_likely = results.estimate().is_some_and(|estimate| estimate.los >= LIKELY);
        Ok((results, is_proven || (is_likely && !needs_proof)))
    }

    /// Goes on with a match until it is settled or the time is up, and returns the first player's results.
    pub fn play_match(
        &mut self,
        name: Match,
        players: [Player; 2],
        deadline: f64,
        is_settled: impl Fn(&Pentanomial) -> bool,
    ) -> Result<Pentanomial> {
        let (activity, index) = match name {
            Match::Trial(generation) => (format!("generation {generation}: match"), 2 * generation),
            Match::Final(generation) => ("final match".into(), 2 * generation + 1),
            Match::Ratings(generation) => ("match of the new ratings".into(), !generation),
        };
        let goes_on = |this: &mut Self| {
            let results = this.progress.results(name);
            let seconds = this.working(format!("{activity}, {} games", 2 * results.pairs()))?;
            anyhow::Ok(!is_settled(&results) && (seconds < deadline || results.pairs() < FEWEST_PAIRS))
        };
        if goes_on(self)? {
            let pairs =
                chunks(self.progress.results(name).pairs()..u64::MAX, self.tuner.executor.unit_games().div_ceil(2));
            let tasks = pairs.map(|pairs| (players.to_vec(), Task::Pairs(pairs)));
            self.play(rng_for(!self.tuner.seed, index.into()).u64(..), tasks, |this, played| {
                // The test is asked after every pair, so that it ends on the same one whatever the size of a unit.
                for half_points in played.half_points {
                    this.progress.add_pair(name, half_points)?;
                    if !goes_on(this)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            })?;
        }
        Ok(self.progress.results(name))
    }
}
