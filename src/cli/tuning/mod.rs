//! The subcommands that make better coefficients and networks.

mod arguments;
mod auto;
mod coefficients;
mod export;
mod fit;
mod policy;
mod selfplay;
mod spsa;
mod train;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Command {
    Selfplay(selfplay::Arguments),
    /// Find better coefficients
    #[command(subcommand, after_help = "Example:\n  dualchess tune auto --minutes 10 --out tuned")]
    Tune(Tune),
    /// List or compare coefficients
    #[command(subcommand, after_help = "Example:\n  dualchess coefficients show --only 'threat*'")]
    Coefficients(coefficients::Command),
    Train(train::Arguments),
}

#[derive(Subcommand)]
pub(super) enum Tune {
    Auto(auto::Arguments),
    Fit(fit::Arguments),
    Policy(policy::Arguments),
    Spsa(spsa::Arguments),
    SpsaUnit(spsa::UnitArguments),
    Export(export::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Selfplay(arguments) => arguments.run(),
            Command::Tune(Tune::Auto(arguments)) => arguments.run(),
            Command::Tune(Tune::Fit(arguments)) => arguments.run(),
            Command::Tune(Tune::Policy(arguments)) => arguments.run(),
            Command::Tune(Tune::Spsa(arguments)) => arguments.run(),
            Command::Tune(Tune::SpsaUnit(arguments)) => arguments.run(),
            Command::Tune(Tune::Export(arguments)) => arguments.run(),
            Command::Coefficients(command) => command.run(),
            Command::Train(arguments) => arguments.run(),
        }
    }
}
