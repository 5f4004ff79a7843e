//! A laboratory for variants: their rules in words, and how they play.

mod engine;
mod estimate;
mod first_move;
mod game_stats;
mod plots;
mod report;
mod table;
mod values;
mod words;

pub(crate) use engine::like_with_like;
pub(crate) use first_move::{FirstMove, Opening, Trial};
pub(crate) use plots::{plot_names, plots};
pub(crate) use report::Report;
pub(crate) use table::{differences, table};
pub(crate) use words::rules_in_words;
