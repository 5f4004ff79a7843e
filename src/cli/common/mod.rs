//! What the subcommands share: arguments that mean the same everywhere, output and progress.

mod arguments;
mod items;
mod output;
mod play;
mod positions;
mod progress;

pub(super) use arguments::{JsonArg, LimitArgs, OptionArgs, SeedArg, ThreadsArg, VariantArg, positive};
pub(super) use items::{ItemCount, remark};
pub(super) use output::{ClosedPipe, outliving_stdout, print, print_json, say};
pub(super) use play::PlayArgs;
pub(super) use positions::Positions;
pub(super) use progress::{per_second, progress_bar};
