//! The subcommands that make better coefficients and networks.

mod arguments;
mod auto;
mod caveats;
mod coefficients;
mod engine;
mod export;
mod fit;
mod generations;
mod openings;
mod policy;
mod selfplay;
mod spsa;
mod train;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Command {
    Selfplay(selfplay::Arguments),
    /// Make the engine stronger by self-play
    #[command(subcommand, after_help = "Example:\n  dualchess tune engine --minutes 10 --out tuned")]
    Tune(Tune),
    /// List or compare coefficients
    #[command(subcommand, after_help = "Example:\n  dualchess coefficients show --only 'threat*'")]
    Coefficients(coefficients::Command),
    Train(train::Arguments),
}

#[derive(Subcommand)]
pub(super) enum Tune {
    Engine(engine::Arguments),
    EngineUnit(engine::UnitArguments),
    Auto(auto::Arguments),
    Fit(fit::Arguments),
    Policy(policy::Arguments),
    Spsa(spsa::Arguments),
    SpsaUnit(spsa::UnitArguments),
    Export(export::Arguments),
    Openings(openings::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Selfplay(arguments) => arguments.run(),
            Command::Tune(Tune::Engine(arguments)) => arguments.run(),
            Command::Tune(Tune::EngineUnit(arguments)) => arguments.run(),
            Command::Tune(Tune::Openings(arguments)) => arguments.run(),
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
