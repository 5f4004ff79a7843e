use serde_json::json;

use crate::{Folder, objects};

const CATAPULT: &str = "a6a/2dd4/8/8/8/8/8/1BF5 w 0 1";
const WIN_IN_ONE: &str = "8/8/8/8/8/8/8/Aa6 w 0 1";

fn advised(plan: &serde_json::Value) -> &str {
    plan["local"]["steps"][0].as_str().or(plan["global"]["steps"][0].as_str()).unwrap()
}

#[test]
fn a_position_gets_its_lines_reasons_and_picture() {
    let folder = Folder::new();
    let found = &objects(&folder.out(&format!("analyze {CATAPULT} --depth 3 --multipv 2 --json --svg board.svg")))[0];
    assert_eq!((&found["fen"], &found["depth"]), (&json!(CATAPULT), &json!(3)));
    assert_eq!(found["lines"].as_array().unwrap().len(), 2);
    assert_eq!((&found["lines"][0]["pv"][0], &found["lines"][0]["score"]), (&found["bestmove"], &found["score"]));
    assert!(found["bestmove"].as_str().unwrap().starts_with("Gb1xc1"));
    assert!(found["reasons"].as_array().unwrap().iter().any(|reason| reason["kind"] == "breaks_centre"));
    let picture = folder.read("board.svg");
    assert!(picture.starts_with("<svg xmlns=") && picture.contains("White to move: Gb1xc1"));

    let page = folder.out(&format!("analyse {CATAPULT} --depth 3"));
    assert!(page.contains(CATAPULT) && page.contains("Fires your 2 on b1 through your 6 on c1"), "{page}");
}

#[test]
fn the_planners_view_is_shown() {
    let folder = Folder::new();
    let found = &objects(&folder.out(&format!("analyse {CATAPULT} --depth 1 --json --option Plan=fortress")))[0];
    let mut operations: Vec<_> =
        found["ratings"].as_array().unwrap().iter().map(|rated| rated["operation"].as_str()).collect();
    operations.sort();
    assert_eq!(operations, ["B", "D", "G", "R"].map(Some));
    assert!(
        found["threats"]
            .as_array()
            .unwrap()
            .iter()
            .any(|threat| threat["cell"] == "d7" && threat["by"] == json!(["b1"]))
    );
    assert_eq!(found["plan"]["global"]["kind"], "fortress");
    assert!(folder.out(&format!("analyse {CATAPULT} --depth 1")).contains("Black's 4 on d7 is hit from b1"));
}

#[test]
fn a_tablebase_gives_its_result() {
    let folder = Folder::new();
    folder.out("tablebase build --variant tiny --mass 2 --out tables");
    let found =
        &objects(&folder.out("analyse 4/4/4/Aa2 w --variant tiny --depth 1 --json --option TablebasePath=tables"))[0];
    assert_eq!(found["tablebase"], json!({"result": "win", "plies": 1}));
}

#[test]
fn a_list_gives_the_same_results_in_order_on_any_number_of_threads() {
    let list = include_str!("../../positions/speed.txt");
    let folder = Folder::with("list.txt", list);
    let [one, three] = [1, 3].map(|n| folder.out(&format!("analyse list.txt --nodes 1500 --json --threads {n}")));
    assert_eq!(one, three);
    let listed = list.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(" ;").next().unwrap());
    assert!(objects(&one).iter().map(|found| found["fen"].as_str().unwrap()).eq(listed));
}

#[test]
fn bad_lines_are_named_and_the_rest_is_marked() {
    let list = [
        format!("{WIN_IN_ONE} ; bm Ba1+b1 ; win 1 ; id first"),
        "8/8/8 w".into(),
        format!("{WIN_IN_ONE} ; bm Ra1-a2"),
        format!("{WIN_IN_ONE} ; bm Ra1-h8"),
        "startpos ; win 2 ; variant small".into(),
        "startpos ; win soon".into(),
        "startpos".into(),
    ];
    let folder = Folder::with("list.txt", list.join("\r\n"));
    let run = folder.run("analyse list.txt --depth 2 --json --svg b.svg");
    assert_eq!(run.status, Some(1));
    let marks: Vec<_> = objects(&run.out).iter().map(|found| json!([found["line"], found["solved"]])).collect();
    assert_eq!(marks, [json!([1, true]), json!([3, false]), json!([5, false]), json!([7, null])]);
    for part in ["line 2", "line 4", "line 6", "Solved 1 of 3", "3 of 7 positions"] {
        assert!(run.errors.contains(part), "{part} is not in {}", run.errors);
    }
    assert!(folder.path("b-7.svg").exists() && !folder.path("b-2.svg").exists());
    assert!(folder.run("analyse list.txt --depth 2").out.ends_with("Solved 1 of 3\n"));
}

#[test]
fn a_finished_game_has_its_result() {
    let list = "8/8/8/8/8/8/8/a7 w\n8/8/8/8/8/8/8/A7 w\n7a/8/8/8/8/8/8/O7 w 100";
    let folder = Folder::with("list.txt", list);
    let found = objects(&folder.out("analyse list.txt --depth 2 --json"));
    for (found, result) in found.iter().zip(["loss", "win", "draw"]) {
        assert_eq!(found["chances"][result], 1000);
        assert_eq!(found["bestmove"].is_null(), result != "draw");
    }
    assert!(folder.out("analyse list.txt --depth 2 --full").contains("Black wins: White has no tower"));
}

#[test]
fn nothing_to_analyse_is_an_error_and_no_input_is_overwritten() {
    let folder = Folder::with("list.txt", "# nothing\n");
    for (arguments, cause) in
        [("list.txt", "holds no position"), ("missing.txt", "missing.txt"), ("list.txt --svg list.txt", "is an input")]
    {
        let run = folder.run(&format!("analyse {arguments}"));
        assert!(run.status == Some(1) && run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn the_engine_agrees_with_the_strategy_page() {
    let folder = Folder::with("lessons.txt", include_str!("../../positions/lessons.txt"));
    let table = folder.out("analyse lessons.txt --nodes 100000");
    assert!(table.ends_with("Solved 7 of 7\n"), "{table}");
}

#[test]
fn an_epd_suite_is_scored() {
    let suite = ["bm Bc1+a1#", "am Bc1+a1", "am Rc1-c2 Rc1-d1", "dm 1", "bm Bc1+a1; am Bc1+a1", "ce 5"]
        .map(|operations| format!("8/8/8/8/8/8/8/a1B5 w - - {operations}; id \"x\";\n"));
    let lines = objects(&Folder::with("suite.epd", suite.concat()).out("analyse suite.epd --depth 2 --json"));
    assert_eq!(
        json!(Vec::from_iter(lines.iter().map(|line| &line["solved"]))),
        json!([true, false, true, true, false, null])
    );
    assert!(lines.iter().all(|line| line["id"] == "x"));
}

#[test]
fn chosen_moves_are_searched_or_compared() {
    let folder = Folder::new();
    let found = &objects(&folder.out("analyse startpos --nodes 4000 --json --searchmoves Re3-e4 Rc3c4"))[0];
    assert!(["Re3e4", "Rc3c4"].contains(&found["bestmove"].as_str().unwrap()) && found["compare"].is_null());
    // The plan is still about all moves, and no advance to the fourth rank is good.
    assert!(!advised(&found["plan"]).ends_with('4'));

    let found = &objects(&folder.out("analyse startpos --nodes 20000 --json --compare Re3-e4 Rc3-c2"))[0];
    assert_eq!(
        (&found["compare"]["better"], &found["compare"]["moves"][1]["score"]),
        (&json!("Rc3c2"), &found["score"])
    );
    assert!(
        folder.out("analyse startpos --nodes 20000 --compare Re3-e4 Rc3-c2").contains("Rc3-c2 is better\n  - Re3-e4: ")
    );
    assert!(folder.run("analyse startpos --compare Re3-e4 Re3-e5").errors.contains("--compare: illegal move 'Re3-e5'"));
}
