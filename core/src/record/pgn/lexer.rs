//! The lines of a PGN text as tokens.

use std::collections::VecDeque;

use super::GAME_LIMIT;
use super::token::{Gap, Kind, Token, is_like_a_move, read_movetext, read_number, read_tag, without_marks};
use crate::record::text::{Line, Lines, MISFIT, TextError, is_divider};
use crate::rules::excerpt;

const UNCLOSED: &str = "the comment that begins here has no '}'";

pub(super) struct Lexer {
    pub lines: Lines,
    /// Lines that were looked at before their turn.
    ahead: VecDeque<Result<Line, TextError>>,
    ready: VecDeque<Token>,
    open_comment: Option<OpenComment>,
    line: usize,
    gap: Gap,
    /// The error for a token of this line, or for the open comment, if it holds bytes that do not fit the encoding.
    misfit: Option<TextError>,
    /// The bytes read since the game began.
    size: usize,
}

/// A comment whose `}` has not come yet.
#[derive(Default)]
struct OpenComment {
    line: usize,
    text: String,
    is_known_to_close: bool,
    has_a_misfit: bool,
}

impl Lexer {
    pub fn new(lines: Lines) -> Lexer {
        let (ahead, ready) = (VecDeque::new(), VecDeque::new());
        Lexer { lines, ahead, ready, open_comment: None, line: 0, gap: Gap::LineBreak, misfit: None, size: 0 }
    }

    pub fn begin_game(&mut self) {
        self.size = 0;
    }

    /// Takes the next token if `wanted` accepts it.
    pub fn next_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> Result<Option<Token>, TextError> {
        while self.ready.is_empty() && self.read_line()? {}
        Ok(if self.ready.front().is_some_and(wanted) { self.ready.pop_front() } else { None })
    }

    /// Whether the last call of [`Lexer::next_if`] left a token.
    pub fn has_a_token(&self) -> bool {
        !self.ready.is_empty()
    }

    /// How many of the lines that have been read are not used up, from the first with a token left.
    pub fn lines_ahead(&self) -> usize {
        let first_unused = self.ready.front().map(|token| token.line).or(self.open_comment.as_ref().map(|it| it.line));
        first_unused.map_or(self.ahead.len(), |line| self.lines.taken() + 1 - line)
    }

    /// Returns tokens that turn out to belong to the next game.
    pub fn put_back(&mut self, tokens: Vec<Token>) {
        tokens.into_iter().rev().for_each(|token| self.ready.push_front(token));
    }

    /// Takes a comment that follows on this line, without waiting for another line.
    pub fn trailing_comment(&mut self) -> Option<Token> {
        matches!(self.ready.front()?.kind, Kind::Comment(_)).then(|| self.ready.pop_front())?
    }

    fn read_line(&mut self) -> Result<bool, TextError> {
        let Some(line) = self.ahead.pop_front().or_else(|| self.lines.next_lossy()).transpose()? else {
            self.abandon_comment();
            return Ok(false);
        };
        (self.line, self.size) = (line.number, self.size + line.text.len() + 1);
        if self.size > GAME_LIMIT {
            let cause = format!("the game is longer than the limit of {} MiB", GAME_LIMIT >> 20);
            return Err(self.lines.error(line.number, cause));
        }
        let text = line.text.trim();
        self.gap = if text.is_empty() { Gap::BlankLine } else { self.gap.max(Gap::LineBreak) };
        if self.open_comment.as_ref().is_some_and(|open| !open.is_known_to_close) && may_begin_a_game(text) {
            match self.comment_closes(text) {
                true => self.open_comment.iter_mut().for_each(|open| open.is_known_to_close = true),
                false => self.abandon_comment(),
            }
        }
        if self.open_comment.as_ref().is_none_or(|open| !open.has_a_misfit) {
            self.misfit = None;
        }
        self.note_misfit(&line);
        if self.open_comment.is_some() {
            self.read_tokens(text);
        } else if is_divider(text) {
            self.push(Kind::Divider);
        } else if text.starts_with('[') && !text.ends_with(']') {
            let joined = self.join_broken_tag(text);
            self.read_tokens(&joined);
        } else if !text.starts_with(['%', '#']) {
            self.read_tokens(text);
        }
        Ok(true)
    }

    fn note_misfit(&mut self, line: &Line) {
        if let (None, Some(cause)) = (&self.misfit, &line.misfit) {
            self.misfit = Some(self.lines.error(line.number, cause));
        }
    }

    fn look_ahead(&mut self, index: usize) -> Option<&str> {
        if index == self.ahead.len() {
            self.ahead.push_back(self.lines.next_lossy()?);
        }
        Some(self.ahead[index].as_ref().ok()?.text.trim())
    }

    /// Whether the open comment only quotes a game. If it has run into the next game instead, a `{`
    /// or the end of the file comes before any `}`.
    fn comment_closes(&mut self, this_line: &str) -> bool {
        let first_brace = |text: &str| text.chars().find(|c| matches!(c, '{' | '}')).filter(|_| !is_one_tag(text));
        let (mut brace, mut index, mut size) = (first_brace(this_line), 0, 0);
        while brace.is_none() && size < GAME_LIMIT {
            let Some(text) = self.look_ahead(index) else { break };
            (brace, index, size) = (first_brace(text), index + 1, size + text.len() + size_of::<Line>());
        }
        brace == Some('}')
    }

    /// The standard lets a line end between a tag's bracket, name, value and closing bracket.
    fn join_broken_tag(&mut self, first_line: &str) -> String {
        let mut tag = first_line.to_owned();
        for _ in 0..3 {
            let goes_on = |next: &str| match tag.matches('"').count() {
                0 if tag == "[" => next.starts_with(char::is_alphabetic),
                0 => next.starts_with('"'),
                _ => tag.ends_with('"') && next.starts_with(']'),
            };
            let Some(next) = self.look_ahead(0).filter(|next| goes_on(next)) else { break };
            tag.extend([" ", next]);
            if let Some(Ok(line)) = self.ahead.pop_front() {
                self.note_misfit(&line);
            }
        }
        self.size += tag.len() - first_line.len();
        tag
    }

    fn abandon_comment(&mut self) {
        if let Some(OpenComment { line, .. }) = self.open_comment.take() {
            self.ready.extend([Token::new(Kind::Bad(UNCLOSED.into()), line), Token::new(Kind::Divider, line)]);
        }
    }

    /// A `{` inside a comment is plain text, unless a move or a tag before it shows that a `}` is missing.
    fn close_comment(&mut self, OpenComment { line, text, .. }: OpenComment) {
        let shows_a_game = |before: &str| {
            let mut words = before.split_whitespace().rev().filter(|word| !word.starts_with('$'));
            let last = words.find(|word| !without_marks(word).is_empty()).unwrap_or_default();
            before.contains("\"]") || is_like_a_move(read_number(last).map_or(last, |(_, rest)| rest))
        };
        if text.split_once('{').is_some_and(|(before, _)| shows_a_game(before)) {
            self.ready.push_back(Token::new(Kind::Bad(UNCLOSED.into()), line));
        } else {
            self.push_comment(&text);
        }
    }

    fn push(&mut self, kind: Kind) {
        // Several games may share a line, so the error goes with the token that holds the bytes.
        let misfit = self.misfit.as_ref().filter(|_| match &kind {
            Kind::Tag { value: text, .. } | Kind::Word(text) | Kind::Comment(text) => text.contains(MISFIT),
            kind => matches!(kind, Kind::Bad(_) | Kind::BadTag(_)),
        });
        let (gap, misfit) = (std::mem::replace(&mut self.gap, Gap::Space), misfit.cloned().map(Box::new));
        self.ready.push_back(Token { kind, line: self.line, gap, misfit });
    }

    fn push_comment(&mut self, text: &str) {
        let words: Vec<&str> = text.split_whitespace().collect();
        if !words.is_empty() {
            self.push(Kind::Comment(words.join(" ")));
        }
    }

    fn read_tokens(&mut self, mut text: &str) {
        while !text.is_empty() {
            text = self.read_token(text).trim_start();
            self.gap = Gap::Space;
        }
    }

    /// Reads from the front of `text`, which is not empty, and returns what is left.
    fn read_token<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some(mut open) = self.open_comment.take() {
            let closed = text.split_once('}');
            let inside = closed.map_or(text, |(inside, _)| inside);
            open.text.extend([" ", inside]);
            open.has_a_misfit |= self.misfit.is_some() && inside.contains(MISFIT);
            match closed {
                Some(_) => self.close_comment(open),
                None => self.open_comment = Some(open),
            }
            return closed.map_or("", |(_, rest)| rest);
        }
        match text.as_bytes() {
            [b'{', ..] => self.open_comment = Some(OpenComment { line: self.line, ..OpenComment::default() }),
            [b'(', ..] => self.push(Kind::Open),
            [b')', ..] => self.push(Kind::Close),
            [b'}', ..] => self.push(Kind::Bad("'}' closes no comment".into())),
            [b';', ..] => {
                self.push_comment(&text[1..]);
                return "";
            }
            // A command outside any comment, or the angle brackets that the standard reserves.
            [b'[', b'%', ..] | [b'<', b'0'..=b'9' | b'A'.., ..] => {
                let closer = if text.starts_with('[') { ']' } else { '>' };
                let (inside, rest) = text.split_at(text.find(closer).map_or(text.len(), |at| at + 1));
                self.push(match inside.ends_with(closer) {
                    true => Kind::Comment(inside.into()),
                    false => Kind::Bad(format!("'{}' has no '{closer}'", excerpt(inside))),
                });
                return rest;
            }
            [b'[', ..] => {
                let malformed =
                    || (Kind::BadTag(format!("'{}' is not a tag like [Name \"value\"]", excerpt(text))), "");
                let (tag, rest) = read_tag(&text[1..]).unwrap_or_else(malformed);
                self.push(tag);
                return rest;
            }
            _ => return read_movetext(text, |kind| self.push(kind)),
        }
        &text[1..]
    }
}

fn is_one_tag(line: &str) -> bool {
    line.strip_prefix('[').and_then(read_tag).is_some_and(|(_, rest)| rest.is_empty())
}

fn may_begin_a_game(line: &str) -> bool {
    let has_a_tag = line.strip_prefix('[').and_then(read_tag).is_some() && line.contains(['"', '“']);
    has_a_tag || read_number(line).is_some_and(|(number, rest)| number == Kind::FIRST_NUMBER && is_like_a_move(rest))
}
