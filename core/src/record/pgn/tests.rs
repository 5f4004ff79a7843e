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
    const COMMENTS: [&str; 4] = ["good", "[Event \"x\"] % 1-0 ; (not a line", "Ёж 🦔", "1. $3 # *"];
    let comment = |rng: &mut Rng| (rng.u8(..4) == 0).then(|| COMMENTS[rng.usize(..COMMENTS.len())].to_owned());
    let mut line = Line { comments: comment(rng).into_iter().collect(), nodes: Vec::new() };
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
    Record { tags, start, line: random_line(rng, start, 0), result }
}

#[test]
fn written_games_read_back() {
    let mut rng = Rng::with_seed(1);
    let records: Vec<Record> = (0..200).map(|_| random_record(&mut rng)).collect();
    assert_eq!(games(&records.iter().map(Record::to_string).collect::<String>()), records);
}

#[test]
fn mangled_text_is_refused_or_read_and_what_is_read_can_be_written() {
    let mut rng = Rng::with_seed(2);
    let noise: Vec<char> = "{}()[]\"\\$;%*\n .!?1-½“é".chars().collect();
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
