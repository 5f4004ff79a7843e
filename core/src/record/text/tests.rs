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

/// Each line's text, or its error.
fn items(bytes: impl Into<Vec<u8>>, label: &str) -> Vec<String> {
    let lines = Lines::decoding("test", Cursor::new(bytes.into()), label.parse().unwrap());
    lines.map(|line| line.map_or_else(|error| error.to_string(), |line| line.text)).collect()
}

#[test]
fn another_encoding_is_read_only_if_it_is_named() {
    for (label, name) in [
        ("windows-1250", "Białe mogły zagrać"),
        ("latin-1", "Hélène ½-½"),
        ("CP1251", "Пётр Смирнов"),
        ("koi8_r", "Иванов"),
        ("shift_jis", "羽生善治"),
    ] {
        let text = format!("a\r\n{name}\r\nb");
        let bytes = label.parse::<Encoding>().unwrap().0.encode(&text).0;
        assert_eq!(items(&*bytes, label), ["a", name, "b"]);
        let unnamed = items(bytes, "utf-8");
        assert!(unnamed[1].starts_with("test, line 2: the byte 0x") && unnamed[2] == "b", "{unnamed:?}");
    }
    assert_eq!(items(b"a\0\n\0\xe9\0", "utf-16le"), ["a", "é"]);
    assert_eq!(items("\u{feff}Zoë", "windows-1250"), ["Zoë"], "a mark outranks the label");
    assert!("klingon".parse::<Encoding>().is_err() && "iso-2022-kr".parse::<Encoding>().is_err());
}

#[test]
fn a_byte_that_does_not_fit_spoils_only_its_line() {
    let stray = [b"Zo\xc3\xab\n\xc3\xa9 caf\xe9\n", "Белые \u{fffd}\na\0\nlast".as_bytes()].concat();
    let cause = "test, line 2: the byte 0xE9 in column 6 is not UTF-8";
    let expected = |cure: &str| {
        let zero = "test, line 4: there is a zero byte in column 2; remove it";
        ["Zoë", &format!("{cause}{cure}"), "Белые \u{fffd}", zero, "last"].map(String::from)
    };
    let cure = "; correct the line, or name the encoding, as in --encoding windows-1252";
    assert_eq!(items(&*stray, "utf-8"), expected(cure));
    let marked = [b"\xef\xbb\xbf", &stray[..]].concat();
    assert_eq!(items(marked, "utf-8"), expected(", which the byte order mark names; correct the line"));

    let half_a_pair = items(b"\xff\xfea\0\x00\xd8\n\0b\0", "utf-8");
    assert!(half_a_pair[0].contains("line 1: a byte in column 2 is not UTF-16LE") && half_a_pair[1] == "b");
    let unassigned = items(b"a\n\xe1\xd2\nb", "windows-1253");
    assert!(unassigned[1].contains("line 2: a byte in column 2 is not windows-1253") && unassigned[2] == "b");
}

#[test]
fn a_stream_that_comes_byte_by_byte_reads_the_same() {
    struct Trickle(Cursor<Vec<u8>>);
    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let text = "\u{feff}Ёж 🦔\r\nb";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_be_bytes).collect()] {
        assert_eq!(Lines::from_reader("test", Trickle(Cursor::new(bytes))).read_all().unwrap(), "Ёж 🦔\nb\n");
    }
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
