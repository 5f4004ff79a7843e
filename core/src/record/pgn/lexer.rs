//! PGN text as tokens. It knows nothing of the rules.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::{GAME_LIMIT, GameResult, MOVE_MARKS};
use crate::record::text::{Lines, TextError};
use crate::rules::{Side, excerpt};

/// Judgements of a position that are written as signs, with their glyphs.
const SIGNS: [(&str, u8); 12] = [
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Tag {
        name: String,
        value: String,
    },
    /// A move number; `restarts` if it is a `1.` after a blank line.
    Number {
        restarts: bool,
    },
    Word(String),
    Glyph(u8),
    Comment(String),
    Open,
    Close,
    Result(Option<GameResult>),
    BadTag(String),
    Bad(String),
}

pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) line: usize,
}

pub(super) struct Lexer {
    pub(super) lines: Lines,
    ready: VecDeque<Token>,
    /// A comment whose `}` has not come yet: its first line, and its text so far.
    open_comment: Option<(usize, String)>,
    line: usize,
    after_blank: bool,
    /// The bytes read since the game began.
    size: usize,
}

impl Lexer {
    pub(super) fn new(lines: Lines) -> Lexer {
        Lexer { lines, ready: VecDeque::new(), open_comment: None, line: 0, after_blank: false, size: 0 }
    }

    pub(super) fn begin_game(&mut self) {
        self.size = 0;
    }

    /// Takes the next token if `wanted` accepts it.
    pub(super) fn next_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> Result<Option<Token>, TextError> {
        while self.ready.is_empty() && self.read_line()? {}
        Ok(if self.ready.front().is_some_and(wanted) { self.ready.pop_front() } else { None })
    }

    /// Takes a comment that follows on this line, without waiting for another line.
    pub(super) fn trailing_comment(&mut self) -> Option<Token> {
        matches!(self.ready.front()?.kind, Kind::Comment(_)).then(|| self.ready.pop_front())?
    }

    /// Whether a token is known to follow.
    pub(super) fn has_more(&self) -> bool {
        !self.ready.is_empty()
    }

    fn read_line(&mut self) -> Result<bool, TextError> {
        let Some(line) = self.lines.next().transpose()? else {
            self.abandon_comment();
            return Ok(false);
        };
        (self.line, self.size) = (line.number, self.size + line.text.len() + 1);
        if self.size > GAME_LIMIT {
            let cause = format!("the game is longer than the limit of {} MiB", GAME_LIMIT >> 20);
            return Err(self.lines.error(line.number, cause));
        }
        let mut rest = line.text.trim();
        if rest.starts_with("[Event \"") {
            self.abandon_comment();
        }
        if self.open_comment.is_some() || !rest.starts_with(['%', '#']) {
            self.after_blank |= rest.is_empty();
            while !rest.is_empty() {
                rest = self.read_token(rest).trim_start();
                self.after_blank = false;
            }
        }
        Ok(true)
    }

    fn abandon_comment(&mut self) {
        if let Some((line, _)) = self.open_comment.take() {
            self.ready.push_back(Token { kind: Kind::Bad("the comment that begins here has no '}'".into()), line });
        }
    }

    fn push(&mut self, kind: Kind) {
        self.ready.push_back(Token { kind, line: self.line });
    }

    fn push_comment(&mut self, text: &str) {
        let words: Vec<&str> = text.split_whitespace().collect();
        if !words.is_empty() {
            self.push(Kind::Comment(words.join(" ")));
        }
    }

    /// Reads from the front of `text`, which is not empty, and returns what is left.
    fn read_token<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some((line, mut comment)) = self.open_comment.take() {
            let closed = text.split_once('}');
            comment.extend([" ", closed.map_or(text, |(inside, _)| inside)]);
            match closed {
                Some(_) => self.push_comment(&comment),
                None => self.open_comment = Some((line, comment)),
            }
            return closed.map_or("", |(_, rest)| rest);
        }
        match text.as_bytes()[0] {
            b'{' => self.open_comment = Some((self.line, String::new())),
            b'(' => self.push(Kind::Open),
            b')' => self.push(Kind::Close),
            b'}' => self.push(Kind::Bad("'}' closes no comment".into())),
            b';' => {
                self.push_comment(&text[1..]);
                return "";
            }
            b'[' => {
                let malformed =
                    || (Kind::BadTag(format!("'{}' is not a tag like [Name \"value\"]", excerpt(text))), "");
                let (tag, rest) = read_tag(&text[1..]).unwrap_or_else(malformed);
                self.push(tag);
                return rest;
            }
            _ => {
                let ends = |&(_, c): &(usize, char)| c.is_whitespace() || "{}()[;$*".contains(c);
                let (word, rest) =
                    text.split_at(text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at));
                self.read_word(word);
                return rest;
            }
        }
        &text[1..]
    }

    fn read_word(&mut self, word: &str) {
        let word = plain_signs(word);
        if let Some(result) = read_result(&word) {
            return self.push(Kind::Result(result));
        }
        if let Some(number) = word.strip_prefix('$') {
            let bad = |_| Kind::Bad(format!("'{}' is not a glyph from $0 to $255", excerpt(&word)));
            return self.push(number.parse().map_or_else(bad, Kind::Glyph));
        }
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(['.', '…']);
        if rest.len() < word.len() {
            self.push(Kind::Number { restarts: self.after_blank && word[..word.len() - rest.len()] == *"1." });
        }
        if let Some(&(_, glyph)) = SIGNS.iter().find(|(sign, _)| *sign == rest) {
            return self.push(Kind::Glyph(glyph));
        }
        let (mv, mark) = rest.split_at(rest.trim_end_matches(['!', '?']).len());
        if !mv.is_empty() {
            self.push(Kind::Word(mv.to_owned()));
        }
        match (1..).zip(MOVE_MARKS).find(|&(_, known)| known == mark) {
            Some((glyph, _)) => self.push(Kind::Glyph(glyph)),
            None if mark.is_empty() => {}
            None => self.push(Kind::Bad(format!("'{}' is not one of {}", excerpt(mark), MOVE_MARKS.join(" ")))),
        }
    }
}

/// Undoes what word processors do to dashes and crosses.
fn plain_signs(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        return word.into();
    }
    word.replace(['‐', '‑', '–', '—', '−'], "-").replace('×', "x").into()
}

/// `Some(None)` is `*`, the result of a game that is not over.
pub(super) fn read_result(word: &str) -> Option<Option<GameResult>> {
    match plain_signs(word).as_ref() {
        "1-0" | "1:0" => Some(Some(GameResult::Win(Side::White))),
        "0-1" | "0:1" => Some(Some(GameResult::Win(Side::Black))),
        "1/2-1/2" | "1/2" | "½-½" | "½:½" | "0.5-0.5" => Some(Some(GameResult::Draw)),
        "*" => Some(None),
        _ => None,
    }
}

/// Reads a tag from after its `[`, and returns it with the text after its `]`.
fn read_tag(text: &str) -> Option<(Kind, &str)> {
    let text = text.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c))?);
    let tag = |value| (!name.is_empty()).then(|| Kind::Tag { name: name.to_owned(), value });
    let mut chars = rest.trim_start().chars();
    let closers = match chars.next()? {
        '"' => "\"",
        '\'' => "'",
        '“' | '”' | '„' | '«' => "\"“”»",
        _ => return rest.split_once(']').and_then(|(value, rest)| Some((tag(value.trim().to_owned())?, rest))),
    };
    let mut value = String::new();
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with(['"', '\\']) => value.extend(chars.next()),
            // A quote that nobody escaped ends the value only if the bracket follows.
            c if closers.contains(c) && chars.as_str().trim_start().starts_with(']') => {
                return Some((tag(value)?, &chars.as_str().trim_start()[1..]));
            }
            c => value.push(c),
        }
    }
}
