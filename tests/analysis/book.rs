//! `book`, and the book in `analyse`.

use serde_json::json;

use crate::{Folder, objects};

const SAMPLE: &str = include_str!("samples/small-1.book");
const BUILD: &str = "book build --variant tiny --nodes 200 --option Hash=1 --json --out";

#[test]
fn a_book_of_version_1_opens_whole() {
    let folder = Folder::with("b", SAMPLE);
    let shown = &objects(&folder.out("book show --book b --json"))[0];
    assert_eq!((&shown["variant"], shown["moves"].as_array().unwrap().len()), (&json!("small"), 19));
    folder.out("book build --searches 1 --start b --out copy");
    assert_eq!(folder.read("copy"), SAMPLE);
}

#[test]
fn a_resumed_build_is_the_same_as_one_that_ran_through() {
    let folder = Folder::with("parts", "");
    folder.out(&format!("{BUILD} whole --threads 1 --searches 40"));
    folder.out(&format!("{BUILD} parts --threads 1 --searches 4"));
    let summary = &objects(&folder.out(&format!("{BUILD} parts --threads 1 --searches 40")))[0];
    assert_eq!((&summary["added"], &summary["searches"]), (&json!(36), &json!(40)));
    assert_eq!(folder.read("parts"), folder.read("whole"));
}

#[test]
fn a_book_goes_on_only_with_its_own_engine_and_nodes() {
    let folder = Folder::with("old", SAMPLE);
    folder.out(&format!("{BUILD} b --searches 4"));
    let book = folder.read("b");
    for (line, cause) in [
        (format!("{BUILD} b --option Evaluation=coefficients"), "evaluation was not set"),
        (format!("{BUILD} b --option Set=tempo=99"), "is now 99"),
        (format!("{BUILD} b").replace("200", "300"), "was searched with --nodes 200"),
    ] {
        let run = folder.run(&format!("{line} --searches 8"));
        assert!(run.status == Some(1) && run.errors.contains(cause), "{}", run.errors);
        assert_eq!(folder.read("b"), book);
    }
    assert_eq!(objects(&folder.out(&format!("{BUILD} b --searches 8").replace(" --nodes 200", "")))[0]["nodes"], 200);
    let searches = SAMPLE.matches(" depth ").count() + 1;
    assert!(folder.run(&format!("book build --searches {searches} --out old")).errors.contains("another build"));
}

#[test]
fn only_one_build_at_a_time_grows_a_book() {
    let (folder, line) = (Folder::new(), "book build --nodes 2000 --threads 1 --out b --minutes 5");
    let mut first = folder.command(line).spawn().unwrap();
    while !folder.path("b.run.json").exists() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let second = folder.run(&format!("{line} --searches 1"));
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.errors.contains("b is in use"), "{}", second.errors);
    folder.out(&format!("{line} --searches 1"));
    assert!(!folder.path("b.run.lock").exists());
}

#[test]
fn a_search_that_the_time_cuts_short_is_not_kept() {
    let summary = Folder::new().out("book build --minutes 0.002 --nodes 1000000000 --threads 3 --out b --json");
    assert_eq!(objects(&summary)[0]["searches"], 0);
}

#[test]
fn a_file_that_is_no_sound_book_of_these_rules_is_left_alone() {
    let damaged = SAMPLE.replacen("cp ", "cp 1", 1);
    for (contents, cause) in [("my notes", "not an opening book"), (&damaged, "checksum"), (SAMPLE, "small, not tiny")]
    {
        let folder = Folder::with("b", contents);
        let run = folder.run(&format!("{BUILD} b --searches 999"));
        assert!(run.status == Some(1) && run.errors.contains(cause), "{}", run.errors);
        assert_eq!(folder.read("b"), contents);
    }
}

#[test]
fn analyse_lists_the_best_of_what_book_show_does() {
    let folder = Folder::with("b", SAMPLE);
    let analyse = "analyse startpos --variant small --nodes 100 --option BookFile=b";
    let moves = &objects(&folder.out("book show --book b --json"))[0]["moves"];
    assert_eq!(&objects(&folder.out(&format!("{analyse} --json")))[0]["book"], moves);
    let (page, table) = (folder.out(analyse), folder.out("book show --book b"));
    let rows: Vec<_> = table.lines().skip(2).collect();
    assert!(page.contains(&format!("{}\n  and {} more", rows[..5].join("\n"), rows.len() - 5)), "{page}");
    assert!(folder.out("book show 5a/6/6/6/6/AA4 w --book b").contains("not in the book"));
}
