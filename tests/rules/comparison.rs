//! The engine's moves against the slow generator's.

use std::collections::{BTreeMap, BTreeSet};

use dualchess::{Position, Spelling};
use fastrand::Rng;

use crate::random;
use crate::slow::{Board, Rules, SlowMove};

fn slow_moves(position: &Position) -> BTreeMap<String, SlowMove> {
    let rules: Rules = position.variant().parameters().collect();
    Board::new(&position.to_string(), &rules).moves()
}

fn positions(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || random::position(&mut rng)).filter(|position| position.perft(1) < 1500).take(count)
}

/// Positions with the same side to move and nearly the same board, whose moves are nearly legal.
fn relatives(position: &Position, rng: &mut Rng) -> Vec<Position> {
    let mut two_plies_on = || {
        let next = position.play(rng.choice(position.legal_moves())?)?;
        next.play(rng.choice(next.legal_moves())?).filter(|relative| relative.perft(1) < 1500)
    };
    (0..3).filter_map(|_| two_plies_on()).collect()
}

#[test]
fn the_slow_generator_gives_the_reference_moves() {
    for line in include_str!("../../positions/moves.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let variant = case["variant"].as_str().unwrap().parse().unwrap();
        let position = Position::from_fen(case["fen"].as_str().unwrap(), variant).unwrap();
        let found: BTreeMap<_, _> = slow_moves(&position).into_iter().map(|(text, mv)| (text, mv.after)).collect();
        assert_eq!(serde_json::json!(found), case["moves"], "{position:?}");
    }
}

#[test]
fn moves_are_listed_counted_spelled_and_played_alike() {
    let mut letters = BTreeSet::new();
    for position in positions(1, 300) {
        let expected: Vec<_> = slow_moves(&position).into_iter().map(|(text, mv)| (text, mv.after)).collect();
        let describe = |mv| (position.spell(mv, Spelling::Marked), position.play(mv).unwrap().to_string());
        let mut found: Vec<_> = position.legal_moves().into_iter().map(describe).collect();
        found.sort();
        assert_eq!(found, expected, "{position:?}");
        assert_eq!(position.perft(1), expected.len() as u64, "{position:?}");
        letters.extend(found.iter().filter_map(|(text, _)| text.chars().next()));
    }
    assert_eq!(String::from_iter(letters), "BGNRST");
}

#[test]
fn every_possible_order_is_read_in_both_spellings() {
    for position in positions(2, 100) {
        for (canonical, slow) in slow_moves(&position) {
            for text in slow.spellings {
                let mv = position.parse_move(&text).unwrap_or_else(|error| panic!("{error} in {position:?}"));
                assert_eq!(position.spell(mv, Spelling::Marked), canonical, "{text} in {position:?}");
                let wire = |text: &str| text.replace('-', "").replace(['+', '='], "m");
                assert_eq!(position.spell(mv, Spelling::Wire), wire(&canonical));
                assert_eq!(position.parse_move(&wire(&text).to_uppercase()), Ok(mv), "{text} in {position:?}");
            }
        }
    }
}

#[test]
fn impossible_orders_and_other_positions_texts_are_refused() {
    let mut rng = Rng::with_seed(3);
    let mut refused = 0;
    for position in positions(3, 100) {
        let legal: BTreeSet<String> = slow_moves(&position).into_values().flat_map(|mv| mv.spellings).collect();
        for source in relatives(&position, &mut rng).into_iter().chain([position]) {
            for text in source.legal_moves().into_iter().map(|mv| source.spell(mv, Spelling::Marked)) {
                let mut steps: Vec<&[u8]> = text.as_bytes()[3..].chunks(3).collect();
                rng.shuffle(&mut steps);
                let shuffled = format!("{}{}", &text[..3], String::from_utf8(steps.concat()).unwrap());
                for text in [&text, &shuffled] {
                    assert_eq!(position.parse_move(text).is_ok(), legal.contains(text), "{text} in {position:?}");
                    refused += usize::from(!legal.contains(text));
                }
            }
        }
    }
    assert!(refused > 10_000);
}

#[test]
fn a_move_from_another_position_is_legal_only_if_it_is_listed() {
    let mut rng = Rng::with_seed(4);
    let strangers: Vec<_> = positions(5, 20).flat_map(|position| position.legal_moves()).collect();
    for position in positions(4, 500) {
        let listed = BTreeSet::from_iter(position.legal_moves());
        let near = relatives(&position, &mut rng).into_iter().flat_map(|relative| relative.legal_moves());
        for mv in near.chain(strangers.iter().copied()) {
            assert_eq!(position.is_legal(mv), listed.contains(&mv), "{mv:?} in {position:?}");
            assert_eq!(position.play(mv).is_some(), listed.contains(&mv));
        }
    }
}
