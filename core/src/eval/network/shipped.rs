//! The networks that are part of the program: one for each built-in variant, and one for games with one meal a move.

use std::sync::{Arc, OnceLock};

use super::Network;
use crate::rules::Variant;

const STANDARD: usize = 0;
const FULL: usize = 1;
const SMALL: usize = 2;
const TINY: usize = 3;
const ONE_MEAL: usize = 4;

const FILES: [(&str, &[u8]); 5] = [
    ("standard", include_bytes!("../../../data/standard.dcn")),
    ("full", include_bytes!("../../../data/full.dcn")),
    ("small", include_bytes!("../../../data/small.dcn")),
    ("tiny", include_bytes!("../../../data/tiny.dcn")),
    ("max_eats=1", include_bytes!("../../../data/one-meal.dcn")),
];

/// Each is unpacked when it is first used.
static NETWORKS: [OnceLock<Arc<Network>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

impl Network {
    /// The standard game's.
    pub fn shipped() -> Arc<Network> {
        Arc::clone(unpacked(STANDARD))
    }

    /// The one whose rules are nearest. Armies that start face to face on a large board fight as in `full`. Otherwise
    /// it is the one of the smallest board that holds the variant's, since a network has no kernels beyond its own.
    #[inline(always)]
    pub fn nearest(variant: &Variant) -> &'static Arc<Network> {
        unpacked(match (variant.files, variant.ranks) {
            (files, ranks) if files.min(ranks) >= 6 && 2 * variant.home_ranks == ranks => FULL,
            (..=4, ..=4) => TINY,
            (..=6, ..=6) => SMALL,
            // With one meal a move a centre is hard to shoot down, and is worth far more than the standard one thinks.
            _ if variant.max_eats == 1 => ONE_MEAL,
            _ => STANDARD,
        })
    }
}

#[inline(always)]
fn unpacked(index: usize) -> &'static Arc<Network> {
    NETWORKS[index]
        .get_or_init(|| Network::from_bytes(FILES[index].1).expect("a test reads the embedded networks").into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_variant_has_its_own_network_and_any_other_the_nearest() {
        let built_in = FILES.map(|(name, _)| (name, name));
        let others = [
            ("max_eats=2,quiet_limit=50", "standard"),
            ("files=7,ranks=5,home_ranks=1", "standard"),
            ("max_eats=1,sow_max=3", "max_eats=1"),
            ("home_ranks=4,max_mass=9", "full"),
            ("files=6,ranks=6,home_ranks=3", "full"),
            ("files=6,ranks=6,home_ranks=2,max_mass=14", "small"),
            ("files=3,ranks=5,home_ranks=1", "small"),
            ("files=3,ranks=3,home_ranks=1", "tiny"),
        ];
        for (variant, name) in built_in.into_iter().chain(others) {
            let network = Network::nearest(&variant.parse().unwrap());
            assert!(network.variant().to_string() == name && network.has_policy(), "{variant}");
        }
    }
}
