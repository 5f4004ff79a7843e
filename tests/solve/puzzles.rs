//! `puzzles`, and the puzzles that are shipped.

use std::collections::BTreeSet;

use dualchess::Position;
use serde_json::Value;

use crate::{Case, output, run};

const SHIPPED: &str = include_str!("../../positions/puzzles.txt");

fn shipped_wins() -> Vec<Case<'static>> {
    Case::all(SHIPPED).into_iter().filter(|case| case.field("kind") == Some("win")).collect()
}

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
    let cases = shipped_wins();
    assert!(BTreeSet::from_iter(cases.iter().map(|case| case.position().to_string())).len() >= 200);
    assert_eq!(BTreeSet::from_iter(cases.iter().copied().map(length)), BTreeSet::from_iter(2..=6));
    let themes = BTreeSet::from_iter(cases.iter().flat_map(|case| case.field("themes").unwrap().split(' ')));
    assert_eq!(Vec::from_iter(themes), ["burst", "capture", "catapult", "quiet", "sacrifice", "sowing"]);
    cases.into_iter().filter(|&case| length(case) == 2).for_each(check_by_trying_everything);
}

#[test]
fn the_shipped_puzzles_are_won_in_their_number_of_moves() {
    let cases = shipped_wins();
    let solved = run("solve - --moves 6 --json", &[], &Vec::from_iter(cases.iter().map(|case| case.0)).join("\n"));
    let answers: Vec<Value> = serde_json::Deserializer::from_slice(&solved.stdout).into_iter().flatten().collect();
    assert_eq!(answers.len(), cases.len());
    for (case, answer) in cases.into_iter().zip(answers) {
        let read = |text: &str| case.position().parse_move(text);
        assert_eq!((answer["result"].as_str(), answer["moves"].as_u64()), (Some("win"), Some(length(case) as u64)));
        assert_eq!(read(answer["bestmove"].as_str().unwrap()), read(case.field("bm").unwrap()), "{case:?}");
    }
}

#[test]
fn every_kind_is_shipped_with_legal_lines_and_a_spread_of_ratings() {
    for kind in ["win", "mass", "double-hit", "catapult", "build-centre", "save-centre", "defence"] {
        let cases = Vec::from_iter(Case::all(SHIPPED).into_iter().filter(|case| case.field("kind") == Some(kind)));
        let ratings =
            BTreeSet::from_iter(cases.iter().map(|case| case.field("rating").unwrap().parse::<u32>().unwrap()));
        assert!(cases.len() >= 20 && ratings.last().unwrap() - ratings.first().unwrap() >= 600, "{kind}");
        for case in cases {
            let line = Vec::from_iter(case.field("line").unwrap().split(' '));
            let asked: usize = case.field("win").or(case.field("find")).unwrap().parse().unwrap();
            assert!(line.len() + 1 >= 2 * asked && case.field("bm") == Some(line[0]), "{case:?}");
            line.iter().fold(case.position(), |position, mv| position.play(position.parse_move(mv).unwrap()).unwrap());
        }
    }
}

#[test]
fn mined_tactics_pass_the_check_unchanged_and_do_not_depend_on_the_threads() {
    let mine =
        |threads| output("puzzles --count 1 --kind build-centre --nodes 150 --search-nodes 5000 --threads", &[threads]);
    let list = mine("1");
    assert_eq!((Case::all(&list).len(), mine("2")), (1, list.clone()));
    assert_eq!(run("puzzles --check - --search-nodes 5000", &[], &list).stdout, list.as_bytes());
}

#[test]
fn the_check_names_the_puzzles_that_do_not_hold() {
    let list = [
        "2b3b1/8/3D4/8/8/8/8/8 w ; win 2 ; bm Bd6+c8",
        "2b3b1/8/3D4/8/8/8/8/8 w ; win 2 ; bm Rd6-d5",
        "2b3b1/8/3D4/8/8/8/8/8 w ; win 3 ; bm Bd6+c8",
        "startpos ; kind mass ; bm Ra1-b1",
    ];
    let checked = run("puzzles --check - --search-nodes 5000", &[], &list.join("\n"));
    let [held, message] = [checked.stdout, checked.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!((checked.status.code(), Case::all(&held).len()), (Some(1), 1));
    assert!(message.contains("do not hold: 2, 3, 4"), "{message}");
}
