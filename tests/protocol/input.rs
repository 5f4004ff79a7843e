//! Untidy, wrong and oversized input, and clients that go away.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::client::{Client, converse, exit_status, program, starting_with};
use crate::{SHUFFLE, START};

#[test]
fn untidy_lines_read_as_clean_ones() {
    let clean = converse("position startpos moves Ra3a4\nfen\nisready\n");
    assert_eq!(clean.len(), 2);
    for input in [
        "\u{feff}\r\n\r\n \t\r\n\tposition\tstartpos  moves\u{a0}ra3-A4 \r\n# a remark\r\nfen\r\nisready",
        "position startpos moves Ra3a4\rfen\risready\r",
        "debug on\nPOSITION FEN STARTPOS MOVES RA3A4\nFen\nIsReady\n",
        &format!("position fen \"{START}\" moves Ra3a4\nfen\nisready\n"),
    ] {
        assert_eq!(converse(input), clean, "{input:?}");
    }
}

#[test]
fn unknown_words_and_stray_bytes_get_one_error_each() {
    let lines = converse(
        b"xyzzy 1 2\n\xff\xfe\x00\x80\npostion startpos\nsetoption\nsetoption name \x1b\x0bbestmove\nisready\n",
    );
    assert_eq!((starting_with(&lines, "info string error: ").len(), lines.len()), (5, 6));
    assert!(lines[2].ends_with("(did you mean position?)"));
    assert!(!lines.concat().contains(char::is_control));
}

#[test]
fn a_game_of_two_thousand_moves_is_read() {
    let mut client = Client::at(&format!("startpos moves{}", SHUFFLE.repeat(1000)));
    assert_eq!(client.ask("fen"), START.replace("0 1", "4000 2001"));
    let best = client.go("depth 2").best;
    assert!(client.is_legal(&best));
}

#[test]
fn after_a_refused_position_nothing_is_answered_about_another() {
    let mut client = Client::at(&format!("startpos moves{} Ra1a3{SHUFFLE}", SHUFFLE.repeat(500)));
    let cause = "move 2001 of the list: illegal move 'Ra1a3': a3 is not empty";
    assert_eq!(client.synchronise(), [format!("info string error: {cause}")]);
    client.send("ucinewgame\nhelp");
    let help = client.synchronise();
    let questions = help.iter().map(|line| line.split_whitespace().next().unwrap()).skip_while(|&word| word != "query");
    assert!(questions.clone().count() > 10);
    for question in questions {
        assert_eq!(client.ask(question), format!("error the last position was refused: {cause}"));
    }
    assert_eq!(client.go("depth 1").best, "(none)");
    client.send("go perft 1");
    assert!(client.until("nodes").pop().unwrap().starts_with("nodes error"));
    client.send("position startpos");
    assert_eq!(client.ask("fen"), START);
}

#[test]
fn a_faulty_go_is_still_answered() {
    let mut client = Client::start();
    for go in ["depth", "depth many", "dept 3", "movetime NaN"] {
        let search = client.go(go);
        assert!(search.lines[0].starts_with("info string error: "), "{go}");
        assert_eq!(search.best, "(none)");
    }
    let best = client.go("depth 2 quickly").best;
    assert!(client.is_legal(&best));
    for go in ["go perft", "go perft 65"] {
        client.send(go);
        assert!(client.until("nodes").pop().unwrap().starts_with("nodes error"));
    }
}

#[test]
fn a_line_over_the_limit_is_refused_whole_and_still_answered() {
    let padding = " ".repeat(3 << 20);
    let mut client = Client::at(&format!("startpos moves Ra3a4{padding}Rb6b5"));
    assert!(client.ask("fen").ends_with("the line is longer than the limit of 1 MiB"));
    client.send("position startpos");
    assert!(client.ask(&format!("moves {padding}a3")).starts_with("error the line is longer"));
    assert_eq!(client.go(&format!("{padding}depth 1")).best, "(none)");
    assert_eq!(client.ask("fen"), START);
}

#[test]
fn the_program_ends_with_its_input() {
    assert_eq!(converse(""), [""; 0]);
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let cases: [(&[&str], &str); 4] = [
        (&[], "uci\n"),
        (&[], "go infinite\n"),
        (&["perft", "1", "-"], "startpos\nstartpos\n"),
        (&["completions", "bash"], ""),
    ];
    for (arguments, input) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = program().args(arguments).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
        assert!(exit_status(&mut child).success(), "{arguments:?} {input}");
        let mut errors = String::new();
        child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!(errors, "");
    }
}

#[test]
fn a_silent_count_ends_once_both_pipes_have_closed() {
    let mut child = program().spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"go perft 30\n").unwrap();
    assert!(exit_status(&mut child).success());
}

#[test]
fn a_byte_that_is_not_utf_8_refuses_only_its_command() {
    let lines = converse(b"setoption name Coefficients value caf\xe9.toml\nisready\n");
    assert!(lines[0].contains("the byte 0xE9 in column 38 is not UTF-8") && lines[1] == "readyok", "{lines:?}");
    let wide: Vec<u8> = "\u{feff}isready\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(converse(wide), ["readyok"]);
}

#[test]
fn a_first_command_shorter_than_a_byte_order_mark_is_answered() {
    let mut client = Client::start();
    client.send("d");
    assert_eq!(client.until("Fen:").pop().unwrap(), format!("Fen: {START}"));
}

#[test]
fn cells_alone_name_a_move_or_a_towers_choices() {
    let mut client = Client::at("startpos moves c3c4 b6b5");
    assert_eq!(client.json("describe c4c3")["move"], "Rc4c3");
    assert_eq!(client.go("depth 1 searchmoves a3a4").best, "Ra3a4");

    client.send("position fen 7a/8/8/8/8/8/8/AA6 w");
    let mut next = |prefix: &str| {
        let answer = client.json(&format!("next {prefix}"));
        let prefixes = answer["next"].as_array().unwrap().iter().map(|next| next["prefix"].as_str().unwrap());
        let mut prefixes: Vec<&str> = prefixes.collect();
        prefixes.sort_unstable();
        format!("{} [{}] {}", answer["move"], prefixes.join(" "), answer["reason"])
    };
    assert_eq!(next("a1"), "null [Ba1mb1 Ga1xb1 Ra1a2] null");
    assert_eq!(next("a1a2"), "\"Ra1a2\" [] null");
    assert_eq!(next("a1b1"), "null [Ba1mb1 Ga1xb1] null");
    assert_eq!(next("c3"), "null [] \"there is no tower on c3\"");
}
