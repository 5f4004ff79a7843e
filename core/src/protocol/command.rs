//! The commands: their words, and what `help` says of them.

use super::Dialect;
use super::questions::{QUESTIONS, Question};
use super::split_word;
use crate::rules::excerpt;

/// What the first word of a line asks for.
#[derive(Clone, Copy)]
pub(super) enum Command {
    Hello(Dialect),
    IsReady,
    SetOption,
    NewGame,
    Position,
    Go,
    Stop,
    PonderHit,
    Quit,
    Draw,
    Help,
    /// Part of UCI, but of no use here.
    Ignored,
    Ask(&'static Question),
}

/// Each command's usage, which begins with its word, and its summary.
const COMMANDS: [(&str, &str, Command); 15] = [
    ("uci", "speak UCI, and list the options", Command::Hello(Dialect::Uci)),
    ("ugi", "speak UGI, and list the options", Command::Hello(Dialect::Ugi)),
    ("isready", "answer readyok", Command::IsReady),
    ("setoption name N [value V]", "set an option", Command::SetOption),
    ("ucinewgame", "forget the last game", Command::NewGame),
    ("uginewgame", "the same", Command::NewGame),
    ("position startpos|fen F [moves M ...]", "set the game", Command::Position),
    ("go [depth N] [movetime MS] ...", "search; also nodes, mate, infinite, perft N", Command::Go),
    ("stop", "end the search and give its move", Command::Stop),
    ("ponderhit", "the move pondered on was played", Command::PonderHit),
    ("quit", "leave", Command::Quit),
    ("d", "draw the board", Command::Draw),
    ("help", "show this list", Command::Help),
    ("debug on|off", "ignored; set RUST_LOG=debug for a log on standard error", Command::Ignored),
    ("register", "ignored", Command::Ignored),
];

fn all() -> impl Iterator<Item = (&'static str, &'static str, Command)> {
    let questions = QUESTIONS.iter().map(|question| (question.usage, question.summary, Command::Ask(question)));
    COMMANDS.into_iter().chain(questions)
}

impl Command {
    /// The command of a line with the rest of the line, and what is wrong with the line. As UCI asks,
    /// unknown words before one of its commands are skipped.
    pub fn find(line: &str) -> (Option<(Command, &str)>, Option<String>) {
        let (first, mut rest) = split_word(line);
        if let Some(command) = Command::named(first) {
            return (Some((command, rest)), None);
        }
        let (word, suggestion) = (excerpt(first), nearest(first));
        let misspelt = suggestion.map(|known| format!("unknown command '{word}' (did you mean {known}?)"));
        while !rest.is_empty() {
            let word;
            (word, rest) = split_word(rest);
            // Our own words, such as `fen` and `moves`, are also the arguments of a misspelt command.
            let is_uci = |command: &Command| !matches!(command, Command::Ask(_) | Command::Draw | Command::Help);
            if let Some(command) = Command::named(word).filter(is_uci) {
                return (Some((command, rest)), misspelt);
            }
        }
        (None, misspelt.or_else(|| Some(format!("unknown command '{word}'; 'help' lists the commands"))))
    }

    fn named(word: &str) -> Option<Command> {
        all().find(|(usage, ..)| split_word(usage).0.eq_ignore_ascii_case(word)).map(|(.., command)| command)
    }
}

/// The command that a word may be a misspelling of.
fn nearest(word: &str) -> Option<&'static str> {
    const MOST_TYPOS: usize = 2;
    let word = excerpt(word);
    let typos = |known: &&str| strsim::damerau_levenshtein(known, &word);
    all()
        .map(|(usage, ..)| split_word(usage).0)
        .min_by_key(typos)
        .filter(|known| typos(known) <= MOST_TYPOS.min(known.len() / 2))
}

pub(super) fn help() -> String {
    let width = all().map(|(usage, ..)| usage.len()).max().unwrap_or_default();
    let lines: Vec<_> = all().map(|(usage, summary, _)| format!("  {usage:width$}  {summary}")).collect();
    format!("Commands; try 'position startpos', then 'go movetime 1000':\n{}", lines.join("\n"))
}

/// The name and the value in `name N [value V]`. Either may hold spaces.
pub(super) fn name_and_value(text: &str) -> Result<(String, &str), String> {
    let (keyword, mut rest) = split_word(text);
    let mut name = Vec::new();
    while !rest.is_empty() {
        let word;
        (word, rest) = split_word(rest);
        if word.eq_ignore_ascii_case("value") {
            break;
        }
        name.push(word);
    }
    if !keyword.eq_ignore_ascii_case("name") || name.is_empty() {
        return Err("expected 'setoption name N value V', as in 'setoption name Hash value 64'".into());
    }
    Ok((name.join(" "), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_values_may_hold_spaces() {
        assert_eq!(name_and_value("name Move \t Overhead value 30"), Ok(("Move Overhead".into(), "30")));
        assert_eq!(name_and_value("name Rules value my  value of.toml"), Ok(("Rules".into(), "my  value of.toml")));
        assert_eq!(name_and_value("name Clear Hash"), Ok(("Clear Hash".into(), "")));
        assert!(name_and_value("Hash value 1").is_err() && name_and_value("name value 1").is_err());
    }
}
