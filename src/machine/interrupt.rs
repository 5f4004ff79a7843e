//! Ctrl-C, as a flag.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that Ctrl-C, or a request to terminate, raises. A process can have only one.
pub(crate) fn flag() -> Result<Arc<AtomicBool>, ctrlc::Error> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = Arc::clone(&flag);
    let was_under_nohup = ignore_hang_up();
    ctrlc::set_handler(move || raised.store(true, Ordering::Relaxed))?;
    if was_under_nohup {
        ignore_hang_up();
    }
    Ok(flag)
}

/// Returns whether it was ignored already.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no signals, and ctrlc would undo nohup")]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal runs no code of ours.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_up() -> bool {
    false
}
