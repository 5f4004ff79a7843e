//! A program written against version 0.1.0, which uses all of its API. It must keep compiling and
//! passing as it is: add to the other files, and change nothing here.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Not;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::mpsc;
use std::time::Duration;

use dualchess::{
    Cell, Clock, Engine, EngineError, Event, FenError, Game, GameError, Intention, Limits, Line, Mode, Move, MoveError,
    Operation, Outcome, Position, Report, Score, Side, Spelling, Tower, Variant, VariantError,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

const CATAPULT: &str = "8/2dd4/8/8/8/8/8/1BF5 w 0 1";

/// Compiles only if each type has the traits.
macro_rules! implements {
    ($($type:ty),+ => $($bound:tt)+) => {{
        fn check<T: $($bound)+>() {}
        $(check::<$type>();)+
    }};
}

#[test]
fn the_types_have_their_traits() {
    implements!(
        Cell, Clock, EngineError, Event, FenError, Game, GameError, Intention, Limits, Line, Mode, Move, MoveError,
        Operation, Outcome, Position, Report, Score, Side, Spelling, Tower, Variant, VariantError
        => Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
    );
    implements!(Engine => Default + Send + Sync + Unpin + 'static);
    implements!(Cell, Move, Operation => Copy + Ord + Hash);
    implements!(Side, Tower, Variant => Copy + Eq + Hash);
    implements!(Clock, Mode, Outcome, Position, Score, Spelling => Copy + Eq);
    implements!(Game, Limits, Line, Report => Clone + Eq);
    implements!(EngineError, FenError, GameError, MoveError, VariantError => Error + Clone + Eq);
    implements!(Clock, Limits, Mode, Report, Variant => Default);
    implements!(Cell, Intention, Outcome, Position, Side, Variant => Display + Clone);
    implements!(Cell => Serialize);
    implements!(Score, Side, Variant => Serialize + DeserializeOwned);
    implements!(Side => Not<Output = Side>);
    implements!(Variant => FromStr<Err = VariantError>);
    implements!(GameError => From<FenError>);
    let _: fn() -> ExitCode = dualchess::cli::main;
}

#[test]
fn cells_sides_and_towers() {
    const C1: Cell = Cell::new(2, 0).unwrap();
    const PLACE: (u8, u8) = (C1.file(), C1.rank());
    const fn describe(tower: Tower) -> (Side, u8) {
        (tower.side(), tower.mass())
    }
    assert_eq!((Cell::parse("C1"), PLACE, Cell::new(8, 0)), (Some(C1), (2, 0), None));
    assert_eq!((C1.to_string(), json!(C1)), ("c1".into(), json!("c1")));
    assert!(Cell::parse("h1") < Cell::parse("a2"));

    let position = Position::from_fen(CATAPULT, Variant::default()).unwrap();
    assert_eq!(position.tower(C1).map(describe), Some((Side::White, 6)));
    let name = |side: Side| match side {
        Side::White => "White",
        Side::Black => "Black",
    };
    assert_eq!((name(!Side::White), Side::Black.to_string().as_str(), Side::Black as u8), ("Black", "Black", 1));
    assert_eq!(serde_json::from_value::<Side>(json!(Side::White)).unwrap(), Side::White);
    assert_eq!(json!(Side::White), "white");
}

#[test]
fn variants() {
    let small: Variant = "files=6,ranks=6,home_ranks=2".parse().unwrap();
    assert_eq!((small.to_string(), json!(small)), ("small".into(), json!("small")));
    assert_eq!(serde_json::from_value::<Variant>(json!("small")).unwrap(), small);
    let parameters: Vec<(&'static str, u16)> = Variant::default().parameters().collect();
    assert_eq!((parameters.len(), parameters[0], parameters[10]), (11, ("files", 8), ("quiet_limit", 100)));
    let error: VariantError = "files=9".parse::<Variant>().unwrap_err();
    assert_eq!(error.to_string(), "files is 9, but must be from 3 to 8");
}

#[test]
fn positions_and_moves() {
    let start: Position = Position::start(Variant::default());
    let variant: &Variant = start.variant();
    let counters: (u32, u32) = (start.quiet_plies(), start.move_number());
    assert_eq!((*variant, start.side_to_move(), counters), (Variant::default(), Side::White, (0, 1)));
    let moves: Vec<Move> = start.legal_moves();
    let paths: u64 = start.perft(1_u32);
    assert_eq!([HashSet::<&Move>::from_iter(&moves).len(), BTreeSet::from_iter(&moves).len()], [paths as usize; 2]);

    let position = Position::from_fen(CATAPULT, *variant).unwrap();
    let mv: Move = position.parse_move("gb1xc1xc7md7").unwrap();
    let spell = |spelling: Spelling| match spelling {
        Spelling::Marked | Spelling::Wire => position.spell(mv, spelling),
    };
    assert_eq!([Spelling::Marked, Spelling::Wire].map(spell), ["Gb1xc1xc7+d7", "Gb1xc1xc7md7"]);
    let line: Vec<String> = position.spell_line(&[mv], Spelling::Marked);
    assert_eq!((line, position.to_string().as_str()), (vec![spell(Spelling::Marked)], CATAPULT));
    assert_eq!([Some(mv.origin()), Some(mv.target())], ["b1", "d7"].map(Cell::parse));
    assert_eq!(position.play(mv).unwrap().to_string(), "8/3F4/8/8/8/8/8/8 b 0 1");
    assert!(position.is_legal(mv) && !start.is_legal(mv) && start.play(mv).is_none());

    let letter = |operation: Operation| match operation {
        Operation::Move => 'R',
        Operation::Eat => 'G',
        Operation::Merge => 'B',
        Operation::Sow => 'T',
        Operation::Burst => 'S',
        Operation::Birth => 'N',
    };
    assert_eq!((mv.operation(), mv.operation() as u8), (Operation::Eat, 1));
    assert!(position.legal_moves().iter().all(|mv| mv.operation().letter() == letter(mv.operation())));

    let error: MoveError = start.parse_move("Rd4-d5").unwrap_err();
    assert_eq!(error.reason(), "there is no tower on d4");
    let error: FenError = Position::from_fen("", *variant).unwrap_err();
    assert_eq!(GameError::from(error.clone()), GameError::Fen(error));
}

#[test]
fn games() {
    let mut game: Game = Game::new(Position::start(Variant::default()));
    let first: Move = game.play_text("Ra3-a4").unwrap();
    let refused: Result<(), MoveError> = game.play(first);
    assert!(refused.is_err());
    assert_eq!((game.moves(), game.start().play(first)), (&[first][..], Some(*game.position())));
    assert_eq!(Game::parse("startpos moves Ra3a4", Variant::default()), Ok(game));
    match Game::parse("startpos moves Ra3a4 Ra3a4", Variant::default()) {
        Err(GameError::Move { number, error }) => {
            assert_eq!((number, error.reason()), (2_usize, "there is no tower on a3"))
        }
        other => panic!("{other:?}"),
    }

    let winner = |outcome: Outcome| match outcome {
        Outcome::NoTowers { winner } | Outcome::NoMoves { winner } => Some(winner),
        Outcome::Repetition | Outcome::QuietLimit => None,
    };
    for (text, expected) in [
        ("8/3F4/8/8/8/8/8/8 b", Outcome::NoTowers { winner: Side::White }),
        ("7a/8/8/8/8/8/8/A7 w 100 60", Outcome::QuietLimit),
    ] {
        let outcome: Option<Outcome> = Game::parse(text, Variant::default()).unwrap().outcome();
        assert_eq!((outcome, expected.winner()), (Some(expected), winner(expected)));
    }
    assert_eq!(Outcome::Repetition.to_string(), "Draw by repetition");
}

#[test]
fn searching() {
    let mut engine: Engine = Engine::new();
    let warnings: Vec<String> = engine.set_option("Hash", "4").unwrap();
    let error: EngineError = engine.set_option("Hash", "much").unwrap_err();
    assert!(warnings.is_empty() && error.to_string().contains("Hash"));
    let prepared: Result<(), EngineError> = engine.prepare();
    prepared.unwrap();
    engine.set_game(Game::parse(CATAPULT, engine.variant()).unwrap());

    let mut limits = Limits::default();
    limits.depth = Some(3_u32);
    limits.nodes = Some(1_000_000_u64);
    limits.movetime = Some(Duration::from_secs(600));
    limits.clock =
        Some(Clock { remaining: Duration::from_secs(6000), increment: Duration::ZERO, moves_to_go: Some(2_u32) });
    limits.mate = Some(1_u32);
    limits.search_moves = Some(engine.game().position().legal_moves());
    for limits in [limits, Limits::depth(3), Limits::nodes(5000)] {
        let report: Report = engine.search(&limits).unwrap();
        let Report { depth, seldepth, nodes, time, hashfull, lines, .. } = report.clone();
        let _: (u32, u32, u64, Duration, u32) = (depth, seldepth, nodes, time, hashfull);
        let Line { score, pv, .. }: &Line = &lines[0];
        assert_eq!((*score, report.best_move()), (Score::Mate(1), Some(pv[0])));
    }
    assert!(engine.search(&Limits::movetime(Duration::from_millis(1))).unwrap().best_move().is_some());
    engine.new_game();
    assert_eq!(*engine.game(), Game::new(Position::start(Variant::default())));

    let number = |score: Score| -> i32 {
        match score {
            Score::Cp(value) | Score::Mate(value) => value,
        }
    };
    assert_eq!(json!([Score::Cp(35), Score::Mate(-2)]), json!([{"cp": 35}, {"mate": -2}]));
    assert_eq!(number(serde_json::from_value(json!({"cp": 35})).unwrap()), 35);
}

#[test]
fn searching_in_the_background() {
    let mut engine = Engine::default();
    assert_eq!(Mode::default(), Mode::Play);
    for mode in [Mode::Play, Mode::Infinite, Mode::Ponder] {
        let (sender, events) = mpsc::channel::<Event>();
        engine.start(Limits::depth(2), mode, move |event| sender.send(event).unwrap());
        let shared: &Engine = &engine;
        match mode {
            Mode::Infinite => shared.stop(),
            Mode::Ponder => shared.ponderhit(),
            _ => {}
        }
        engine.wait();
        let mut results: Vec<Report> = Vec::new();
        for event in events.try_iter() {
            match event {
                Event::Planned(intention) => assert!(!Intention::to_string(&intention).is_empty()),
                Event::Progress(report) => assert!(report.depth <= 2),
                Event::Problem(error) => panic!("{}", EngineError::to_string(&error)),
                Event::Warning(warning) => panic!("{}", String::as_str(&warning)),
                Event::Finished(report) => results.push(report),
                _ => {}
            }
        }
        assert!(matches!(&results[..], [report] if report.best_move().is_some()));
    }
}
