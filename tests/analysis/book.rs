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
fn analyse_lists_what_book_show_does() {
    let folder = Folder::with("b", SAMPLE);
    let analyse = "analyse startpos --variant small --nodes 100 --option BookFile=b";
    let moves = &objects(&folder.out("book show --book b --json"))[0]["moves"];
    assert_eq!(&objects(&folder.out(&format!("{analyse} --json")))[0]["book"], moves);
    let (page, table) = (folder.out(analyse), folder.out("book show --book b"));
    assert!(table.lines().count() > 20 && table.lines().skip(2).all(|row| page.contains(row)), "{table}");
    assert!(folder.out("book show 5a/6/6/6/6/AA4 w --book b").contains("not in the book"));
}
