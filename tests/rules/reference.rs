//! The reference cases in `positions/`.

use std::collections::BTreeMap;

use dualchess::{Position, Spelling, Variant};

fn check_perft(list: &str) {
    for line in list.lines().filter(|line| !line.starts_with('#')) {
        let field = |key: &str| line.split(';').find_map(|field| field.trim().strip_prefix(key));
        let variant = field("variant ").map_or(Variant::default(), |name| name.parse().unwrap());
        let position = Position::from_fen(line.split(';').next().unwrap(), variant).unwrap();
        let counts: Vec<u64> = field("perft ").unwrap().split(' ').map(|count| count.parse().unwrap()).collect();
        assert_eq!(position.legal_moves().len() as u64, counts[0], "{line}");
        for (depth, &count) in (1..).zip(&counts) {
            assert_eq!(position.perft(depth), count, "depth {depth} of {line}");
        }
    }
}

#[test]
fn path_counts_match() {
    check_perft(include_str!("../../positions/perft.txt"));
}

#[test]
fn wide_positions_match() {
    check_perft(include_str!("../../positions/wide.txt"));
}

#[test]
fn every_move_is_spelled_read_and_played_as_listed() {
    for line in include_str!("../../positions/moves.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let variant = case["variant"].as_str().unwrap().parse().unwrap();
        let position = Position::from_fen(case["fen"].as_str().unwrap(), variant).unwrap();
        let mut found = BTreeMap::new();
        for mv in position.legal_moves() {
            let marked = position.spell(mv, Spelling::Marked);
            assert_eq!(position.parse_move(&marked), Ok(mv));
            assert_eq!(position.parse_move(&position.spell(mv, Spelling::Wire).to_lowercase()), Ok(mv));
            assert_eq!(found.insert(marked, position.play(mv).unwrap().to_string()), None);
        }
        let expected: BTreeMap<String, String> = serde_json::from_value(case["moves"].clone()).unwrap();
        assert_eq!(found, expected, "{position:?}");
    }
}
