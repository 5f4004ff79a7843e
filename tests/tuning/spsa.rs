use crate::{Scratch, number};

#[test]
fn a_run_ends_the_same_after_a_kill_and_keeps_no_change_that_did_not_win() {
    let scratch = Scratch::new();
    let line =
        "tune spsa --variant small --nodes 50 --only tempo,futility_base,time_fall --steps 10 --batch 4 --rate 0.2";
    let lines = scratch.json(&format!("{line} --threads 1 --out whole"));
    let [generation, total] = &lines[..] else { panic!("{lines:?}") };
    assert!(generation["selfplay_games"] == 40 && number(&generation["games"]) > 0.0, "{generation}");
    let changed = scratch.changed("default", "whole/generation-01/coefficients.toml");
    assert!(!changed.is_empty() && changed.iter().all(|name| name == "tempo" || name == "futility_base"));
    let has_won = generation["kept"] == true && total["rejected"].is_null();
    assert_eq!(scratch.changed("default", "whole/coefficients.toml").is_empty(), !has_won);
    assert!(scratch.text("whole/progress.svg").contains("futility_base"));

    let resumed = format!("{line} --threads 3 --out resumed");
    scratch.kill_at(&resumed, "resumed/progress.journal", 120);
    assert_eq!(&scratch.json(&resumed)[0], generation);
    assert!(
        scratch.changed("whole/generation-01/coefficients.toml", "resumed/generation-01/coefficients.toml").is_empty()
    );
    scratch.refuses("tune spsa --only time_* --out clock", "only on a clock");
}

#[test]
fn a_spoiled_value_is_mended_on_top_of_the_network() {
    let scratch = Scratch::new();
    scratch.write("start.toml", "version = 2\ntower_1 = 600");
    let flags = "--variant small --nodes 100 --only tower_1 --steps 24 --batch 2 --probe 0.15 --rate 0.04";
    let total = scratch.last(&format!("tune spsa {flags} --start start.toml --out run"));
    let value = number(&scratch.last("coefficients show run/coefficients.toml --only tower_1")["value"]);
    assert!(value < 500.0 && number(&total["elo"]) > 0.0, "{value}, {total}");
    assert!(scratch.read("run/network.dcn") == std::fs::read("core/data/small.dcn").unwrap());
    scratch.run("tune spsa --variant tiny --nodes 10 --only tempo --steps 1 --start run --out next");
    assert!(scratch.changed("run/coefficients.toml", "next/generation-00/coefficients.toml").is_empty());
}
