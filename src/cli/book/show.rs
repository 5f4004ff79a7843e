//! `book show`.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use dualchess_core::book::{Book, BookMove, is_level};
use dualchess_core::explain::{numbered, score_text, shown};
use dualchess_core::rules::Position;
use serde_json::json;

use super::open;
use crate::cli::common::{JsonArg, Positions, VariantArg, print, print_json, say};

/// List a position's book moves, best first, with their scores, depths and lines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dualchess book show startpos moves Rd2-e2")]
pub(in crate::cli) struct Arguments {
    /// `startpos` or a FEN, then optionally `moves …`; or a position list, `-` for standard input
    #[arg(value_name = "POSITION|FILE", default_value = "startpos")]
    positions: Vec<String>,
    /// A book that `book build` wrote [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    json: JsonArg,
}

/// Book moves of a position, one to a row.
pub(in crate::cli) struct Table<'a>(pub &'a Position, pub &'a [BookMove]);

impl Display for Table<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.1.iter().try_for_each(|BookMove { score, depth, line, .. }| {
            let moves: Vec<_> = line.iter().map(|step| step.mv).collect();
            let mark = if is_level(*score) { '=' } else { ' ' };
            writeln!(f, "  {:>10} {mark} {depth:>3}  {}", score_text(*score), numbered(self.0, shown(&moves)))
        })
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let book = self.book.as_deref().map_or_else(|| Ok(Book::clone(Book::shipped())), open)?;
        let (has, wanted) = (book.variant(), self.variant.given()?.unwrap_or(book.variant()));
        ensure!(has == wanted, "the book is for variant {has}; `dualchess book build --variant {wanted}` makes one");
        let mut is_first = true;
        Positions::open(&self.positions, has)?.answer_each(|entry| {
            let position = entry.game.position();
            if *position.variant() != has {
                return Ok(Err(format!("the book is for variant {has}, not {}", position.variant())));
            }
            let moves = book.moves(position);
            if self.json.json {
                return print_json(&json!({"fen": position.to_string(), "variant": has, "moves": moves})).map(Ok);
            }
            say!("{}{position}", if std::mem::take(&mut is_first) { "" } else { "\n" })?;
            if moves.is_empty() {
                return say!("This position is not in the book.").map(Ok);
            }
            let (side, known, all) = (position.side_to_move(), moves.len(), position.perft(1));
            say!("The book has {known} of {all} moves, with {side}'s score (= if level), the depth and the line")?;
            print(Table(position, &moves)).map(Ok)
        })
    }
}
