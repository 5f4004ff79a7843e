#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| dualchess::fuzzing::count(dualchess::fuzzing::pgn, data));
