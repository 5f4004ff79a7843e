//! `puzzles`, and the puzzles that are shipped.

use std::collections::BTreeSet;

use dualchess::Position;

use crate::{Case, objects, output};

const SHIPPED: &str = include_str!("../../positions/puzzles.txt");

fn length(case: Case) -> usize {
    case.field("win").unwrap().parse().unwrap()
}

/// Whether the side to move is beaten within so many more moves of its opponent.
fn is_lost(position: &Position, moves: usize) -> bool {
    let wins = |next: Position| next.legal_moves().into_iter().any(|mv| is_lost(&next.play(mv).unwrap(), moves - 1));
    position.legal_moves().into_iter().all(|mv| moves > 0 && wins(position.play(mv).unwrap()))
}

fn check_by_trying_everything(case: Case) {
    let position = case.position();
    let wins = |&mv: &dualchess::Move| is_lost(&position.play(mv).unwrap(), length(case) - 1);
    let winning: Vec<_> = position.legal_moves().into_iter().filter(wins).collect();
    assert_eq!(winning, [position.parse_move(case.field("bm").unwrap()).unwrap()], "{case:?}");
}

#[test]
fn mined_puzzles_have_one_solution_and_do_not_depend_on_the_threads() {
    let mine = |threads| output("puzzles --count 4 --win 2 --variant small --nodes 100 --seed 5 --threads", &[threads]);
    let list = mine("1");
    assert_eq!(mine("2"), list);
    assert_eq!(Vec::from_iter(Case::all(&list).into_iter().map(length)), [2; 4]);
    Case::all(&list).into_iter().for_each(check_by_trying_everything);
}

#[test]
fn the_shipped_puzzles_cover_every_length_and_theme() {
    let cases = Case::all(SHIPPED);
    assert!(BTreeSet::from_iter(cases.iter().map(|case| case.position().to_string())).len() >= 200);
    assert_eq!(BTreeSet::from_iter(cases.iter().copied().map(length)), BTreeSet::from_iter(2..=6));
    let themes = BTreeSet::from_iter(cases.iter().flat_map(|case| case.field("themes").unwrap().split(' ')));
    assert_eq!(Vec::from_iter(themes), ["burst", "capture", "catapult", "quiet", "sacrifice", "sowing"]);
    cases.into_iter().filter(|&case| length(case) == 2).for_each(check_by_trying_everything);
}

#[test]
fn the_shipped_puzzles_are_won_in_their_number_of_moves() {
    let (cases, answers) = (Case::all(SHIPPED), objects("solve positions/puzzles.txt --moves 6", &[]));
    assert_eq!(answers.len(), cases.len());
    for (case, answer) in cases.into_iter().zip(answers) {
        let read = |text: &str| case.position().parse_move(text);
        assert_eq!((answer["result"].as_str(), answer["moves"].as_u64()), (Some("win"), Some(length(case) as u64)));
        assert_eq!(read(answer["bestmove"].as_str().unwrap()), read(case.field("bm").unwrap()), "{case:?}");
    }
}
