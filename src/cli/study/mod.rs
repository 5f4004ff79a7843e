//! The subcommands that analyse positions and games.

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {}
    }
}
