//! One move, compared with the best.

use dualchess_core::engine::{Engine, EngineError};
use dualchess_core::explain::{Chances, Reason, reasons};
use dualchess_core::rules::Spelling::{Marked, Wire};
use dualchess_core::rules::{Game, Move, Position, Side};
use dualchess_core::search::StopHandle;
use dualchess_core::search::{Limits, Line, Score};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Verdict;

/// A side with less than this expected result has as good as lost.
const HOPELESS: f64 = 0.02;

pub(crate) struct Judgement {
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
}

/// A move and what comes of it, for the side that makes it.
#[derive(Clone)]
pub(crate) struct Choice {
    pub line: Line,
    pub chances: Chances,
    pub reasons: Vec<Reason>,
}

impl Choice {
    /// Every search starts from an empty table, so the result is the same on any thread.
    fn search(engine: &mut Engine, game: &Game, limits: &Limits) -> Result<Choice, EngineError> {
        engine.setup.set_new_game(game.clone());
        let line = engine
            .search(limits, &StopHandle::default())?
            .lines
            .into_iter()
            .next()
            .expect("a move was played here, so one is legal");
        let mut after = game.clone();
        after.push(line.pv[0]);
        let at_the_end = after.outcome().map(|outcome| Chances::at_the_end(outcome, game.position().side_to_move()));
        let chances = at_the_end.unwrap_or_else(|| Chances::of(line.score, game.position()));
        Ok(Choice { chances, reasons: reasons(game, &line), line })
    }

    pub fn mv(&self) -> Move {
        self.line.pv[0]
    }

    /// Greater is better.
    fn merit(&self) -> (i32, i32) {
        match self.line.score {
            Score::Cp(score) => (0, score),
            Score::Mate(moves) => (moves.signum(), -moves),
        }
    }

    fn sentences(&self, favours: bool) -> impl Iterator<Item = &Reason> {
        self.reasons.iter().filter(move |reason| reason.favours == favours)
    }
}

impl Judgement {
    /// Both moves are searched from the same position, so that their scores can be compared.
    pub(super) fn search(engine: &mut Engine, game: Game, mv: Move, limits: &Limits) -> Result<Judgement, EngineError> {
        let found = Choice::search(engine, &game, limits)?;
        let played = match found.mv() == mv {
            true => found.clone(),
            false => Choice::search(engine, &game, &limits.among(vec![mv]))?,
        };
        let best = if played.merit() >= found.merit() { played.clone() } else { found };
        // Chances come in thousandths and a draw counts half, so this only removes rounding errors.
        let lost = ((best.chances.expected() - played.chances.expected()).max(0.0) * 2000.0).round() / 2000.0;
        let verdict = if best.mv() == mv { Verdict::Best } else { Verdict::for_losing(lost) };
        let position = *game.position();
        Ok(Judgement {
            ply: game.moves().len() + 1,
            side: position.side_to_move(),
            position,
            played,
            best,
            lost,
            verdict,
        })
    }

    /// Whether the game was still open, before the move or after it.
    pub(super) fn matters(&self) -> bool {
        self.best.chances.expected() > HOPELESS && self.played.chances.expected() < 1.0 - HOPELESS
    }

    /// White's chances after the move.
    pub(super) fn white_chances(&self) -> Chances {
        if self.side == Side::White { self.played.chances } else { self.played.chances.opposite() }
    }

    /// The main thing against an error, or for any other move.
    pub(super) fn headline(&self) -> Option<&str> {
        self.played.sentences(!self.verdict.is_error()).next().map(|reason| reason.sentence.as_str())
    }

    /// What the best move has to offer: if there is such a thing, of a kind that the played one lacks.
    pub(crate) fn why_best(&self) -> &str {
        let is_missed = |reason: &&Reason| self.played.reasons.iter().all(|own| own.kind != reason.kind);
        let mut reasons = self.best.sentences(true).filter(is_missed).chain(self.best.sentences(true));
        reasons.next().map_or("", |reason| &reason.sentence)
    }

    /// The judgement in a sentence or a few.
    pub fn comment(&self) -> String {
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
            "best_line": position.spell_line(&best.line.pv, Wire),
        });
        object.serialize(serializer)
    }
}
