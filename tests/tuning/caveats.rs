use crate::Scratch;

fn notes(scratch: &Scratch, line: &str) -> String {
    scratch.outputs(line, 0).1
}

#[test]
fn a_result_below_the_default_engine_is_said_to_be() {
    let scratch = Scratch::new();
    let line = "tune spsa --variant small --start mass-only.toml --only tempo --steps 1 --nodes 20 --out run";
    assert!(
        notes(&scratch, line).contains("plays below the default engine: loading coefficients turns its network off")
    );
    assert!(scratch.last(line)["against_default"]["elo"].as_f64().unwrap() < 0.0);
}

#[test]
fn a_run_that_can_have_no_effect_says_so() {
    let scratch = Scratch::new();
    let brief = "--variant tiny --nodes 10 --option Evaluation=network";
    let auto = notes(&scratch, &format!("tune auto {brief} --minutes 0.000001 --out auto"));
    assert!(auto.contains("can have no effect: the network evaluates") && !auto.contains("plays below"), "{auto}");
    let spsa = |only| notes(&scratch, &format!("tune spsa {brief} --steps 1 --only {only} --out {only} --emit"));
    assert!(spsa("time_fall").contains("its games have no clock"));
    assert_eq!(spsa("razor_margin"), "");
}

#[test]
fn the_engine_says_when_coefficients_have_turned_its_network_off() {
    let scratch = Scratch::new();
    let analyse =
        |more| notes(&scratch, &format!("analyse startpos --nodes 20 --option Coefficients=mass-only.toml {more}"));
    assert!(analyse("").contains("Coefficients has turned the network off"));
    for more in ["--option Evaluation=network", "--option Evaluation=coefficients", "--variant max_eats=2"] {
        assert_eq!(analyse(more), "", "{more}");
    }
}

#[test]
fn runs_that_the_first_release_began_go_on() {
    let scratch = Scratch::new();
    for (folder, line) in [
        ("selfplay", "selfplay --variant tiny --nodes 20 --games 2"),
        ("spsa", "tune spsa --variant tiny --nodes 20 --steps 2 --batch 1 --pairs 1"),
    ] {
        std::fs::create_dir(scratch.path(folder)).unwrap();
        scratch.write(&format!("{folder}/run.json"), scratch.read(&format!("{folder}-run-1.json")));
        scratch.refuses(&format!("{line} --option Set=rate_risk=-7 --out {folder}"), "holds a different run");
        scratch.run(&format!("{line} --out {folder}"));
    }
    // It began from that release's values, and leaves the newer coefficients alone.
    let changed = scratch.changed("default", "spsa/coefficients.toml");
    assert!(changed.contains(&"rate_merge".into()) && !changed.contains(&"rate_policy".into()));
}
