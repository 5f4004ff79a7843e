//! All that the engine has to say about one position, and its one JSON form.

use serde::{Serialize, Serializer};

use super::{Adviser, Setup};
use crate::book::BookMove;
use crate::eval::Worth;
use crate::eval::threats::Threat;
use crate::explain::{Chances, Danger, Model, Plan, Reason};
use crate::field::Extrema;

use crate::ratings::Rating;
use crate::rules::Spelling::Wire;
use crate::rules::{Outcome, Position};
use crate::search::{Line, Report, Score};
use crate::solve::Ending;

/// The engine's view of a position. Scores and chances are the side to move's.
///
/// It serializes to the JSON of `dualchess analyse --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The position that it is about.
    pub position: Position,
    /// How the game has ended. A finished game has no ratings, threats, dangers, plan or book moves.
    pub outcome: Option<Outcome>,
    /// The search, with its best lines.
    pub report: Report,
    /// The best line's score, or the result of a finished game.
    pub score: Score,
    /// The chances that go with that score.
    pub chances: Chances,
    /// For and against the best move, the weightiest first.
    pub reasons: Vec<Reason>,
    /// The force on each cell from a1, rank by rank; White's is positive.
    pub field: Vec<i32>,
    /// Where that force is greatest.
    pub extrema: Extrema,
    /// What each tower and each empty cell is worth to the evaluation in use.
    pub worth: Worth,
    /// The best-rated move of each operation, the best first.
    pub ratings: Vec<Rating>,
    /// The towers of either side that could be taken, the gravest first.
    pub threats: Vec<Threat>,
    /// What the opponent would do if it were to move, the worst first.
    pub dangers: Vec<Danger>,
    /// What the side to move should aim for.
    pub plan: Option<Plan>,
    /// The opening book's moves, the best first.
    pub book: Vec<BookMove>,
    /// What a tablebase knows.
    #[doc(hidden)]
    pub ending: Option<Ending>,
    model: Model,
    line_chances: Vec<Chances>,
}

impl Analysis {
    /// The chances that go with any score in this position, such as another line's.
    pub fn chances_of(&self, score: Score) -> Chances {
        self.model.of(score, &self.position)
    }

    /// The chances of one of the report's lines. Unlike its score, they know of a draw that is certain.
    pub fn chances_of_line(&self, line: &Line) -> Chances {
        let known = self.report.lines.iter().zip(&self.line_chances).find(|(known, _)| *known == line);
        known.map_or_else(|| self.chances_of(line.score), |(_, &chances)| chances)
    }

    /// The result of a search alone, without the parts that take further work.
    #[doc(hidden)]
    pub fn brief(setup: &Setup, report: Report) -> Analysis {
        let (game, position, outcome) = (setup.game(), *setup.position(), setup.game().outcome());
        let tablebase = setup.options().tablebase().filter(|_| outcome.is_none());
        let ending = tablebase.and_then(|tablebase| tablebase.best_line(game)).map(|(ending, _)| ending);
        let score = match (outcome, report.lines.first()) {
            (None, Some(best)) => best.score,
            (Some(outcome), _) if outcome.winner().is_some() => Score::Mate(0),
            _ => Score::Cp(0),
        };
        let model = setup.options().chances_model(position.variant());
        let line_chances: Vec<_> = report.lines.iter().map(|line| setup.options().chances_of(game, line)).collect();
        let chances = match outcome {
            Some(outcome) => Chances::at_the_end(outcome, position.side_to_move()),
            None if ending == Some(Ending::Draw) => Chances::DRAWN,
            None => line_chances.first().copied().unwrap_or_else(|| model.of(score, &position)),
        };
        let (reasons, field, extrema, worth, ratings, threats, dangers, plan, book) = Default::default();
        Analysis {
            position,
            outcome,
            report,
            score,
            chances,
            reasons,
            field,
            extrema,
            worth,
            ratings,
            threats,
            dangers,
            plan,
            book,
            ending,
            model,
            line_chances,
        }
    }
}

impl Adviser<'_> {
    /// Everything at once.
    pub fn analysis(&mut self) -> Analysis {
        // The plan comes first, since the search of a style's move may change what is best.
        let plan = self.plan();
        let brief = Analysis::brief(self.setup, self.report());
        let mut analysis = Analysis { field: self.field(), extrema: self.extrema(), worth: self.worth(), ..brief };
        if analysis.outcome.is_none() {
            (analysis.ratings, analysis.threats) = (self.best_of_each_operation(), self.threats());
            (analysis.dangers, analysis.plan) = (self.dangers(), plan);
            analysis.book = self.book();
        }
        Analysis { reasons: self.reasons(), ..analysis }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    fen: String,
    variant: String,
    outcome: Option<String>,
    bestmove: Option<String>,
    score: Score,
    chances: Chances,
    depth: u32,
    nodes: u64,
    lines: Vec<JsonLine>,
    reasons: &'a [Reason],
    ratings: &'a [Rating],
    threats: &'a [Threat],
    dangers: &'a [Danger],
    plan: &'a Option<Plan>,
    field: &'a [i32],
    extrema: &'a Extrema,
    worth: &'a Worth,
    tablebase: Option<JsonEnding>,
    book: &'a [BookMove],
}

#[derive(Serialize)]
struct JsonLine {
    score: Score,
    chances: Chances,
    pv: Vec<String>,
    lower_bound: bool,
}

#[derive(Serialize)]
struct JsonEnding {
    result: &'static str,
    plies: Option<u8>,
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Analysis { position, report, .. } = self;
        let line = |line: &Line| JsonLine {
            score: line.score,
            chances: self.chances_of_line(line),
            pv: position.spell_line(&line.pv, Wire),
            lower_bound: line.is_lower_bound,
        };
        let ending = |ending| {
            let result = match ending {
                Ending::Win(_) => "win",
                Ending::Loss(_) => "loss",
                Ending::Draw => "draw",
            };
            JsonEnding { result, plies: ending.plies() }
        };
        let json = Json {
            fen: position.to_string(),
            variant: position.variant().to_string(),
            outcome: self.outcome.map(|outcome| outcome.to_string()),
            bestmove: report.best_move().map(|mv| position.spell(mv, Wire)),
            score: self.score,
            chances: self.chances,
            depth: report.depth,
            nodes: report.nodes,
            lines: report.lines.iter().map(line).collect(),
            reasons: &self.reasons,
            ratings: &self.ratings,
            threats: &self.threats,
            dangers: &self.dangers,
            plan: &self.plan,
            field: &self.field,
            extrema: &self.extrema,
            worth: &self.worth,
            tablebase: self.ending.map(ending),
            book: &self.book,
        };
        json.serialize(serializer)
    }
}
