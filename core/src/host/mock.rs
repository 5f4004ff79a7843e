//! A system for tests: a real clock and real threads, and files in memory.

#![allow(clippy::disallowed_types, clippy::disallowed_methods, reason = "this is a host")]

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use super::{Files, Helpers, Host};

pub(crate) struct Mock;

static FILES: Mutex<BTreeMap<PathBuf, Vec<u8>>> = Mutex::new(BTreeMap::new());

impl Mock {
    pub fn read(path: impl AsRef<Path>) -> Option<Vec<u8>> {
        FILES.lock().unwrap().get(path.as_ref()).cloned()
    }
}

impl Host for Mock {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn start_helpers(&self, count: usize) -> io::Result<Box<dyn Helpers>> {
        Ok(Box::new(ScopedThreads(count)))
    }

    fn files(&self) -> io::Result<&dyn Files> {
        Ok(self)
    }
}

struct ScopedThreads(usize);

impl Helpers for ScopedThreads {
    fn run(&self, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut()) {
        std::thread::scope(|scope| {
            (0..self.0).for_each(|_| drop(scope.spawn(help)));
            lead();
        });
    }
}

impl Files for Mock {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(Cursor::new(Mock::read(path).ok_or(io::ErrorKind::NotFound)?)))
    }

    fn exists(&self, path: &Path) -> bool {
        Mock::read(path).is_some()
    }

    fn check_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        FILES.lock().unwrap().insert(path.into(), contents.into());
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        FILES.lock().unwrap().remove(path);
        Ok(())
    }
}
