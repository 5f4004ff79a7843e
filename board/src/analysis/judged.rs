//! What a review has said of one move, as an analysis stores it, shows it and writes it into PGN.

use anyhow::Result;
use dualchess_core::record::pgn::{Line, Node};
use dualchess_core::rules::{Game, Move, Position, Spelling};
use dualchess_core::search::Score;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::coach::refutation_view;
use super::{Evaluation, for_white};
use crate::moves::{Ply, Voice};
use crate::review::{Annotation, Verdict, commands, eval_after};

#[derive(Serialize, Deserialize)]
pub struct Judged {
    /// White's, after the move.
    pub score: Score,
    pub chances: f64,
    pub verdict: Verdict,
    pub comment: String,
    /// What speaks for the best move.
    pub reason: String,
    /// The better line, if the move was an error.
    pub best: Vec<String>,
    /// The mover's, for that line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best_score: Option<Score>,
    /// The replies that win a tower.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refutation: Vec<String>,
    /// Whether it is one of the moves that decided the game.
    #[serde(default)]
    pub moment: bool,
    /// Only while the review is not finished: what it needs to go on from here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found: Option<Found>,
}

/// The best line of the position before a move.
#[derive(Serialize, Deserialize)]
pub struct Found {
    pub score: Score,
    pub line: Vec<String>,
}

impl Judged {
    pub fn new(before: &Position, mv: Move, annotation: Annotation) -> Judged {
        let Evaluation { score, chances } =
            Evaluation::new(before.side_to_move(), annotation.score, annotation.chances);
        Judged {
            score,
            chances,
            verdict: annotation.verdict,
            comment: annotation.comment,
            reason: annotation.reason,
            best: before.spell_line(&annotation.better, Spelling::Marked),
            best_score: annotation.better_score,
            refutation: before.after(mv).spell_line(&annotation.refutation, Spelling::Marked),
            moment: annotation.is_moment,
            found: None,
        }
    }

    /// The better line and the refutation, if they can be played.
    pub fn lines(&self, before: &Position, mv: Move) -> Result<[Vec<Move>; 2]> {
        let read = |start: Position, texts: &[String]| {
            let mut game = Game::new(start);
            texts.iter().map(|text| game.play_text(text)).collect::<Result<Vec<_>, _>>()
        };
        Ok([read(*before, &self.best)?, read(before.after(mv), &self.refutation)?])
    }

    /// For the page, with all that it needs to draw both lines.
    pub fn view(&self, before: &Position, mv: Move) -> Result<Value> {
        let ([best, refutation], mut view) = (self.lines(before, mv)?, json!(self));
        view["best"] = json!(Ply::line(before, &best, Voice::Report(None)));
        view["loss"] = json!(refutation_view(&before.after(mv), &refutation));
        Ok(view)
    }

    /// As `review` writes it: the score, and for an error its glyph, the reasons and the better line.
    pub fn write(&self, node: &mut Node, before: &Position) -> Result<()> {
        let ([best, refutation], mover) = (self.lines(before, node.mv)?, before.side_to_move());
        let mut words = Vec::from_iter(eval_after(1, for_white(mover, self.score), mover));
        if let Some(&better) = best.first() {
            words.push(self.comment.trim().into());
            words.extend(commands(&before.after(node.mv), &refutation, self.moment));
            if node.glyphs.is_empty() {
                node.glyphs.extend(self.verdict.glyph());
            }
            if node.variations.iter().all(|line| line.nodes[0].mv != better) {
                let mut line = Line::from_moves(&best);
                let eval = self.best_score.and_then(|score| eval_after(best.len(), score, mover));
                eval.into_iter().for_each(|eval| line.comment(eval));
                node.variations.push(line);
            }
        }
        node.comments.extend((!words.is_empty()).then(|| words.join(" ")));
        Ok(())
    }
}
