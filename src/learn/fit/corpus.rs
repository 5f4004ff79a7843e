//! The games that a fit learns from, and those that it is judged by.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use dualchess_core::rules::Variant;

use crate::arena::openings::rng_for;
use crate::data::{PlayedGame, read};
use crate::learn::TooLittleData;

/// The share of the games that is kept out of the fit.
const HELD_OUT: f64 = 0.1;

pub(crate) struct Corpus {
    pub(super) training: Vec<PlayedGame>,
    pub(super) held_out: Vec<PlayedGame>,
    /// How many games were left out to stay within the limit on positions.
    pub surplus: u64,
}

impl Corpus {
    /// Reads the games of one variant, or of all. If they have more than `most_positions`, a random
    /// choice of them is kept.
    pub fn read(paths: &[PathBuf], variant: Option<Variant>, most_positions: usize, seed: u64) -> Result<Corpus> {
        let (mut kept, mut positions, mut count) = (BTreeMap::new(), 0, 0_u64);
        let mut rng = rng_for(seed, 0);
        read::for_each_game(paths, variant, |game| {
            if game.sample_count() > 0 {
                positions += game.sample_count();
                count += 1;
                kept.insert((rng.u64(..), count), game);
            }
            while positions > most_positions && kept.len() > 2 {
                positions -= kept.pop_last().map_or(0, |(_, game)| game.sample_count());
            }
            Ok(())
        })?;
        let of_variant = variant.map(|variant| format!(" of variant {variant}")).unwrap_or_default();
        ensure!(
            count >= 2,
            TooLittleData(format!("a fit needs two finished games{of_variant} or more, and the data has {count}"))
        );
        let surplus = count - kept.len() as u64;
        let (mut held_out, mut training): (Vec<_>, Vec<_>) =
            kept.into_values().partition(|game| game.is_held_out(HELD_OUT));
        // With few games, the random split may leave one part empty.
        if held_out.is_empty() {
            held_out.extend(training.pop());
        } else if training.is_empty() {
            training = held_out.split_off(1);
        }
        Ok(Corpus { training, held_out, surplus })
    }

    pub fn games(&self) -> usize {
        self.training.len() + self.held_out.len()
    }
}
