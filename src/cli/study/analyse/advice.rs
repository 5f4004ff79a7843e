//! The ratings, threats, dangers, plan and worth of an analysis, as text.

use std::fmt::{self, Display, Formatter};

use dualchess_core::engine::Analysis;
use dualchess_core::eval::Spelled;
use dualchess_core::eval::threats::Threat;
use dualchess_core::explain::{Danger, Plan, listed, numbered, score_text, share_of_side, shown};
use dualchess_core::ratings::Rating;
use dualchess_core::rules::{Cell, Move, Side};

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
        writeln!(f, "\nTowers that can be taken{}", if self.0.threats.is_empty() { "\n  None." } else { "" })?;
        for Threat { cell, mass, side, by, .. } in self.0.threats.iter().take(THREATS_SHOWN) {
            writeln!(f, "  {side}'s {mass} on {cell} is hit from {}", listed(by))?;
        }
        match self.0.threats.len().saturating_sub(THREATS_SHOWN) {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more"),
        }
    }

    fn show_dangers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.dangers.is_empty() {
            return writeln!(f, "\nDangers\n  None: the opponent threatens nothing.");
        }
        let side = self.0.position.side_to_move();
        writeln!(f, "\nDangers, if the opponent were to move, with the chances that each would leave {side}")?;
        let passed = self.0.position.with_turn(!side);
        for Danger { chances, line, sentence, answers, .. } in &self.0.dangers {
            writeln!(f, "  {:>3}%  {sentence}\n        {}", chances.percent(), numbered(&passed, shown(&moves(line))))?;
            match &answers[..] {
                [] => writeln!(f, "        The best line does not prevent it, or a move like it."),
                answers => writeln!(f, "        Met by {}.", listed(answers)),
            }?;
        }
        Ok(())
    }

    fn show_plans(&self, plan: &Plan, f: &mut Formatter<'_>) -> fmt::Result {
        let (position, global) = (&self.0.position, &plan.global);
        let name = global.goal.map_or("none", |_| global.kind.name());
        writeln!(f, "\nPlan: {name}, in {} mode\n  {}", plan.mode, global.sentence)?;
        plan.local.iter().try_for_each(|local| writeln!(f, "  Now {local}"))?;
        if global.goal.is_some() {
            writeln!(f, "  {}", numbered(position, &moves(&global.line)))?;
        }
        writeln!(f, "\nOther plans, with {}'s chances and score", position.side_to_move())?;
        for other in plan.plans.iter().filter(|&other| other != global) {
            let chances = other.score.map_or(String::new(), |score| {
                format!("{}%, {}: ", self.0.chances_of(score).percent(), score_text(score))
            });
            writeln!(f, "  {:<8}  {chances}{}", other.kind, other.sentence)?;
            if other.goal.is_some() {
                writeln!(f, "{:12}{}", "", numbered(position, &moves(&other.line)))?;
            }
        }
        Ok(())
    }

    /// Towers by their share of their side's worth, and empty cells by how good they are for a unit of the side to move.
    fn show_worth(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Analysis { position, worth, .. }, (files, ranks)) = (self.0, self.0.position.variant().size());
        let side = position.side_to_move();
        writeln!(
            f,
            "\nWorth: each tower's (W, b) share of its side's, and each empty cell from 0 to 9 for a {side} unit"
        )?;
        let units = if side == Side::White { &worth.white } else { &worth.black };
        let index = |cell: Cell| usize::from(cell.rank() * files + cell.file());
        let is_empty = |&(place, _): &(usize, &i32)| worth.towers.iter().all(|tower| index(tower.cell) != place);
        let places = || units.iter().enumerate().filter(is_empty).map(|(_, &worth)| worth);
        let (least, most) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
        let grade = |worth: i32| 9 * (worth - least) / (most - least).max(1);
        let mut cells: Vec<String> = units.iter().map(|&worth| format!("{:>6}", grade(worth))).collect();
        for tower in &worth.towers {
            let owner = if tower.side == Side::White { 'W' } else { 'b' };
            cells[index(tower.cell)] = format!("{:>6}", format!("{owner}{}%", share_of_side(worth, tower)));
        }
        for (rank, row) in (1..=ranks).rev().zip(cells.chunks(files.into()).rev()) {
            writeln!(f, " {rank}{}", row.concat())?;
        }
        let letters = (b'a'..).take(files.into()).map(|file| format!("{:>6}", char::from(file)));
        writeln!(f, "  {}", letters.collect::<String>())
    }
}

fn moves(line: &[Spelled]) -> Vec<Move> {
    line.iter().map(|step| step.mv).collect()
}

impl Display for Advice<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(plan) = &self.0.plan else { return Ok(()) };
        self.show_plans(plan, f)?;
        self.show_dangers(f)?;
        self.show_threats(f)?;
        self.show_ratings(f)?;
        self.show_worth(f)
    }
}
