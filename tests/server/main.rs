//! The board's server, through HTTP and its socket. `tools/browser` tests the page.

#![cfg(feature = "gui")]

mod access;
mod analysis;
mod client;
mod clocks;
mod games;
mod library;
mod limits;
mod openings;
mod review;
mod sharing;
