use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

use super::*;

fn lines(bytes: impl Into<Vec<u8>>) -> Result<Vec<String>, TextError> {
    Lines::from_reader("test", Cursor::new(bytes.into())).map(|line| Ok(line?.text)).collect()
}

#[test]
fn every_way_of_saving_reads_the_same() {
    for ending in ["\n", "\r\n", "\r"] {
        for last in ["", ending] {
            let text = format!("one\u{a0}t\u{200b}wo{ending}{ending}Ёж 🦔{last}");
            let marked = format!("\u{feff}{text}");
            let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
            for bytes in [wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked.clone().into(), text.into()] {
                assert_eq!(lines(bytes).unwrap(), ["one two", "", "Ёж 🦔"], "{marked:?}");
            }
        }
    }
}

#[test]
fn names_in_legacy_encodings_are_read_however_late_they_come() {
    let western =
        ["René", "Müller, Jürgen", "“Ann”", "José Peña", "Søren", "Hélène", "Loïc", "René ½-½", "François – Zoë"]
            .map(|name| (WINDOWS_1252, name));
    let russian = ["Иванов", "Пётр Смирнов", "Кузнецова, Ольга"].map(|name| (WINDOWS_1251, name));
    for (encoding, name) in western.into_iter().chain(russian) {
        for earlier in [0, 100_000] {
            let tag = format!("[White \"{name}\"]");
            let text = format!("{}{tag}\r\n1. Ra3-a4 *", "plain\r\n".repeat(earlier));
            assert_eq!(lines(encoding.encode(&text).0).unwrap()[earlier], tag);
        }
    }
}

#[test]
fn a_change_of_encoding_is_refused_at_its_line() {
    let bytes = ["Zoë\n".as_bytes(), "plain\n".repeat(100_000).as_bytes(), b"Zo\xeb\n"].concat();
    let error = lines(bytes).unwrap_err();
    assert!(error.line == Some(100_002) && error.cause.starts_with("this is not UTF-8"), "{error}");
}

#[test]
fn endless_and_binary_input_is_refused() {
    let mut endless = Lines::from_reader("test", Cursor::new("a\n").chain(io::repeat(b'x'))).skip(1);
    let error = endless.next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "test, line 2: the line is longer than the limit of 1 MiB");
    assert!(endless.next().is_none());
    let (gzip, utf_16_without_a_mark, utf_32) = (b"\x1f\x8b\x08\0", b"a\0b\0", b"\xff\xfe\0\0a\0\0\0");
    for bytes in [&gzip[..], utf_16_without_a_mark, utf_32] {
        assert_eq!(lines(bytes).unwrap_err().cause, NOT_TEXT);
    }
}

#[test]
fn a_fence_round_a_whole_text_is_dropped_and_its_lines_keep_their_numbers() {
    assert_eq!(Lines::from_text("test", "```toml\nfiles = 6\n```").read_all().unwrap(), "\nfiles = 6\n\n");
}
