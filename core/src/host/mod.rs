//! What the engine borrows from the system that it runs on.

#[cfg(test)]
pub(crate) mod mock;

use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::time::Duration;

use crate::record::text::Encoding;

/// A system. Only its clock is needed: without the rest the engine has one thread and no files.
pub trait Host: Sync + RefUnwindSafe {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// Long work calls this often, and with no lock held. A system whose threads must take turns by themselves can let
    /// another run here.
    fn yield_now(&self) {}

    /// Starts so many threads to work beside the caller's.
    fn start_helpers(&self, _count: usize) -> io::Result<Box<dyn Helpers>> {
        Err(unsupported("threads"))
    }

    /// The bytes that the process may use at most, if the system says.
    fn memory_ceiling(&self) -> Option<u64> {
        None
    }

    /// The encoding of the user's commands and text files, where no byte order mark names one.
    fn encoding(&self) -> Encoding {
        Encoding::default()
    }

    /// The system's files.
    fn files(&self) -> io::Result<&dyn Files> {
        Err(unsupported("files"))
    }
}

/// Threads that wait for work.
pub trait Helpers: Send + Sync {
    /// Runs `help` once on each helper and `lead` on the caller's thread, and waits for all.
    fn run(&self, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut());
}

/// Where networks, coefficients and tablebases are stored.
pub trait Files: Sync {
    /// Opens a file, and refuses as invalid input anything whose reading might block.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>>;

    fn exists(&self, path: &Path) -> bool;

    /// Fails unless the folder can be read.
    fn check_folder(&self, path: &Path) -> io::Result<()>;

    /// Its error names the path, as that of [`Files::write`] does.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// Replaces a file whole, or not at all.
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;
}

fn unsupported(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, format!("this system has no {what}"))
}

/// The caller's thread and any helpers.
#[derive(Default)]
pub struct ThreadPool {
    helpers: Option<(Box<dyn Helpers>, usize)>,
}

impl ThreadPool {
    /// So many threads in all, or only the caller's if the system refuses more.
    pub fn new(host: &dyn Host, threads: usize) -> ThreadPool {
        let start = || host.start_helpers(threads - 1).inspect_err(|error| log::warn!("using one thread: {error}"));
        ThreadPool { helpers: (threads > 1).then(start).and_then(Result::ok).map(|helpers| (helpers, threads - 1)) }
    }

    pub fn threads(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, |&(_, count)| count)
    }

    /// Runs `help` once on each helper and `lead` on the caller's thread, and waits for all.
    pub fn run(&self, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut()) {
        match &self.helpers {
            Some((helpers, _)) => helpers.run(help, lead),
            None => lead(),
        }
    }
}
