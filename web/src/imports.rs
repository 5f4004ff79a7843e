//! What JavaScript does for the module.

#![allow(unsafe_code, reason = "these functions are JavaScript's, and are given pointers")]

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// In milliseconds.
    pub safe fn now() -> f64;
    /// In milliseconds since 1970.
    pub safe fn time_of_day() -> f64;
    /// Runs a fiber until it pauses, and says whether it has ended instead. A new one begins in `run_fiber`.
    pub safe fn resume(fiber: u32) -> bool;
    /// Returns when this fiber is resumed.
    pub safe fn pause();
    #[link_name = "write"]
    fn write_bytes(stream: Stream, text: *const u8, length: usize);
    /// Waits for the answer, and returns its length.
    #[link_name = "call"]
    fn call_with(request: *const u8, length: usize) -> usize;
    fn copy_answer(to: *mut u8);
}

#[repr(u32)]
pub enum Stream {
    Messages,
    Warnings,
    /// The text is thrown as an error, which ends the module.
    Failure,
}

pub fn write(stream: Stream, text: &str) {
    // SAFETY: it reads only these bytes.
    unsafe { write_bytes(stream, text.as_ptr(), text.len()) }
}

/// Calls an asynchronous function of the host, given as its name and arguments. The whole module waits for it, so a
/// task may hold locks meanwhile. Fibers may not call this.
pub fn call<T: DeserializeOwned>(request: impl Serialize) -> io::Result<T> {
    let request = serde_json::to_string(&request)?;
    // SAFETY: it reads only these bytes.
    let mut answer = vec![0; unsafe { call_with(request.as_ptr(), request.len()) }];
    // SAFETY: it writes as many bytes as the call has returned.
    unsafe { copy_answer(answer.as_mut_ptr()) };
    serde_json::from_slice::<Result<T, String>>(&answer)?.map_err(io::Error::other)
}
