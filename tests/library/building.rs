//! Looking at positions and moves, setting up, and taking back.

use dualchess::{Cell, Game, Position, PositionBuilder, SetupError, Side, Variant};

fn cell(name: &str) -> Cell {
    Cell::parse(name).unwrap()
}

#[test]
fn a_built_position_is_the_one_of_its_fen() {
    let small: Variant = "files=5,ranks=4,home_ranks=1,max_mass=8".parse().unwrap();
    assert_eq!((small.files(), small.ranks()), (5, 4));
    let mut builder = PositionBuilder::new(small);
    builder.put(cell("a1"), Side::White, 8).put(cell("e4"), Side::White, 1).put(cell("e4"), Side::Black, 2);
    builder.put(cell("h8"), Side::Black, 99).remove(cell("h8")).side_to_move(Side::Black).quiet_plies(3).move_number(7);
    let position = builder.build().unwrap();
    assert_eq!(Ok(position), Position::from_fen("4b/5/5/H4 b 3 7", small));
    assert_eq!(PositionBuilder::from(position), builder);
    let towers: Vec<_> = position.towers().map(|(cell, tower)| (cell, tower.side(), tower.mass())).collect();
    assert_eq!(towers, [(cell("a1"), Side::White, 8), (cell("e4"), Side::Black, 2)]);

    let refusal = |built: Result<Position, SetupError>| built.unwrap_err().to_string();
    assert!(refusal(builder.clone().put(cell("f1"), Side::White, 1).build()).starts_with("f1 is not on the board"));
    for mass in [0, 9, 200] {
        assert!(refusal(builder.clone().put(cell("b2"), Side::White, mass).build()).ends_with("from 1 to 8"));
    }
    assert!(refusal(builder.move_number(0).build()).contains("move number"));
    assert!(refusal(PositionBuilder::new(small).build()).contains("no tower"));
}

#[test]
fn a_hash_knows_the_board_and_the_turn_but_not_the_way_there() {
    let hash = |text: &str| Game::parse(text, Variant::default()).unwrap().position().hash();
    assert_eq!(hash("startpos"), hash("startpos moves Ra3a4 Rb6b5 Ra4a3 Rb5b6"));
    assert_ne!(hash("startpos"), hash("startpos moves Ra3a4 Rb6b5"));
    assert_ne!(hash("7a/8/8/8/8/8/8/A7 w"), hash("7a/8/8/8/8/8/8/A7 b"));
}

#[test]
fn a_move_names_its_cells_and_victims() {
    for (fen, text, cells, victims) in [
        ("8/2dd4/8/8/8/8/8/1BF5 w", "Gb1xc1xc7+d7", "b1 c1 c7 d7", "c7=4 d7=4"),
        ("7a/8/8/8/3cb3/2D5/8/8 w", "Tc3-d3xd4+e4", "c3 d3 d4 e4", "d4=3 e4=2"),
        ("7a/8/8/8/8/2DD4/8/8 w", "Nd2=2", "d2", ""),
    ] {
        let position = Position::from_fen(fen, Variant::default()).unwrap();
        let mv = position.parse_move(text).unwrap();
        assert_eq!(position.move_cells(mv), Vec::from_iter(cells.split(' ').map(cell)));
        let taken = position.victims(mv).into_iter().map(|(cell, tower)| format!("{cell}={}", tower.mass()));
        assert_eq!(Vec::from_iter(taken).join(" "), victims);
    }
}

#[test]
fn taking_moves_back_gives_each_earlier_game() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut game, mut earlier) = (Game::new(Position::start("small".parse().unwrap())), Vec::new());
    while let Some(mv) = rng.choice(game.position().legal_moves()).filter(|_| earlier.len() < 60) {
        earlier.push((game.clone(), mv));
        game.play(mv).unwrap();
    }
    for (before, mv) in earlier.into_iter().rev() {
        assert_eq!((game.undo(), &game), (Some(mv), &before));
    }
    assert_eq!(game.undo(), None);
}
