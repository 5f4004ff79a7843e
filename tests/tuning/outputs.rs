//! No output replaces an input, or somebody else's file in a run's folder.

use std::fs;

use crate::Scratch;

const SELFPLAY: &str = "selfplay --variant tiny --nodes 20 --games 2";
const SPSA: &str = "tune spsa --variant tiny --nodes 20 --steps 1 --only tempo";
const AUTO: &str = "tune auto --variant tiny --nodes 20 --minutes 0.000001";

fn assert_kept(scratch: &Scratch, line: &str, file: &str, cause: &str) {
    let before = scratch.read(file);
    scratch.refuses(line, cause);
    assert!(scratch.read(file) == before, "{line}");
}

#[test]
fn a_new_run_replaces_nothing_in_its_folder() {
    for (line, file) in [
        (SELFPLAY, "games.pgn"),
        (SELFPLAY, "games.dcg"),
        (SPSA, "coefficients.toml"),
        (SPSA, "progress.svg"),
        (AUTO, "coefficients.toml"),
        (AUTO, "generation-01"),
    ] {
        let scratch = Scratch::new();
        scratch.write(file, "tempo = 3");
        assert_kept(&scratch, &format!("{line} --out ."), file, "is not of this run");
        assert!(!scratch.path("run.json").exists());
        fs::remove_file(scratch.path(file)).unwrap();
        scratch.run(&format!("{line} --out ."));
    }
}

#[test]
fn a_resumed_run_spares_what_was_put_there_and_clears_what_a_kill_left() {
    let scratch = Scratch::new();
    scratch.run(&format!("{SELFPLAY} --no-pgn --out tiny"));
    scratch.write("tiny/games.pgn", "1. Ra1-a2 *");
    scratch.write("tiny/.dualchess-aB3xYz.tmp", "half");
    assert_kept(&scratch, &format!("{SELFPLAY} --out tiny"), "tiny/games.pgn", "is not of this run");
    scratch.run(&format!("{SELFPLAY} --no-pgn --out tiny"));
    assert!(!scratch.path("tiny/.dualchess-aB3xYz.tmp").exists());
}

#[test]
fn no_output_is_an_input() {
    let scratch = Scratch::new();
    scratch.run(&format!("{SELFPLAY} --out run"));
    scratch.run(&format!("{SPSA} --out spsa"));
    fs::hard_link(scratch.path("games-1.dcg"), scratch.path("link")).unwrap();
    fs::copy(scratch.path("games-1.dcg"), scratch.path("net.svg")).unwrap();
    let tuned = "spsa/coefficients.toml";
    for (line, file) in [
        ("train games-1.dcg --out games-1.dcg", "games-1.dcg"),
        ("train games-1.dcg --out run/../link", "link"),
        ("train . --out games-1.dcg", "games-1.dcg"),
        ("train net.svg --out net", "net.svg"),
        ("tune fit . --out games-1.pgn", "games-1.pgn"),
        ("tune fit games-1.dcg --out fitted.toml --svg games-1.dcg", "games-1.dcg"),
        ("tune fit games-1.dcg --start mass-only.toml --out mass-only.toml", "mass-only.toml"),
        (&format!("{SPSA} --start {tuned} --out spsa"), tuned),
        (&format!("{AUTO} --option Coefficients={tuned} --out spsa"), tuned),
    ] {
        assert_kept(&scratch, line, file, "is an input");
    }
    assert_kept(&scratch, "train games-1.dcg --out run/run.json", "run/run.json", "belongs to the 'selfplay' run");
    for file in ["spsa/generation-01/network.dcn", "spsa/network.dcn", "run/run.profile/network.dcn"] {
        assert_kept(&scratch, &format!("train games-1.dcg --out {file}"), file, "belongs to the");
    }
    scratch.refuses("train games-1.dcg --out spsa/generation-01/final/network.dcn", "belongs to the 'tune spsa' run");
    scratch.refuses(&format!("{AUTO} --out spsa/generation-02"), "belongs to the 'tune spsa' run");
    scratch.refuses("tune fit games-1.dcg --out a --svg ./a", "also written as");
}

#[test]
fn a_write_protected_file_is_refused_before_the_work() {
    let scratch = Scratch::new();
    scratch.write("mine", "");
    let mut permissions = fs::metadata(scratch.path("mine")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(scratch.path("mine"), permissions).unwrap();
    for line in [
        "train games-1.dcg --out",
        "tune policy games-1.dcg --out",
        "tune fit games-1.dcg --out fitted.toml --svg",
        "book build --minutes 600 --out",
        "match --engine --engine --nodes 1 --games 1 --pgn",
    ] {
        assert_kept(&scratch, &format!("{line} mine"), "mine", "cannot write mine: it is write-protected");
    }
}

#[test]
fn standard_output_is_no_input_either() {
    let scratch = Scratch::new();
    for (line, file) in [("tune export", "games-1.pgn"), ("coefficients show --toml", "mass-only.toml")] {
        let (before, end) = (scratch.read(file), fs::File::options().append(true).open(scratch.path(file)).unwrap());
        let output = scratch.command(&format!("{line} {file}")).stdout(end).output().unwrap();
        assert!(output.status.code() == Some(1) && scratch.read(file) == before, "{line}");
    }
}
