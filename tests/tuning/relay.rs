//! Any run, played by `dualchess work`.

use std::process::Stdio;

use crate::Scratch;

const SELFPLAY: &str = "selfplay --variant tiny --nodes 30 --games 7";

#[test]
fn self_play_and_each_tuner_end_as_on_one_machine() {
    let scratch = Scratch::new();
    scratch.write("own.toml", "version = 2\ntempo = 60");
    for (line, files) in [
        (format!("{SELFPLAY} --option Coefficients=own.toml"), "games.dcg games.pgn"),
        (
            "tune spsa --variant tiny --nodes 20 --only tempo,tower_2 --steps 5 --batch 2 --rate 0.3".into(),
            "generation-01/coefficients.toml coefficients.toml progress.svg",
        ),
        (
            "tune engine --variant files=5,ranks=5,home_ranks=2 --nodes 20 --games 40 --generations 1".into(),
            "generation-01/cheap.dcg generation-01/network.dcn network.dcn progress.svg",
        ),
    ] {
        let [alone, spread] = ["alone", "spread"].map(|name| format!("{name}-{}", files.len()));
        let report = scratch.run(&format!("{line} --out {alone}"));
        assert_eq!(
            scratch.relayed(&format!("{line} --out {spread} --relay 3 --unit-games 3")).replace(&spread, &alone),
            report
        );
        for file in files.split(' ') {
            assert!(
                scratch.read(&format!("{alone}/{file}")) == scratch.read(&format!("{spread}/{file}")),
                "{line}: {file}"
            );
        }
    }
}

#[test]
fn only_the_runs_own_build_plays_its_units_and_a_run_without_answers_can_resume() {
    let scratch = Scratch::new();
    let mut run = scratch.command(&format!("{SELFPLAY} --out run --relay 1"));
    let mut run = run.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(run.stdout.take().unwrap())).map(Result::unwrap);
    let (attachment, unit) = (lines.next().unwrap(), lines.next().unwrap());
    let ended = run.wait_with_output().unwrap();
    assert!(ended.status.code() == Some(1) && String::from_utf8_lossy(&ended.stderr).contains("resumes the run"));

    let fed = |line: &str, input: String| {
        scratch.write("input", input);
        let output = scratch.command(line).stdin(std::fs::File::open(scratch.path("input")).unwrap()).output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let build = scratch.run("work --build");
    let [answer, _] = fed("work", format!("{attachment}\n{unit}\n"));
    for (line, input, cause) in [
        ("work", format!("{attachment}\n{}", unit.replace(build.trim(), "0.0.1")), "is for build 0.0.1"),
        ("work", unit.clone(), "has not come"),
        ("work", attachment.replace("chances.toml", "../chances.toml"), "is damaged"),
        ("work", unit[..40].into(), "line 1"),
        (&format!("{SELFPLAY} --out run --relay 1"), answer.replace(build.trim(), "0.0.1"), "played by build 0.0.1"),
    ] {
        let [_, notes] = fed(line, input);
        assert!(notes.contains(cause), "{notes}");
    }
    assert_eq!(scratch.last(&format!("{SELFPLAY} --out run"))["games"], 7);
}
