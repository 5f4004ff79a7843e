//! Reads the positions that a network learns from.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use dualchess_core::eval::network::OUTPUT_SCALE;
use dualchess_core::eval::network::training::Dataset;
use dualchess_core::search::Score;

use super::Options;
use crate::arena::selfplay::Sample;
use crate::tune::data::for_each_game;

pub(super) fn load(paths: &[PathBuf], options: &Options) -> Result<Dataset> {
    let (mut data, mut variant) = (Dataset::default(), None);
    for_each_game(paths, None, |game| {
        let (first, this) = (*variant.get_or_insert(*game.start.variant()), game.start.variant());
        ensure!(first == *this, "a network learns one variant, but the data has games of {first} and of {this}");
        for sample in game.samples().filter(is_instructive) {
            let example = data.example(&sample.position, sample.target(options.result_weight, OUTPUT_SCALE as f32));
            let example = example.with_context(|| format!("the data holds more than {} towers", u32::MAX))?;
            if game.is_held_out(options.held_out) { &mut data.held_out } else { &mut data.training }.push(example);
        }
        Ok(())
    })?;
    if data.training.is_empty() || data.held_out.is_empty() {
        let (training, held_out) = (data.training.len(), data.held_out.len());
        bail!(
            "too little data: {training} positions to train on and {held_out} held out; play more games or raise --held-out"
        );
    }
    data.variant = variant.unwrap_or_default();
    Ok(data)
}

/// Positions in which a take is best stay in: the search orders and cuts by the static score before
/// it tries any take. So do won ones, but for the last move, which the search always sees.
fn is_instructive(sample: &Sample) -> bool {
    !matches!(sample.score, Some(Score::Mate(-1..=1)))
}
