//! One move, compared with the best.

use dualchess_core::engine::{Adviser, Options, Setup, unsearched_reasons};
use dualchess_core::explain::{Chances, Reason};
use dualchess_core::rules::Spelling::{Marked, Wire};
use dualchess_core::rules::{Game, Move, Position, Side};
use dualchess_core::search::{Limits, Line, StopHandle};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Level, Verdict, refutation};

/// A side with less than this expected result has as good as lost.
const HOPELESS: f64 = 0.02;

/// The searches behind an error's reasons are shares of these nodes, or of the review's if it has fewer.
const REASON_NODES: u64 = 40_000;

pub struct Judgement {
    /// From 1.
    pub ply: usize,
    pub side: Side,
    /// Before the move.
    pub position: Position,
    pub played: Choice,
    pub best: Choice,
    /// The expected result that the move gives away, from 0 to 1.
    pub lost: f64,
    pub verdict: Verdict,
    /// Whether it was offered in a swap or drawn by lot.
    pub is_opening: bool,
    /// If it is an error that loses a tower, the replies up to the take.
    pub refutation: Vec<Move>,
    /// Whether it is one of the few moves that decided the game.
    pub is_moment: bool,
}

/// A move and what comes of it, for the side that makes it.
#[derive(Clone)]
pub struct Choice {
    pub line: Line,
    pub chances: Chances,
    pub reasons: Vec<Reason>,
}

/// The expected result that `played` gives away against `best`, from 0 to 1, and its grade.
pub(super) fn grade(game: &Game, best: &Line, played: &Line, options: &Options, level: Level) -> (f64, Verdict) {
    let [most, left] = [best, played].map(|line| level.chances(options, game, line).expected());
    // Chances come in thousandths and a draw counts half, so this only removes rounding errors.
    let lost = ((most - left).max(0.0) * 2000.0).round() / 2000.0;
    let gives_away = !refutation(game.position(), best, played, false).is_empty();
    (lost, Verdict::for_losing(lost).max(if gives_away { Verdict::Mistake } else { Verdict::Good }))
}

/// The reasons of the played move and of the best.
fn searched_reasons(
    game: &Game,
    lines: [&Line; 2],
    options: &Options,
    limits: &Limits,
    chances: &dyn Fn(&Line) -> Chances,
) -> [Vec<Reason>; 2] {
    let nodes = limits.nodes.map_or(REASON_NODES, |nodes| nodes.min(REASON_NODES));
    let mut setup = Setup::new(options.clone());
    setup.set_game(game.clone());
    let mut adviser = Adviser::given(&setup, lines.map(Line::clone).into(), nodes, &StopHandle::default());
    lines.map(|line| adviser.reasons_by(line, chances))
}

impl Choice {
    pub fn mv(&self) -> Move {
        self.line.pv[0]
    }

    fn sentences(&self, favours: bool) -> impl Iterator<Item = &Reason> {
        self.reasons.iter().filter(move |reason| reason.favours == favours)
    }
}

impl Judgement {
    /// `best` counts only if it scores more than `played`.
    pub(super) fn new(
        game: &Game,
        played: &Line,
        best: &Line,
        options: &Options,
        limits: &Limits,
        level: Level,
    ) -> Judgement {
        let best = if best.pv[0] != played.pv[0] && best.score.value() > played.score.value() { best } else { played };
        let (lost, verdict) = grade(game, best, played, options, level);
        let verdict = if best == played { Verdict::Best } else { verdict };
        let refutation = verdict.is_error().then(|| refutation(game.position(), best, played, true).to_vec());
        let chances = |line: &Line| level.chances(options, game, line);
        // Only an error is worth further searches.
        let [of_played, of_best] = match verdict.is_error() {
            true => searched_reasons(game, [played, best], options, limits, &chances),
            false if best == played => {
                let reasons = unsearched_reasons(game, [played; 2], &chances);
                [reasons.clone(), reasons]
            }
            false => [played, best].map(|line| unsearched_reasons(game, [line, best], &chances)),
        };
        let choice = |line: &Line, reasons| Choice { chances: chances(line), reasons, line: line.clone() };
        let (played, best) = (choice(played, of_played), choice(best, of_best));
        let position = *game.position();
        let (ply, side) = (game.moves().len() + 1, position.side_to_move());
        let refutation = refutation.unwrap_or_default();
        Judgement { ply, side, position, played, best, lost, verdict, is_opening: false, refutation, is_moment: false }
    }

    pub(super) fn of_opening(
        game: &Game,
        played: &Line,
        options: &Options,
        limits: &Limits,
        level: Level,
    ) -> Judgement {
        Judgement {
            verdict: Verdict::Good,
            is_opening: true,
            ..Judgement::new(game, played, played, options, limits, level)
        }
    }

    /// Whether the game was still open, before the move or after it.
    pub(super) fn matters(&self) -> bool {
        self.best.chances.expected() > HOPELESS && self.played.chances.expected() < 1.0 - HOPELESS
    }

    /// White's chances after the move.
    pub fn white_chances(&self) -> Chances {
        if self.side == Side::White { self.played.chances } else { self.played.chances.opposite() }
    }

    /// The main thing against an error, or for any other move.
    pub fn headline(&self) -> Option<&str> {
        let fitting = self.played.sentences(!self.verdict.is_error()).next();
        fitting.or(self.played.reasons.first()).map(|reason| reason.sentence.as_str())
    }

    /// What the best move has to offer: if there is such a thing, of a kind that the played one lacks.
    pub fn why_best(&self) -> &str {
        let is_missed = |reason: &&Reason| self.played.reasons.iter().all(|own| own.kind != reason.kind);
        let mut reasons = self.best.sentences(true).filter(is_missed).chain(self.best.sentences(true));
        reasons.next().map_or("", |reason| &reason.sentence)
    }

    /// The judgement in a sentence or a few.
    pub fn comment(&self) -> String {
        if self.is_opening {
            return "An opening move that was offered, drawn or taken from a book, and so is not judged.".into();
        }
        let headline = self.headline().unwrap_or_default();
        if !self.verdict.is_error() {
            return headline.into();
        }
        let [from, to] = [&self.best, &self.played].map(|choice| 100.0 * choice.chances.expected());
        let grade = format!("{} ({from:.0}% to {to:.0}%).", self.verdict.name());
        let better = format!("Better is {}: {}", self.position.spell(self.best.mv(), Marked), self.why_best());
        [&grade, headline, &better].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Judgement { position, played, best, .. } = self;
        let object = json!({
            "ply": self.ply,
            "side": self.side,
            "fen": position.to_string(),
            "move": position.spell(played.mv(), Wire),
            "marked": position.spell(played.mv(), Marked),
            "score": played.line.score,
            "chances": played.chances,
            "best": position.spell(best.mv(), Wire),
            "best_marked": position.spell(best.mv(), Marked),
            "best_score": best.line.score,
            "best_chances": best.chances,
            "lost": self.lost,
            "verdict": self.verdict,
            "comment": self.comment(),
            "reasons": played.reasons,
            "best_reasons": best.reasons,
            "line": position.spell_line(&played.line.pv, Wire),
            "refutation": position.after(played.mv()).spell_line(&self.refutation, Wire),
            "best_line": position.spell_line(&best.line.pv, Wire),
        });
        object.serialize(serializer)
    }
}
