//! Turns an engine's output into messages.

use std::io::{BufRead, BufReader, Read};

use dualchess_core::record::pgn::Note;

use super::options::Declaration;
use super::{Info, Protocol};

/// The most bytes in one line of output.
const LINE_LIMIT: u64 = 1 << 20;
/// The most bytes of output for one move of a match.
const MOVE_LIMIT: usize = 16 << 20;

/// How much of a search a client hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Only the move and its score. This spares a match the waking of a thread for each `info` line.
    Moves,
    /// Every `info` line too. An analysis may go on for long, so their number has no limit.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the board shows lines"))]
    Lines,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Message {
    Name(String),
    Option(Declaration),
    /// `uciok` or `ugiok`.
    Greeted(Protocol),
    Ready,
    Info(Info),
    /// The text of an `info string error`.
    Error(String),
    /// The move as written, with the last exact score and its depth.
    BestMove(String, Note),
    /// Which limit the output has passed. Nothing follows.
    Flood(String),
}

/// Reads an engine's output until it ends, floods, or `deliver` returns false.
pub(super) fn listen(output: impl Read, detail: Detail, mut deliver: impl FnMut(Message) -> bool) {
    let mut output = BufReader::with_capacity(1 << 16, output);
    let (mut line, mut note, mut size) = (Vec::new(), Note::default(), 0_usize);
    while let Ok(length @ 1..) = output.by_ref().take(LINE_LIMIT + 1).read_until(b'\n', &mut line) {
        size = size.saturating_add(length);
        let message = if length as u64 > LINE_LIMIT {
            Some(Message::Flood(format!("a line of more than {} MiB", LINE_LIMIT >> 20)))
        } else if size > MOVE_LIMIT && detail == Detail::Moves {
            Some(Message::Flood(format!("more than {} MiB for one move", MOVE_LIMIT >> 20)))
        } else {
            parse(&String::from_utf8_lossy(&line), &mut note)
        };
        line.clear();
        match &message {
            Some(Message::Info(_)) if detail == Detail::Moves => continue,
            Some(Message::BestMove(..)) => size = 0,
            _ => {}
        }
        let is_last = matches!(message, Some(Message::Flood(_)));
        if !message.is_none_or(&mut deliver) || is_last {
            return;
        }
    }
}

/// `note` collects what the `info` lines say of the next move.
fn parse(line: &str, note: &mut Note) -> Option<Message> {
    let mut words = line.trim_start_matches('\u{feff}').split_whitespace().peekable();
    let joined = |words: &mut dyn Iterator<Item = &str>| words.collect::<Vec<_>>().join(" ");
    match (words.next()?, words.peek().copied()) {
        ("bestmove", mv) => Some(Message::BestMove(mv.unwrap_or_default().into(), std::mem::take(note))),
        ("readyok", _) => Some(Message::Ready),
        ("uciok", _) => Some(Message::Greeted(Protocol::Uci)),
        ("ugiok", _) => Some(Message::Greeted(Protocol::Ugi)),
        ("id", Some("name")) => Some(Message::Name(joined(&mut words.skip(1)))),
        ("option", Some("name")) => Some(Message::Option(Declaration::parse(&words.skip(1).collect::<Vec<_>>()))),
        ("info", Some("string")) => {
            let is_error = words.nth(1)?.trim_end_matches(':').eq_ignore_ascii_case("error");
            is_error.then(|| Message::Error(joined(&mut words)))
        }
        ("info", _) => {
            let info = Info::parse(words);
            update(note, &info);
            Some(Message::Info(info))
        }
        _ => None,
    }
}

fn update(note: &mut Note, info: &Info) {
    let score = info.exact_score();
    // A depth without a score has only begun, unless the engine gives no scores at all.
    if info.multipv == 1 && !info.is_bound() && (score.is_some() || note.score.is_none()) {
        (note.score, note.depth) = (score, info.depth.or(note.depth));
    }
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
        listen(output.as_bytes(), Detail::Moves, |message| {
            let Message::BestMove(mv, note) = message else { panic!("{message:?}") };
            moves.push(format!("{mv} {note}"));
            true
        });
        assert_eq!(moves, ["Ra3a4 -M2/4", " "]);
    }
}
