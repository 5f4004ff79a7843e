//! The subcommands that play and rate matches.

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {}
    }
}
