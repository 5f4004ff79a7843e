use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::record::text::{Lines, TextError};
use crate::rules::{Position, Variant};
use crate::score::Score;

fn read(text: &str) -> Vec<Result<Record, TextError>> {
    Reader::new(Lines::from_text("games", text), Variant::default()).collect()
}

fn games(text: &str) -> Vec<Record> {
    read(text).into_iter().collect::<Result<_, _>>().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn random_line(rng: &mut Rng, mut position: Position, depth: u32) -> Line {
    const COMMENTS: [&str; 6] =
        ["good", "[%clk 0:10:00] as 1. Ra3-a4", "1.50", "[Event \"x\"] % 1-0 ; (not a line", "Ёж 🦔", "1. $3 # *"];
    let comment = |rng: &mut Rng| (rng.u8(..4) == 0).then(|| COMMENTS[rng.usize(..COMMENTS.len())].to_owned());
    let mut line = Line { comments: comment(rng).into_iter().collect(), ..Line::default() };
    for _ in 0..rng.u32(1..60 >> (2 * depth)) {
        let Some(mv) = rng.choice(position.legal_moves()) else { break };
        let score = [None, Some(Score::Cp(rng.i32(-300..300))), Some(Score::Mate(rng.i32(-3..3)))][rng.usize(..3)];
        let time = rng.bool().then(|| Duration::from_millis(rng.u64(..3000)));
        let note = Note { score, depth: rng.bool().then(|| rng.u32(..30)), time };
        let variations = if depth < 2 && rng.u8(..6) == 0 { rng.usize(1..3) } else { 0 };
        line.nodes.push(Node {
            mv,
            glyphs: (0..rng.u8(..3)).map(|_| rng.u8(..12)).collect(),
            note: (note != Note::default()).then_some(note),
            comments: comment(rng).into_iter().collect(),
            variations: (0..variations).map(|_| random_line(rng, position, depth + 1)).collect(),
        });
        position.apply(mv);
    }
    line
}

fn random_record(rng: &mut Rng) -> Record {
    let variant = ["standard", "tiny", "files=5,max_eats=2"][rng.usize(..3)].parse().unwrap();
    let mut start = Position::start(variant);
    if rng.bool() {
        start.apply(rng.choice(start.legal_moves()).unwrap());
    }
    let mut tags = Tags::default();
    tags.set("White", "a \"quoted\"] [Black \\ 名前\\");
    tags.set("Own_Tag", rng.u32(..));
    let result = [None, Some(GameResult::Draw), Some(GameResult::Win(Side::Black))][rng.usize(..3)];
    let mut record = Record { tags, start, line: random_line(rng, start, 0), result };
    record.result = record.game().outcome().map(GameResult::from).or(result);
    record
}

#[test]
fn written_games_read_back() {
    let mut rng = Rng::with_seed(1);
    let records: Vec<Record> = (0..200).map(|_| random_record(&mut rng)).collect();
    let text: String = records.iter().map(Record::to_string).collect();
    assert_eq!(games(&text), records);
    let mut movetext = text.lines().filter(|line| !line.starts_with('['));
    assert!(
        movetext.all(|line| line.chars().count() < 80 && line.matches("[%").count() == line.matches(":00]").count())
    );
}

#[test]
fn mangled_text_is_refused_or_read_and_what_is_read_can_be_written() {
    let mut rng = Rng::with_seed(2);
    let noise: Vec<char> = "{}()[]\"\\$;%*\n .!?1-½“é#+<>`,0".chars().collect();
    for _ in 0..1000 {
        let mut text: Vec<char> = random_record(&mut rng).to_string().chars().collect();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..text.len());
            text[at] = noise[rng.usize(..noise.len())];
        }
        for record in read(&String::from_iter(text)).into_iter().flatten() {
            assert_eq!(games(&record.to_string())[0].game(), record.game());
        }
    }
}

#[test]
fn untidy_games_read_as_the_clean_one() {
    let clean = games("[White \"A \\\"B\\\" C\"]\n[Result \"1-0\"]\n\n1. Ra3-a4! {a b} Rb6-b5 $14 1-0\n");
    for text in [
        "My games (2 of them)\n\n[White \"A \"B\" C\"][result \"1-0\"]\n1.Ra3a4 $1 {a\n  b} 1...rb6–b5 +=",
        "% escaped\n[ White “A \"B\" C” ]\n\n[Event \"?\"]\n\n1 Ra3-a4 ! ; a b\n\n1… Rb6-b5$14 () 1–0\n\n{the end}",
    ] {
        assert_eq!(games(text), clean, "{text}");
    }
}

#[test]
fn games_without_results_or_tags_are_told_apart() {
    let lengths = |text| games(text).iter().map(|record| record.line.nodes.len()).collect::<Vec<_>>();
    assert_eq!(
        lengths("1. Ra3-a4 Rb6-b5\n\n1. Rc3-c4\n[Event \"a\"]\n\n[Event \"b\"]\n1. Ra3-a4 * Rc3-c4"),
        [2, 1, 0, 1, 1]
    );
    let won = games("[Variant \"tiny\"]\n[FEN \"4/4/a3/A3 w\"]\n1. Ba1+a2");
    assert_eq!(won[0].result, Some(GameResult::Win(Side::White)));
}

#[test]
fn a_bad_game_names_its_line_and_the_next_is_read() {
    let nested = format!("1. Ra3-a4 {}", "(Ra3-a4 ".repeat(NESTING_LIMIT + 1));
    for (second_line, cause) in [
        ("1. Ra3-a5 *", "move 1: illegal move 'Ra3-a5'"),
        ("1. Ra3-a4 {open", "has no '}'"),
        ("1. Ra3-a4 (Rc3-c4 *", "has no ')'"),
        ("1. Ra3-a4 0-1", "but 1-0 in the Result tag"),
        ("1. Ra3-a4 {open Rb6-b5 {note} 2. Rc3-c4 *", "has no '}'"),
        ("1. Ra3-a4 -- 2. Rc3-c4 *", "only in a variation"),
        ("1. Ra3-a4 (1. -- soon) *", "'soon' is not a move"),
        ("[White \"a\"] [White \"b\"] *", "given twice"),
        ("[FEN \"8/8 w\"] *", "bad FEN"),
        ("[Variant \"huge\"] *", "unknown variant"),
        ("[White \"open\n[Black \"b\"] *", "is not a tag"),
        (&nested, "limit of 64"),
    ] {
        let read = read(&format!("[Result \"1-0\"]\n{second_line}\n\n[Event \"next\"]\n1. Ra3-a4 *"));
        let [Err(error), Ok(_)] = &read[..] else { panic!("{second_line}: {read:?}") };
        assert!(error.line == Some(2) && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn an_endless_game_is_refused() {
    let read = read(&format!("{{{}", "a long comment\n".repeat(GAME_LIMIT / 10)));
    assert!(matches!(&read[..], [Err(error)] if error.cause.contains("limit of 4 MiB")));
}

#[test]
fn text_cannot_break_out_of_a_tag_or_a_comment() {
    let mut record = games("1. Ra3-a4 *").remove(0);
    record.tags.set("White", "x\"]\n[Result \"0-1");
    record.line.comment("} Rb6-b5 {\n".into());
    let again = games(&record.to_string()).remove(0);
    assert_eq!((again.result, again.line.nodes.len()), (None, 1));
    assert_eq!(again.tags.get("white"), Some("x\"] [Result \"0-1"));
}

#[test]
fn the_habits_of_people_and_other_programs_read_as_the_clean_game() {
    let clean = games("[White \"A\"]\n\n1. Ra3-a4! Rb6-b5 2. Rc3-c4 $16 1-0");
    for text in [
        "[White \"A\"]\n1) Ra3-a4+! Rb6-b5++ 2.) Rc3-c4#± 1 - 0",
        "[White \"A\"]\n1: Ra3-a4!#, Rb6-b5 + 2 . Rc3-c4+/-. 1 : 0.",
        "[White \"A\"]\n$1 1.Ra3-a4\n1. ... Rb6-b5\n2.Rc3-c4 +/− 1 –0",
        "[\nWhite\n\"A\"\n]\n[Result \"+:-\"][Variant \"From Position\"]\n1. Ra3-a4! Rb6-b5 2. Rc3-c4 ±",
        "[White: \"A\"]\n[White \"A\"]\n[Result \"1 - 0\"]\n1. Ra3-a4! Rb6-b5 2. Rc3-c4 $16 1-0\n1-0",
        "# Games\nHere is **my** [best](url) game -- enjoy:\n```pgn\n[White \"A\"]\n1. Ra3-a4! Rb6-b5 2. Rc3-c4 ± 1-0\n```\n* Was it good?",
        "Ann - Bob 1-0\n-----\n[White \"A\"]\n1. Ra3-a4! Rb6-b5 2. Rc3-c4 ± 1-0 Black resigned\n=====",
    ] {
        assert_eq!(games(text), clean, "{text}");
    }
    for draw in ["1/2 - 1/2", "½ : ½", "0,5-0,5", "1/2", "½"] {
        assert_eq!(games(&format!("1. Ra3-a4 {draw}"))[0].result, Some(GameResult::Draw), "{draw}");
    }
    let odd = games("[Site \"C:\\games\\\"]\n[Result \"0-0\"]\n1. Ra3-a4 [%clk 0:01:00] <reserved> {a { b}").remove(0);
    assert_eq!((odd.tags.get("Site"), odd.result), (Some("C:\\games\\"), None));
    assert_eq!(odd.line.nodes[0].comments, ["[%clk 0:01:00]", "<reserved>", "a { b"]);
    assert!(read("Dear diary,\nnothing today.")[0].is_err() && read("1. e4 e5 1-0\n\n1. Ra3-a4 *")[0].is_err());
}

#[test]
fn a_null_move_in_a_variation_is_kept() {
    for null in ["--", "Z0", "0000", "<>"] {
        let text = format!(
            "1. Ra3-a4 (1. Rc3-c4 {null} 2. rc4c5! {{on}} (2. Ra3-a4 {null})) Rb6-b5 (1... {null} 2. Ra4-a5) *"
        );
        let record = games(&text).remove(0);
        let null_lines = record.line.nodes.iter().map(|node| node.variations[0].null_line().unwrap());
        assert_eq!(Vec::from_iter(null_lines), ["1... -- 2. Rc4-c5 $1 {on} (2. Ra3-a4 --)", "1... -- 2. Ra4-a5"]);
        assert_eq!(games(&record.to_string()), [record]);
    }
}

/// Each game as its tags and its number of plies, or the line of its error.
fn outlines(text: &str) -> Vec<String> {
    let outline = |game: Result<Record, TextError>| match game {
        Ok(record) => {
            format!("{}{}", String::from_iter(record.tags.iter().map(|(_, value)| value)), record.line.nodes.len())
        }
        Err(error) => format!("line {}", error.line.unwrap()),
    };
    read(&text.replace('\'', "\"")).into_iter().map(outline).collect()
}

#[test]
fn an_unclosed_comment_never_joins_two_games() {
    for (next, outline) in [
        ("[White 'b']\n[Black 'c']\n\n1. Rc3-c4 {note} Rb6-b5 *", "bc2"),
        ("[Event 'b}']\n1. Rc3-c4 Rb6-b5 *", "b}2"),
        ("1. Rc3-c4 {note} Rb6-b5 *", "2"),
    ] {
        for gap in ["\n", "\n\n"] {
            assert_eq!(outlines(&format!("[White 'a']\n1. Ra3-a4 {{open *{gap}{next}")), ["line 2", outline]);
        }
    }
    assert_eq!(outlines("1. Ra3-a4 {open * [White 'b'] 1. Rc3-c4 {note} Rb6-b5 *"), ["line 1"]);
    assert_eq!(outlines("1. Ra3-a4 {as in\n[Event 'old']\n\n1. Rc3-c4 Rb6-b5\n} Rb6-b5 *"), ["2"]);
}

#[test]
fn a_game_with_tags_and_no_moves_stays_apart_from_the_next() {
    for (tags, expected) in [
        ("[White 'a']\n[Black 'b']\n\n[Event 'c']\n[White 'd']", &["ab0", "cd1"][..]),
        ("[Event 'a']\n[Result '1-0']\n\n[White 'c']\n[Black 'd']", &["a0", "cd1"]),
        ("[White 'a']\n\n[Site 'b']\n[White 'c']", &["a0", "bc1"]),
        ("[White 'a']\n[Black 'b']\n[White 'c']\n[Black 'd']", &["ab0", "cd1"]),
        ("[White 'a']\n[Black 'b']\n[Event 'c']\n[Black 'd']", &["ab0", "cd1"]),
        ("[White 'a']\n\n[Black 'b']\n\n[White 'c']\n\n[Black 'd']", &["ab0", "cd1"]),
        ("[Event 'a']\n[Site 'b']\n\n[White 'c']\n[Black 'd']\n\n[ECO 'e']", &["abcde1"]),
        ("[White 'a']\n\n[Event 'b']\n\n[Black 'c']", &["abc1"]),
    ] {
        assert_eq!(outlines(&format!("{tags}\n\n1. Ra3-a4 *")), expected, "{tags}");
    }
    assert_eq!(outlines(&"[White 'a']\n[Black 'b']\n\n".repeat(TAG_LIMIT)), ["ab0"; TAG_LIMIT]);
}

#[test]
fn lines_that_each_begin_at_move_1_are_games() {
    assert_eq!(outlines("Openings\n1. Ra3-a4 Rb6-b5\n1. Rc3-c4 Rb6-b5 2. Ra3-a4\n1) Re3-e4"), ["2", "3", "1"]);
}

#[test]
fn a_result_that_contradicts_the_rules_is_refused() {
    let won = "[Variant \"tiny\"]\n[FEN \"4/4/a3/A3 w\"]\n1. Ba1+a2";
    let drawn = format!("{} ", "Ra3-a4 Rb6-b5 Ra4-a3 Rb5-b6 ".repeat(2));
    for (moves, right) in [(won, "1-0"), (&drawn, "1/2-1/2")] {
        for result in ["1-0", "0-1", "1/2-1/2", "*"] {
            for text in [format!("{moves} {result}"), format!("[Result \"{result}\"]\n{moves}")] {
                assert_eq!(read(&text)[0].is_ok(), result == right || result == "*", "{text}");
            }
        }
    }
}

#[test]
fn games_are_written_in_the_export_format() {
    let text = "[Zone \"z\"][Annotator \"a\"][FEN \"4/a3/4/A2A w\"][Variant \"tiny\"]\n\
                1.Ra1-b1{1.50}Ra3-b3 2.Rd1-c1 += Rb3-a3{5s}3.Rc1-d1{+1.5/3}Ra3-b3 4.Rd1-d2 Rb3-a3 *";
    let expected = "[Result \"*\"]\n[Annotator \"a\"]\n[FEN \"4/a3/4/A2A w 0 1\"]\n[SetUp \"1\"]\n[Variant \"tiny\"]\n[Zone \"z\"]\n\n\
                    1. Ra1-b1 {1.50} 1... Ra3-b3 2. Rd1-c1 $14 2... Rb3-a3 {5s} 3. Rc1-d1 {+1.50/3}\n\
                    3... Ra3-b3 4. Rd1-d2 Rb3-a3 *\n\n";
    let written = games(text)[0].to_string();
    assert!(written.ends_with(expected), "{written}");
}

#[test]
fn a_byte_that_does_not_fit_spoils_only_its_game() {
    let good = "[White \"Белые\"]\n\n1. Ra1-b1 {très bien \u{fffd}} 1-0".as_bytes();
    let bad: [(&[u8], usize); 8] = [
        (b"[White \"Ren\xe9\"]\n[Black \"b\"]\n\n1. Ra1-b1 1-0", 5),
        (b"[White \"a\"]\n[Black\n\"Ren\xe9\"]\n\n1. Ra1-b1 1-0", 7),
        (b"[White \"a\"]\n\n1. Ra1-b1 {caf\xe9} Rh6-h7\n2. Rb1-a1 1-0", 7),
        (b"[White \"a\"]\n\n1. Ra1-b1 {one\ncaf\xe9\nthree} 1-0", 8),
        (b"[White \"a\"]\n\n1. Ra1-b1 ; caf\xe9\n\xbd-\xbd", 7),
        (b"[White \"a\"]\n\n1. Ra1-b1 {a\0b} 1-0", 7),
        (b"1.\xa0Ra1-b1\xa0Rh6-h7", 5),
        (b"Partien f\xfcr alle", 5),
    ];
    let read = |bytes: Vec<u8>| Reader::from_reader("f", std::io::Cursor::new(bytes), Variant::default());
    let expected = read(good.into()).next().unwrap().unwrap();
    for (bad, line) in bad {
        let games: Vec<_> = read([good, bad, good].join(&b"\n\n"[..])).collect();
        let [Ok(first), Err(error), Ok(last)] = &games[..] else { panic!("{games:?}") };
        assert_eq!((first, error.line, last), (&expected, Some(line), &expected));
        assert!(error.cause.contains(" in column "), "{error}");
    }
    let one_line = read(b"1. Ra1-b1 1-0 1. Ra1-b1 {\xe9} Rh6-h7 0-1 1. Rc3-c4 {x} *".into());
    assert_eq!(one_line.map(|game| game.is_ok()).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn tags_are_read_without_judging_the_moves() {
    let mut reader =
        Reader::from_text("[White \"a\"]\n1. Ra1-h8 (1. Rc3-c4 0-1) 1-0\n[White \"b\"]\n*", Variant::default());
    let read = std::iter::from_fn(|| reader.next_tags()).map(Result::unwrap);
    let read: Vec<_> = read.map(|game| format!("{:?} {:?}", game.tags.get("White"), game.result)).collect();
    assert_eq!(read, ["Some(\"a\") Some(Win(White))", "Some(\"b\") None"]);
}

#[test]
fn a_game_is_read_as_a_chess_program_saves_it() {
    let text = "[FEN \"1a1a1a1a/a1a1a1a1/1a1a1a1a/8/8/A1A1A1A1/1A1A1A1A/A1A1A1A1 w - - 0 0\"]\n\
                0. c3c4 {[%clk 0:10:00]} { +0.35/12 4 } b6-b5 { -0.10/9 0.5s [%clk 0:09:59] } *\n\n1. a3a4 *";
    let games = Reader::from_text(text, Variant::default()).map(|game| game.unwrap().to_string().replace('\n', " "));
    let moves: Vec<String> = games.map(|game| game.split_once("]  ").unwrap().1.trim().into()).collect();
    let first = "1. Rc3-c4 {+0.35/12 4.000s} {[%clk 0:10:00]} 1... Rb6-b5 {-0.10/9 0.500s} {[%clk 0:09:59]} *";
    assert_eq!(moves, [first, "1. Ra3-a4 *"]);
}
