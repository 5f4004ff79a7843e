//! Finds where each game of a file ends, so that one bad game does not spoil the next.

use super::lexer::{Kind, Lexer, Token};
use super::{Record, TAG_LIMIT, parser};
use crate::record::text::{Lines, TextError};
use crate::rules::{Cell, Variant};

/// The games of a PGN text, read as they are needed. A bad game is an item, and the file goes on;
/// an error of the file itself, such as a limit, is the last item.
pub struct Reader {
    lexer: Lexer,
    variant: Variant,
    failed: bool,
}

impl Reader {
    /// `variant` is for the games that name none.
    pub fn new(lines: Lines, variant: Variant) -> Reader {
        Reader { lexer: Lexer::new(lines), variant, failed: false }
    }

    /// The tokens of the next game; none at the end of the file.
    fn next_tokens(&mut self) -> Result<Vec<Token>, TextError> {
        self.lexer.begin_game();
        loop {
            let mut tokens = self.read_tags()?;
            self.read_moves(&mut tokens)?;
            if tokens.iter().all(|token| matches!(token.kind, Kind::Comment(_))) {
                return Ok(Vec::new());
            }
            if !self.lexer.has_more() || tokens.iter().any(belongs_to_a_game) {
                return Ok(tokens);
            }
            log::warn!("{}, line {}: this text is taken as a title", self.lexer.lines.name(), tokens[0].line);
        }
    }

    /// A tag that comes again, and not on the very next line, begins the game after one with no moves.
    fn read_tags(&mut self) -> Result<Vec<Token>, TextError> {
        let (mut tokens, mut names, mut last_line) = (Vec::new(), Vec::<String>::new(), 0);
        while let Some(token) = self.lexer.next_if(|token| match &token.kind {
            Kind::Tag { name, .. } => token.line <= last_line + 1 || !names.contains(name),
            kind => matches!(kind, Kind::BadTag(_) | Kind::Comment(_)),
        })? {
            if let Kind::Tag { name, .. } = &token.kind {
                names.push(name.clone());
                last_line = token.line;
            }
            if names.len() > TAG_LIMIT {
                return Err(self.lexer.lines.error(token.line, format!("a game may have at most {TAG_LIMIT} tags")));
            }
            tokens.push(token);
        }
        Ok(tokens)
    }

    fn read_moves(&mut self, tokens: &mut Vec<Token>) -> Result<(), TextError> {
        let (mut depth, mut begun) = (0_usize, false);
        while let Some(token) = self.lexer.next_if(|token| match token.kind {
            Kind::Tag { .. } => false,
            Kind::Number { restarts } => !(restarts && begun && depth == 0),
            _ => true,
        })? {
            let is_last = matches!(token.kind, Kind::Result(_)) && depth == 0;
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                Kind::Word(_) => begun = true,
                _ => {}
            }
            tokens.push(token);
            if is_last {
                tokens.extend(self.lexer.trailing_comment());
                break;
            }
        }
        Ok(())
    }
}

/// Whether a token shows that its text is meant as a game, and not as a title above one.
fn belongs_to_a_game(token: &Token) -> bool {
    match &token.kind {
        Kind::Word(word) => word.get(1..3).and_then(Cell::parse).is_some(),
        kind => matches!(kind, Kind::Tag { .. } | Kind::BadTag(_) | Kind::Result(_) | Kind::Bad(_)),
    }
}

impl Iterator for Reader {
    type Item = Result<Record, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let tokens = self.next_tokens();
        self.failed = tokens.is_err();
        match tokens {
            Ok(tokens) if tokens.is_empty() => None,
            Ok(tokens) => {
                Some(parser::parse(tokens, self.variant).map_err(|(line, cause)| self.lexer.lines.error(line, cause)))
            }
            Err(error) => Some(Err(error)),
        }
    }
}
