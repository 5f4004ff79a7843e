//! Position lists: one position a line, then any `; key value` fields. `#` starts a comment.

use std::fmt;
use std::iter::Peekable;

use super::text::{Line, Lines, TextError};
use crate::rules::{Game, Position, Spelling, Variant, excerpt};

/// One position of a list. It displays as its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The number of its line; 0 if it was not read from a list.
    pub line: usize,
    pub game: Game,
    /// Every field but `variant`, which the game's position holds.
    pub fields: Vec<(String, String)>,
}

impl Entry {
    pub fn new(game: Game) -> Entry {
        Entry { line: 0, game, fields: Vec::new() }
    }

    pub fn with(mut self, key: &str, value: impl fmt::Display) -> Entry {
        self.fields.push((key.to_owned(), value.to_string()));
        self
    }

    /// Reads one line, under `variant` unless the line names its own.
    pub fn parse(text: &str, variant: Variant) -> Result<Entry, String> {
        let divided_by = |divider| Entry::from_parts(&split_fields(unquote(text.trim()), divider), variant);
        // A spreadsheet puts tabs or commas where the semicolons were.
        let from_a_spreadsheet = |divider| divided_by(divider).ok().filter(Entry::has_plain_fields);
        divided_by(';').or_else(|cause| ['\t', ','].into_iter().find_map(from_a_spreadsheet).ok_or(cause))
    }

    /// Whether no field could be a piece that was cut off the position or the variant.
    fn has_plain_fields(&self) -> bool {
        self.fields.iter().all(|(key, value)| {
            let mut reserved = Variant::ranges().map(|(name, _)| name).chain(["moves", "w", "b"]);
            key.chars().all(|c| c.is_alphabetic() || c == '_')
                && !value.is_empty()
                && !reserved.any(|word| word.eq_ignore_ascii_case(key))
        })
    }

    fn from_parts(parts: &[&str], mut variant: Variant) -> Result<Entry, String> {
        let mut fields = Vec::new();
        let is_divider = |c: char| c.is_whitespace() || c == '=' || c == ':';
        let bare = parts.iter().skip(1).map(|part| unquote(part.trim()).trim_start_matches(is_divider).trim_end());
        for part in bare.filter(|part| !part.is_empty()) {
            let (key, value) = part.split_once(is_divider).unwrap_or((part, ""));
            let value = unquote(value.trim_start_matches(is_divider));
            if key.eq_ignore_ascii_case("variant") {
                variant = value.parse::<Variant>().map_err(|error| error.to_string())?;
            } else {
                fields.push((key.to_owned(), value.to_owned()));
            }
        }
        let game = Game::parse(parts[0], variant).map_err(|error| error.to_string())?;
        Ok(Entry { line: 0, game, fields })
    }

    /// The value of a field, whatever the case of its key.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|(_, value)| value.as_str())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, moves) = (self.game.start(), self.game.moves());
        if moves.is_empty() {
            write!(f, "{start}")?;
        } else {
            let from = if *start == Position::start(*start.variant()) { "startpos".into() } else { start.to_string() };
            write!(f, "{from} moves {}", start.spell_line(moves, Spelling::Marked).join(" "))?;
        }
        if *start.variant() != Variant::default() {
            write!(f, " ; variant {}", start.variant())?;
        }
        for (key, value) in &self.fields {
            // A stray quote would pair with one of a later field, and hide the dividers between them.
            let key = key.replace(['"', ';', '#'], "_");
            let is_unsafe = value.contains([';', '#']) || value.matches('"').count() % 2 == 1;
            match value.replace(char::is_control, " ") {
                value if is_unsafe => write!(f, " ; {key} \"{}\"", value.replace('"', "'"))?,
                value => write!(f, " ; {key} {value}")?,
            }
        }
        Ok(())
    }
}

fn unquote(text: &str) -> &str {
    let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(text)
}

/// The parts between dividers, up to a comment. A pair of quotes hides both marks.
fn split_fields(text: &str, divider: char) -> Vec<&str> {
    let (mut parts, mut start, mut quoted) = (Vec::new(), 0, false);
    let last_quote = text.rfind('"');
    for (at, c) in text.char_indices() {
        match c {
            '"' => quoted = !quoted && Some(at) != last_quote,
            _ if !quoted && (c == divider || c == '#') => {
                parts.push(&text[start..at]);
                start = at + 1;
                if c == '#' {
                    return parts;
                }
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

/// The entries of a list, read as they are needed. A bad line is an item, and the list goes on.
pub struct Reader {
    name: String,
    lines: Peekable<Box<dyn Iterator<Item = Result<Line, TextError>> + Send>>,
    variant: Variant,
    at_start: bool,
}

impl Reader {
    /// `variant` is for the lines that name none.
    pub fn new(lines: Lines, variant: Variant) -> Reader {
        let name = lines.name().to_owned();
        let is_blank = |line: &Line| {
            let rest = line.text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ';' | ',' | '"'));
            rest.is_empty() || rest.starts_with('#')
        };
        let lines: Box<dyn Iterator<Item = _> + Send> =
            Box::new(lines.filter(move |line| !line.as_ref().is_ok_and(is_blank)));
        Reader { name, lines: lines.peekable(), variant, at_start: true }
    }

    /// The whole list, for callers that need all of it: a bad line or an empty list is an error.
    pub fn read_all(mut self) -> Result<Vec<Entry>, TextError> {
        let entries = self.by_ref().collect::<Result<Vec<_>, _>>()?;
        if entries.is_empty() {
            return Err(TextError::new(&self.name, None, "it holds no position"));
        }
        Ok(entries)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A first line is a title if more follows and it is nothing like a position.
    fn is_title(&mut self, text: &str) -> bool {
        let text = text.trim().to_lowercase();
        let like_a_position = text.contains("startpos") || text.contains(" moves ") || text.matches('/').count() >= 2;
        std::mem::take(&mut self.at_start) && !like_a_position && self.lines.peek().is_some()
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = match self.lines.next()? {
            Ok(line) => line,
            Err(error) => return Some(Err(error)),
        };
        if self.at_start && self.is_title(&line.text) {
            log::warn!("{}, line {}: '{}' is taken as a title", self.name, line.number, excerpt(line.text.trim()));
            return self.next();
        }
        Some(match Entry::parse(&line.text, self.variant) {
            Ok(entry) => Ok(Entry { line: line.number, ..entry }),
            Err(cause) => Err(TextError::new(&self.name, Some(line.number), cause)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items(text: &str) -> Vec<Result<Entry, TextError>> {
        Reader::new(Lines::from_text("list", text), Variant::default()).collect()
    }

    #[test]
    fn an_untidy_line_reads_as_the_clean_one() {
        let clean = "a2b/4/4/1Aa1 w 0 1 ; variant tiny ; id first one";
        for text in [
            "My endings\n\n# note\na2b/4/4/1Aa1\tw;variant tiny;id first one; # why",
            "“a2b/4/4/1Aa1 w 0 1” ; Variant=TINY ; id \"first one\"",
            "\"a2b/4/4/1Aa1 w 0 1 ; variant: tiny ; id first one\"\r\n;;\r\n",
            "a2b/4/4/1Aa1 w 0 1\tvariant tiny\tid first one",
            "\"a2b/4/4/1Aa1 w 0 1\",\" variant tiny\",\"id first one\"",
        ] {
            let read: Vec<_> = items(text).into_iter().map(|entry| entry.unwrap().to_string()).collect();
            assert_eq!(read, [clean], "{text}");
        }
    }

    #[test]
    fn a_bad_line_is_named_and_the_list_goes_on() {
        let read = items("startpos\n\nnonsense\nstartpos moves Ra3-a4");
        assert!(read[1].as_ref().unwrap_err().to_string().starts_with("list, line 3: bad FEN"));
        assert_eq!(read[2].as_ref().unwrap().line, 4);
        for text in
            ["nonsense", "startpos\tmoves Ra3-a9", "startpos moves Ra3-a4,Rb6-b9", "startpos,variant files=6,ranks=6"]
        {
            assert!(items(text)[0].is_err(), "{text}");
        }
    }

    #[test]
    fn a_written_entry_reads_back() {
        let game = Game::parse("startpos moves Ra3-a4", Variant::default()).unwrap();
        let entry = Entry::new(game).with("id", "no. #1; hard").with("own", 7);
        assert_eq!(Entry::parse(&entry.to_string(), Variant::default()), Ok(entry));
    }

    #[test]
    fn no_field_is_written_so_that_it_reads_back_as_several() {
        for fields in [
            "; \"a ; variant x ;\"b ; c",
            "; \"a;variant x\" y ; b",
            "; \"a ;\" b ; id 5\"",
            "; =id variant x",
            "; \"a#b c\" ; id d",
        ] {
            let entry = Entry::parse(&format!("startpos {fields}"), Variant::default()).unwrap();
            let again = Entry::parse(&entry.to_string(), Variant::default()).unwrap();
            assert_eq!((again.game, again.fields.len()), (entry.game, entry.fields.len()), "{fields}");
        }
    }
}
