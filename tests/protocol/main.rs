//! The protocol and the subcommands beside it, through the built program; and the library's engine.

mod client;
mod commands;
mod effects;
mod evaluation;
mod exact;
mod input;
mod library;
mod openings;
mod options;
mod questions;
mod random;
mod searching;
mod strategy;
mod transcripts;

/// White wins in one move, by a catapult.
const WIN_IN_ONE: &str = "8/2dd4/8/8/8/8/8/1BF5 w 0 1";
/// Black, to move, has no tower.
const LOST: &str = "8/8/8/8/8/8/8/A7 b 0 1";
const START: &str = "1a1a1a1a/a1a1a1a1/1a1a1a1a/8/8/A1A1A1A1/1A1A1A1A/A1A1A1A1 w 0 1";
const MIDDLEGAME: &str = "5a2/3a1c2/3a1aa1/6a1/6a1/2A1A1aB/5BaD/8 w 0 13";
/// Four plies that return to the start position.
const SHUFFLE: &str = " Ra1b1 Rh8g8 Rb1a1 Rg8h8";

/// The positions of one of the lists in `positions/`, without their fields.
fn positions(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split(';').next()).map(str::trim)
}
