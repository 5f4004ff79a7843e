//! An engine that misbehaves on request. It is this test program, started again by `match`.

use std::io::{self, Write};
use std::{env, fs, process, thread};

use dualchess::{Game, Operation, Spelling, Variant};

/// Precedes the behaviour on the command line, where the test harness takes it for a filter.
const PREFIX: &str = "behave:";

/// The words of `--engine` for a mock.
pub fn engine(behaviour: &str) -> String {
    let program = shell_words::quote(env::current_exe().unwrap().to_str().unwrap()).into_owned();
    format!("--engine name=mock cmd={program} 'args=--exact mock::main --ignored --nocapture {PREFIX}{behaviour}'")
}

#[test]
#[ignore = "not a test, but the mock engine's entry point"]
fn main() {
    let Some(behaviour) = env::args().find_map(|word| Some(word.strip_prefix(PREFIX)?.to_owned())) else { return };
    append("launches", &process::id().to_string());
    append(
        "arguments",
        &format!("{:?}", env::args().skip_while(|word| !word.starts_with(PREFIX)).skip(1).collect::<Vec<_>>()),
    );
    println!();
    if behaviour == "mute" {
        hang();
    }
    let mut game = Game::parse("startpos", Variant::default()).unwrap();
    for line in io::stdin().lines().map(Result::unwrap) {
        append("heard", &line);
        match line.split_once(' ').unwrap_or((&line, "")) {
            (hello @ ("uci" | "ugi"), _) => {
                println!("id name Mock\noption name Hash type spin default 1 min 1 max 64\n{hello}ok")
            }
            ("ucinewgame", _) if behaviour == "unready" => hang(),
            ("isready", _) => println!("readyok"),
            ("position", text) => game = Game::parse(text, Variant::default()).unwrap(),
            ("go", _) => go(&behaviour, &game),
            ("quit", _) if behaviour == "clinging" => hang(),
            ("quit", _) => break,
            _ => {}
        }
    }
    process::exit(0);
}

fn go(behaviour: &str, game: &Game) {
    match behaviour {
        "crash" => {
            eprintln!("out of }} cheese");
            process::exit(3);
        }
        "hang" => hang(),
        "parent" => {
            let mut child = process::Command::new(env::current_exe().unwrap());
            child.args(["--exact", "mock::main", "--ignored", &format!("{PREFIX}mute")]).status().unwrap();
        }
        "illegal" => println!("bestmove Ra1h8"),
        "none" => println!("bestmove (none)"),
        "flood" => flood(&format!("info string {}\n", "chatter ".repeat(1000))),
        "endless-line" => flood(&"x".repeat(1000)),
        _ => {
            io::stdout().write_all(b"\xff\xfe noise\r\n").unwrap();
            let position = game.position();
            let mv = position.legal_moves().into_iter().min_by_key(|mv| mv.operation() != Operation::Move).unwrap();
            print!("info depth 7 score cp -1234\r\nbestmove {}\r\n", position.spell(mv, Spelling::Wire));
        }
    }
}

fn append(file: &str, line: &str) {
    fs::File::options()
        .create(true)
        .append(true)
        .open(file)
        .unwrap()
        .write_all(format!("{line}\n").as_bytes())
        .unwrap();
}

fn flood(text: &str) -> ! {
    while io::stdout().write_all(text.as_bytes()).is_ok() {}
    hang()
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}
