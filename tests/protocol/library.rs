//! The engine as a Rust library.

use std::sync::mpsc;

use dualchess::{Engine, Event, Game, Limits, Mode, Position};

#[test]
fn a_game_of_any_variant_can_be_searched_as_by_a_fresh_engine() {
    let search = |engine: &mut Engine, variant: &str| {
        engine.set_game(Game::new(Position::start(variant.parse().unwrap())));
        let report = engine.search(&Limits::depth(4)).unwrap();
        assert!(engine.game().position().is_legal(report.best_move().unwrap()));
        (report.nodes, report.lines)
    };
    let mut engine = Engine::new();
    for variant in ["tiny", "standard", "max_range=2", "small"] {
        assert_eq!(search(&mut engine, variant), search(&mut Engine::new(), variant));
    }
}

#[test]
fn dropping_the_engine_finishes_its_search() {
    let (sender, events) = mpsc::channel();
    let mut engine = Engine::new();
    engine.start(Limits::default(), Mode::Infinite, move |event| sender.send(event).unwrap());
    drop(engine);
    let finished: Vec<bool> = events.try_iter().map(|event| matches!(event, Event::Finished(_))).collect();
    assert_eq!(finished.iter().position(|&finished| finished), Some(finished.len() - 1));
}
