//! What the subcommands share: arguments that mean the same everywhere, output and progress.

mod arguments;
mod output;
mod positions;
mod progress;

pub(super) use arguments::{JsonArg, LimitArgs, OptionArgs, SeedArg, VariantArg};
pub(super) use output::{ClosedPipe, print, print_json, say};
pub(super) use positions::Positions;
pub(super) use progress::progress_bar;
