//! Finds where each game of a file ends, so that one bad game does not spoil the next.

use std::io::Read;

use super::lexer::Lexer;
use super::token::{Gap, Kind, Token};
use super::{Record, TAG_LIMIT, header, parser};
use crate::record::text::{Encoding, Lines, TextError};
use crate::rules::Variant;

/// The games of a PGN text, read as they are needed.
///
/// A bad game is an error among the items, and the text goes on. So is a game with a byte that does not
/// fit the encoding. An error of the text itself, such as a limit, is the last item.
pub struct Reader {
    lexer: Lexer,
    variant: Variant,
    is_at_start: bool,
    failed: bool,
}

impl Reader {
    /// Reads a file or any other bytes, in UTF-8 or in UTF-16 with its byte order mark. `name` is what
    /// errors call it, and `variant` is for the games that have no `Variant` tag.
    pub fn from_reader(name: &str, input: impl Read + Send + 'static, variant: Variant) -> Reader {
        Reader::decoding(name, input, Encoding::default(), variant)
    }

    /// Reads bytes in `encoding`, unless a byte order mark names another. The rest is as in [`Reader::from_reader`].
    pub fn decoding(name: &str, input: impl Read + Send + 'static, encoding: Encoding, variant: Variant) -> Reader {
        Reader::new(Lines::decoding(name, input, encoding).with_cure("name the encoding"), variant)
    }

    /// Reads a text that is in memory. `variant` is for the games that have no `Variant` tag.
    pub fn from_text(text: &str, variant: Variant) -> Reader {
        Reader::new(Lines::from_text("the text", text), variant)
    }

    #[doc(hidden)]
    pub fn new(lines: Lines, variant: Variant) -> Reader {
        Reader { lexer: Lexer::new(lines), variant, is_at_start: true, failed: false }
    }

    /// The next game without its moves, which are not judged: its tags, its start and its stated result.
    #[doc(hidden)]
    pub fn next_tags(&mut self) -> Option<Result<Record, TextError>> {
        self.next_game(|tokens| {
            let mut depth = 0_usize;
            tokens.retain(|token| {
                depth =
                    (depth + usize::from(token.kind == Kind::Open)).saturating_sub((token.kind == Kind::Close).into());
                matches!((&token.kind, depth), (Kind::Tag { .. } | Kind::BadTag(_), _) | (Kind::Result(_), 0))
            });
        })
    }

    /// How many of the lines that have been taken from the text belong to later games, wholly or in part.
    #[doc(hidden)]
    pub fn lines_ahead(&self) -> usize {
        self.lexer.lines_ahead()
    }

    /// Parses those of the next game's tokens that `select` leaves.
    fn next_game(&mut self, select: impl FnOnce(&mut Vec<Token>)) -> Option<Result<Record, TextError>> {
        if self.failed {
            return None;
        }
        let tokens = self.next_tokens().transpose()?;
        self.failed = tokens.is_err();
        Some(tokens.and_then(|mut tokens| {
            select(&mut tokens);
            if let Some(error) = tokens.iter_mut().find_map(|token| token.misfit.take()) {
                return Err(*error);
            }
            parser::parse(tokens, self.variant).map_err(|(line, cause)| self.lexer.lines.error(line, cause))
        }))
    }

    /// The tokens of the next game; `None` at the end of the file.
    fn next_tokens(&mut self) -> Result<Option<Vec<Token>>, TextError> {
        self.lexer.begin_game();
        while self.has_more()? {
            let mut tokens = self.read_tags()?;
            self.read_moves(&mut tokens)?;
            let is_prose = tokens.iter().any(|token| !matches!(token.kind, Kind::Comment(_)));
            let is_first = std::mem::take(&mut self.is_at_start);
            // Text that cannot be read may be a game. A file of nothing but prose is no PGN, and the parser says why.
            let is_unreadable = is_prose && tokens.iter().any(|token| token.misfit.is_some());
            if is_a_game(&tokens) || is_unreadable || (is_prose && is_first && !self.has_more()?) {
                return Ok(Some(tokens));
            } else if is_prose {
                log::warn!(
                    "{}, line {}: this text is no game, and is skipped",
                    self.lexer.lines.name(),
                    tokens[0].line
                );
            }
        }
        Ok(None)
    }

    /// Skips dividers, and says whether any token follows.
    fn has_more(&mut self) -> Result<bool, TextError> {
        while self.lexer.next_if(|token| token.kind == Kind::Divider)?.is_some() {}
        Ok(self.lexer.has_a_token())
    }

    fn read_tags(&mut self) -> Result<Vec<Token>, TextError> {
        let (mut tokens, mut count) = (Vec::new(), 0);
        let is_wanted = |token: &Token| matches!(token.kind, Kind::Tag { .. } | Kind::BadTag(_) | Kind::Comment(_));
        while count <= TAG_LIMIT
            && let Some(token) = self.lexer.next_if(is_wanted)?
        {
            count += usize::from(matches!(token.kind, Kind::Tag { .. }));
            tokens.push(token);
        }
        if let Some(at) = header::second_game(&tokens) {
            self.lexer.put_back(tokens.split_off(at));
        } else if let Some(last) = tokens.last().filter(|_| count > TAG_LIMIT) {
            return Err(self.lexer.lines.error(last.line, format!("a game may have at most {TAG_LIMIT} tags")));
        }
        Ok(tokens)
    }

    fn read_moves(&mut self, tokens: &mut Vec<Token>) -> Result<(), TextError> {
        let has_tags = tokens.iter().any(|token| matches!(token.kind, Kind::Tag { .. }));
        let (mut depth, mut words, mut has_moves) = (0_usize, 0, false);
        while let Some(token) = self.lexer.next_if(|token| match (&token.kind, token.gap) {
            (Kind::Tag { .. } | Kind::Divider, _) => false,
            (kind, _) if *kind != Kind::FIRST_NUMBER || words == 0 => true,
            // Move 1 begins a game after prose, after a blank line, or on a new line once both sides have moved.
            (_, Gap::LineBreak | Gap::BlankLine) if !has_moves && !has_tags => false,
            (_, Gap::BlankLine) => depth > 0,
            (_, Gap::LineBreak) => depth > 0 || words < 2,
            (_, Gap::Space) => true,
        })? {
            let is_last = matches!(token.kind, Kind::Result(_)) && depth == 0;
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                Kind::Word(_) if depth == 0 => words += 1,
                _ => {}
            }
            has_moves |= token.kind.is_like_a_move();
            tokens.push(token);
            if is_last {
                tokens.extend(self.lexer.trailing_comment());
                break;
            }
        }
        Ok(())
    }
}

/// Whether tokens are meant as a game, right or wrong, and not as a title or a remark beside one.
fn is_a_game(tokens: &[Token]) -> bool {
    let is_number = |token: &Token| matches!(token.kind, Kind::Number { .. });
    let first_word = tokens.iter().find(|token| matches!(token.kind, Kind::Word(_)));
    let has_a_result = tokens.iter().any(|token| matches!(token.kind, Kind::Result(_)));
    tokens.iter().any(|token| matches!(token.kind, Kind::Tag { .. } | Kind::BadTag(_) | Kind::Bad(_)))
        || first_word
            .is_some_and(|word| word.kind.is_like_a_move() || (tokens[0].kind == Kind::FIRST_NUMBER && has_a_result))
        || tokens.windows(2).any(|pair| is_number(&pair[0]) && pair[1].kind.is_like_a_move())
}

impl Iterator for Reader {
    type Item = Result<Record, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game(|_| {})
    }
}
