//! Findings as a picture.

use std::path::{Path, PathBuf};

use anyhow::Result;
use dualchess_core::eval::{Evaluator, Worth};
use dualchess_core::explain::{Mark, Picture};

use dualchess_core::rules::Spelling::Marked;

use super::findings::Findings;
use crate::storage::atomic;

/// More arrows than these only hide one another.
const MOST_ARROWS: usize = 5;

pub(super) fn save(findings: &Findings, evaluator: &Evaluator, path: &Path) -> Result<()> {
    let position = &findings.analysis.position;
    let marks = std::iter::once(Mark::Best).chain([Mark::Other; MOST_ARROWS - 1]);
    let mut arrows: Vec<_> = findings.analysis.report.lines.iter().map(|line| line.pv[0]).zip(marks).collect();
    arrows.reverse();
    let caption = match (findings.entry.game.outcome(), findings.analysis.report.best_move()) {
        (None, Some(best)) => {
            let (side, chances) = (position.side_to_move(), findings.analysis.chances.percent());
            format!("{side} to move: {} (chances {chances}%)", position.spell(best, Marked))
        }
        (outcome, _) => outcome.map(|outcome| outcome.to_string()).unwrap_or_default(),
    };
    let picture = Picture { position, worth: Some(Worth::new(position, evaluator)), arrows, caption };
    Ok(atomic::write(path, picture.to_string())?)
}

pub(super) fn numbered(path: &Path, line: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{line}.svg"));
    path.with_file_name(name)
}
