//! The book file, which is text.
//!
//! ```text
//! dualchess book 1
//! variant tiny
//! nodes 100000
//! position 1a1a/a1a1/1A1A/A1A1 w 0 1
//! cp 35 depth 18 line Ra1b1 Rd4c4
//! checksum 0123abcd
//! ```
//!
//! Each position is followed by its searches, oldest first. The checksum is the CRC-32 of the lines before it, each
//! trimmed and ended by a line feed. Blank lines do not count.

use std::fmt::{self, Write};
use std::sync::{Arc, LazyLock};

use super::{Book, Searched};
use crate::eval::SCORE_LIMIT;
use crate::record::text::{Line, Lines, TextError};
use crate::rules::{Position, Spelling, Variant, excerpt};
use crate::score::Score;

const SIGNATURE: &str = "dualchess book ";
const VERSION: u32 = 1;
const CHECKSUM: &str = "checksum ";

impl Book {
    /// The embedded book of the standard game, read on first use.
    pub fn shipped() -> &'static Arc<Book> {
        static SHIPPED: LazyLock<Arc<Book>> = LazyLock::new(|| {
            let lines = Lines::from_text("the built-in book", include_str!("../../data/standard.book"));
            Arc::new(Book::read(lines).expect("a test reads the embedded book"))
        });
        &SHIPPED
    }

    /// The embedded book, if it is for this variant.
    pub fn shipped_for(variant: &Variant) -> Option<&'static Arc<Book>> {
        (*variant == Variant::default()).then(Book::shipped)
    }

    pub fn read(lines: Lines) -> Result<Book, TextError> {
        let name = lines.name().to_owned();
        let body = checked_body(lines)?;
        let at = |line: &Line, cause: String| TextError::new(&name, Some(line.number), cause);
        let [second, third, rest @ ..] = &body[..] else {
            return Err(TextError::new(&name, None, "the book lacks its variant or its nodes"));
        };
        let variant = second.text.strip_prefix("variant ").ok_or_else(|| at(second, "expected the variant".into()))?;
        let variant = variant.parse::<Variant>().map_err(|error| at(second, error.to_string()))?;
        let effort = third.text.strip_prefix("nodes ").and_then(|nodes| nodes.parse().ok());
        let effort = effort.ok_or_else(|| at(third, "expected the nodes of a search".into()))?;
        let (mut position, mut results) = (None, Vec::new());
        for line in rest {
            if let Some(fen) = line.text.strip_prefix("position ") {
                position = Some(Position::from_fen(fen, variant).map_err(|error| at(line, error.to_string()))?);
            } else {
                let position = position.ok_or_else(|| at(line, "expected a position".into()))?;
                results.push((position, read_search(&line.text, position).map_err(|cause| at(line, cause))?));
            }
        }
        let mut book = Book { effort, ..Book::new(variant) };
        book.extend(results);
        Ok(book)
    }
}

/// The lines between the signature and the checksum, if both are right.
fn checked_body(lines: Lines) -> Result<Vec<Line>, TextError> {
    let name = lines.name().to_owned();
    let refusal = |cause: &str| TextError::new(&name, None, cause);
    let trim = |line: Line| Line { text: line.text.trim().into(), ..line };
    let mut lines =
        lines.map(|line| line.map(trim)).filter(|line| !line.as_ref().is_ok_and(|line| line.text.is_empty()));
    let first = lines.next().transpose()?.map(|line| line.text).unwrap_or_default();
    match first.strip_prefix(SIGNATURE).and_then(|version| version.parse::<u32>().ok()) {
        Some(VERSION) => {}
        Some(other) => {
            return Err(refusal(&format!("it is a book of version {other}, and this release reads version {VERSION}")));
        }
        None => return Err(refusal("it is not an opening book; `dualchess book build` makes them")),
    }
    let mut body = lines.collect::<Result<Vec<_>, _>>()?;
    let stated = body.pop().and_then(|last| u32::from_str_radix(last.text.strip_prefix(CHECKSUM)?, 16).ok());
    let mut checksum = crc32fast::Hasher::new();
    for text in std::iter::once(&first).chain(body.iter().map(|line| &line.text)) {
        checksum.update(text.as_bytes());
        checksum.update(b"\n");
    }
    match stated {
        Some(stated) if stated == checksum.finalize() => Ok(body),
        Some(_) => Err(refusal("the book is damaged or has been edited: it fails its checksum")),
        None => Err(refusal("the book is cut short or has been edited: its last line is not the checksum")),
    }
}

fn read_search(text: &str, mut position: Position) -> Result<Searched, String> {
    let malformed = || format!("expected a search such as 'cp 35 depth 18 line Ra1b1', not '{}'", excerpt(text));
    let words: Vec<&str> = text.split(' ').collect();
    let [unit, score, "depth", depth, "line", ref moves @ ..] = words[..] else { return Err(malformed()) };
    let score = match (unit, score.parse::<i32>()) {
        ("cp", Ok(score)) if (-SCORE_LIMIT..=SCORE_LIMIT).contains(&score) => Score::Cp(score),
        ("mate", Ok(moves @ (-1000..=-1 | 1..=1000))) => Score::Mate(moves),
        _ => return Err(malformed()),
    };
    let depth = depth.parse::<u16>().ok().filter(|_| !moves.is_empty()).ok_or_else(malformed)?;
    let play = |text: &&str| position.parse_move(text).inspect(|&mv| position.apply(mv));
    let line = moves.iter().map(play).collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    Ok(Searched { score, depth: depth.into(), line })
}

impl fmt::Display for Book {
    /// The file's text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = format!("{SIGNATURE}{VERSION}\nvariant {}\nnodes {}\n", self.variant, self.effort);
        for node in &self.nodes {
            writeln!(text, "position {}", node.position)?;
            for Searched { score, depth, line } in &node.searches {
                match score {
                    Score::Cp(score) => write!(text, "cp {score}"),
                    Score::Mate(moves) => write!(text, "mate {moves}"),
                }?;
                writeln!(text, " depth {depth} line {}", node.position.spell_line(line, Spelling::Wire).join(" "))?;
            }
        }
        writeln!(f, "{text}{CHECKSUM}{:08x}", crc32fast::hash(text.as_bytes()))
    }
}
