//! `solve`.

use serde_json::json;

use crate::{Case, objects, output, refusal, run};

/// Two units, seven steps apart. White wins in 7 moves, and takes nothing before the last.
const CHASE: &str = "8/8/8/4a3/8/8/1A6/8 b";

#[test]
fn the_reference_wins_come_out_at_their_exact_length() {
    let cases = Case::all(include_str!("../../positions/wins.txt"));
    for command in ["solve positions/wins.txt --moves 4", "solve positions/wins.txt --nodes 100000000"] {
        let answers = objects(command, &[]);
        assert_eq!(answers.len(), cases.len());
        for (case, answer) in cases.iter().zip(answers) {
            let (position, moves) = (case.position(), case.field("win").unwrap().parse::<u32>().unwrap());
            assert_eq!((&answer["result"], &answer["moves"]), (&json!("win"), &json!(moves)), "{case:?}");
            let found = position.parse_move(answer["bestmove"].as_str().unwrap());
            assert!(case.field("bm").unwrap().split(' ').any(|mv| position.parse_move(mv) == found), "{case:?}");
        }
    }
}

#[test]
fn a_win_is_not_claimed_in_fewer_moves() {
    let cases = Case::all(include_str!("../../positions/wins.txt"));
    for (case, answer) in cases.iter().zip(objects("solve positions/wins.txt --moves 2", &[])) {
        assert_eq!(answer["result"], if case.field("win") == Some("2") { "win" } else { "unknown" }, "{case:?}");
    }
}

#[test]
fn the_reference_endings_are_solved_without_a_folder_of_tables() {
    let cases = Case::all(include_str!("../../positions/endings.txt"));
    let answers = objects("solve positions/endings.txt --nodes 100000000", &[]);
    assert_eq!(answers.len(), cases.len());
    for (case, answer) in cases.iter().zip(answers) {
        assert_eq!(answer["result"], case.result(), "{case:?}");
        assert_eq!(answer["moves"], json!(case.field("plies").unwrap().parse::<u32>().ok().map(|n| n.div_ceil(2))));
    }
}

#[test]
fn the_quiet_limit_decides_to_the_ply() {
    let solve = |quiet: u64| objects("solve --nodes 10000000", &[&format!("{CHASE} {quiet}")]).remove(0);
    let plies = solve(0)["line"].as_array().unwrap().len() as u64;
    assert!(plies > 10);
    assert_eq!(solve(100 - plies)["result"], solve(0)["result"]);
    assert_eq!(solve(101 - plies)["result"], "draw");
    assert!(solve(101 - plies)["bestmove"].is_string());
}

#[test]
fn a_heavy_position_at_the_quiet_limit_is_a_draw() {
    let answer = objects("solve", &["1a1a1a1a/a1a1a1a1/1a1a1a1a/8/8/A1A1A1A1/1A1A1A1A/A1A1A1A1 w 98 60"]).remove(0);
    assert_eq!((&answer["result"], &answer["moves"]), (&json!("draw"), &json!(null)));
}

#[test]
fn a_third_repetition_saves_the_loser() {
    // Black loses, but a step to d4 would bring the first position back for the third time.
    let (start, round) = ("3a/4/4/1A2 w moves", "Rb1a1 Rd4d3 Ra1b1 Rd3d4");
    let solve = |moves: &str| objects("solve --variant tiny --nodes 10000000", &[start, moves]).remove(0);
    assert_eq!(solve("Rb1a1 Rd4d3 Ra1b1")["result"], "loss");
    let saved = solve(&format!("{round} Rb1a1 Rd4d3 Ra1b1"));
    assert_eq!((&saved["result"], &saved["bestmove"]), (&json!("draw"), &json!("Rd3d4")));
}

#[test]
fn a_finished_game_and_a_hopeless_search_are_told_apart() {
    let finished = objects("solve", &["8/8/8/8/8/8/8/A7 b"]).remove(0);
    assert_eq!(json!([finished["result"], finished["moves"], finished["bestmove"]]), json!(["loss", 0, null]));
    for limit in ["--nodes 20000", "--movetime 50", "--moves 2", "--nodes 3000000 --memory 1"] {
        assert!(output(&format!("solve startpos {limit}"), &[]).contains("unknown"));
    }
}

#[test]
fn a_list_goes_on_past_a_bad_line_and_fails() {
    let answered = run("solve - --moves 1", &[], "8/8/8/8/8/8/a7/A7 w\n8/8 w\n8/8/8/8/8/8/a7/A7 b\n");
    assert_eq!(answered.status.code(), Some(1));
    assert_eq!(String::from_utf8(answered.stdout).unwrap().matches("wins in 1 move").count(), 2);
    assert!(String::from_utf8(answered.stderr).unwrap().contains("line 2"));
    assert!(refusal("solve -", &[]).contains("no position"));
}
