//! FENs and variants as text, right and wrong.

use dualchess::{Game, Position, Variant};
use fastrand::Rng;

use crate::random;

#[test]
fn the_starts_are_as_the_rules_give_them() {
    for (variant, board) in [
        ("standard", "1a1a1a1a/a1a1a1a1/1a1a1a1a/8/8/A1A1A1A1/1A1A1A1A/A1A1A1A1"),
        ("tiny", "1a1a/a1a1/1A1A/A1A1"),
        ("files=4,ranks=3,home_ranks=1", "1a1a/4/A1A1"),
    ] {
        assert_eq!(Position::start(variant.parse().unwrap()).to_string(), format!("{board} w 0 1"));
    }
}

#[test]
fn positions_and_variants_are_read_as_they_are_written() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..500 {
        let position = random::position(&mut rng);
        let variant: Variant = position.variant().to_string().parse().unwrap();
        assert_eq!(Position::from_fen(&position.to_string(), variant), Ok(position));
    }
}

#[test]
fn the_counters_may_be_left_out() {
    let read = |fen| Position::from_fen(fen, "tiny".parse().unwrap()).unwrap().to_string();
    assert_eq!(read("a3/4/4/3A b"), "a3/4/4/3A b 0 1");
    assert_eq!(read("a3/4/4/3A b 7"), "a3/4/4/3A b 7 1");
}

#[test]
fn a_fen_is_read_as_chess_programs_write_it() {
    for (fen, counters) in [
        ("a3/4/4/3A b 0 0", "0 1"),
        ("a3/4/4/3A b - - 7 9", "7 9"),
        ("a3/4/4/3A b KQkq - 7 0", "7 1"),
        ("a3/4/4/3A b - 7 9", "7 9"),
        ("a3/4/4/3A b - -", "0 1"),
        ("a3/4/4/3A b - - - 9;", "0 9"),
        ("a3/4/4/3A[] b - - 7", "7 1"),
        ("a111/4/4/3A/ b", "0 1"),
        ("a3/4/4/3A_b_-_-_7_9", "7 9"),
    ] {
        let read = Game::parse(fen, "tiny".parse().unwrap()).map(|game| game.position().to_string());
        assert_eq!(read, Ok(format!("a3/4/4/3A b {counters}")), "{fen}");
    }
}

#[test]
fn a_wrong_fen_is_refused_with_its_cause() {
    let variant = "files=4,ranks=4,home_ranks=1,max_mass=8".parse().unwrap();
    for (fen, cause) in [
        ("", "empty"),
        ("a3/4/3A w", "3 ranks"),
        ("a3/4/5/3A w", "rank 2 has 5 cells"),
        ("a2/4/4/3A w", "rank 4 has 3 cells"),
        ("a3/4/4/3I w", "max_mass is 8"),
        ("a3/4/4/3P w", "'P'"),
        ("a3/04/4/3A w", "'0'"),
        ("4/4/4/4 w", "no tower"),
        ("a3/4/4/3A", "side to move"),
        ("a3/4/4/3A x", "w or b"),
        ("a3/4/4/3A w -1", "plies since the last take"),
        ("a3/4/4/3A w 0 x", "move number"),
        ("a3/4/4/3A w 0 1 2", "last field"),
    ] {
        let error = Position::from_fen(fen, variant).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn a_wrong_variant_is_refused_with_what_is_allowed() {
    for (text, cause) in [
        ("huge", "standard, full, small, tiny"),
        ("ranks=5", "home_ranks is 3"),
        ("files=9", "from 3 to 8"),
        ("max_mass=7", "from 8 to 15"),
        ("quiet_limit=65636", "from 10 to 1000"),
        ("max_eats=-1", "from 1 to 4"),
        ("max_rnage=4", "did you mean max_range"),
        ("files=six", "not a whole number"),
        ("files=6,files=7", "twice"),
        ("files=6,ranks", "not key=value"),
    ] {
        let error = text.parse::<Variant>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_damaged_game_is_refused_or_read_to_a_sound_position() {
    const GAME: &str = "7a/8/8/8/3cb3/2D5/8/1BF5 w 0 1 moves Tc3-d3xd4+e4 Rh8h7 Gb1xc1+d3 Rh7h8 Rd3-d1";
    assert!(Game::parse(GAME, Variant::default()).is_ok());
    let mut rng = Rng::with_seed(8);
    for _ in 0..20_000 {
        let mut text: Vec<char> = GAME.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let (at, other) = (rng.usize(..text.len()), text[rng.usize(..text.len())]);
            match rng.u8(..3) {
                0 => text[at] = other,
                1 => text.insert(at, rng.choice(['é', '\0', '9', 'N', '=', '棋', other]).unwrap()),
                _ => drop(text.remove(at)),
            }
        }
        if let Ok(game) = Game::parse(&String::from_iter(text), Variant::default()) {
            let position = game.position();
            assert_eq!(Position::from_fen(&position.to_string(), Variant::default()), Ok(*position));
        }
    }
}
