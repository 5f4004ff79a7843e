//! A review written into the game's own record.

use dualchess_core::eval::UNIT;
use dualchess_core::explain::shown;
use dualchess_core::record::pgn::{Line, Node, Record};
use dualchess_core::rules::Side;
use dualchess_core::search::Score;

use super::judgement::Choice;
use super::{Judgement, Review, Verdict};

const ANNOTATOR: &str = "dualchess";

/// How each of our comments begins: the command from which PGN viewers draw their graphs.
const EVAL: &str = "[%eval ";

/// The glyphs from `!` to `?!`, of which a move has at most one.
const GRADES: std::ops::RangeInclusive<u8> = 1..=6;

impl Review {
    /// Adds to the record of the game, and keeps all that it had but for an earlier review.
    pub fn annotate(&self, record: &mut Record) {
        let annotator = record.tags.get("Annotator").map(str::to_owned);
        let was_reviewed = annotator.as_ref().is_some_and(|names| names.ends_with(ANNOTATOR));
        if !was_reviewed {
            record.tags.set("Annotator", annotator.map_or(ANNOTATOR.into(), |names| format!("{names}, {ANNOTATOR}")));
        }
        for side in Side::BOTH {
            if let Some(accuracy) = self.summary(side).accuracy {
                record.tags.set(&format!("{side}Accuracy"), format_args!("{accuracy:.1}"));
            }
        }
        for (node, judgement) in record.line.nodes.iter_mut().zip(&self.moves) {
            if was_reviewed {
                erase(node);
            }
            write(node, judgement);
        }
    }
}

fn write(node: &mut Node, judgement: &Judgement) {
    let score = eval(&judgement.played, judgement.side);
    if !judgement.verdict.is_error() {
        node.comments.push(score);
        return;
    }
    node.comments.push(format!("{score} {}", judgement.comment()));
    if !node.glyphs.iter().any(|glyph| GRADES.contains(glyph)) {
        node.glyphs.extend(judgement.verdict.glyph());
    }
    let mut better = Line::from_moves(shown(&judgement.best.line.pv));
    better.comment(eval(&judgement.best, judgement.side));
    node.variations.push(better);
}

fn erase(node: &mut Node) {
    let is_ours = |comment: &String| comment.starts_with(EVAL);
    for verdict in [Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder] {
        if node.comments.iter().any(|comment| is_ours(comment) && comment.contains(verdict.name())) {
            node.glyphs.retain(|&glyph| Some(glyph) != verdict.glyph());
        }
    }
    node.comments.retain(|comment| !is_ours(comment));
    node.variations.retain(|line| !line.nodes.last().is_some_and(|last| last.comments.iter().any(is_ours)));
}

/// By that command's convention the score is White's.
fn eval(choice: &Choice, mover: Side) -> String {
    match choice.line.score {
        Score::Cp(score) => format!("{EVAL}{:.2}]", f64::from(mover.sign() * score) / f64::from(UNIT)),
        Score::Mate(moves) => format!("{EVAL}#{}]", mover.sign() * moves),
    }
}
