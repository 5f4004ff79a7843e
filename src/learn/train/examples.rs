//! Reads the positions that a network learns from.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use dualchess_core::eval::network::OUTPUT_SCALE;
use dualchess_core::rules::Variant;
use dualchess_core::search::Score;
use dualchess_trainer::Dataset;

use super::Options;
use crate::data::Sample;
use crate::data::read::for_each_game;
use crate::learn::policy;

#[derive(Debug, thiserror::Error)]
#[error("too little data: {0} positions to train on and {1} held out; play more games or raise --held-out")]
pub(crate) struct TooLittleData(usize, usize);

/// Games are taken in order, until there are `most_positions` to train on.
pub(crate) fn load(
    paths: &[PathBuf],
    only: Option<Variant>,
    options: &Options,
    most_positions: usize,
) -> Result<Dataset> {
    let (mut data, mut variant) = (Dataset::default(), None);
    for_each_game(paths, only, |game| {
        let (first, this) = (*variant.get_or_insert(*game.start.variant()), game.start.variant());
        ensure!(first == *this, "a network learns one variant, but the data has games of {first} and of {this}");
        if data.training.len() >= most_positions {
            return Ok(());
        }
        let targets = game.targets(options.result_weight, options.lookahead, OUTPUT_SCALE as f32);
        for (sample, target) in game.samples().zip(targets).filter(|(sample, _)| is_instructive(sample)) {
            let example = data.example(&sample.position, target);
            let mut example = example.with_context(|| format!("the data holds more than {} towers", u32::MAX))?;
            example.choice = (options.policy_weight > 0.0 && policy::is_instructive(&sample)).then_some(sample.best);
            if game.is_held_out(options.held_out) { &mut data.held_out } else { &mut data.training }.push(example);
        }
        Ok(())
    })?;
    let (training, held_out) = (data.training.len(), data.held_out.len());
    ensure!(training > 0 && held_out > 0, TooLittleData(training, held_out));
    data.variant = variant.unwrap_or_default();
    Ok(data)
}

/// Positions in which a take is best stay in: the search orders and cuts by the static score before
/// it tries any take. So do won ones, but for the last move, which the search always sees.
fn is_instructive(sample: &Sample) -> bool {
    !matches!(sample.score, Some(Score::Mate(-1..=1)))
}
