//! Findings for people: a page for one position, or a row of a table.

use std::fmt::{self, Display, Formatter};

use dualchess_core::explain::{Comparison, MoveReason, numbered, score_text, shown};
use dualchess_core::protocol::diagram;
use dualchess_core::rules::Spelling::Marked;
use dualchess_core::rules::excerpt;
use dualchess_core::search::Score;
use indicatif::HumanCount;

use super::advice::Advice;
use super::findings::Findings;
use crate::cli::book::Table;

/// The start has 41, which would push the rest of the page off the screen.
const BOOK_MOVES_SHOWN: usize = 5;

pub(super) struct Page<'a>(pub &'a Findings);

pub(super) struct Row<'a>(pub &'a Findings);

pub(super) fn heading() -> String {
    format!("{:>5}  {:<22} {:>10}  {:>8}  {:>5}  Notes", "Line", "Best move", "Score", "W/D/L %", "Depth")
}

impl Display for Row<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Findings { entry, solved, .. }, report) = (self.0, &self.0.analysis.report);
        let best = report.best_move().map_or("none".into(), |mv| self.0.analysis.position.spell(mv, Marked));
        let score = if report.lines.is_empty() { "over".into() } else { score_text(self.0.analysis.score) };
        let notes = [
            entry.field("id").map(excerpt),
            entry.game.outcome().map(|outcome| outcome.to_string()),
            self.0.analysis.ending.map(|ending| format!("tablebase: {ending}")),
            solved.map(|_| marking(self.0)),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
        let (line, chances, depth) = (entry.line, self.0.analysis.chances, report.depth);
        f.write_str(format!("{line:>5}  {best:<22} {score:>10}  {chances:>8}  {depth:>5}  {notes}").trim_end())
    }
}

fn marking(findings: &Findings) -> String {
    if findings.solved == Some(true) {
        return "solved".into();
    }
    let expected = |key| findings.entry.field(key).map(|value| format!("{key} {}", excerpt(value)));
    format!("not solved ({})", ["win", "bm"].into_iter().filter_map(expected).collect::<Vec<_>>().join(", "))
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.board(f)?;
        self.lines(f)?;
        if let Some(comparison) = &self.0.comparison {
            return show_comparison(comparison, f);
        }
        self.book(f)?;
        self.reasons(f)?;
        Advice(&self.0.analysis).fmt(f)
    }
}

fn show_comparison(comparison: &Comparison, f: &mut Formatter<'_>) -> fmt::Result {
    match &comparison.better {
        Some(better) => writeln!(f, "\n{better} is better")?,
        None => writeln!(f, "\nThe two moves are about level")?,
    }
    comparison.reasons.iter().try_for_each(|MoveReason { mv, reason, .. }| {
        writeln!(f, "  {} {mv}: {}", if reason.favours { '+' } else { '-' }, reason.sentence)
    })
}

impl Page<'_> {
    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (entry, position) = (&self.0.entry, &self.0.analysis.position);
        if entry.line > 0 {
            let id = entry.field("id").map_or(String::new(), |id| format!(": {}", excerpt(id)));
            writeln!(f, "Line {}{id}\n", entry.line)?;
        }
        writeln!(f, "{}\n\n{position}", diagram(position))?;
        match entry.game.outcome() {
            Some(outcome) => writeln!(f, "{outcome}"),
            None => writeln!(f, "{} to move", position.side_to_move()),
        }
    }

    fn lines(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (report, position) = (&self.0.analysis.report, &self.0.analysis.position);
        if report.lines.is_empty() {
            return Ok(());
        }
        let (side, depth, nodes) = (position.side_to_move(), report.depth, HumanCount(report.nodes));
        let chances = self.0.analysis.chances;
        writeln!(f, "{}: {side}'s chances are {}%", chances.in_words(side), chances.percent())?;
        writeln!(f, "\nBest lines, with {side}'s win/draw/loss % and score (depth {depth}, {nodes} nodes)")?;
        for line in &report.lines {
            // A win is shown to its end.
            let moves = numbered(position, if matches!(line.score, Score::Cp(_)) { shown(&line.pv) } else { &line.pv });
            let moves = if line.is_lower_bound { moves + " (or better)" } else { moves };
            writeln!(f, "  {:>8}  {:>10}  {moves}", self.0.analysis.chances_of_line(line), score_text(line.score))?;
        }
        if let Some(ending) = self.0.analysis.ending {
            writeln!(f, "  Tablebase: {ending}")?;
        }
        if self.0.solved.is_some() {
            writeln!(f, "  {}", marking(self.0))?;
        }
        Ok(())
    }

    fn book(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (moves, position) = (&self.0.analysis.book, &self.0.analysis.position);
        if moves.is_empty() {
            return Ok(());
        }
        writeln!(f, "\nBook moves, with the score (= if level) and the depth")?;
        let (best, others) = moves.split_at(moves.len().min(BOOK_MOVES_SHOWN));
        Table(position, best).fmt(f)?;
        if !others.is_empty() {
            writeln!(f, "  and {} more, which `dualchess book show` lists", others.len())?;
        }
        Ok(())
    }

    fn reasons(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(best) = self.0.analysis.report.best_move() else { return Ok(()) };
        writeln!(f, "\nWhy {}", self.0.analysis.position.spell(best, Marked))?;
        for reason in &self.0.analysis.reasons {
            writeln!(f, "  {} {}", if reason.favours { '+' } else { '-' }, reason.sentence)?;
        }
        Ok(())
    }
}
