//! The commands that ask about the position, each answered by one line.

mod evaluation;
mod moves;
mod state;
mod strategy;

pub(super) use state::status_text;

use super::split_word;
use crate::engine::Adviser;
use crate::rules::excerpt;

/// The rest of the answer's line, or why there is none.
type Answer = Result<String, String>;

pub(super) struct Question {
    /// Its word, then its arguments.
    pub usage: &'static str,
    pub summary: &'static str,
    answer: fn(&mut Adviser, &str) -> Answer,
}

pub(super) static QUESTIONS: &[Question] = &[
    question("query p1turn|gameover|result", "UGI's questions", state::query),
    question("fen", "the position", state::fen),
    question("status", "whose turn it is, and the result", state::status),
    question("rules", "the variant's parameters", state::rules),
    question("moves [CELL]", "the legal moves, or those from one cell", moves::list),
    question("next [PREFIX]", "how the beginning of a move can go on", moves::next),
    question("describe MOVE", "a move's route and result, or why it is illegal", moves::describe),
    question("field", "the force field, cell by cell", evaluation::field),
    question("balance", "White's hits less Black's, cell by cell", evaluation::balance),
    question("extrema", "the field's peaks and troughs", evaluation::extrema),
    question("eval", "the static score and its terms", evaluation::eval),
    question("ratings [N]", "every move's rating, or the best N", strategy::ratings),
    question("threats", "the towers that could be taken", strategy::threats),
    question("dangers", "the opponent's most dangerous moves, and their answers", strategy::dangers),
    question("plan", "the global and the local plan", strategy::plan),
    question("worth", "what each tower and cell is worth to the evaluation", strategy::worth),
    question("book", "the opening book's moves, best first", strategy::book),
    question("analysis", "the best line, with field, worth, ratings, threats, dangers and plan", strategy::analysis),
    question("explain MOVE", "the reasons for and against a move", strategy::explain),
    question("compare MOVE MOVE", "why one move and not the other", strategy::compare),
];

const fn question(usage: &'static str, summary: &'static str, answer: fn(&mut Adviser, &str) -> Answer) -> Question {
    Question { usage, summary, answer }
}

impl Question {
    pub fn ask(&self, adviser: &mut Adviser, argument: &str) -> Answer {
        match split_word(self.usage) {
            (word, "") if !argument.is_empty() => {
                Err(format!("{word} takes no argument, but got '{}'", excerpt(argument)))
            }
            (_, wanted) if argument.is_empty() && !wanted.is_empty() && !wanted.starts_with('[') => {
                Err(format!("expected '{}'", self.usage))
            }
            _ => (self.answer)(adviser, argument),
        }
    }

    /// The word with which the answer begins.
    pub fn answer_word(&self) -> &'static str {
        match split_word(self.usage).0 {
            "query" => "response",
            word => word,
        }
    }
}

fn json(value: impl serde::Serialize) -> Answer {
    serde_json::to_string(&value).map_err(|error| error.to_string())
}
