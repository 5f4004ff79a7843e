//! The engine's advice, through the public API.

use dualchess::advice::{LocalKind, ReasonKind};
use dualchess::{Engine, Game, Limits, Position, Variant};

#[test]
fn a_position_is_analysed_and_its_moves_are_explained() {
    let mut engine = Engine::new();
    engine.set_game(Game::parse("aa5a/8/3b4/8/3E4/8/8/AA5A w", Variant::default()).unwrap());
    let analysis = engine.analyse(&Limits::nodes(5000)).unwrap();
    let (take, idle) = (analysis.report.best_move().unwrap(), analysis.position.parse_move("Ra1-a2").unwrap());
    assert_eq!(analysis.dangers[0].answers[0].mv, take);
    assert_eq!(analysis.plan.as_ref().unwrap().local.as_ref().unwrap().kind, LocalKind::Strike);
    assert_eq!(serde_json::to_value(&analysis).unwrap()["worth"]["towers"].as_array().unwrap().len(), 8);

    assert!(engine.explain(idle).unwrap().reasons.iter().any(|reason| reason.kind == ReasonKind::AllowsTake));
    assert_eq!(engine.compare(idle, take).unwrap().better.unwrap().mv, take);
    assert!(engine.explain(Position::start(Variant::default()).parse_move("Rg3-g4").unwrap()).is_err());
}
