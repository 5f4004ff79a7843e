//! Where a match's openings come from.

use std::path::Path;

use anyhow::{Result, bail};
use serde_json::json;

use crate::arena::openings;
use crate::record::list::{self, Entry};
use crate::record::pgn;
use crate::record::text::{self, TextError};
use crate::rules::{Game, Variant};

pub(crate) enum Book {
    Generated(Variant),
    /// Never empty.
    Listed(Vec<Game>),
}

impl Book {
    /// Reads a position list, or the games of a file whose name ends in `.pgn`.
    pub(crate) fn read(path: &Path, variant: Variant) -> Result<Book> {
        let name = text::name_of(path);
        let mut games = Vec::new();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
            for record in pgn::Reader::open(path, variant)? {
                let game = record?.game();
                if let Some(outcome) = game.outcome() {
                    bail!("{name}: game {} is no opening, since it is over ({outcome})", games.len() + 1);
                }
                games.push(game);
            }
        } else {
            for Entry { line, game, .. } in list::read(path, variant)? {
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
            let mut rng = openings::rng_for(seed, u64::MAX);
            games.sort_by_cached_key(|_| rng.u64(..));
        }
    }

    /// A list begins again when it runs out.
    pub(super) fn opening(&self, seed: u64, index: u64) -> Game {
        match self {
            Book::Generated(variant) => openings::generate(*variant, seed, index),
            Book::Listed(games) => games[(index % games.len() as u64) as usize].clone(),
        }
    }

    pub(super) fn variants(&self) -> Vec<Variant> {
        match self {
            Book::Generated(variant) => vec![*variant],
            Book::Listed(games) => {
                let mut seen = rustc_hash::FxHashSet::default();
                games.iter().map(|game| *game.start().variant()).filter(|&variant| seen.insert(variant)).collect()
            }
        }
    }

    pub(super) fn identity(&self) -> serde_json::Value {
        match self {
            Book::Generated(variant) => json!({"variant": variant}),
            Book::Listed(games) => {
                let mut checksum = crc32fast::Hasher::new();
                games.iter().for_each(|game| checksum.update(format!("{}\n", Entry::new(game.clone())).as_bytes()));
                json!({"count": games.len(), "checksum": checksum.finalize()})
            }
        }
    }
}
