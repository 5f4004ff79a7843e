//! The ratings, threats, dangers and plan of an analysis, as text.

use std::fmt::{self, Display, Formatter};

use dualchess_core::engine::Analysis;
use dualchess_core::eval::threats::Threat;
use dualchess_core::explain::{listed, score_text};
use dualchess_core::plan::Danger;
use dualchess_core::ratings::Rating;
use dualchess_core::search::Score;

const TERMS_SHOWN: usize = 3;
const THREATS_SHOWN: usize = 6;
const DANGERS_SHOWN: usize = 3;
const ANSWERS_SHOWN: usize = 3;

pub(super) struct Advice<'a>(pub &'a Analysis);

impl Advice<'_> {
    fn show_ratings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nBest-rated move of each operation, without search")?;
        let width = self.0.ratings.iter().map(|rated| rated.mv.marked.len()).max().unwrap_or(0);
        for Rating { mv, operation, rating, terms } in &self.0.ratings {
            let mut terms = terms.clone();
            terms.sort_by_key(|(_, share)| -share.abs());
            let terms =
                terms.iter().take(TERMS_SHOWN).map(|(name, share)| format!("{} {share:+}", name.replace('_', " ")));
            writeln!(f, "  {operation}  {:<width$} {rating:>+6}  {}", mv.marked, terms.collect::<Vec<_>>().join(", "))?;
        }
        Ok(())
    }

    fn show_threats(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nThreats{}", if self.0.threats.is_empty() { "\n  No tower is hit." } else { "" })?;
        for Threat { cell, mass, side, by, balance, loss, .. } in self.0.threats.iter().take(THREATS_SHOWN) {
            let cost = if *loss > 0 { format!("the exchange would cost it {loss}") } else { "well guarded".into() };
            writeln!(f, "  {side}'s {mass} on {cell} is hit from {}; balance {balance}, {cost}", listed(by))?;
        }
        match self.0.threats.len().saturating_sub(THREATS_SHOWN) {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more"),
        }
    }

    fn show_dangers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.0.dangers.is_empty() {
            writeln!(f, "\nDangers, if the opponent were to move")?;
        }
        for Danger { mv, drop, answers } in self.0.dangers.iter().take(DANGERS_SHOWN) {
            let answers: Vec<&str> = answers.iter().take(ANSWERS_SHOWN).map(|answer| answer.marked.as_str()).collect();
            let remedy =
                if answers.is_empty() { "no answer found".into() } else { format!("met by {}", answers.join(", ")) };
            writeln!(f, "  {} ({}): {remedy}", mv.marked, score_text(Score::Cp(-drop)))?;
        }
        Ok(())
    }
}

impl Display for Advice<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(plan) = &self.0.plan else { return Ok(()) };
        self.show_ratings(f)?;
        self.show_threats(f)?;
        self.show_dangers(f)?;
        writeln!(f, "\nPlan, in {} mode\n  {}", plan.mode, plan.global)?;
        plan.local.iter().try_for_each(|local| writeln!(f, "  but first {local}"))
    }
}
