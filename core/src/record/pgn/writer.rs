//! Games in PGN's export format. Only the marks `!` to `?!` differ: they stay marks, as people read them.

use std::fmt;

use super::tags::ROSTER;
use super::{Line, MOVE_MARKS, Node, Note, Record};
use crate::rules::{Position, Side, Spelling, Variant};

const WIDTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self.result.map_or("*".into(), |result| result.to_string());
        for (name, unknown) in ROSTER {
            write_tag(f, name, self.tags.get(name).unwrap_or(unknown))?;
        }
        write_tag(f, "Result", &result)?;
        self.further_tags().iter().try_for_each(|(name, value)| write_tag(f, name, value))?;
        let mut text = Movetext::default();
        text.line(self.start, &self.line);
        text.word(&result);
        write!(f, "\n{}\n\n", text.wrapped())
    }
}

impl Record {
    /// The tags after the first seven, in the order of their names.
    fn further_tags(&self) -> Vec<(&str, String)> {
        let is_own = |name: &str| {
            let mut own = ROSTER.iter().map(|(name, _)| *name).chain(["Result", "Variant", "SetUp", "FEN"]);
            own.any(|own| own.eq_ignore_ascii_case(name))
        };
        let others = self.tags.iter().filter(|(name, _)| !is_own(name));
        let mut tags: Vec<_> = others.map(|(name, value)| (name, value.to_owned())).collect();
        let variant = *self.start.variant();
        if variant != Variant::default() {
            tags.push(("Variant", variant.to_string()));
        }
        if self.start != Position::start(variant) {
            tags.extend([("SetUp", "1".into()), ("FEN", self.start.to_string())]);
        }
        tags.sort();
        tags
    }
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let name = name.replace(|c: char| !c.is_alphanumeric() && !"-+#".contains(c), "_");
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    writeln!(f, "[{} \"{value}\"]", if name.is_empty() { "_" } else { &name })
}

/// A text as a comment. PGN cannot escape a brace, so those in the text become round brackets.
pub(super) fn braced(text: &str) -> String {
    format!("{{{}}}", text.replace('{', "(").replace('}', ")").replace(char::is_control, " ").trim())
}

pub(super) fn numbered(move_number: u32, is_blacks: bool) -> String {
    format!("{move_number}{}", if is_blacks { "..." } else { "." })
}

/// The pieces of text between which a line may end.
#[derive(Default)]
struct Movetext {
    words: Vec<String>,
    /// Whether the next word opens a variation.
    opening: bool,
}

impl Movetext {
    fn word(&mut self, word: &str) {
        let bracket = if std::mem::take(&mut self.opening) { "(" } else { "" };
        self.words.push([bracket, word].concat());
    }

    /// Adds a text that may be wrapped.
    fn text(&mut self, text: &str) {
        for (index, word) in text.split_whitespace().enumerate() {
            // At the start of a line, `[` would be taken for a tag and `%` for an escape. Other
            // programs look for a command such as `[%clk 0:10:00]` within one line.
            let is_in_a_command = |last: &str| last.len() < WIDTH && last.rfind("[%") > last.rfind(']');
            match self.words.last_mut() {
                Some(last) if index > 0 && (word.starts_with(['[', '%']) || is_in_a_command(last)) => {
                    last.extend([" ", word])
                }
                _ => self.word(word),
            }
        }
    }

    fn comments(&mut self, comments: &[String]) {
        comments.iter().map(|text| braced(text)).filter(|text| text != "{}").for_each(|text| self.text(&text));
    }

    fn line(&mut self, mut position: Position, line: &Line) {
        self.comments(&line.comments);
        let mut after_a_break = true;
        for node in &line.nodes {
            let count = self.words.len();
            self.node(&position, node, after_a_break);
            after_a_break = self.words.len() > count + 1;
            position.apply(node.mv);
        }
        self.text(line.null_line.as_deref().unwrap_or_default());
    }

    fn node(&mut self, position: &Position, node: &Node, after_a_break: bool) {
        let is_blacks = position.side_to_move() == Side::Black;
        let number =
            if is_blacks && !after_a_break { "".into() } else { numbered(position.move_number(), is_blacks) + " " };
        let mark = node.glyphs.first().and_then(|&glyph| MOVE_MARKS.get(usize::from(glyph).checked_sub(1)?));
        self.word(&(number + &position.spell(node.mv, Spelling::Marked) + mark.unwrap_or(&"")));
        for glyph in &node.glyphs[usize::from(mark.is_some())..] {
            self.word(&format!("${glyph}"));
        }
        if let Some(note) = node.note.filter(|&note| note != Note::default()) {
            self.word(&format!("{{{note}}}"));
        }
        self.comments(&node.comments);
        for variation in &node.variations {
            self.opening = true;
            self.line(*position, variation);
            if let (false, Some(last)) = (std::mem::take(&mut self.opening), self.words.last_mut()) {
                last.push(')');
            }
        }
    }

    fn wrapped(&self) -> String {
        let (mut text, mut column) = (String::new(), 0);
        for word in &self.words {
            let width = word.chars().count();
            if column > 0 {
                let fits = column + 1 + width <= WIDTH;
                text.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
            }
            text += word;
            column += width;
        }
        text
    }
}
