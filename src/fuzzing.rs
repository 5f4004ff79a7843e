//! What the targets in `fuzz/` call. Each function hands bytes to one reader, and panics if that
//! accepts something unsound. Binary formats are given a right checksum, so that the fuzzer gets past it.

use std::fs;
use std::io::Cursor;

use dualchess_core::book::Book;
use dualchess_core::coefficients::Coefficients;
use dualchess_core::eval::Evaluator;
use dualchess_core::eval::network::Network;
use dualchess_core::protocol::Session;
use dualchess_core::record::list;
use dualchess_core::record::pgn;
use dualchess_core::record::text::Lines;
use dualchess_core::rules::movegen::find_move;
use dualchess_core::rules::{Game, Position, Spelling, Variant};
use dualchess_core::solve::Tablebase;

use crate::data::Games;
use crate::machine::{Background, System};
use crate::run::journal::{Journal, Records};

/// The options that can neither open a file nor take the machine's memory.
const HARMLESS_OPTIONS: [&str; 7] = ["MultiPV", "Ponder", "UCI_Variant", "Set", "Level", "Risk", "Plan"];

/// Lines of the protocol.
pub fn protocol(data: &[u8]) {
    let is_harmless = |line: &&[u8]| {
        let line = String::from_utf8_lossy(line);
        let sets = |name: &&str| line.starts_with(&format!("setoption name {name} value "));
        !line.to_lowercase().contains("setoption") || HARMLESS_OPTIONS.iter().any(sets)
    };
    let lines: Vec<&[u8]> = data.split(|&byte| byte == b'\n').filter(is_harmless).collect();
    let input = [b"setoption name Hash value 1\n", &lines.join(&b'\n')[..], b"\nquit\n"].concat();
    Session::new(&System, Background::new, |_| {}).serve(&input[..]).expect("reading from memory cannot fail");
}

/// A FEN. What is accepted is written back as the same position.
pub fn fen(data: &[u8]) {
    for variant in Variant::built_in_names().filter_map(Variant::built_in) {
        if let Ok(position) = Position::from_fen(&String::from_utf8_lossy(data), variant) {
            assert!(Position::from_fen(&position.to_string(), variant) == Ok(position));
        }
    }
}

/// A position and moves. Each move that is accepted is legal, and reads back in both spellings.
pub fn moves(data: &[u8]) {
    let Ok(game) = Game::parse(&String::from_utf8_lossy(data), Variant::default()) else { return };
    for (position, mv) in game.replay() {
        assert!(find_move(&position, |legal| (legal == mv).then_some(())).is_some());
        for spelling in [Spelling::Marked, Spelling::Wire] {
            assert_eq!(position.parse_move(&position.spell(mv, spelling)), Ok(mv));
        }
    }
}

/// A position list or EPD, in any encoding.
pub fn position_list(data: &[u8]) {
    let lines = Lines::from_reader("input", Cursor::new(data.to_vec()));
    for entry in list::Reader::new(lines, Variant::default()).flatten() {
        let again = list::Entry::parse(&entry.to_string(), Variant::default()).expect("a written entry is read");
        assert_eq!(again.game, entry.game);
        for word in ["bm", "am"].into_iter().flat_map(|key| entry.values(key)).flat_map(list::moves_in) {
            assert!(entry.game.position().parse_move(word).into_iter().all(|mv| entry.game.position().is_legal(mv)));
        }
    }
}

/// A PGN file, in any encoding. What is accepted is written back as one game, with the same
/// moves and result.
pub fn pgn(data: &[u8]) {
    let lines = Lines::from_reader("input", Cursor::new(data.to_vec()));
    for record in pgn::Reader::new(lines, Variant::default()).flatten() {
        let again = rewritten(&record);
        assert_eq!((again.game(), again.result), (record.game(), record.result));
        assert!(record.result.zip(record.game().outcome()).is_none_or(|(result, outcome)| result == outcome.into()));
    }
}

fn rewritten(record: &pgn::Record) -> pgn::Record {
    let games: Result<Vec<_>, _> = pgn::Reader::from_text(&record.to_string(), Variant::default()).collect();
    let [again] = games.expect("a written game is read").try_into().expect("one game was written");
    again
}

/// A coefficients file.
pub fn coefficients(data: &[u8]) {
    let mut read = Coefficients::default();
    if read.overlay_toml(&String::from_utf8_lossy(data)).is_ok() {
        Coefficients::default().overlay_toml(&read.to_toml()).expect("written coefficients are read");
    }
}

/// An opening book, less its checksum. What is accepted has only legal lines, and is written back as the same book.
pub fn book(data: &[u8]) {
    let read = |text: &str| Book::read(Lines::from_text("input", text));
    let body = String::from_utf8_lossy(data);
    let Ok(book) = read(&format!("{body}checksum {:08x}", crc32fast::hash(data))) else { return };
    let start = Position::start(book.variant());
    for entry in book.moves(&start) {
        assert!(entry.line.iter().try_fold(start, |now, step| now.play(step.mv)).is_some());
    }
    assert_eq!(read(&book.to_string()).expect("a written book is read").tasks(4), book.tasks(4));
}

/// A journal, the framing of every file that grows.
pub fn journal(data: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    fs::write(&file, data).expect("a temporary file");
    let read: usize = Records::open(file.path()).into_iter().flatten().flatten().map(|record| record.len()).sum();
    assert!(read <= data.len());
}

/// One record of training data. What is accepted has only legal moves.
pub fn training_data(data: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("games.dcg");
    Journal::open(&path, |_| Ok(())).and_then(|mut journal| journal.append(data)).expect("a temporary file");
    for played in Games::open(&path).expect("the journal is sound").flatten() {
        assert!(played.game().replay().all(|(position, mv)| position.legal_moves().contains(&mv)));
        assert_eq!(played.samples().count(), played.sample_count());
    }
}

/// The tablebase file of mass 2. What is accepted can be probed.
pub fn tablebase(data: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    fs::write(folder.path().join("mass-2.dtb"), with_right_checksum(data)).expect("a temporary file");
    let Ok(tablebase) = Tablebase::open(&System, folder.path()) else { return };
    let (files, ranks) = tablebase.variant().size();
    let fen = format!("A{}a{} w", files - 2, format!("/{files}").repeat(usize::from(ranks) - 1));
    tablebase.best_line(&Game::parse(&fen, *tablebase.variant()).expect("two units fit every variant"));
}

/// A network file. What is accepted can score a position, whatever its weights.
pub fn network(data: &[u8]) {
    let Ok(network) = Network::from_bytes(&with_right_checksum(data)) else { return };
    let evaluator = Evaluator::default().with_network(Some(network.into()));
    evaluator.score(&Position::start(Variant::default()));
}

/// A training's checkpoint. No input is long enough to hold all its weights.
pub fn checkpoint(data: &[u8]) {
    assert!(crate::learn::train::read_checkpoint(&with_right_checksum(data)).is_err());
}

/// The bytes, with their last four replaced by the CRC-32 of the others.
fn with_right_checksum(data: &[u8]) -> Vec<u8> {
    let body = &data[..data.len().saturating_sub(4)];
    [body, &crc32fast::hash(body).to_le_bytes()].concat()
}
