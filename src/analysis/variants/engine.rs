//! Which engine plays the variants of a report.

use std::sync::Arc;

use dualchess_core::engine::Options;
use dualchess_core::eval::network::Network;
use dualchess_core::rules::Variant;

/// Options under which a difference between the variants comes from their rules, and not from a change of network or book.
/// Three or more built-in variants get no difference, so each keeps the network that learned it.
pub(crate) fn like_with_like(options: &Options, variants: &[Variant]) -> Options {
    let networks: Vec<_> = variants.iter().map(Network::nearest).collect();
    let are_built_in = networks.iter().zip(variants).all(|(network, variant)| network.fits(variant));
    if variants.len() == 1 || (variants.len() > 2 && are_built_in) {
        return options.clone();
    }
    let is_shared = networks.iter().all(|network| Arc::ptr_eq(network, networks[0]));
    options.alike_in_all_variants(if is_shared { networks[0] } else { Network::nearest(&Variant::default()) })
}

/// The variant that the playing network learned, unless the coefficients play alone.
pub(super) fn network_name(options: &Options, variant: &Variant) -> Option<Variant> {
    options.evaluator().network_for(variant).map(|network| *network.variant())
}
