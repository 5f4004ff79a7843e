//! What an engine says, boiled down to the few messages that a match waits for.

use std::io::{BufRead, BufReader, Read};
use std::time::Instant;

use dualchess_core::record::pgn::Note;
use dualchess_core::search::Score;

/// The most bytes in one line of output.
const LINE_LIMIT: u64 = 1 << 20;
/// The most bytes of output for one move.
const MOVE_LIMIT: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Message {
    Name(String),
    Option(String),
    /// `uciok` or `ugiok`.
    Greeted,
    Ready,
    /// The text of an `info string error`.
    Complaint(String),
    /// The move as written, the last score and depth before it, and when it arrived.
    BestMove(String, Note, Instant),
    /// Which limit the output has passed. Nothing follows.
    Flood(String),
}

/// Reads an engine's output until it ends, floods, or `deliver` returns false.
pub(super) fn listen(output: impl Read, mut deliver: impl FnMut(Message) -> bool) {
    let mut output = BufReader::with_capacity(1 << 16, output);
    let (mut line, mut note, mut size) = (Vec::new(), Note::default(), 0);
    while let Ok(length @ 1..) = output.by_ref().take(LINE_LIMIT + 1).read_until(b'\n', &mut line) {
        size += length;
        let message = if length as u64 > LINE_LIMIT {
            Some(Message::Flood(format!("a line of more than {} MiB", LINE_LIMIT >> 20)))
        } else if size > MOVE_LIMIT {
            Some(Message::Flood(format!("more than {} MiB for one move", MOVE_LIMIT >> 20)))
        } else {
            understand(&String::from_utf8_lossy(&line), &mut note)
        };
        line.clear();
        let Some(message) = message else { continue };
        let is_last = matches!(message, Message::Flood(_));
        if matches!(message, Message::BestMove(..)) {
            size = 0;
        }
        if !deliver(message) || is_last {
            return;
        }
    }
}

fn understand(line: &str, note: &mut Note) -> Option<Message> {
    let mut words = line.trim_start_matches('\u{feff}').split_whitespace().peekable();
    let joined = |words: &mut dyn Iterator<Item = &str>| words.collect::<Vec<_>>().join(" ");
    match (words.next()?, words.peek().copied()) {
        ("bestmove", mv) => {
            Some(Message::BestMove(mv.unwrap_or_default().into(), std::mem::take(note), Instant::now()))
        }
        ("readyok", _) => Some(Message::Ready),
        ("uciok" | "ugiok", _) => Some(Message::Greeted),
        ("id", Some("name")) => Some(Message::Name(joined(&mut words.skip(1)))),
        ("option", Some("name")) => {
            Some(Message::Option(joined(&mut words.skip(1).take_while(|&word| word != "type"))))
        }
        ("info", Some("string")) => {
            let is_error = words.nth(1)?.trim_end_matches(':').eq_ignore_ascii_case("error");
            is_error.then(|| Message::Complaint(joined(&mut words)))
        }
        ("info", _) => {
            *note = after_info(*note, words).unwrap_or(*note);
            None
        }
        _ => None,
    }
}

/// `None` for a line that does not give the best line's exact score.
fn after_info<'a>(earlier: Note, mut words: impl Iterator<Item = &'a str>) -> Option<Note> {
    let mut said = Note::default();
    while let Some(word) = words.next() {
        match word {
            "depth" => said.depth = words.next()?.parse().ok(),
            "cp" => said.score = words.next()?.parse().ok().map(Score::Cp),
            "mate" => said.score = words.next()?.parse::<i16>().ok().map(|moves| Score::Mate(moves.into())),
            "multipv" if words.next()? != "1" => return None,
            "lowerbound" | "upperbound" => return None,
            "pv" | "string" => break,
            _ => {}
        }
    }
    // A depth without a score is one that has only begun, unless the engine gives no scores at all.
    (said.score.is_some() || earlier.score.is_none()).then_some(Note::new(
        said.score,
        said.depth.or(earlier.depth),
        said.time,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_gets_the_last_exact_score_of_the_best_line() {
        let output = "info depth 3 score cp 5 pv a\r\ninfo depth 4 multipv 1 score mate -2 pv a\n\
                      info depth 4 multipv 2 score cp 9\ninfo depth 5 score cp 70 lowerbound\ninfo depth 5 currmove a\n\
                      info string depth 9 score cp 1\nnoise\nbestmove Ra3a4 ponder b\nbestmove";
        let mut moves = Vec::new();
        listen(output.as_bytes(), |message| {
            let Message::BestMove(mv, note, _) = message else { panic!("{message:?}") };
            moves.push(format!("{mv} {note}"));
            true
        });
        assert_eq!(moves, ["Ra3a4 -M2/4", " "]);
    }
}
