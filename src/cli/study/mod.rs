//! The subcommands that analyse positions and games.

mod analyse;
mod batch;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Analyse a position or a list of them: best lines, winning chances, threats and the plan
    #[command(visible_alias = "analyze", after_help = analyse::EXAMPLES)]
    Analyse(analyse::Arguments),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Analyse(arguments) => arguments.run(),
        }
    }
}
