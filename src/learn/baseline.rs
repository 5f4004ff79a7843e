//! Whether a tuner's result plays below the engine as it comes.

use anyhow::Result;
use dualchess_core::coefficients::Coefficients;
use dualchess_core::rules::Variant;

use crate::arena::stats::Pentanomial;
use crate::data::{Contestant, SearchLimit, Seat, pair_score};
use crate::work::Workers;

/// Enough to show the loss of a network, in a second or so.
const MOST_PAIRS: u64 = 24;
const NODES: u64 = 1000;
const SEED: u64 = 0xba5e;

/// The results of some coefficients against the default engine, in a match that ends once they are significant.
pub(crate) fn against_default(
    coefficients: &Coefficients,
    with_network: bool,
    variant: Variant,
    workers: Workers,
) -> Result<Pentanomial> {
    let limit = SearchLimit::nodes(NODES);
    let evaluation = [("Evaluation".into(), if with_network { "network" } else { "coefficients" }.into())];
    let (tuned, default) = (Contestant::new(&evaluation, limit)?.with(coefficients)?, Contestant::new(&[], limit)?);
    let mut results = Pentanomial::default();
    let play = |seats: &mut [Seat; 2], pair| pair_score([&tuned, &default], seats, variant, SEED, pair);
    workers.in_order(0..MOST_PAIRS, play, |half_points| {
        results.add_pair(half_points?);
        anyhow::Ok(!results.reversed().is_ahead())
    })?;
    Ok(results)
}
