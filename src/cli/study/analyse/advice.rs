//! The ratings, threats, dangers, plan and worth of an analysis, as text.

use std::fmt::{self, Display, Formatter};

use dualchess_core::engine::Analysis;
use dualchess_core::eval::threats::Threat;
use dualchess_core::explain::{Danger, Plan, listed, numbered, score_text, shown};

use dualchess_core::eval::{SCORE_LIMIT, UNIT};
use dualchess_core::ratings::Rating;
use dualchess_core::rules::Side;
use dualchess_core::search::Score;

const TERMS_SHOWN: usize = 3;
const THREATS_SHOWN: usize = 6;

pub(super) struct Advice<'a>(pub &'a Analysis);

impl Advice<'_> {
    fn show_ratings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "\nBest-rated move of each operation, without search: rating, chance of being the best, largest terms"
        )?;
        let width = self.0.ratings.iter().map(|rated| rated.mv.marked.len()).max().unwrap_or(0);
        for Rating { mv, operation, rating, probability, terms, .. } in &self.0.ratings {
            let mut terms = terms.clone();
            terms.sort_by_key(|(_, share)| -share.abs());
            let terms =
                terms.iter().take(TERMS_SHOWN).map(|(name, share)| format!("{} {share:+}", name.replace('_', " ")));
            writeln!(
                f,
                "  {operation}  {:<width$} {rating:>+6} {:>4.0}%  {}",
                mv.marked,
                100.0 * probability,
                terms.collect::<Vec<_>>().join(", ")
            )?;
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
        let Some(worst) = self.0.dangers.first() else {
            return writeln!(f, "\nDangers\n  None: the opponent threatens nothing.");
        };
        writeln!(f, "\nDangers, if the opponent were to move")?;
        let passed = self.0.position.with_turn(!self.0.position.side_to_move());
        for Danger { drop, line, sentence, .. } in &self.0.dangers {
            let cost = if *drop >= SCORE_LIMIT { "loses".into() } else { score_text(Score::Cp(-drop)) };
            let moves: Vec<_> = line.iter().map(|step| step.mv).collect();
            writeln!(f, "  {cost:>7}  {sentence}\n           {}", numbered(&passed, shown(&moves)))?;
        }
        match &worst.answers[..] {
            [] => writeln!(f, "  No move holds."),
            answers => writeln!(f, "  Met by {}.", listed(answers)),
        }
    }

    /// Towers by their worth to their owner, and empty cells by that of a unit of the side to move.
    fn show_worth(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Analysis { position, worth, .. }, (files, ranks)) = (self.0, self.0.position.variant().size());
        let side = position.side_to_move();
        writeln!(
            f,
            "\nWorth in units: of each tower (W, b) to its owner, and of a new {side} unit on each empty cell"
        )?;
        let in_units = |worth: i32| f64::from(worth) / f64::from(UNIT);
        let units = if side == Side::White { &worth.white } else { &worth.black };
        let mut cells: Vec<String> = units.iter().map(|&worth| format!("{:>7.1}", in_units(worth))).collect();
        for tower in &worth.towers {
            let owner = if tower.side == Side::White { 'W' } else { 'b' };
            cells[usize::from(tower.cell.rank() * files + tower.cell.file())] =
                format!("{:>7}", format!("{owner}{:.1}", in_units(tower.worth)));
        }
        for (rank, row) in (1..=ranks).rev().zip(cells.chunks(files.into()).rev()) {
            writeln!(f, " {rank}{}", row.concat())?;
        }
        writeln!(
            f,
            "  {}",
            (b'a'..).take(files.into()).map(|file| format!("{:>7}", char::from(file))).collect::<String>()
        )
    }
}

fn show_plan(plan: &Plan, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "\nPlans, each with the score of its next step; > marks the one to follow, in {} mode", plan.mode)?;
    for global in &plan.plans {
        let mark = if global.kind == plan.global.kind { '>' } else { ' ' };
        writeln!(f, "  {mark} {:>10}  {global}", global.score.map_or(String::new(), score_text))?;
    }
    plan.local.iter().try_for_each(|local| writeln!(f, "    {:>10}  but first {local}", score_text(local.score)))
}

impl Display for Advice<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(plan) = &self.0.plan else { return Ok(()) };
        self.show_ratings(f)?;
        self.show_threats(f)?;
        self.show_dangers(f)?;
        show_plan(plan, f)?;
        self.show_worth(f)
    }
}
