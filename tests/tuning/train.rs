use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::{Scratch, number};

const TRAIN: &str = "train games --held-out 0.2 --batch 256 --threads 2";

fn with_games() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("selfplay --variant small --nodes 200 --games 150 --out games");
    scratch
}

/// The engine's answer to `eval` after these commands.
fn evaluation(scratch: &Scratch, commands: &str) -> Value {
    let mut engine = scratch.command("").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(engine.stdin.take().unwrap(), "{commands}\neval").unwrap();
    let answer = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    serde_json::from_str(answer.strip_prefix("eval ").expect(&answer)).unwrap()
}

#[test]
fn a_network_learns_and_scores_any_variant() {
    let scratch = with_games();
    let epochs = scratch.json(&format!("{TRAIN} --epochs 8 --out net.dcn"));
    assert!(number(&epochs[7]["held_out_loss"]) < 0.8 * number(&epochs[0]["held_out_loss"]), "{epochs:?}");
    assert!(scratch.text("net.dcn.svg").contains("held out") && !scratch.path("net.dcn.checkpoint").exists());
    for variant in ["small", "standard", "files=5"] {
        let built_in = format!("setoption name Rules value {variant}");
        let own = evaluation(&scratch, &format!("setoption name EvalFile value net.dcn\n{built_in}"));
        assert_ne!(own, evaluation(&scratch, &built_in), "{variant}");
    }
}

#[test]
fn a_killed_training_goes_on_to_the_same_network_and_another_is_refused() {
    let scratch = with_games();
    for (version, epochs, flags) in [(1, 12, ""), (2, 6, "--policy-weight 0.01")] {
        let train = format!("{TRAIN} --epochs {epochs} {flags}");
        scratch.run(&format!("{train} --out whole{version}.dcn"));
        let (interrupted, checkpoint) = (format!("{train} --out {version}.dcn"), format!("{version}.dcn.checkpoint"));
        scratch.kill_at(&interrupted, &checkpoint, 1);
        // Stored checkpoints rely on this layout: 15,419 factors, and 136 rows of the head with their biases.
        let bytes = scratch.read(&checkpoint);
        let floats = bytes.splitn(2, |&byte| byte == b'\n').last().unwrap().len() / 4 - 1;
        assert!(bytes.starts_with(format!("{{\"version\":{version},").as_bytes()));
        assert_eq!(floats, 3 * (15_419 * 32 + (version - 1) * 136 * 33));
        scratch.refuses(&format!("{interrupted} --seed 9"), "other data or flags");
        assert!(scratch.json(&interrupted).len() < epochs);
        assert!(scratch.read(&format!("{version}.dcn")) == scratch.read(&format!("whole{version}.dcn")));
    }
}

#[test]
fn the_kernels_learn_the_moves_too() {
    let scratch = with_games();
    let epochs = scratch.json(&format!("{TRAIN} --epochs 4 --policy-weight 0.01 --out net.dcn"));
    assert!(number(&epochs[3]["top1"]) > number(&epochs[0]["top1"]).max(0.2), "{epochs:?}");
    let found = scratch.last("analyse startpos --variant small --nodes 100 --option EvalFile=net.dcn");
    assert!(found["ratings"][0]["terms"].get("policy").is_some(), "{found}");
}

#[test]
fn mixed_or_too_little_data_is_refused() {
    let scratch = Scratch::new();
    scratch.run("selfplay --variant small --nodes 50 --games 2 --out small");
    scratch.run("selfplay --variant tiny --nodes 50 --games 2 --out tiny");
    scratch.refuses("train small tiny --out net.dcn", "one variant");
    scratch.refuses("train small --held-out 0 --out net.dcn", "too little data");
}

/// The sample is written out here, since a stored one would be as large as the shipped network.
#[test]
fn a_network_of_version_1_keeps_its_score() {
    let mut file = b"dualchess network\n\x01\x00\x08\x00standard".to_vec();
    file.extend((0..10_323 * 32i64).flat_map(|i| (((i * i + 7 * i) % 61 - 28) as i16).to_le_bytes()));
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let scratch = Scratch::new();
    scratch.write("old.dcn", file);
    let commands = "setoption name EvalFile value old.dcn\nposition fen 1a5c/a7/1f5a/8/8/4C3/5AB1/A3D1A1 w";
    assert_eq!(evaluation(&scratch, commands)["score"], -107);
}

#[test]
fn a_policy_is_learned_and_becomes_a_term_of_the_ratings() {
    let scratch = with_games();
    scratch.run(&format!("{TRAIN} --epochs 3 --out plain.dcn"));
    let epochs = scratch.json("tune policy games --option EvalFile=plain.dcn --epochs 2 --out both.dcn");
    assert!(number(&epochs[1]["loss"]) < number(&epochs[0]["loss"]) && number(&epochs[1]["top1"]) > 0.2, "{epochs:?}");
    // A term of 0 is left out, as the policy's may be for any one move.
    scratch.write("list.txt", "startpos\nstartpos moves Rb2c2\nstartpos moves Rb2c2 Re5d5\n");
    for (network, has_policy) in [("plain", false), ("both", true)] {
        let found =
            scratch.json(&format!("analyse list.txt --variant small --nodes 100 --option EvalFile={network}.dcn"));
        let has_term = found.iter().any(|it| it["ratings"][0]["terms"].get("policy").is_some());
        assert_eq!(has_term, has_policy, "{found:?}");
    }
    scratch.refuses("tune policy games --out other.dcn", "0 positions of variant standard");
    scratch.refuses("tune policy games --option EvalFile=plain.dcn --out plain.dcn", "plain.dcn");
}
