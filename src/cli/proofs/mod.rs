//! The subcommands that prove and solve.

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {}
    }
}
