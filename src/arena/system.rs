//! What matches need from the operating system beyond the standard library, each with a fallback.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use native::{cpu_time, isolate, kill_descendants};

/// A flag that Ctrl-C, or a request to terminate, raises. A process can have only one.
pub(crate) fn interruption() -> Result<Arc<AtomicBool>, ctrlc::Error> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = Arc::clone(&flag);
    native::respecting_nohup(|| ctrlc::set_handler(move || raised.store(true, Ordering::Relaxed)))?;
    Ok(flag)
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no process groups, signals or CPU clock")]
mod native {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::time::Duration;

    /// Keeps the terminal's Ctrl-C from a child, and where possible ends it with the thread that starts it.
    pub(crate) fn isolate(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: between fork and exec the closure makes one system call, which touches no memory.
        unsafe {
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                Ok(())
            });
        }
    }

    /// Ends all that an isolated child has started. It must not have been waited for, or its id
    /// could belong to another process.
    pub(crate) fn kill_descendants(child: &Child) {
        // SAFETY: the call takes no pointer.
        unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    }

    /// The processor time of all this process's threads, without its children's.
    pub(crate) fn cpu_time() -> Option<Duration> {
        // SAFETY: zeros are a valid `timespec`, and the call writes only to it.
        unsafe {
            let mut time: libc::timespec = std::mem::zeroed();
            let status = libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time);
            (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
        }
    }

    /// Installs signal handlers, but goes on ignoring a hang-up if the process was started so.
    pub(super) fn respecting_nohup<T>(install: impl FnOnce() -> T) -> T {
        // SAFETY: ignoring a signal runs no code of ours.
        let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
        let was_ignored = ignore_hang_up() == libc::SIG_IGN;
        let installed = install();
        if was_ignored {
            ignore_hang_up();
        }
        installed
    }
}

#[cfg(not(unix))]
mod native {
    use std::process::{Child, Command};
    use std::time::Duration;

    #[cfg(windows)]
    pub(crate) fn isolate(command: &mut Command) {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }

    #[cfg(not(windows))]
    pub(crate) fn isolate(_: &mut Command) {}

    /// Here they are left to notice that their input has ended.
    pub(crate) fn kill_descendants(_: &Child) {}

    pub(crate) fn cpu_time() -> Option<Duration> {
        None
    }

    pub(super) fn respecting_nohup<T>(install: impl FnOnce() -> T) -> T {
        install()
    }
}
