//! Progress on standard error.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that counts `things` up to a total, or a spinner if there is none. It shows only on a
/// terminal, and clears itself when dropped. Print results inside its `suspend`.
pub(crate) fn progress_bar(total: Option<u64>, things: &'static str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:30} {human_pos}/{human_len} {prefix}, {eta} left {wide_msg}"),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {prefix} in {elapsed} {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_prefix(things).with_finish(ProgressFinish::AndClear)
}

pub(crate) fn per_second(count: u64, seconds: f64) -> u64 {
    if seconds > 0.0 { (count as f64 / seconds) as u64 } else { 0 }
}
