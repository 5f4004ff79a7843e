//! What the subcommands share: arguments that mean the same everywhere, output and progress.

mod arguments;
mod output;
mod play;
mod positions;
mod progress;
mod tally;

pub(super) use arguments::{JsonArg, LimitArgs, OptionArgs, SeedArg, ThreadsArg, VariantArg};
pub(super) use output::{ClosedPipe, print, print_json, say};
pub(super) use play::PlayArgs;
pub(super) use positions::Positions;
pub(super) use progress::progress_bar;
pub(super) use tally::{Tally, remark};
