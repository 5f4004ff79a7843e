//! One position of a list, with its fields.

use std::fmt;

use super::fields::{self, moves_in};
use crate::record::pgn::is_like_a_move;
use crate::rules::notation::{Bare, Draft};
use crate::rules::{Game, GameError, Position, Spelling, Variant, excerpt};

/// One position of a list. It displays as its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The number of its line; 0 if it was not read from a list.
    pub line: usize,
    pub game: Game,
    /// Every field but `variant` and `moves`, which the game holds.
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
        let text = fields::unquote(text.trim());
        let divided_by = |divider| Entry::from_parts(&fields::split(&text, divider), variant);
        // A spreadsheet puts tabs or commas where the semicolons were.
        let from_a_spreadsheet = |divider| {
            (fields::split(&text, divider).len() > 1).then(|| divided_by(divider).ok())?.filter(Entry::has_plain_fields)
        };
        let as_cells = || ['\t', ','].into_iter().find_map(from_a_spreadsheet);
        if fields::split(&text, ';').len() > 1 {
            divided_by(';').or_else(|cause| as_cells().ok_or(cause))
        } else {
            as_cells().map_or_else(|| divided_by(';'), Ok)
        }
    }

    /// Whether no field could be a piece that was cut off the position or another field.
    fn has_plain_fields(&self) -> bool {
        self.fields.iter().all(|(key, value)| {
            key.chars().all(|c| c.is_alphabetic() || c == '_')
                && !value.is_empty()
                && !["w", "b"].iter().any(|side| side.eq_ignore_ascii_case(key))
        })
    }

    fn from_parts(parts: &[&str], mut variant: Variant) -> Result<Entry, String> {
        let (position, first_field) = fields::position_and_field(parts[0], parts.len() > 1);
        let (mut fields, mut moves) = (Vec::new(), Vec::new());
        for (key, value) in [first_field].iter().chain(&parts[1..]).filter_map(|part| fields::name_and_value(part)) {
            match key.to_ascii_lowercase().as_str() {
                "variant" => variant = value.parse::<Variant>().map_err(|error| error.to_string())?,
                "moves" => moves.push(value),
                name => {
                    check_name(name)?;
                    fields.push((key, value));
                }
            }
        }
        let (start, first_moves) = start_and_moves(position);
        let mut entry = Entry { line: 0, game: Game::parse(&start, variant).map_err(|e| e.to_string())?, fields };
        entry.game = Game::new(entry.with_counters(*entry.game.start())?);
        for (number, word) in (1..).zip([&first_moves].into_iter().chain(&moves).flat_map(|text| moves_in(text))) {
            entry.game.play_text(word).map_err(|error| GameError::Move { number, error }.to_string())?;
        }
        Ok(entry)
    }

    /// EPD gives the two counters of a FEN as the fields `hmvc` and `fmvn`.
    fn with_counters(&self, start: Position) -> Result<Position, String> {
        let counter = |key: &str| {
            let refusal = |text| format!("{key} is '{}', but must be a whole number", excerpt(text));
            self.field(key).map(|text| text.parse::<u32>().map_err(|_| refusal(text))).transpose()
        };
        let quiet_plies = counter("hmvc")?.unwrap_or(start.quiet_plies());
        Ok(start.with_counters(quiet_plies, counter("fmvn")?.unwrap_or(start.move_number()).max(1)))
    }

    /// The first value of a field, whatever the case of its key.
    pub fn field<'a>(&'a self, key: &str) -> Option<&'a str> {
        self.values(key).next()
    }

    /// Every value of a field that may be given several times.
    pub fn values<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(key)).map(|(_, value)| value.as_str())
    }
}

/// Refuses a field that was meant to change the position, and would be ignored.
fn check_name(name: &str) -> Result<(), String> {
    let shown = excerpt(name);
    let has_a_letter = is_like_a_move(name) && Draft::parse(name).is_ok_and(|draft| !draft.steps.is_empty());
    if name == "move" || has_a_letter || Bare::is_like_a_move(name) {
        Err(format!("'{shown}' is no field; moves follow the word 'moves'"))
    } else if name == "rules" || Variant::ranges().any(|(parameter, _)| parameter == name) {
        Err(format!("'{shown}' is no field; give the rules as in '; variant files=6,ranks=6,home_ranks=2'"))
    } else {
        Ok(())
    }
}

/// Cuts a position at `moves`. A pasted `position` before it is dropped.
fn start_and_moves(text: &str) -> (String, String) {
    let words = text.split_whitespace().map(|word| word.trim_matches(Game::QUOTES));
    let mut words = words.skip_while(|word| word.eq_ignore_ascii_case("position"));
    let is_moves = |word: &&str| word.eq_ignore_ascii_case("moves");
    let start = words.by_ref().take_while(|word| !is_moves(word)).collect::<Vec<_>>().join(" ");
    (start, words.filter(|word| !is_moves(word)).collect::<Vec<_>>().join(" "))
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
            let is_unsafe = value.contains([';', '#', '\\']) || value.matches('"').count() % 2 == 1;
            match value.replace(char::is_control, " ") {
                value if is_unsafe => write!(f, " ; {key} \"{}\"", value.replace('"', "'"))?,
                value => write!(f, " ; {key} {value}")?,
            }
        }
        Ok(())
    }
}
