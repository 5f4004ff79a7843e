use crate::{Folder, objects};

#[test]
fn the_model_is_fitted_to_self_play() {
    let folder = Folder::with("bare.pgn", "1. Rc3-c4 1-0\n");
    folder.out("selfplay --games 12 --nodes 100 --variant small --out games");
    let fit = &objects(&folder.out("chances --fit games --out model.toml --json"))[0];
    assert_eq!(fit["games"].as_u64().unwrap() + fit["held_out_games"].as_u64().unwrap(), 12);
    let written: toml::Table = folder.read("model.toml").parse().unwrap();
    assert!((written["spread"][0].as_float().unwrap() - fit["model"]["spread"][0].as_f64().unwrap()).abs() < 1e-4);
    assert!(folder.run("chances --fit bare.pgn").errors.contains("no finished game has scores"));
}

#[test]
fn an_even_score_gives_even_chances() {
    let even = &objects(&Folder::new().out("chances --json"))[0];
    assert_eq!((even["score"].as_i64(), &even["chances"]["win"]), (Some(0), &even["chances"]["loss"]));
}
