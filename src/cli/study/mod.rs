//! The subcommands that analyse positions and games.

mod analyse;
mod batch;
mod chances;
mod review;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Analyse a position or a list of them: best lines, winning chances, threats and the plan
    #[command(visible_alias = "analyze", after_help = analyse::EXAMPLES)]
    Analyse(analyse::Arguments),
    /// Judge every move of some games, as annotated PGN and a report
    #[command(after_help = review::EXAMPLES)]
    Review(review::Arguments),
    /// Show the winning chances that each score stands for, or fit them to games
    #[command(after_help = chances::EXAMPLES)]
    Chances(chances::Arguments),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Analyse(arguments) => arguments.run(),
            Command::Review(arguments) => arguments.run(),
            Command::Chances(arguments) => arguments.run(),
        }
    }
}
