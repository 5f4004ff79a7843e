//! The tokens of one game, judged by the rules.

use super::note::after_commands;
use super::token::{Kind, Token, read_result};
use super::writer::{braced, numbered};
use super::{GameResult, Line, NESTING_LIMIT, Node, Note, Record, Tags};
use crate::rules::notation::{Bare, Draft};
use crate::rules::{Game, Position, Side, Spelling, Variant, excerpt};

/// A line's number, and what is wrong there.
type Refusal = (usize, String);

/// With two values for one of these, nobody can tell which game is meant.
const SINGLE_TAGS: [&str; 4] = ["white", "black", "fen", "variant"];

/// How many comments of commands may come before a move's note.
const MOST_BEFORE_A_NOTE: usize = 4;

pub(super) fn parse(tokens: Vec<Token>, variant: Variant) -> Result<Record, Refusal> {
    let mut header = Header { tags: Tags::default(), single: Tags::default(), variant, fen: None, result: None };
    let mut movetext = Vec::with_capacity(tokens.len());
    for token in tokens {
        match &token.kind {
            Kind::Tag { name, value } => header.add(name, value, token.line)?,
            _ => movetext.push(token),
        }
    }
    let start = match header.fen {
        Some((line, fen)) => *Game::parse(&fen, header.variant).map_err(|error| (line, error.to_string()))?.position(),
        None => Position::start(header.variant),
    };
    let mut parser = Parser { tokens: movetext.into_iter(), result: header.result };
    let mut record = Record { tags: header.tags, start, line: parser.read_line(start, None, 0)?, result: None };
    record.result = match (parser.result, record.game().outcome()) {
        (Some((line, Some(stated))), Some(outcome)) if stated != outcome.into() => {
            return Err((line, format!("the result is {stated}, but the moves end otherwise: {outcome}")));
        }
        (Some((_, stated)), _) => stated,
        (None, outcome) => outcome.map(GameResult::from),
    };
    Ok(record)
}

/// The result and its line, once the tag or the end of the moves has stated it.
type StatedResult = Option<(usize, Option<GameResult>)>;

fn state(stated: &mut StatedResult, result: Option<GameResult>, line: usize) -> Result<(), Refusal> {
    match (*stated, result) {
        (Some((_, Some(earlier))), Some(now)) if earlier != now => {
            return Err((line, format!("the result is {now} here, but {earlier} in the Result tag")));
        }
        (Some((_, Some(_))), _) => {}
        _ => *stated = Some((line, result)),
    }
    Ok(())
}

struct Header {
    tags: Tags,
    /// The values seen of [`SINGLE_TAGS`].
    single: Tags,
    variant: Variant,
    fen: Option<(usize, String)>,
    result: StatedResult,
}

impl Header {
    fn add(&mut self, name: &str, value: &str, line: usize) -> Result<(), Refusal> {
        let (key, text) = (name.to_ascii_lowercase(), value.trim());
        if SINGLE_TAGS.contains(&key.as_str()) {
            if self.single.get(name).is_some_and(|earlier| earlier != text) {
                return Err((line, format!("the tag {name} is given twice, with different values")));
            }
            self.single.set(name, text);
        }
        match (key.as_str(), text.to_ascii_lowercase().replace(' ', "").as_str()) {
            ("setup", _) | ("variant" | "fen" | "result", "" | "?" | "-") => {}
            // These name the game or its start, and no rules.
            ("variant", "dualchess" | "fromposition") => {}
            ("variant", "normal") => self.variant = Variant::default(),
            ("variant", _) => self.variant = text.parse::<Variant>().map_err(|error| (line, error.to_string()))?,
            ("fen", _) => self.fen = Some((line, value.into())),
            ("result", spelled) => {
                let unknown = || (line, format!("the result '{}' is not 1-0, 0-1, 1/2-1/2 or *", excerpt(text)));
                state(&mut self.result, result_of_tag(spelled).ok_or_else(unknown)?, line)?;
            }
            _ => self.tags.set(name, value),
        }
        Ok(())
    }
}

/// Tournament programs have their own spellings for draws and for games won by default.
fn result_of_tag(text: &str) -> Option<Option<GameResult>> {
    let usual = match text {
        "+:-" | "+/-" | "+--" => "1-0",
        "-:+" | "-/+" | "--+" => "0-1",
        "draw" | "=" | "=-=" => "1/2",
        "-:-" | "-/-" => "*",
        other => other,
    };
    read_result(usual).filter(|(_, rest)| rest.is_empty()).map(|(result, _)| result)
}

struct Parser {
    tokens: std::vec::IntoIter<Token>,
    result: StatedResult,
}

impl Parser {
    /// Reads the main line, or the variation whose `(` stands on the line `opened`.
    fn read_line(&mut self, start: Position, opened: Option<usize>, depth: usize) -> Result<Line, Refusal> {
        let (mut moves, mut before, mut position) = (Line::default(), start, start);
        // Glyphs such as "better is" stand before the first move.
        let mut leading_glyphs = Vec::new();
        while let Some(Token { kind, line, .. }) = self.tokens.next() {
            let refuse = |cause: &str| (line, cause.to_owned());
            match kind {
                Kind::Word(word) => {
                    let at_move = |error| (line, format!("move {}: {error}", position.move_number()));
                    let mv = position.parse_move(&word).map_err(at_move)?;
                    (before, position) = (position, position.after(mv));
                    moves.nodes.push(Node { glyphs: std::mem::take(&mut leading_glyphs), ..Node::new(mv) });
                }
                Kind::NullMove => {
                    let opened = opened.ok_or_else(|| refuse("a null move may stand only in a variation"))?;
                    moves.null_line = Some(self.read_null_line(&position, opened)?);
                    return Ok(moves);
                }
                Kind::Glyph(glyph) => {
                    moves.nodes.last_mut().map_or(&mut leading_glyphs, |node| &mut node.glyphs).push(glyph)
                }
                Kind::Comment(text) => add_comment(&mut moves, text, before.side_to_move()),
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
                Kind::Result(result) if opened.is_none() => state(&mut self.result, result, line)?,
                Kind::Bad(cause) | Kind::BadTag(cause) => return Err((line, cause)),
                Kind::Result(_) | Kind::Number { .. } | Kind::Tag { .. } | Kind::Divider => {}
            }
        }
        opened.map_or(Ok(moves), |line| Err(unclosed(line)))
    }

    /// The text of a variation from a null move to its `)`. The rules allow no pass, so they do not
    /// judge the moves after it.
    fn read_null_line(&mut self, position: &Position, opened: usize) -> Result<String, Refusal> {
        let mut text = numbered(position.move_number(), position.side_to_move() == Side::Black) + " --";
        // A number is written with its move, since one before a bracket would swallow it.
        let (mut depth, mut number) = (0_usize, String::new());
        for Token { kind, line, .. } in self.tokens.by_ref() {
            let gap = if text.ends_with('(') || kind == Kind::Close { "" } else { " " };
            depth += usize::from(kind == Kind::Open);
            let word = match kind {
                Kind::Close if depth == 0 => return Ok(text),
                Kind::Close => {
                    depth -= 1;
                    ")".into()
                }
                Kind::Open => "(".into(),
                Kind::Number { number: value, is_blacks } => {
                    number = numbered(value, is_blacks) + " ";
                    continue;
                }
                Kind::NullMove => std::mem::take(&mut number) + "--",
                Kind::Word(word) if Bare::is_like_a_move(&word) => std::mem::take(&mut number) + &word,
                Kind::Word(word) => {
                    let no_move = |cause| (line, format!("'{}' is not a move: {cause}", excerpt(&word)));
                    std::mem::take(&mut number) + &Draft::parse(&word).map_err(no_move)?.spell(Spelling::Marked)
                }
                Kind::Glyph(glyph) => format!("${glyph}"),
                Kind::Comment(comment) => braced(&comment),
                Kind::Bad(cause) | Kind::BadTag(cause) => return Err((line, cause)),
                Kind::Result(_) | Kind::Tag { .. } | Kind::Divider => continue,
            };
            text.extend([gap, &word]);
        }
        Err(unclosed(opened))
    }
}

fn unclosed(line: usize) -> Refusal {
    (line, "the variation that begins here has no ')'".into())
}

/// A move's first comment may hold an engine's note. Commands such as `[%clk 0:10:00]` do not count as first.
fn add_comment(moves: &mut Line, text: String, mover: Side) {
    let is_first = |node: &&mut Node| {
        node.note.is_none()
            && node.comments.len() <= MOST_BEFORE_A_NOTE
            && node.comments.iter().all(|it| after_commands(it).is_empty())
    };
    match moves.nodes.last_mut().filter(is_first).and_then(|node| Some((node, Note::split(&text, mover)?))) {
        Some((node, (note, rest))) => {
            node.note = Some(note);
            node.comments.extend((!rest.is_empty()).then_some(rest));
        }
        None => moves.comment(text),
    }
}
