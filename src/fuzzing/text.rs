//! The readers of text.

use std::io::Cursor;

use dualchess_core::book::Book;
use dualchess_core::coefficients::Coefficients;
use dualchess_core::record::text::{Encoding, Lines, MISFIT};
use dualchess_core::record::{list, pgn};
use dualchess_core::rules::movegen::find_move;
use dualchess_core::rules::{Game, Position, Spelling, Variant};

fn lines_of(data: &[u8]) -> Lines {
    Lines::from_reader("input", Cursor::new(data.to_vec()))
}

/// Whether there is an item, and every one is sound. `check` sees each that is.
fn all_are_read<T, E>(items: impl Iterator<Item = Result<T, E>>, check: impl Fn(T)) -> bool {
    items.map(|item| item.map(&check).is_ok()).reduce(|all, this| all && this).unwrap_or(false)
}

/// A byte that picks an encoding, and then a text. No line comes out with a replacement that the text did not hold.
pub fn lines(data: &[u8]) -> bool {
    const LABELS: [&str; 8] = ["utf-8", "utf-16le", "utf-16be", "cp1250", "cp1253", "sjis", "gb18030", "iso-2022-jp"];
    let Some((&choice, text)) = data.split_first() else { return false };
    let encoding: Encoding = LABELS[usize::from(choice) % LABELS.len()].parse().expect("the labels are known");
    let has_a_replacement = text.windows(MISFIT.len()).any(|bytes| bytes == MISFIT.as_bytes());
    all_are_read(Lines::decoding("input", Cursor::new(text.to_vec()), encoding), |line| {
        assert!(!line.text.contains(['\r', '\n', '\0']) && (has_a_replacement || !line.text.contains(MISFIT)));
    })
}

/// A FEN. What is accepted is written back as the same position.
pub fn fen(data: &[u8]) -> bool {
    let (text, variants) = (String::from_utf8_lossy(data), Variant::built_in_names().filter_map(Variant::built_in));
    let check =
        |position: &Position| assert!(Position::from_fen(&position.to_string(), *position.variant()) == Ok(*position));
    variants.filter_map(|variant| Position::from_fen(&text, variant).ok()).inspect(check).count() > 0
}

/// A position and moves. Each move that is accepted is legal, and reads back in both spellings.
pub fn moves(data: &[u8]) -> bool {
    let Ok(game) = Game::parse(&String::from_utf8_lossy(data), Variant::default()) else { return false };
    for (position, mv) in game.replay() {
        assert!(find_move(&position, |legal| (legal == mv).then_some(())).is_some());
        for spelling in [Spelling::Marked, Spelling::Wire] {
            assert_eq!(position.parse_move(&position.spell(mv, spelling)), Ok(mv));
        }
    }
    true
}

/// A position list or EPD. What is accepted is written back as the same game.
pub fn position_list(data: &[u8]) -> bool {
    all_are_read(list::Reader::new(lines_of(data), Variant::default()), |entry| {
        let again = list::Entry::parse(&entry.to_string(), Variant::default()).expect("a written entry is read");
        assert_eq!(again.game, entry.game);
        for word in ["bm", "am"].into_iter().flat_map(|key| entry.values(key)).flat_map(list::moves_in) {
            assert!(entry.game.position().parse_move(word).into_iter().all(|mv| entry.game.position().is_legal(mv)));
        }
    })
}

/// A PGN file. What is accepted is written back as one game, with the same moves and result.
pub fn pgn(data: &[u8]) -> bool {
    all_are_read(pgn::Reader::new(lines_of(data), Variant::default()), |record| {
        let games: Result<Vec<_>, _> = pgn::Reader::from_text(&record.to_string(), Variant::default()).collect();
        let [again]: [pgn::Record; 1] =
            games.expect("a written game is read").try_into().expect("one game was written");
        let game = record.game();
        assert_eq!((&again.game(), again.result), (&game, record.result));
        assert!(record.result.zip(game.outcome()).is_none_or(|(result, outcome)| result == outcome.into()));
    })
}

/// A coefficients file. Each value that is accepted is written back as the same.
pub fn coefficients(data: &[u8]) -> bool {
    let (text, mut read) = (String::from_utf8_lossy(data), Coefficients::default());
    if read.overlay_toml(&text).is_err() {
        return false;
    }
    // Reading all the others again would take most of the time.
    let is_named = |line: &&str| line.split_once(" = ").is_some_and(|(name, _)| text.contains(name));
    let mut again = read.clone();
    let written = read.to_toml().lines().filter(is_named).collect::<Vec<_>>().join("\n");
    assert!(written.is_empty() || (again.overlay_toml(&written).is_ok() && again == read), "{written}");
    true
}

/// An opening book, less its checksum. What is accepted has only legal lines, and is written back as the same book.
pub fn book(data: &[u8]) -> bool {
    let read = |text: &str| Book::read(Lines::from_text("input", text));
    // The checksum is of the lines as they are read: trimmed, and without the blank ones.
    let lines = lines_of(data).map_while(Result::ok).filter(|line| !line.text.trim().is_empty());
    let body: String = lines.map(|line| format!("{}\n", line.text.trim())).collect();
    let Ok(book) = read(&format!("{body}checksum {:08x}", crc32fast::hash(body.as_bytes()))) else { return false };
    let start = Position::start(book.variant());
    for entry in book.moves(&start) {
        assert!(entry.line.iter().try_fold(start, |now, step| now.play(step.mv)).is_some());
    }
    assert_eq!(read(&book.to_string()).expect("a written book is read").tasks(4), book.tasks(4));
    true
}
