//! Where a match's openings come from.

use std::path::Path;

use anyhow::{Result, bail};
use dualchess_core::record::list::Entry;
use dualchess_core::record::text::TextError;
use dualchess_core::rules::{Game, Variant};
use serde_json::json;

use crate::arena::openings;
use crate::storage::input;

/// Standard openings that a search finds level. Stored matches rely on these lines and their order.
const LEVEL_OPENINGS: &str = include_str!("../../../data/book.txt");

pub(crate) enum Book {
    /// The level openings, if the variant has any, and then as many more as the rules can make.
    Seeded { variant: Variant, level: Vec<&'static str> },
    /// Never empty.
    Listed(Vec<Game>),
}

impl Book {
    pub(crate) fn seeded(variant: Variant, seed: u64) -> Book {
        let mut level: Vec<&str> = LEVEL_OPENINGS.lines().filter(|_| variant == Variant::default()).collect();
        shuffle(&mut level, seed);
        Book::Seeded { variant, level }
    }

    /// Reads a position list, or the games of a file whose name ends in `.pgn`.
    pub(crate) fn read(path: &Path, variant: Variant) -> Result<Book> {
        let name = input::name_of(path);
        let mut games = Vec::new();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
            for record in input::games(path, variant)? {
                let game = record?.game();
                if let Some(outcome) = game.outcome() {
                    bail!("{name}: game {} is no opening, since it is over ({outcome})", games.len() + 1);
                }
                games.push(game);
            }
        } else {
            for Entry { line, game, .. } in input::all_positions(path, variant)? {
                if let Some(outcome) = game.outcome() {
                    bail!(TextError::new(&name, Some(line), format!("the game is over in this opening ({outcome})")));
                }
                games.push(game);
            }
        }
        if games.is_empty() {
            bail!("{name}: it holds no game");
        }
        Ok(Book::Listed(games))
    }

    pub(crate) fn shuffle(&mut self, seed: u64) {
        if let Book::Listed(games) = self {
            shuffle(games, seed);
        }
    }

    /// A list begins again when it runs out.
    pub(super) fn opening(&self, seed: u64, index: u64) -> Game {
        match self {
            Book::Seeded { variant, level } => match usize::try_from(index).ok().and_then(|index| level.get(index)) {
                Some(line) => Game::parse(line, *variant).expect("a test reads the embedded openings"),
                None => openings::generate(*variant, seed, index),
            },
            Book::Listed(games) => games[(index % games.len() as u64) as usize].clone(),
        }
    }

    pub(crate) fn variants(&self) -> Vec<Variant> {
        match self {
            Book::Seeded { variant, .. } => vec![*variant],
            Book::Listed(games) => {
                let mut seen = rustc_hash::FxHashSet::default();
                games.iter().map(|game| *game.start().variant()).filter(|&variant| seen.insert(variant)).collect()
            }
        }
    }

    pub(super) fn identity(&self) -> serde_json::Value {
        match self {
            Book::Seeded { variant, .. } => json!({"variant": variant}),
            Book::Listed(games) => {
                let mut checksum = crc32fast::Hasher::new();
                games.iter().for_each(|game| checksum.update(format!("{}\n", Entry::new(game.clone())).as_bytes()));
                json!({"count": games.len(), "checksum": checksum.finalize()})
            }
        }
    }
}

fn shuffle<T>(items: &mut [T], seed: u64) {
    let mut rng = openings::rng_for(seed, u64::MAX);
    items.sort_by_cached_key(|_| rng.u64(..));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_openings_come_first_each_once_and_never_change() {
        let (book, lines) = (Book::seeded(Variant::default(), 5), LEVEL_OPENINGS.lines().collect::<Vec<_>>());
        let mut met: Vec<String> = (0..1000).map(|index| Entry::new(book.opening(5, index)).to_string()).collect();
        assert_ne!(met, lines);
        met.sort_by_key(|opening| lines.iter().position(|line| line == opening));
        assert_eq!(met, lines);
        assert_eq!(book.opening(5, 1000), openings::generate(Variant::default(), 5, 1000));
        assert_eq!(crc32fast::hash(lines.join("\n").as_bytes()), 0x242288ef);
    }
}
