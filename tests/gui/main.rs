//! The board's server, through HTTP and its socket. `tools/browser` tests the page.

#![cfg(feature = "gui")]

mod access;
mod client;
mod games;
mod limits;
