//! A review written into the game's own record, in place of an earlier one.

use dualchess_core::eval::UNIT;
use dualchess_core::explain::shown;
use dualchess_core::record::pgn::{Line, Node, Record};
use dualchess_core::rules::{Cell, Move, Position, Side, Spelling};
use dualchess_core::search::Score;

use super::{Judgement, Review, Verdict};

const ANNOTATOR: &str = "dualchess";

/// The command from which PGN viewers draw their graphs. A move has one, so ours replaces any other.
pub const EVAL: &str = "[%eval ";
/// Says that the move had its mark before the review agreed with it, so a later review must leave it.
const OWN_MARK: &str = "[%mark own]";
/// Marks one of the moves that decided the game.
pub(super) const MOMENT: &str = "[%moment]";
/// Lists the replies that win a tower.
pub(super) const REFUTATION: &str = "[%refutation ";
pub(super) const BETTER: &str = "Better is ";
/// A review writes one remark on a move. Each that is erased costs a look at all the move's variations.
const MOST_REMARKS: usize = 4;

/// The glyphs from `!` to `?!`, of which a move has at most one.
const GRADES: std::ops::RangeInclusive<u8> = 1..=6;

impl Review {
    /// Adds to the record of the game, and keeps all that it had but for evaluations and an earlier review.
    pub fn annotate(&self, record: &mut Record) {
        match record.tags.get("Annotator") {
            Some(names) if names.contains(ANNOTATOR) => {}
            None | Some("" | "?") => record.tags.set("Annotator", ANNOTATOR),
            Some(names) => record.tags.set("Annotator", format!("{names}, {ANNOTATOR}")),
        }
        self.tags().iter().for_each(|(name, value)| record.tags.set(name, value));
        for (node, judgement) in record.line.nodes.iter_mut().zip(&self.moves) {
            erase(node, &judgement.position);
            write(node, judgement);
        }
    }
}

fn write(node: &mut Node, judgement: &Judgement) {
    let Judgement { played, best, side, verdict, .. } = judgement;
    let mut words = Vec::from_iter(eval_after(1, played.line.score, *side));
    if let Some(glyph) = verdict.glyph() {
        words.push(judgement.comment());
        words.extend(commands(&judgement.position.after(played.mv()), &judgement.refutation, judgement.is_moment));
        if node.glyphs.contains(&glyph) {
            words.push(OWN_MARK.into());
        } else if !node.glyphs.iter().any(|glyph| GRADES.contains(glyph)) {
            node.glyphs.insert(0, glyph);
        }
        let mut better = Line::from_moves(shown(&best.line.pv));
        eval_after(better.nodes.len(), best.line.score, *side).into_iter().for_each(|eval| better.comment(eval));
        node.variations.push(better);
    }
    node.comments.extend((!words.is_empty()).then(|| words.join(" ")));
}

/// The commands that follow the words on an error, which has led to the position `after`.
pub fn commands(after: &Position, refutation: &[Move], is_moment: bool) -> impl Iterator<Item = String> {
    let replies = after.spell_line(refutation, Spelling::Marked).join(" ");
    (!replies.is_empty()).then(|| format!("{REFUTATION}{replies}]")).into_iter().chain(is_moment.then(|| MOMENT.into()))
}

/// The command for the position some plies into a line. Its score is White's, and `#N` counts the
/// winner's moves that are still to come. A game that is over gets none.
pub fn eval_after(plies: usize, score: Score, mover: Side) -> Option<String> {
    match score {
        Score::Cp(score) => Some(format!("{EVAL}{:.2}]", f64::from(mover.sign() * score) / f64::from(UNIT))),
        Score::Mate(moves) => {
            let made = if moves > 0 { plies.div_ceil(2) } else { plies / 2 };
            let left = moves.abs() - made as i32;
            (left > 0).then(|| format!("{EVAL}#{}]", mover.sign() * moves.signum() * left))
        }
    }
}

/// Removes evaluations and what a review has written, also where an editor has joined those with
/// other comments.
pub(super) fn erase(node: &mut Node, position: &Position) {
    let is_own_mark = node.comments.iter().any(|comment| comment.contains(OWN_MARK));
    let mut remarks = 0;
    for whole in std::mem::take(&mut node.comments) {
        let (mut comment, mut rest) = (String::new(), &whole[..]);
        while let Some((before, after)) = split_at_eval(rest) {
            let (review, after) = split_review(after);
            if let Some(Remark { verdict, better, .. }) =
                Remark::read(review.trim_start()).filter(|_| remarks < MOST_REMARKS)
            {
                remarks += 1;
                node.glyphs.retain(|&glyph| is_own_mark || Some(glyph) != verdict.glyph());
                let is_ours = |line: &Line| is_untouched(line, position, better);
                node.variations.iter().rposition(is_ours).map(|index| node.variations.remove(index));
            }
            append(&mut comment, before);
            rest = after;
        }
        let comment = if rest.len() == whole.len() { whole.clone() } else { joined(&comment, rest) };
        let comment = [OWN_MARK, MOMENT, REFUTATION].into_iter().fold(comment, without);
        node.comments.extend((!comment.is_empty()).then_some(comment));
    }
}

/// The text after an evaluation: a review's words on an error, if it begins with those, and the rest.
pub fn split_review(text: &str) -> (&str, &str) {
    // A remark holds no command, so a comment with many is still read only once.
    let words = text.split_once("[%").map_or(text, |(words, _)| words);
    text.split_at(Remark::read(words.trim_start()).map_or(0, |remark| words.len() - remark.rest.len()))
}

/// A comment without the first command that begins like this.
fn without(comment: String, command: &str) -> String {
    let parts = comment.find(command).and_then(|at| Some((&comment[..at], comment[at..].split_once(']')?.1)));
    parts.map(|(before, after)| joined(before, after)).unwrap_or(comment)
}

fn append(comment: &mut String, words: &str) {
    if !words.trim().is_empty() {
        comment.extend([if comment.is_empty() { "" } else { " " }, words.trim()]);
    }
}

fn joined(before: &str, after: &str) -> String {
    format!("{} {}", before.trim_end(), after.trim_start()).trim().to_owned()
}

/// The text before and after the first evaluation.
fn split_at_eval(comment: &str) -> Option<(&str, &str)> {
    let (before, rest) = comment.split_once(EVAL)?;
    Some((before, rest.split_once(']')?.1))
}

/// Whether a variation is the better line as a review wrote it, with nothing added since.
fn is_untouched(line: &Line, position: &Position, better: &str) -> bool {
    let ([first, ..], [earlier @ .., last]) = (&line.nodes[..], &line.nodes[..]) else { return false };
    let mut bare = Line::from_moves(&line.nodes.iter().map(|node| node.mv).collect::<Vec<_>>());
    let ends_as_ours = match &last.comments[..] {
        [comment] => split_at_eval(comment) == Some(("", "")),
        [] => !line.nodes.iter().fold(*position, |position, node| position.after(node.mv)).has_legal_move(),
        _ => false,
    };
    bare.nodes[earlier.len()].comments.clone_from(&last.comments);
    ends_as_ours && *line == bare && position.parse_move(better) == Ok(first.mv)
}

/// What [`Judgement::comment`] says of an error: `Mistake (52% to 38%). Why. Better is MOVE: Why.`
#[derive(Clone, Copy)]
pub(super) struct Remark<'a> {
    pub verdict: Verdict,
    /// Empty if someone has rewritten the sentences, which then stay.
    pub better: &'a str,
    /// The text that is not the review's.
    rest: &'a str,
}

/// The text after the first sentence. The dot of a move number, as in `2. Bc1+e1`, ends none.
fn after_sentence(text: &str) -> &str {
    let ends_sentence = |&(before, after): &(&str, &str)| {
        let is_number = before.rsplit(' ').next().is_some_and(|word| word.trim_end_matches('.').parse::<u32>().is_ok());
        !(is_number && after.get(1..3).and_then(Cell::parse).is_some())
    };
    text.match_indices(". ")
        .map(|(at, _)| (&text[..at], &text[at + 2..]))
        .find(ends_sentence)
        .map_or("", |(_, rest)| rest)
}

impl<'a> Remark<'a> {
    pub fn read(text: &'a str) -> Option<Remark<'a>> {
        let (name, rest) = text.split_once(" (")?;
        let verdict =
            [Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder].into_iter().find(|v| v.name() == name)?;
        let (chances, rest) = rest.split_once("%).")?;
        chances.split_once("% to ").filter(|(from, to)| from.parse::<u8>().is_ok() && to.parse::<u8>().is_ok())?;

        let advice = [rest.trim_start(), after_sentence(rest)].into_iter().find_map(|text| text.strip_prefix(BETTER));
        Some(match advice.and_then(|advice| advice.split_once(':')) {
            Some((better, reason)) => Remark { verdict, better, rest: after_sentence(reason) },
            None => Remark { verdict, better: "", rest },
        })
    }
}
