//! The subcommands that make better coefficients and networks.

mod arguments;
mod coefficients;
mod export;
mod fit;
mod openings;
mod policy;
mod report;
mod selfplay;
mod train;
mod tuners;

use anyhow::Result;
use clap::Subcommand;

const WHICH_TUNER: &str = "Which to use:
  For the strongest engine, above all in a new variant: tune engine
  For the evaluation's named coefficients: tune auto, or tune fit with games that you have
  For a few coefficients of any kind, such as the search's: tune spsa

Example:
  dualchess tune engine --minutes 10 --out tuned";

#[derive(Subcommand)]
pub(super) enum Command {
    Selfplay(selfplay::Arguments),
    /// Make the engine stronger by self-play
    #[command(subcommand, after_help = WHICH_TUNER)]
    Tune(Tune),
    /// List or compare coefficients
    #[command(subcommand, after_help = "Example:\n  dualchess coefficients show --only 'threat*'")]
    Coefficients(coefficients::Command),
    Train(train::Arguments),
}

#[derive(Subcommand)]
pub(super) enum Tune {
    Engine(tuners::EngineArguments),
    Auto(tuners::AutoArguments),
    Spsa(tuners::SpsaArguments),
    Fit(fit::Arguments),
    Policy(policy::Arguments),
    Export(export::Arguments),
    Openings(openings::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Selfplay(arguments) => arguments.run(),
            Command::Tune(Tune::Engine(arguments)) => arguments.run(),
            Command::Tune(Tune::Openings(arguments)) => arguments.run(),
            Command::Tune(Tune::Auto(arguments)) => arguments.run(),
            Command::Tune(Tune::Fit(arguments)) => arguments.run(),
            Command::Tune(Tune::Policy(arguments)) => arguments.run(),
            Command::Tune(Tune::Spsa(arguments)) => arguments.run(),
            Command::Tune(Tune::Export(arguments)) => arguments.run(),
            Command::Coefficients(command) => command.run(),
            Command::Train(arguments) => arguments.run(),
        }
    }
}
