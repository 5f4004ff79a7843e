//! A line of a list, cut into its position and its fields.

use crate::record::pgn::{is_like_a_move, without_marks};

/// The names of fields that may follow a position with no semicolon between: EPD's opcodes, but for
/// the numbered ones, and our own.
const OPCODES: [&str; 37] = [
    "acd",
    "acn",
    "acs",
    "am",
    "bm",
    "cc",
    "ce",
    "dm",
    "draw_accept",
    "draw_claim",
    "draw_offer",
    "draw_reject",
    "eco",
    "fmvn",
    "hmvc",
    "id",
    "nic",
    "noop",
    "pm",
    "pv",
    "rc",
    "refcom",
    "refreq",
    "resign",
    "sm",
    "sv",
    "tcgs",
    "tcri",
    "tcsi",
    "ts",
    "ptp",
    "variant",
    "win",
    "perft",
    "line",
    "themes",
    "grade",
];

/// The parts between dividers, up to a comment. A pair of quotes hides both marks.
pub(super) fn split(text: &str, divider: char) -> Vec<&str> {
    let (mut parts, mut start, mut quoted, mut word) = (Vec::new(), 0, false, 0);
    let last_quote = text.rfind('"');
    for (at, c) in text.char_indices() {
        match c {
            '"' if quoted && text[..at].ends_with('\\') && !ends_a_part(&text[at + 1..], divider) => {}
            '"' => quoted = !quoted && Some(at) != last_quote,
            _ if quoted => {}
            '#' if is_a_mate_sign(&text[word..at], &text[at + 1..]) => word = at,
            '#' => return [parts, vec![&text[start..at]]].concat(),
            _ if c == divider => {
                parts.push(&text[start..at]);
                (start, word) = (at + 1, at + 1);
            }
            ' ' | '\t' => word = at + 1,
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

fn ends_a_part(rest: &str, divider: char) -> bool {
    rest.trim_start_matches(' ').chars().next().is_none_or(|c| c == divider)
}

fn is_a_mate_sign(word: &str, rest: &str) -> bool {
    is_like_a_move(word) && !rest.starts_with(char::is_alphanumeric)
}

/// A text without the quotes round it, in which `\"` stands for a quote.
pub(super) fn unquote(text: &str) -> String {
    let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner
        .filter(|inner| !inner.replace("\\\"", "").contains('"'))
        .map_or(text.into(), |inner| inner.replace("\\\"", "\""))
}

/// A field's name and value; `None` for an empty part.
pub(super) fn name_and_value(part: &str) -> Option<(String, String)> {
    let is_divider = |c: char| c.is_whitespace() || c == '=' || c == ':';
    let part = unquote(part.trim());
    let part = Some(part.trim_start_matches(is_divider).trim_end()).filter(|part| !part.is_empty())?;
    let (name, value) = part.split_once(is_divider).unwrap_or((part, ""));
    Some((name.into(), unquote(value.trim_start_matches(is_divider))))
}

/// Cuts the first part of a line into the position and the field that EPD puts straight after it.
/// A name that is not known counts only if `is_closed` by a semicolon, so that a slip is an error.
pub(super) fn position_and_field(part: &str, is_closed: bool) -> (&str, &str) {
    let words: Vec<&str> = part.split_whitespace().collect();
    let first_move = words.iter().position(|word| word.eq_ignore_ascii_case("moves")).unwrap_or(words.len());
    let is_name = |&index: &usize| {
        let word = words[index];
        let is_numbered = matches!(word.as_bytes(), [b'c' | b'v' | b'D', b'0'..=b'9']) && index < first_move;
        let is_other = word.len() > 1
            && word.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
            && !["startpos", "fen"].iter().any(|known| known.eq_ignore_ascii_case(word))
            && index < first_move
            && words.get(index + 1).is_some_and(|&next| next != "-" && !is_like_a_move(next));
        is_numbered || (is_closed && is_other) || OPCODES.iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    let offset = |index: usize| words[index].as_ptr().addr() - part.as_ptr().addr();
    part.split_at((1..words.len()).find(is_name).map_or(part.len(), offset))
}

/// The moves of a field, without the numbers and marks that people write among them.
pub fn moves_in(text: &str) -> impl Iterator<Item = &str> {
    fn without_number(word: &str) -> &str {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
    }
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    words.map(|word| without_marks(without_number(word))).filter(|word| !word.is_empty())
}
