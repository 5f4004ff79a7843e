//! Reading and writing games.

use std::io::Cursor;
use std::time::Duration;

use dualchess::pgn::{Encoding, GameResult, Line, Node, Note, Reader, Record, TextError};
use dualchess::{Game, Score, Side, Variant};

#[test]
fn games_are_read_with_all_their_parts_and_past_a_bad_one() {
    let bytes = b"1. Ra3-a8 *\n\n[White \"Ren\xe9\"]\n\n{Hello} 1. Ra3-a4! {+0.35/12 0.250s} {fine} (1. Rc3-c4 --) 0-1";
    let games: Vec<Result<Record, TextError>> =
        Reader::decoding("f.pgn", Cursor::new(bytes), "latin1".parse::<Encoding>().unwrap(), Variant::default())
            .collect();
    let [Err(TextError { name, line, cause, .. }), Ok(record)] = &games[..] else { panic!("{games:?}") };
    assert_eq!((name.as_str(), *line, cause.contains("Ra3-a8")), ("f.pgn", Some(1), true));
    assert_eq!(Vec::from_iter(record.tags.iter()), [("White", "René")]);
    assert_eq!(record.result.and_then(GameResult::winner), Some(Side::Black));

    let line: &Line = record.line();
    let node: &Node = &line.nodes()[0];
    assert_eq!(
        (line.comments.concat(), node.comments.concat(), &node.glyphs[..]),
        ("Hello".into(), "fine".into(), &[1][..])
    );
    assert_eq!(node.note, Some(Note::new(Some(Score::Cp(35)), Some(12), Some(Duration::from_millis(250)))));
    assert_eq!((record.game().moves(), node.variations()[0].null_line()), (&[node.mv()][..], Some("1... --")));
}

#[test]
fn a_tree_is_built_move_by_move_and_reads_back() {
    let moves = |text: &str| Game::parse(&format!("startpos moves {text}"), Variant::default()).unwrap();
    let mut record = Record::new(*moves("").start());
    for (text, comment) in [("Ra3a4 Rb6b5", "a"), ("Rc3c4 Rb6b5", "b"), ("Rc3c4 Rd6d5", "c"), ("Ra3a4", "d")] {
        let game = moves(text);
        let (&last, earlier) = game.moves().split_last().unwrap();
        record.insert(earlier, last).unwrap().comments.push(comment.into());
    }
    let (unchanged, white) = (record.clone(), moves("Re3e4").moves()[0]);
    assert!(record.insert(&[white], white).is_err() && record == unchanged);

    record.tags.set("Event", "a \"test\"");
    record.tags.set("Old", 1);
    assert_eq!(record.tags.remove("old").as_deref(), Some("1"));
    record.result = Some(GameResult::Draw);
    let text = record.to_string();
    let expected = "1. Ra3-a4 {d} (1. Rc3-c4 Rb6-b5 {b} (1... Rd6-d5 {c})) 1... Rb6-b5 {a} 1/2-1/2";
    assert!(text.contains(expected), "{text}");
    assert_eq!(Reader::from_text(&text, Variant::default()).collect::<Vec<_>>(), [Ok(record.clone())]);
    assert_eq!(Record::from_game(&record.game()).game(), moves("Ra3a4 Rb6b5"));
}
