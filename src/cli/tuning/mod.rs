//! The subcommands that make better coefficients and networks.

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {}
    }
}
