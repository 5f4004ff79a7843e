//! A yardstick for matches: a UCI engine that counts only mass, at full width to a fixed depth.
//!
//! It ignores the limits in `go`. The option `Depth` (4) sets its strength: at 1 it takes the most
//! mass that one move can, and at 0 it plays at random. Its move depends only on its options and
//! the position.

mod search;

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result, bail, ensure};
use dualchess::{Game, Position, Spelling, Variant};

const DEFAULT_DEPTH: u32 = 4;
const MAX_DEPTH: u32 = 8;

struct Opponent {
    depth: u32,
    seed: u64,
    named_variant: Variant,
    /// Wins over `named_variant`, as in the engine.
    rules: Option<Variant>,
    /// `None` after a refused `position`.
    position: Option<Position>,
}

impl Opponent {
    fn new() -> Opponent {
        let named_variant = Variant::default();
        let position = Some(Position::start(named_variant));
        Opponent { depth: DEFAULT_DEPTH, seed: 0, named_variant, rules: None, position }
    }

    fn variant(&self) -> Variant {
        self.rules.unwrap_or(self.named_variant)
    }

    /// Carries out a command, and gives its answer if it has one.
    fn obey(&mut self, command: &str, words: &[&str]) -> Result<Option<String>> {
        match command {
            "uci" => return Ok(Some(introduction())),
            "isready" => return Ok(Some("readyok".into())),
            "go" => return Ok(Some(format!("bestmove {}", self.choose().as_deref().unwrap_or("(none)")))),
            "setoption" => self.set_option(words)?,
            "position" => {
                self.position = None;
                self.position = Some(*Game::parse(&words.join(" "), self.variant())?.position());
            }
            "ucinewgame" | "stop" => {}
            _ => bail!("unknown command '{command}'"),
        }
        Ok(None)
    }

    fn set_option(&mut self, words: &[&str]) -> Result<()> {
        let mut parts = words.strip_prefix(&["name"]).unwrap_or(words).splitn(2, |&word| word == "value");
        let name = parts.next().unwrap_or_default().join(" ");
        let value = parts.next().unwrap_or_default().join(" ");
        match name.to_lowercase().as_str() {
            "depth" => {
                let depth = value.parse().context("Depth needs a whole number")?;
                ensure!(depth <= MAX_DEPTH, "Depth is at most {MAX_DEPTH}");
                self.depth = depth;
            }
            "seed" => self.seed = value.parse().context("Seed needs a whole number")?,
            "uci_variant" => self.named_variant = value.parse()?,
            "rules" if value.is_empty() || value == "<empty>" => self.rules = None,
            "rules" => self.rules = Some(value.parse()?),
            _ => bail!("unknown option '{name}'"),
        }
        if self.position.is_some_and(|position| *position.variant() != self.variant()) {
            self.position = Some(Position::start(self.variant()));
        }
        Ok(())
    }

    fn choose(&self) -> Option<String> {
        let position = self.position?;
        let mix = |seed: u64, byte: u8| fastrand::Rng::with_seed(seed ^ u64::from(byte)).u64(..);
        let mut rng = fastrand::Rng::with_seed(position.to_string().bytes().fold(self.seed, mix));
        search::best_move(&position, self.depth, &mut rng).map(|mv| position.spell(mv, Spelling::Wire))
    }
}

fn introduction() -> String {
    format!(
        "id name plain opponent\n\
         id author the dualchess developers\n\
         option name Depth type spin default {DEFAULT_DEPTH} min 0 max {MAX_DEPTH}\n\
         option name Seed type spin default 0 min 0 max {}\n\
         option name UCI_Variant type combo default standard var standard var full var small var tiny\n\
         option name Rules type string default <empty>\n\
         uciok",
        i32::MAX
    )
}

fn main() -> io::Result<()> {
    let mut opponent = Opponent::new();
    for line in io::stdin().lock().split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let answer = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => None,
            ["quit", ..] => break,
            [command, ref words @ ..] => {
                opponent.obey(command, words).unwrap_or_else(|error| Some(format!("info string error: {error:#}")))
            }
        };
        if answer.is_some_and(|answer| writeln!(io::stdout(), "{answer}").is_err()) {
            break;
        }
    }
    Ok(())
}
