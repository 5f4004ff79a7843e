//! What the planner sees in a position, without a search.

use std::fmt::{self, Display, Formatter};

use dualchess_core::engine::Options;
use dualchess_core::eval::threats::{Threat, threats};
use dualchess_core::explain::{listed, score_text};
use dualchess_core::plan::{Danger, Plan, dangers};
use dualchess_core::ratings::{Rater, Rating};
use dualchess_core::rules::Game;
use dualchess_core::search::Score;

const TERMS_SHOWN: usize = 3;
const THREATS_SHOWN: usize = 6;
const DANGERS_SHOWN: usize = 3;
const ANSWERS_SHOWN: usize = 3;

pub(super) struct Survey {
    /// The best-rated move of each operation, the best first.
    pub ratings: Vec<Rating>,
    pub threats: Vec<Threat>,
    pub dangers: Vec<Danger>,
    pub plan: Plan,
}

impl Survey {
    pub fn new(game: &Game, options: &Options) -> Survey {
        let (position, evaluator) = (game.position(), options.evaluator());
        let mut ratings: Vec<Rating> = Vec::new();
        for rated in Rater::new(position, evaluator).best(usize::MAX) {
            if ratings.iter().all(|known| known.operation != rated.operation) {
                ratings.push(rated);
            }
        }
        Survey {
            ratings,
            threats: threats(position, evaluator.coefficients()),
            dangers: dangers(position, evaluator),
            plan: Plan::new(game, evaluator, options.preferences()),
        }
    }

    fn show_ratings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nBest-rated move of each operation, without search")?;
        let width = self.ratings.iter().map(|rated| rated.mv.marked.len()).max().unwrap_or(0);
        for Rating { mv, operation, rating, terms } in &self.ratings {
            let mut terms = terms.clone();
            terms.sort_by_key(|(_, share)| -share.abs());
            let terms =
                terms.iter().take(TERMS_SHOWN).map(|(name, share)| format!("{} {share:+}", name.replace('_', " ")));
            writeln!(f, "  {operation}  {:<width$} {rating:>+6}  {}", mv.marked, terms.collect::<Vec<_>>().join(", "))?;
        }
        Ok(())
    }

    fn show_threats(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nThreats{}", if self.threats.is_empty() { "\n  No tower is hit." } else { "" })?;
        for Threat { cell, mass, side, by, balance, loss, .. } in self.threats.iter().take(THREATS_SHOWN) {
            let cost = if *loss > 0 { format!("the exchange would cost it {loss}") } else { "well guarded".into() };
            writeln!(f, "  {side}'s {mass} on {cell} is hit from {}; balance {balance}, {cost}", listed(by))?;
        }
        match self.threats.len().saturating_sub(THREATS_SHOWN) {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more"),
        }
    }

    fn show_dangers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.dangers.is_empty() {
            writeln!(f, "\nDangers, if the opponent were to move")?;
        }
        for Danger { mv, drop, answers } in self.dangers.iter().take(DANGERS_SHOWN) {
            let answers: Vec<&str> = answers.iter().take(ANSWERS_SHOWN).map(|answer| answer.marked.as_str()).collect();
            let remedy =
                if answers.is_empty() { "no answer found".into() } else { format!("met by {}", answers.join(", ")) };
            writeln!(f, "  {} ({}): {remedy}", mv.marked, score_text(Score::Cp(-drop)))?;
        }
        Ok(())
    }
}

impl Display for Survey {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.show_ratings(f)?;
        self.show_threats(f)?;
        self.show_dangers(f)?;
        writeln!(f, "\nPlan, in {} mode\n  {}", self.plan.mode, self.plan.global)?;
        self.plan.local.iter().try_for_each(|local| writeln!(f, "  but first {local}"))
    }
}
