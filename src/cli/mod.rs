//! The command line. Each group of subcommands declares and runs its own.

#[cfg(feature = "gui")]
mod board;
mod book;
mod common;
mod help;
mod matches;
mod measure;
mod proofs;
mod protocol;
mod study;
mod tuning;
mod variant;
mod work;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use dualchess_core::record::text::Encoding;

use crate::storage::input;

const EXAMPLES: &str = "Examples:
  dualchess gui                        play in the browser
  dualchess analyse startpos           see what the engine thinks
  echo 'go movetime 1000' | dualchess  ask for a move over the protocol";

/// The arguments, of any subcommand, that name a file or a folder to write.
const OUTPUTS: [&str; 5] = ["out", "pgn", "html", "svg", "tree"];

/// An engine for dual chess. With no subcommand it speaks UCI or UGI on standard input and output.
#[derive(Parser)]
#[command(name = "dualchess", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The encoding of text that is not UTF-8 and has no byte order mark, such as windows-1250
    #[arg(long, global = true, value_name = "LABEL", display_order = 900)]
    encoding: Option<Encoding>,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "gui")]
    #[command(flatten)]
    Board(board::Command),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Proofs(proofs::Command),
    /// Show opening theory, or build a book of it
    #[command(subcommand, after_help = "Example:\n  dualchess book show")]
    Book(book::Command),
    /// Show a variant's rules, or measure how it plays
    #[command(subcommand, after_help = "Example:\n  dualchess variant test small")]
    Variant(variant::Command),
    #[command(flatten)]
    Matches(matches::Command),
    #[command(flatten)]
    Tuning(tuning::Command),
    Work(work::Arguments),
    #[command(flatten)]
    Measure(measure::Command),
    /// Print a script that completes this program's arguments in a shell
    #[command(after_help = "Example:\n  dualchess completions fish > ~/.config/fish/completions/dualchess.fish")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    // Only the help is grouped, which takes time, and clap hands out the help as an error.
    let matches =
        Arguments::command().try_get_matches().unwrap_or_else(|_| help::grouped(Arguments::command()).get_matches());
    let Arguments { command, encoding } = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    input::name_encoding(encoding.unwrap_or_default());
    let result = if writes_files(&matches) { common::outliving_stdout(|| run(command)) } else { run(command) };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<common::ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed as well, the exit status is all that is left to say it.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Command>) -> anyhow::Result<()> {
    match command {
        None => protocol::speak(),
        #[cfg(feature = "gui")]
        Some(Command::Board(command)) => command.run(),
        Some(Command::Study(command)) => command.run(),
        Some(Command::Proofs(command)) => command.run(),
        Some(Command::Book(command)) => command.run(),
        Some(Command::Matches(command)) => command.run(),
        Some(Command::Tuning(command)) => command.run(),
        Some(Command::Work(arguments)) => arguments.run(),
        Some(Command::Variant(command)) => command.run(),
        Some(Command::Measure(command)) => command.run(),
        Some(Command::Completions { shell }) => print_completions(shell),
    }
}

fn writes_files(matches: &ArgMatches) -> bool {
    matches.ids().any(|id| OUTPUTS.contains(&id.as_str()))
        || matches.subcommand().is_some_and(|(_, own)| writes_files(own))
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "dualchess", &mut script);
    common::print(String::from_utf8_lossy(&script))
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;

    #[test]
    fn every_path_is_known_as_an_input_or_an_output() {
        const INPUTS: &str =
            "a absorb b book check data file files fit folder games openings positions start tablebase";
        let mut commands = vec![Arguments::command()];
        while let Some(command) = commands.pop() {
            let is_a_path =
                |argument: &&clap::Arg| argument.get_value_parser().type_id() == std::any::TypeId::of::<PathBuf>();
            for id in command.get_arguments().filter(is_a_path).map(|argument| argument.get_id().as_str()) {
                let mut known = INPUTS.split(' ').chain(OUTPUTS);
                assert!(known.any(|known| known == id), "is '{id}' of {} read or written?", command.get_name());
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
