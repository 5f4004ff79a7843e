use super::*;
use crate::rules::Game;

fn items(text: &str) -> Vec<Result<Entry, TextError>> {
    Reader::new(Lines::from_text("list", text), Variant::default()).collect()
}

#[test]
fn an_untidy_line_reads_as_the_clean_one() {
    let clean = "a2b/4/4/1Aa1 w 0 1 ; variant tiny ; id first one";
    for text in [
        "My endings\n\n# note\na2b/4/4/1Aa1\tw;variant tiny;id first one; # why",
        "“a2b/4/4/1Aa1 w 0 1” ; Variant=TINY ; id \"first one\"",
        "\"a2b/4/4/1Aa1 w 0 1 ; variant: tiny ; id first one\"\r\n;;\r\n",
        "a2b/4/4/1Aa1 w 0 1\tvariant tiny\tid first one",
        "\"a2b/4/4/1Aa1 w 0 1\",\" variant tiny\",\"id first one\"",
    ] {
        let read: Vec<_> = items(text).into_iter().map(|entry| entry.unwrap().to_string()).collect();
        assert_eq!(read, [clean], "{text}");
    }
}

#[test]
fn a_bad_line_is_named_and_the_list_goes_on() {
    let read = items("startpos\n\nnonsense\nstartpos moves Ra3-a4");
    assert!(read[1].as_ref().unwrap_err().to_string().starts_with("list, line 3: bad FEN"));
    assert_eq!(read[2].as_ref().unwrap().line, 4);
    for text in
        ["nonsense", "startpos\tmoves Ra3-a9", "startpos moves Ra3-a4,Rb6-b9", "startpos,variant files=6,ranks=6"]
    {
        assert!(items(text)[0].is_err(), "{text}");
    }
}

#[test]
fn a_written_entry_reads_back() {
    let game = Game::parse("startpos moves Ra3-a4", Variant::default()).unwrap();
    let entry = Entry::new(game).with("id", "no. #1; hard").with("own", 7);
    assert_eq!(Entry::parse(&entry.to_string(), Variant::default()), Ok(entry));
}

#[test]
fn no_field_is_written_so_that_it_reads_back_as_several() {
    for fields in [
        "; \"a ; variant x ;\"b ; c",
        "; \"a;variant x\" y ; b",
        "; \"a ;\" b ; id 5\"",
        "; =id variant x",
        "; \"a#b c\" ; id d",
    ] {
        let entry = Entry::parse(&format!("startpos {fields}"), Variant::default()).unwrap();
        let again = Entry::parse(&entry.to_string(), Variant::default()).unwrap();
        assert_eq!((again.game, again.fields.len()), (entry.game, entry.fields.len()), "{fields}");
    }
}

fn entry(text: &str) -> Result<String, String> {
    Entry::parse(text, "tiny".parse().unwrap()).map(|entry| entry.to_string().replace(" ; variant tiny", ""))
}

#[test]
fn epd_is_read() {
    for (text, clean) in [
        ("a2b/4/4/1Aa1 w bm Bb1+c1; id \"a\";", "w 0 1 ; bm Bb1+c1 ; id a"),
        (
            "a2b/4/4/1Aa1 w - - am Rb1-a1 Rb1-b2; c0 \"say \\\"a\\\" too\";",
            "w 0 1 ; am Rb1-a1 Rb1-b2 ; c0 say \"a\" too",
        ),
        ("a2b/4/4/1Aa1 w - - 3 7 bm Bb1+c1#; id \"b; c\"; # why", "w 3 7 ; bm Bb1+c1# ; id b; c"),
        ("a2b/4/4/1Aa1 w KQkq - 3 0 bm b1+c1; fmvn 0;", "w 3 1 ; bm b1+c1 ; fmvn 0"),
        ("a2b/4/4/1Aa1 w hmvc 99; fmvn 60;", "w 99 60 ; hmvc 99 ; fmvn 60"),
        ("a2b/4/4/1Aa1 w 0 1 ; hmvc 99", "w 99 1 ; hmvc 99"),
        ("a2b/4/4/1Aa1 w c0 \"moves fast\"; noop;", "w 0 1 ; c0 moves fast ; noop "),
        ("a2b/4/4/1Aa1 w Own 5;", "w 0 1 ; Own 5"),
        ("a2b/4/4/1Aa1 w moves Rb1-a1 bm Rc1-b1", "w 0 1 moves Rb1-a1 ; bm Rc1-b1"),
    ] {
        let read = entry(text).unwrap().replace("\"Bb1+c1#\"", "Bb1+c1#").replace("\"b; c\"", "b; c");
        assert_eq!(read, format!("a2b/4/4/1Aa1 {clean}"), "{text}");
    }
}

#[test]
fn moves_are_played_wherever_they_are_given() {
    for text in [
        "startpos ; moves Ra1-b1 Rd4-c4",
        "startpos moves Ra1-b1; Moves: Rd4-c4;",
        "startpos\tmoves Ra1-b1 Rd4-c4",
        "position startpos moves 1. Ra1-b1!, 1...Rd4-c4+",
        "position fen startpos moves Ra1b1 moves Rd4c4",
    ] {
        assert_eq!(entry(text).as_deref(), Ok("startpos moves Ra1-b1 Rd4-c4"), "{text}");
    }
}

#[test]
fn a_field_that_was_meant_to_change_the_position_is_never_ignored() {
    for text in [
        "startpos ; Ra1-b1",
        "startpos moves Ra1-b1 ; Rd4-c4",
        "startpos ; move Ra1-b1",
        "startpos move Ra1-b1;",
        "startpos ; moves Ra1-d1",
        "startpos ; max_eats=2",
        "startpos ; rules small",
        "startpos ; hmvc many",
        "startpos ; fmvn -1",
        "startpos ; c3c4",
        "a2b/4/4/1Aa1 w 0 1 oops 3",
    ] {
        assert!(entry(text).is_err(), "{text}");
    }
}

#[test]
fn fences_and_other_comment_marks_are_skipped() {
    assert!(matches!(&items("```epd\n% a\n// b\nstartpos\n```\n")[..], [Ok(entry)] if entry.line == 4));
}
