//! What the targets in `fuzz/` call. Each function hands bytes to one reader, panics if that accepts something
//! unsound, and says whether the bytes were read without an error.

mod binary;
mod protocol;
mod text;

pub use binary::{checkpoint, journal, network, tablebase, training_data};
pub use protocol::protocol;
pub use text::{book, coefficients, fen, lines, moves, pgn, position_list};

/// Runs a target, and now and then prints how many inputs it has read, to show that the fuzzer gets past the checks.
#[cfg(fuzzing)]
pub fn count(target: fn(&[u8]) -> bool, data: &[u8]) {
    use std::sync::atomic::{AtomicU64, Ordering};
    static TRIED: AtomicU64 = AtomicU64::new(0);
    static READ: AtomicU64 = AtomicU64::new(0);
    READ.fetch_add(target(data).into(), Ordering::Relaxed);
    let tried = TRIED.fetch_add(1, Ordering::Relaxed) + 1;
    if tried.is_power_of_two() {
        eprintln!("read {} of {tried} inputs without an error", READ.load(Ordering::Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    #[test]
    fn every_target_reads_each_of_its_seeds_and_refuses_noise() {
        macro_rules! named {
            ($($target:ident)*) => { [$((stringify!($target), $target as fn(&[u8]) -> bool)),*] };
        }
        let targets = named!(book checkpoint coefficients fen journal lines moves network pgn position_list protocol tablebase training_data);
        for (name, target) in targets {
            for seed in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name)).unwrap() {
                let path = seed.unwrap().path();
                assert!(target(&fs::read(&path).unwrap()), "{} is not read", path.display());
            }
            assert!(!target(b"\0\xff\0 noise"), "{name}");
        }
    }
}
