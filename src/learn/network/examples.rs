//! Reads the positions that a network learns from.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use dualchess_core::ratings::is_crowded;
use dualchess_core::rules::Variant;
use dualchess_core::search::Score;
use dualchess_trainer::Dataset;

use super::Options;
use crate::data::Sample;
use crate::data::read::for_each_game;
use crate::learn::TooLittleData;

/// Beyond this score nearly every move keeps the result, so the choice teaches little.
const DECIDED: i32 = 2500;

/// Games are taken in order, until there are `most_positions` to train on.
pub(crate) fn load(
    paths: &[PathBuf],
    only: Option<Variant>,
    options: &Options,
    most_positions: usize,
) -> Result<Dataset> {
    let (mut data, mut variant) = (Dataset::new(options.scale), None);
    for_each_game(paths, only, |game| {
        let (first, this) = (*variant.get_or_insert(*game.start.variant()), game.start.variant());
        ensure!(first == *this, "a network learns one variant, but the data has games of {first} and of {this}");
        if data.training.len() >= most_positions {
            return Ok(());
        }
        let targets = game.targets(options.result_weight, options.lookahead, options.scale);
        for (sample, target) in game.samples().zip(targets).filter(|(sample, _)| is_instructive(sample)) {
            let example = data.example(&sample.position, target);
            let mut example = example.with_context(|| format!("the data holds more than {} towers", u32::MAX))?;
            example.choice = (options.policy_weight > 0.0 && is_instructive_choice(&sample)).then_some(sample.best);
            if game.is_held_out(options.held_out) { &mut data.held_out } else { &mut data.training }.push(example);
        }
        Ok(())
    })?;
    let (training, held_out) = (data.training.len(), data.held_out.len());
    let of_variant = only.map(|variant| format!(" of variant {variant}")).unwrap_or_default();
    let counts = format!("{training} positions{of_variant} to train on and {held_out} held out");
    ensure!(training > 0 && held_out > 0, TooLittleData(format!("too little data: {counts}; play more games")));
    data.variant = variant.unwrap_or_default();
    Ok(data)
}

/// Whether the policy should learn a sample's move.
fn is_instructive_choice(sample: &Sample) -> bool {
    let is_open = match sample.score {
        None => true,
        Some(Score::Cp(score)) => score.abs() < DECIDED,
        Some(Score::Mate(_)) => false,
    };
    is_open && !is_crowded(&sample.position)
}

/// Positions in which a take is best stay in: the search orders and cuts by the static score before
/// it tries any take. So do won ones, but for the last move, which the search always sees.
fn is_instructive(sample: &Sample) -> bool {
    !matches!(sample.score, Some(Score::Mate(-1..=1)))
}
