//! The tokens of one game, judged by the rules.

use super::lexer::{Kind, Token, read_result};
use super::{GameResult, Line, NESTING_LIMIT, Node, Note, Record, Tags};
use crate::rules::{Game, Position, Variant, excerpt};

/// A line's number, and what is wrong there.
type Refusal = (usize, String);

pub(super) fn parse(tokens: Vec<Token>, mut variant: Variant) -> Result<Record, Refusal> {
    let (mut tags, mut fen, mut movetext) = (Tags::default(), None, Vec::with_capacity(tokens.len()));
    let mut result = StatedResult::default();
    for Token { kind, line } in tokens {
        let Kind::Tag { name, value } = kind else {
            movetext.push(Token { kind, line });
            continue;
        };
        match (name.to_ascii_lowercase().as_str(), value.trim()) {
            ("setup", _) | ("variant" | "fen" | "result", "" | "?") => {}
            ("variant", text) => variant = text.parse::<Variant>().map_err(|error| (line, error.to_string()))?,
            ("fen", _) => fen = Some((line, value)),
            ("result", text) => {
                let unknown = || (line, format!("the result '{}' is not 1-0, 0-1, 1/2-1/2 or *", excerpt(text)));
                result.state(read_result(&text.replace(' ', "")).ok_or_else(unknown)?, line)?;
            }
            _ => tags.set(&name, value),
        }
    }
    let start = match fen {
        Some((line, fen)) => *Game::parse(&fen, variant).map_err(|error| (line, error.to_string()))?.position(),
        None => Position::start(variant),
    };
    let mut parser = Parser { tokens: movetext.into_iter(), result };
    let line = parser.read_line(start, None, 0)?;
    let mut record = Record { tags, start, line, result: parser.result.value };
    if !parser.result.is_stated {
        record.result = record.game().outcome().map(GameResult::from);
    }
    Ok(record)
}

/// The result, which the tag and the end of the moves may both state.
#[derive(Default)]
struct StatedResult {
    value: Option<GameResult>,
    is_stated: bool,
}

impl StatedResult {
    fn state(&mut self, result: Option<GameResult>, line: usize) -> Result<(), Refusal> {
        if let Some((earlier, now)) = self.value.zip(result).filter(|(earlier, now)| earlier != now) {
            return Err((line, format!("the result is {now} here, but {earlier} in the Result tag")));
        }
        *self = StatedResult { value: self.value.or(result), is_stated: true };
        Ok(())
    }
}

struct Parser {
    tokens: std::vec::IntoIter<Token>,
    result: StatedResult,
}

impl Parser {
    /// Reads the main line, or the variation whose `(` stands on the line `opened`.
    fn read_line(&mut self, start: Position, opened: Option<usize>, depth: usize) -> Result<Line, Refusal> {
        let (mut moves, mut before, mut position) = (Line::default(), start, start);
        while let Some(Token { kind, line }) = self.tokens.next() {
            let refuse = |cause: &str| (line, cause.to_owned());
            match kind {
                Kind::Word(word) => {
                    let at_move = |error| (line, format!("move {}: {error}", position.move_number()));
                    let mv = position.parse_move(&word).map_err(at_move)?;
                    (before, position) = (position, position.after(mv));
                    moves.nodes.push(Node::new(mv));
                }
                Kind::Glyph(glyph) => {
                    moves.nodes.last_mut().ok_or_else(|| refuse("a glyph must follow a move"))?.glyphs.push(glyph);
                }
                Kind::Comment(text) => add_comment(&mut moves, text),
                Kind::Open if depth == NESTING_LIMIT => {
                    return Err((line, format!("variations are nested deeper than the limit of {NESTING_LIMIT}")));
                }
                Kind::Open => {
                    let node = moves.nodes.last_mut().ok_or_else(|| refuse("a variation must follow a move"))?;
                    let variation = self.read_line(before, Some(line), depth + 1)?;
                    node.variations.extend((variation != Line::default()).then_some(variation));
                }
                Kind::Close if opened.is_none() => return Err(refuse("')' closes no variation")),
                Kind::Close => {
                    moves.nodes.shrink_to_fit();
                    return Ok(moves);
                }
                Kind::Result(result) if opened.is_none() => self.result.state(result, line)?,
                Kind::Bad(cause) | Kind::BadTag(cause) => return Err((line, cause)),
                Kind::Result(_) | Kind::Number { .. } | Kind::Tag { .. } => {}
            }
        }
        opened.map_or(Ok(moves), |line| Err((line, "the variation that begins here has no ')'".into())))
    }
}

/// A move's first comment may be an engine's note, with more text after a comma and a space.
fn add_comment(moves: &mut Line, text: String) {
    let (first, rest) = text.split_once(", ").unwrap_or((&text, ""));
    let bare_move = moves.nodes.last_mut().filter(|node| node.note.is_none() && node.comments.is_empty());
    match bare_move.zip(Note::parse(first)) {
        Some((node, note)) => {
            node.note = Some(note);
            node.comments.extend((!rest.is_empty()).then(|| rest.to_owned()));
        }
        None => moves.comment(text),
    }
}
