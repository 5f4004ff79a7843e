//! A review read back from the record that it was written into.

use dualchess_core::eval::UNIT;
use dualchess_core::explain::{Chances, Model, shown};
use dualchess_core::record::pgn::{Node, Record};
use dualchess_core::rules::{Game, Move, Position};
use dualchess_core::search::Score;

use super::annotate::{BETTER, EVAL, MOMENT, REFUTATION, Remark, erase, split_review};
use super::{Judgement, LEVEL_TAG, Level, Verdict};

/// What a record keeps of a move's judgement. Scores and chances are the mover's.
pub struct Annotation {
    pub score: Score,
    pub chances: Chances,
    pub verdict: Verdict,
    pub comment: String,
    /// What speaks for the better move.
    pub reason: String,
    pub better: Vec<Move>,
    pub better_score: Option<Score>,
    pub refutation: Vec<Move>,
    pub is_moment: bool,
}

impl From<&Judgement> for Annotation {
    fn from(judgement: &Judgement) -> Annotation {
        let Judgement { played, best, verdict, .. } = judgement;
        let better = verdict.is_error().then_some(&best.line);
        Annotation {
            score: played.line.score,
            chances: played.chances,
            verdict: *verdict,
            comment: judgement.comment(),
            reason: judgement.why_best().into(),
            better: better.map_or(Vec::new(), |line| shown(&line.pv).to_vec()),
            better_score: better.map(|line| line.score),
            refutation: judgement.refutation.clone(),
            is_moment: judgement.is_moment,
        }
    }
}

impl Annotation {
    /// Takes a review out of a record, move by move along the main line. A record that names no level has none.
    pub fn take_all(record: &mut Record) -> Vec<Option<Annotation>> {
        let level = record.tags.get(LEVEL_TAG).and_then(|tag| tag.split(' ').next()?.parse::<Level>().ok());
        let Some(level) = level else { return Vec::new() };
        let model = level.model().unwrap_or_else(|| Model::embedded(record.start.variant()));
        let mut position = record.start;
        let take = |node: &mut Node| {
            let annotation = Annotation::read(node, &position, &model).inspect(|_| erase(node, &position));
            position = position.after(node.mv);
            annotation
        };
        record.line.nodes.iter_mut().map(take).collect()
    }

    /// `None` also where somebody has rewritten the review's words, which are then theirs.
    fn read(node: &Node, position: &Position, model: &Model) -> Option<Annotation> {
        let (score, rest) = score_of(std::slice::from_ref(node), position)?;
        let comment = split_review(rest).0.trim();
        let mut annotation = Annotation {
            score,
            chances: model.of(score, position),
            verdict: Verdict::Good,
            comment: comment.into(),
            reason: String::new(),
            better: Vec::new(),
            better_score: None,
            refutation: Vec::new(),
            is_moment: false,
        };
        let Some(remark) = Remark::read(comment) else { return Some(annotation) };
        let better = position.parse_move(remark.better).ok()?;
        let line = node.variations.iter().rfind(|line| line.nodes.first().is_some_and(|first| first.mv == better));
        let (nodes, mut replies) = (line.map_or(&[][..], |line| &line.nodes), Game::new(position.after(node.mv)));
        annotation.verdict = remark.verdict;
        annotation.reason = comment.split_once(BETTER)?.1.split_once(':')?.1.trim().into();
        annotation.better = std::iter::once(better).chain(nodes.iter().skip(1).map(|node| node.mv)).collect();
        annotation.better_score = score_of(nodes, position).map(|(score, _)| score);
        let texts = command(node, REFUTATION).map_or("", |(texts, _)| texts).split_whitespace();
        annotation.refutation = texts.map(|text| replies.play_text(text).ok()).collect::<Option<_>>()?;
        annotation.is_moment = node.comments.iter().any(|comment| comment.contains(MOMENT));
        Some(annotation)
    }
}

/// What stands in a move's command of this name, and the rest of that comment.
fn command<'a>(node: &'a Node, name: &str) -> Option<(&'a str, &'a str)> {
    node.comments.iter().find_map(|comment| comment.split_once(name)?.1.split_once(']'))
}

/// The score of a line, and the text after the evaluation on its last move. It undoes `eval_after`.
fn score_of<'a>(line: &'a [Node], start: &Position) -> Option<(Score, &'a str)> {
    let (plies, sign) = (line.len() as i32, start.side_to_move().sign());
    let win_in = |left: i32, is_own: bool| Score::Mate(if is_own { left + (plies + 1) / 2 } else { -left - plies / 2 });
    let Some((eval, rest)) = command(line.last()?, EVAL) else {
        let end = line.iter().fold(*start, |position, node| position.after(node.mv));
        return (!end.has_legal_move()).then(|| (win_in(0, plies % 2 == 1), ""));
    };
    let score = match eval.strip_prefix('#') {
        Some(left) => {
            let left = sign * i32::from(left.parse::<i8>().ok().filter(|&left| left != 0)?);
            win_in(left.abs(), left > 0)
        }
        None => Score::Cp(sign * i32::from((eval.parse::<f64>().ok()? * f64::from(UNIT)).round() as i16)),
    };
    Some((score, rest))
}
