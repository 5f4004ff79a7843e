//! The tokens of PGN, and how each is spelled. Nothing here knows the rules.

use super::{GameResult, MOVE_MARKS};
use crate::record::text::TextError;
use crate::rules::notation::Bare;
use crate::rules::{Cell, Side, excerpt};

/// Signs that stand for glyphs, beside [`MOVE_MARKS`].
const SIGNS: [(&str, u8); 35] = [
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("+--", 20),
    ("--+", 21),
    ("⨀", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("=/∞", 44),
    ("⇆", 132),
    ("⨁", 138),
    ("∆", 140),
    ("Δ", 140),
    ("⌓", 142),
    (">=", 142),
    ("N", 146),
    ("TN", 146),
];

/// Chess players write these after a move from habit: check, mate and a full stop. They say nothing here.
const IDLE_MARKS: [char; 5] = ['+', '#', '†', '‡', '.'];
const NULL_MOVES: [&str; 6] = ["--", "Z0", "0000", "@@@@", "<>", "null"];
const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Tag {
        name: String,
        value: String,
    },
    /// A move number; `is_blacks` if several dots follow it.
    Number {
        number: u32,
        is_blacks: bool,
    },
    Word(String),
    NullMove,
    Glyph(u8),
    Comment(String),
    Open,
    Close,
    Result(Option<GameResult>),
    /// What no game runs across, such as a Markdown fence.
    Divider,
    BadTag(String),
    Bad(String),
}

/// What comes before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    LineBreak,
    BlankLine,
}

#[derive(Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub line: usize,
    pub gap: Gap,
    /// The error, if it holds bytes that do not fit the encoding.
    pub misfit: Option<Box<TextError>>,
}

impl Token {
    pub fn new(kind: Kind, line: usize) -> Token {
        Token { kind, line, gap: Gap::Space, misfit: None }
    }
}

impl Kind {
    pub const FIRST_NUMBER: Kind = Kind::Number { number: 1, is_blacks: false };

    pub fn is_like_a_move(&self) -> bool {
        matches!(self, Kind::Word(word) if is_like_a_move(word))
    }
}

/// Whether a word is meant as a move, right or wrong: it begins with a letter and a cell, or is cells alone.
pub(in crate::record) fn is_like_a_move(word: &str) -> bool {
    [1, 2]
        .into_iter()
        .any(|at| (at == 1 || word.starts_with(['D', 'd'])) && word.get(at..at + 2).and_then(Cell::parse).is_some())
        || Bare::is_like_a_move(without_marks(word))
}

/// A move without the marks that follow it, such as `!?` or `#`.
pub(in crate::record) fn without_marks(word: &str) -> &str {
    split_marks(word).map_or(word, |(mv, _)| mv)
}

/// Reads a result, a move number, a glyph or a move with its marks from the front of `text`, which
/// is not empty. Returns what is left.
pub(super) fn read_movetext(text: &str, mut push: impl FnMut(Kind)) -> &str {
    let ends_a_word = |c: char| c.is_whitespace() || "{}()[;$*,".contains(c);
    let after_null = NULL_MOVES.iter().find_map(|null| Some(text.strip_prefix(null)?.trim_start_matches(['!', '?'])));
    let whole_token = (after_null.filter(|rest| rest.chars().next().is_none_or(ends_a_word)))
        .map(|rest| (Kind::NullMove, rest))
        .or_else(|| read_result(text).map(|(result, rest)| (Kind::Result(result), rest)))
        .or_else(|| read_number(text));
    if let Some((kind, rest)) = whole_token {
        push(kind);
        return rest;
    } else if let Some(rest) = text.strip_prefix([',', '.', '…']) {
        return rest;
    }
    let end = text.char_indices().skip(1).find(|&(_, c)| ends_a_word(c));
    let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    if let Some(number) = word.strip_prefix('$') {
        let bad = |_| Kind::Bad(format!("'{}' is not a glyph from $0 to $255", excerpt(word)));
        push(number.parse().map_or_else(bad, Kind::Glyph));
    } else {
        let (mv, glyphs) = split_marks(word).unwrap_or((word, Vec::new()));
        if !mv.is_empty() {
            push(Kind::Word(mv.into()));
        }
        glyphs.into_iter().map(Kind::Glyph).for_each(push);
    }
    rest
}

/// Every move ends with a digit, so its marks are all that follows the last one.
fn split_marks(word: &str) -> Option<(&str, Vec<u8>)> {
    let (mv, marks) = word.split_at(word.trim_end_matches(|c: char| !c.is_ascii_digit()).len());
    let (marks, mut glyphs) = (marks.replace(DASHES, "-"), Vec::new());
    let mut rest = marks.as_str();
    while !rest.is_empty() {
        let known = MOVE_MARKS.into_iter().zip(1..).chain(SIGNS);
        let longest = known.filter(|(sign, _)| rest.starts_with(sign)).max_by_key(|(sign, _)| sign.len());
        glyphs.extend(longest.map(|(_, glyph)| glyph));
        rest = longest.map_or(rest.strip_prefix(IDLE_MARKS), |(sign, _)| rest.get(sign.len()..))?;
    }
    Some((mv, glyphs))
}

/// Reads `12.`, `12...`, `12. ...`, `12)`, `12.)`, `12:` or a bare `12`.
pub(super) fn read_number(text: &str) -> Option<(Kind, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let number = (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))?;
    let rest = [".)", ")", ":"].into_iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
    let after = rest.trim_start_matches(['.', '…', ' ', '\t']);
    let dots = &rest[..rest.len() - after.len()];
    Some((Kind::Number { number, is_blacks: dots.contains('…') || dots.matches('.').count() > 1 }, after))
}

/// Reads a result such as `1-0`, `1 : 0` or `½–½`. The inner `None` is `*`, or the `0-0` of a game that
/// was not played.
pub(super) fn read_result(text: &str) -> Option<(Option<GameResult>, &str)> {
    if let Some(rest) = text.strip_prefix('*') {
        return Some((None, rest));
    }
    let (white, rest) = read_half_points(text)?;
    let black = rest.trim_start().strip_prefix(|c| c == ':' || DASHES.contains(&c));
    let (result, rest) = match (white, black.and_then(|text| read_half_points(text.trim_start()))) {
        (2, Some((0, rest))) => (Some(GameResult::Win(Side::White)), rest),
        (0, Some((2, rest))) => (Some(GameResult::Win(Side::Black)), rest),
        (1, Some((1, rest))) => (Some(GameResult::Draw), rest),
        (1, None) if black.is_none() => (Some(GameResult::Draw), rest),
        (0, Some((0, rest))) => (None, rest),
        _ => return None,
    };
    Some((result, rest))
}

fn read_half_points(text: &str) -> Option<(u8, &str)> {
    let scores = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
    let found = scores.into_iter().find_map(|(score, half_points)| Some((half_points, text.strip_prefix(score)?)));
    found.filter(|(_, rest)| !rest.starts_with(|c: char| c.is_ascii_digit() || c == '/'))
}

/// Reads a tag from after its `[`, and returns it with the text after its `]`.
pub(super) fn read_tag(text: &str) -> Option<(Kind, &str)> {
    let text = text.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_-+#=:".contains(c))?);
    let name = name.trim_end_matches([':', '=']);
    let tag = |value| (!name.is_empty()).then(|| Kind::Tag { name: name.to_owned(), value });
    let mut chars = rest.trim_start().chars();
    let closers = match chars.next()? {
        '"' => "\"",
        '\'' | '‘' => "'’",
        '“' | '”' | '„' | '«' => "\"“”»",
        _ => {
            let (value, rest) = rest.split_once(']')?;
            let is_a_markdown_link = rest.starts_with('(');
            return Some((if is_a_markdown_link { Kind::Word(name.into()) } else { tag(value.trim().into())? }, rest));
        }
    };
    let mut value = String::new();
    loop {
        match chars.next()? {
            // A Windows path may end with a backslash that nobody escaped.
            '\\' if chars.as_str().starts_with(['"', '\\']) && chars.as_str() != "\"]" => value.extend(chars.next()),
            // A quote that nobody escaped ends the value only if the bracket follows.
            c if closers.contains(c) && chars.as_str().trim_start().starts_with(']') => {
                return Some((tag(value)?, &chars.as_str().trim_start()[1..]));
            }
            c => value.push(c),
        }
    }
}
