//! The results of a match, for people and as JSON.

use std::fmt::{self, Formatter};
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::standings::Standings;
use crate::arena::played::FaultKind;
use crate::arena::stats::{Estimate, HeadToHead, Hypothesis, Model, Pentanomial, Player, Scoreboard, Sprt};
use crate::cli::common::{print, print_json};

/// For each kind of fault: its key in JSON, and how a game is said to be lost by it.
const FAULTS: [(&str, &str); FaultKind::ALL.len()] = [
    ("time", "on time"),
    ("illegal_move", "by an illegal move"),
    ("crash", "by a crash"),
    ("hang", "by hanging"),
    ("flood", "by flooding its output"),
];

/// One player's results against all the others.
pub(super) struct Report<'a> {
    name: &'a str,
    results: HeadToHead,
    /// Empty if only the pair counts are known.
    players: &'a [Player],
    sprt: Option<Sprt>,
    overhead: Option<Duration>,
}

impl<'a> Report<'a> {
    pub(super) fn of_pairs(pairs: Pentanomial, sprt: Option<Sprt>) -> Report<'a> {
        Report { name: "the first engine", results: HeadToHead::from_pairs(pairs), players: &[], sprt, overhead: None }
    }

    pub(super) fn of_games(
        scoreboard: &'a Scoreboard,
        player: usize,
        sprt: Option<Sprt>,
        overhead: Option<Duration>,
    ) -> Self {
        let Some(player) = scoreboard.players().get(player) else {
            return Report::of_pairs(Pentanomial::default(), sprt);
        };
        Report {
            name: &player.name,
            results: player.against_the_field(),
            players: scoreboard.players(),
            sprt,
            overhead,
        }
    }

    pub(super) fn print(&self, json: bool) -> Result<()> {
        if json { print_json(&self.json()) } else { print(self) }
    }

    fn faults(&self, kind: usize) -> u64 {
        self.players.iter().map(|player| player.faults[kind]).sum()
    }

    fn repeated_games(&self) -> u64 {
        self.players.iter().map(|player| player.against_the_field().repeated_games()).sum::<u64>() / 2
    }

    pub(super) fn games(&self) -> u64 {
        self.results.all.count().max(2 * self.results.all.pairs.pairs())
    }

    pub(super) fn json(&self) -> Value {
        let (results, estimate) = (self.results.all, self.results.all.estimate());
        let figure = |pick: fn(Estimate) -> f64| estimate.map(pick);
        let mut report = json!({
            "games": self.games(),
            "pentanomial": results.pairs,
            "elo": figure(|found| found.elo),
            "elo_error": figure(|found| found.elo_error),
            "nelo": figure(|found| found.nelo),
            "nelo_error": figure(|found| found.nelo_error),
            "los": figure(|found| found.los),
            "significant": self.results.is_significant(),
            "llr": self.sprt.map(|sprt| sprt.llr(&results.pairs)),
            "llr_bounds": self.sprt.map(|sprt| sprt.bounds()),
            "sprt": self.sprt.and_then(|sprt| sprt.accepted(&results.pairs)),
        });
        if !self.players.is_empty() {
            report["engine"] = self.name.into();
            for (key, count) in ["losses", "draws", "wins"].into_iter().zip(results.games).rev() {
                report[key] = count.into();
            }
            report["repeated_games"] = self.repeated_games().into();
            report["time_losses"] = self.faults(FaultKind::Time as usize).into();
            report["faults"] = FAULTS.iter().enumerate().map(|(kind, (key, _))| (*key, self.faults(kind))).collect();
            report["overhead_ms"] = self.overhead.map(|time| time.as_secs_f64() * 1000.0).into();
        }
        if self.players.len() > 2 {
            report["standings"] = Standings::new(self.players).json();
        }
        report
    }

    fn opponent(&self) -> &str {
        let Some(player) = self.players.iter().find(|player| player.name == self.name) else { return "the second" };
        match player.opponents.keys().collect::<Vec<_>>()[..] {
            [&only] => &self.players[only].name,
            _ => "the field",
        }
    }

    fn write_estimate(&self, f: &mut Formatter<'_>, estimate: Estimate) -> fmt::Result {
        let Estimate { elo, elo_error, nelo, nelo_error, los } = estimate;
        if self.results.all.is_paired() {
            writeln!(f, "Pairs     {:?} scored 0, ½, 1, 1½ and 2", self.results.all.pairs.0)?;
        } else {
            writeln!(f, "Pairs     too few, so each game counts on its own")?;
        }
        if nelo.is_finite() {
            writeln!(f, "Elo       {elo:+.1} ± {elo_error:.1} (95%), normalized {nelo:+.1} ± {nelo_error:.1}")?;
        } else {
            writeln!(f, "Elo       {elo:+.1}, with no margin to give, since all results were alike")?;
        }
        writeln!(f, "LOS       {:.1}%", 100.0 * los)
    }

    fn write_test(&self, f: &mut Formatter<'_>, sprt: Sprt) -> fmt::Result {
        let (llr, [lower, upper]) = (sprt.llr(&self.results.all.pairs), sprt.bounds());
        let unit = if sprt.model == Model::Normalized { "normalized Elo" } else { "Elo" };
        let Sprt { elo0, elo1, .. } = sprt;
        writeln!(f, "SPRT      LLR {llr:+.2} ({lower:.2}, {upper:.2}) for [{elo0}, {elo1}] {unit}")?;
        match sprt.accepted(&self.results.all.pairs) {
            Some(Hypothesis::H1) => writeln!(f, "          H1 is accepted: the advantage is {elo1} rather than {elo0}"),
            Some(Hypothesis::H0) => writeln!(f, "          H0 is accepted: the advantage is {elo0} rather than {elo1}"),
            None => writeln!(f, "          no verdict yet: the test needs more games"),
        }
    }

    fn write_remarks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for player in self.players {
            for (count, (_, how)) in player.faults.iter().zip(FAULTS).filter(|&(&count, _)| count > 0) {
                writeln!(f, "Faults    {} lost {count} {how}", player.name)?;
            }
        }
        if let repeated @ 1.. = self.repeated_games() {
            writeln!(f, "Repeated  {repeated} of the games, move for move, so margins and tests claim too much.")?;
            writeln!(f, "          Use more openings, or --random-every.")?;
        }
        if let Some(overhead) = self.overhead {
            let (time, losses) = (overhead.as_secs_f64() * 1000.0, self.faults(FaultKind::Time as usize));
            writeln!(f, "Runner    {time:.3} ms of its own a move; losses on time: {losses}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (results, name, opponent) = (self.results.all, self.name, self.opponent());
        let Some(estimate) = results.estimate() else { return writeln!(f, "No game of {name} was finished.") };
        if self.players.len() > 2 {
            writeln!(f, "{}", Standings::new(self.players))?;
        }
        if !self.players.is_empty() {
            let ([losses, draws, wins], games) = (results.games, results.count());
            let share = 100.0 * results.points() / games as f64;
            writeln!(f, "{name} against {opponent}")?;
            writeln!(f, "Games     {games}: {wins} won, {losses} lost, {draws} drawn ({share:.1}%)")?;
        }
        self.write_estimate(f, estimate)?;
        self.sprt.map_or(Ok(()), |sprt| self.write_test(f, sprt))?;
        self.write_remarks(f)?;
        if self.results.is_significant() {
            let comparison = if estimate.elo > 0.0 { "stronger" } else { "weaker" };
            writeln!(f, "The result is significant (95%): {name} is {comparison} than {opponent}.")
        } else if estimate.elo.abs() > estimate.elo_error {
            writeln!(f, "The result is not significant: there are too few different games to trust the margin.")
        } else {
            writeln!(f, "The result is not significant: equally strong engines could well have scored it.")
        }
    }
}
