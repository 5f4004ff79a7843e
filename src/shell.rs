//! What the project's Python package borrows from the program. It may change in any release.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use dualchess_core::host::Host;
use dualchess_core::record::text::Encoding;
use dualchess_core::record::variant::LoadError;
use dualchess_core::rules::{Move, Position, Variant};
use dualchess_core::search::Score;

use crate::data::read;
use crate::machine::{SEARCH_STACK_BYTES, System};
use crate::storage::input;

/// This machine's clock, threads and files.
pub static HOST: &dyn Host = &System;

/// The stack that a thread needs to search.
pub const STACK_BYTES: usize = SEARCH_STACK_BYTES;

/// How a user of Python names a text's encoding.
pub const ENCODING_CURE: &str = "name the file's encoding, as in encoding='windows-1252'";

/// Reads a built-in name, `key=value` pairs, or the path of a TOML file.
pub fn variant(given: &str) -> Result<Variant, LoadError> {
    input::variant(given)
}

/// A position that was searched, with its score, its best move and the game's result for the side to move.
pub type Sample = (Position, Option<Score>, Move, f32);

/// Hands over the samples of each game of some training data. A refusal by `take` ends the reading.
pub fn for_each_game(
    paths: &[PathBuf],
    variant: Option<Variant>,
    encoding: Encoding,
    mut take: impl FnMut(&mut dyn Iterator<Item = Sample>) -> Result<(), String>,
) -> Result<()> {
    let open = |path: &Path| Ok(input::open(path, encoding)?.with_cure(ENCODING_CURE));
    read::for_each_game_opening(paths, variant, open, |game| {
        let mut samples = game.samples().map(|sample| (sample.position, sample.score, sample.best, sample.result));
        take(&mut samples).map_err(|refusal| anyhow!(refusal))
    })
}
