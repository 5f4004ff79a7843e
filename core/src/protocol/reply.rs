//! What the engine says, and its text.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use super::Dialect;
use crate::engine::{DECLARATIONS, Declaration, Intention, Kind, Setup};
use crate::explain::Chances;
use crate::rules::{Move, Position, Spelling};
use crate::search::{Report, Score};

/// Where replies go, from any thread.
#[derive(Clone)]
pub(super) struct Output(Arc<dyn Fn(&str) + Send + Sync>);

impl Output {
    pub fn new(write: impl Fn(&str) + Send + Sync + 'static) -> Output {
        Output(Arc::new(write))
    }

    pub fn send(&self, reply: Reply<'_>) {
        self.0(&format!("{reply}\n"));
    }
}

/// It displays as one or more lines, without the last line's ending.
pub(super) enum Reply<'a> {
    Hello(Dialect),
    Ready,
    Error(&'a dyn Display),
    Warning(&'a str),
    Plan(&'a Intention),
    /// An `info` line for each of a report's lines; it must have one.
    Info {
        position: &'a Position,
        report: &'a Report,
        /// What the chances are worked out in, if they are shown.
        chances_in: Option<&'a Setup>,
    },
    /// The side to move has lost already.
    Lost,
    /// The first move of a line, and for UCI the answer that is expected.
    BestMove(&'a Position, &'a [Move], Dialect),
    NoMove,
    Paths(&'a Position, Move, u64),
    /// The answer that a command owes, after the word with which it begins.
    Answer(&'static str, &'a Result<String, String>),
    /// For people only.
    Text(&'a str),
}

impl Display for Reply<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Reply::Hello(dialect) => write_hello(f, dialect),
            Reply::Ready => f.write_str("readyok"),
            Reply::Error(cause) => write!(f, "info string error: {}", one_line(&cause.to_string())),
            Reply::Warning(warning) => write!(f, "info string warning: {}", one_line(warning)),
            Reply::Plan(plan) => write!(f, "info string plan {plan}"),
            Reply::Info { position, report, chances_in } => write_info(f, position, report, chances_in),
            Reply::Lost => f.write_str("info depth 0 score mate 0"),
            Reply::BestMove(position, line, dialect) => {
                match &position.spell_line(&line[..line.len().min(2)], Spelling::Wire)[..] {
                    [best, answer] if dialect == Dialect::Uci => write!(f, "bestmove {best} ponder {answer}"),
                    [best, ..] => write!(f, "bestmove {best}"),
                    [] => Reply::NoMove.fmt(f),
                }
            }
            Reply::NoMove => f.write_str("bestmove (none)"),
            Reply::Paths(position, mv, count) => write!(f, "{}: {count}", position.spell(mv, Spelling::Wire)),
            Reply::Answer(word, Ok(answer)) if answer.is_empty() => f.write_str(word),
            Reply::Answer(word, Ok(answer)) => write!(f, "{word} {answer}"),
            Reply::Answer(word, Err(cause)) => write!(f, "{}\n{word} error {}", Reply::Error(cause), one_line(cause)),
            Reply::Text(text) => f.write_str(text),
        }
    }
}

/// A message may quote a path or a file, which must not be able to begin a line of its own.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn write_hello(f: &mut Formatter<'_>, dialect: Dialect) -> fmt::Result {
    writeln!(f, "id name dualchess {}", env!("CARGO_PKG_VERSION"))?;
    writeln!(f, "id author the dualchess project")?;
    for Declaration { name, kind } in DECLARATIONS {
        write!(f, "option name {name} type ")?;
        match kind {
            Kind::Spin { default, range, .. } => {
                writeln!(f, "spin default {default} min {} max {}", range.start(), range.end())
            }
            Kind::Check { default, .. } => writeln!(f, "check default {default}"),
            Kind::Combo { choices, .. } => {
                writeln!(f, "combo default {} var {}", choices()[0], choices().join(" var "))
            }
            Kind::Text { .. } => writeln!(f, "string default <empty>"),
            Kind::Button { .. } => writeln!(f, "button"),
        }?;
    }
    f.write_str(if dialect == Dialect::Uci { "uciok" } else { "ugiok" })
}

fn write_info(f: &mut Formatter<'_>, position: &Position, report: &Report, setup: Option<&Setup>) -> fmt::Result {
    let Report { depth, seldepth, nodes, hashfull, .. } = *report;
    let (nps, time) = (u128::from(nodes) * 1_000_000 / report.time.as_micros().max(1), report.time.as_millis());
    for (rank, line) in (1..).zip(&report.lines) {
        f.write_str(if rank > 1 { "\n" } else { "" })?;
        write!(f, "info depth {depth} seldepth {seldepth} multipv {rank} score ")?;
        match line.score {
            Score::Cp(score) => write!(f, "cp {score}"),
            Score::Mate(moves) => write!(f, "mate {moves}"),
        }?;
        f.write_str(if line.is_lower_bound { " lowerbound" } else { "" })?;
        if let Some(Chances { win, draw, loss }) = setup.map(|setup| setup.options().chances_of(setup.game(), line)) {
            write!(f, " wdl {win} {draw} {loss}")?;
        }
        let pv = position.spell_line(&line.pv, Spelling::Wire).join(" ");
        write!(f, " nodes {nodes} nps {nps} hashfull {hashfull} time {time} pv {pv}")?;
    }
    Ok(())
}
