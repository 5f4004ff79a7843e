//! Warnings that keep the coefficients' tuners from misleading anybody.

use anyhow::Result;
use dualchess_core::coefficients::{Coefficients, Id};
use dualchess_core::eval::network::Network;
use dualchess_core::rules::Variant;
use serde_json::Value;

use super::generations::{in_words, match_json};
use crate::data::Contestant;
use crate::learn::fit::Target;
use crate::learn::{Selection, baseline};
use crate::work::Workers;

/// Says so if the games of a run cannot depend on any of the coefficients that it tunes.
pub(super) fn warn_of_no_effect(contestant: &Contestant, variant: &Variant, tuned: &Selection) {
    let is_overruled = |id: Id| Target::Eval.uses(id) && contestant.has_network(variant);
    let is_about_time = |id: Id| id.declaration().name.starts_with("time_");
    if tuned.ids().iter().all(|&id| is_overruled(id) || is_about_time(id)) {
        let cause = match tuned.ids().iter().any(|&id| is_overruled(id)) {
            true => "the network evaluates, not the coefficients that it tunes; `tune engine` improves the network",
            false => "its games have no clock, which is all that the time_ coefficients act on",
        };
        log::warn!("this run can have no effect: {cause}");
    }
}

/// Plays a result against the default engine, warns if it loses, and returns the match as JSON.
pub(super) fn compare_with_default(
    result: &Coefficients,
    with_network: bool,
    variant: Variant,
    workers: Workers,
) -> Result<Value> {
    let has_network = Network::shipped_for(&variant).is_some();
    let results = baseline::against_default(result, with_network && has_network, variant, workers)?;
    if results.reversed().is_ahead() {
        let cause = if has_network && !with_network { "loading coefficients turns its network off, so " } else { "" };
        log::warn!(
            "the result plays below the default engine: {cause}it scored {}; `tune engine` improves the engine as it plays",
            in_words(&results)
        );
    }
    Ok(match_json(&results))
}
