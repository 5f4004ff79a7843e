//! The networks that are part of the program: one for each built-in variant.

use std::sync::{Arc, LazyLock, OnceLock};

use super::Network;
use crate::rules::Variant;

const FILES: [(&str, &[u8]); 4] = [
    ("standard", include_bytes!("../../../data/standard.dcn")),
    ("full", include_bytes!("../../../data/full.dcn")),
    ("small", include_bytes!("../../../data/small.dcn")),
    ("tiny", include_bytes!("../../../data/tiny.dcn")),
];

/// Each is unpacked when it is first used.
static NETWORKS: [OnceLock<Arc<Network>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

static VARIANTS: LazyLock<[Variant; FILES.len()]> =
    LazyLock::new(|| FILES.map(|(name, _)| Variant::built_in(name).expect("a test reads the embedded networks")));

impl Network {
    /// The standard game's.
    pub fn shipped() -> Arc<Network> {
        Arc::clone(unpacked(0))
    }

    /// The one that fits a variant, if any does.
    pub fn shipped_for(variant: &Variant) -> Option<&'static Arc<Network>> {
        VARIANTS.iter().position(|built_in| built_in.plays_like(variant)).map(unpacked)
    }
}

fn unpacked(index: usize) -> &'static Arc<Network> {
    NETWORKS[index]
        .get_or_init(|| Network::from_bytes(FILES[index].1).expect("a test reads the embedded networks").into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_variant_has_its_own_network_and_no_other_has_one() {
        for (name, _) in FILES {
            let variant = Variant::built_in(name).unwrap();
            let network = Network::shipped_for(&variant.with("quiet_limit", 50).unwrap()).unwrap();
            assert!(*network.variant() == variant && network.has_policy(), "{name}");
            assert_eq!(Network::shipped_for(&variant.with("max_eats", 2).unwrap()), None);
        }
    }
}
