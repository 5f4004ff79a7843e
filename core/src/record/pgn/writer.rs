//! Games as PGN text.

use std::fmt;

use super::tags::ROSTER;
use super::{Line, MOVE_MARKS, Node, Note, Record};
use crate::rules::{Position, Side, Spelling, Variant};

const WIDTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self.result.map_or("*".into(), |result| result.to_string());
        let variant = *self.start.variant();
        for (name, unknown) in ROSTER {
            write_tag(f, name, self.tags.get(name).unwrap_or(unknown))?;
        }
        write_tag(f, "Result", &result)?;
        if variant != Variant::default() {
            write_tag(f, "Variant", &variant.to_string())?;
        }
        if self.start != Position::start(variant) {
            write_tag(f, "SetUp", "1")?;
            write_tag(f, "FEN", &self.start.to_string())?;
        }
        let written = || ROSTER.iter().map(|(name, _)| *name).chain(["Result", "Variant", "SetUp", "FEN"]);
        for (name, value) in self.tags.iter().filter(|(name, _)| !written().any(|done| done.eq_ignore_ascii_case(name)))
        {
            write_tag(f, name, value)?;
        }
        let mut text = Movetext::default();
        text.line(self.start, &self.line);
        text.word(&result);
        write!(f, "\n{}\n\n", text.text)
    }
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    writeln!(f, "[{name} \"{value}\"]")
}

/// Words, wrapped into lines.
#[derive(Default)]
struct Movetext {
    text: String,
    column: usize,
    /// Whether the next word opens a variation.
    opening: bool,
}

impl Movetext {
    fn word(&mut self, word: &str) {
        let bracket = if std::mem::take(&mut self.opening) { "(" } else { "" };
        let width = bracket.len() + word.chars().count();
        // At the start of a line, these would be taken for a tag and for an escape.
        if self.column > 0 && self.column + 1 + width > WIDTH && !word.starts_with(['[', '%']) {
            self.text.push('\n');
            self.column = 0;
        } else if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.text.extend([bracket, word]);
        self.column += width;
    }

    /// PGN cannot escape a brace, so those in the text become round brackets.
    fn comment(&mut self, text: &str) {
        let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
        if !text.trim().is_empty() {
            format!("{{{}}}", text.trim()).split_whitespace().for_each(|word| self.word(word));
        }
    }

    fn line(&mut self, mut position: Position, line: &Line) {
        line.comments.iter().for_each(|comment| self.comment(comment));
        let mut after_a_break = true;
        for node in &line.nodes {
            self.node(&position, node, after_a_break);
            after_a_break = !node.variations.is_empty();
            position.apply(node.mv);
        }
    }

    fn node(&mut self, position: &Position, node: &Node, after_a_break: bool) {
        let number = match position.side_to_move() {
            Side::White => format!("{}. ", position.move_number()),
            Side::Black if after_a_break => format!("{}... ", position.move_number()),
            Side::Black => String::new(),
        };
        let mark = node.glyphs.first().and_then(|&glyph| MOVE_MARKS.get(usize::from(glyph).checked_sub(1)?));
        self.word(&(number + &position.spell(node.mv, Spelling::Marked) + mark.unwrap_or(&"")));
        for glyph in &node.glyphs[usize::from(mark.is_some())..] {
            self.word(&format!("${glyph}"));
        }
        if let Some(note) = node.note.filter(|&note| note != Note::default()) {
            self.word(&format!("{{{note}}}"));
        }
        node.comments.iter().for_each(|comment| self.comment(comment));
        for variation in &node.variations {
            self.opening = true;
            self.line(*position, variation);
            if !std::mem::take(&mut self.opening) {
                self.text.push(')');
                self.column += 1;
            }
        }
    }
}
