use crate::{Scratch, number};

fn with_games(games: u32) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("selfplay --variant small --nodes 200 --games {games} --out data/run"));
    scratch
}

#[test]
fn a_fit_predicts_unseen_games_better_and_keeps_the_scale() {
    let scratch = with_games(300);
    let fit = scratch.last("tune fit data --start mass-only.toml --option Evaluation=coefficients --out fitted.toml");
    assert!(number(&fit["loss_after"]) < number(&fit["loss_before"]) - 0.002, "{fit}");
    assert!(scratch.text("fitted.svg").contains("held-out games"));
    let tower = number(&scratch.last("coefficients show fitted.toml --only tower_2")["value"]);
    assert!((100.0..400.0).contains(&tower), "{tower}");

    let measured =
        scratch.last("tune fit data --start fitted.toml --option Evaluation=coefficients --rounds 0 --out same.toml");
    assert_eq!(measured["loss_before"], fit["loss_after"]);
    assert_eq!(scratch.read("same.toml"), scratch.read("fitted.toml"));
    scratch.write("copy.dcg", scratch.read("data/run/games.dcg"));
    let copies =
        scratch.last("tune fit data data/run/games.dcg copy.dcg data/run/games.pgn --rounds 0 --out same.toml");
    assert_eq!(copies["games"], 300);
    let thinned = scratch.last("tune fit data --positions 1000 --rounds 0 --out same.toml");
    assert!(number(&thinned["positions"]) <= 1000.0 && number(&thinned["games_left_out"]) > 0.0);
}

#[test]
fn by_default_the_coefficients_are_fitted_as_they_act_on_the_network() {
    let scratch = with_games(60);
    let loss = |flags: &str| number(&scratch.last(&format!("tune fit data --out fitted.toml {flags}"))["loss_after"]);
    assert!(loss("--rounds 0") < loss("--rounds 0 --option Evaluation=coefficients"));
    scratch.write("spoiled.toml", "version = 2\ntower_1 = 400");
    assert!(loss("--start spoiled.toml --rounds 0") > loss("--start spoiled.toml --only tower_1"));
    let value = |file: &str| number(&scratch.last(&format!("coefficients show {file} --only tower_1"))["value"]);
    assert!((value("fitted.toml") - value("default")).abs() < 150.0, "{}", value("fitted.toml"));
}

#[test]
fn fitted_ratings_name_the_chosen_move_more_often() {
    let scratch = with_games(80);
    scratch.write("start.toml", "rate_eat = 600\nrate_captured = 0\nrate_risk = 0\nrate_policy = 0\nrate_outlook = 0");
    let fit = scratch.last("tune fit data --target ratings --rounds 1 --start start.toml --out fitted.toml");
    assert!(number(&fit["loss_after"]) < number(&fit["loss_before"]), "{fit}");
    assert!(number(&fit["top1_after"]) > number(&fit["top1_before"]) + 0.05, "{fit}");
    assert!(scratch.changed("start.toml", "fitted.toml").iter().all(|name| name.starts_with("rate_")));
}

#[test]
fn only_the_chosen_coefficients_change() {
    let scratch = with_games(40);
    scratch.write("start.toml", "tempo = 300\nunit_link = -90\ntall_link = 200\nversion = 2\nfutility_base = 7");
    scratch
        .run("tune fit data/run/games.pgn --start start.toml --only tempo,*_link --freeze tall_link --out fitted.toml");
    assert_eq!(scratch.changed("start.toml", "fitted.toml"), ["tempo", "unit_link"]);
}

#[test]
fn what_cannot_be_fitted_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("empty")).unwrap();
    scratch.write("open.pgn", "1. Rc3-c4 *\n\n1. Rc3-d3 *\n");
    scratch.write("illegal.pgn", "1. Rc3-c4 1-0\n\n1. Rc3-c8 1-0\n");
    for (arguments, cause) in [
        ("missing", "missing"),
        ("empty", "holds no .dcg or .pgn file"),
        ("open.pgn", "needs two finished games"),
        ("illegal.pgn", "line 3"),
        ("games-1.dcg --variant full", "of variant full"),
        ("games-1.dcg --only tempi", "did you mean tempo"),
        ("games-1.dcg --only search", "`tune spsa` tunes any"),
        ("games-1.dcg --start open.pgn", "open.pgn: line 1"),
    ] {
        scratch.refuses(&format!("tune fit {arguments} --out fitted.toml"), cause);
    }
    scratch.refuses("tune fit games-1.pgn --out ./games-1.pgn", "would be overwritten");
    scratch.outputs("tune fit games-1.dcg --out fitted.toml --result-weight 2", 2);
}
