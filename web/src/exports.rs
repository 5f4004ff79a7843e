//! What JavaScript calls. An instance runs one of the two programs, once.

#![allow(unsafe_code, reason = "JavaScript finds these by their plain names")]

use crate::{board, executor, fiber, platform, protocol};

#[unsafe(no_mangle)]
extern "C" fn speak_protocol() {
    platform::initialise();
    executor::run(protocol::speak);
}

#[unsafe(no_mangle)]
extern "C" fn serve_board() {
    platform::initialise();
    executor::run(board::serve);
}

#[unsafe(no_mangle)]
extern "C" fn run_fiber() {
    fiber::begin();
}
