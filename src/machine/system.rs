//! The operating system, as the core sees it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use dualchess_core::host::{Files, Helpers, Host};
use dualchess_core::record::text::Encoding;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::memory;
use crate::storage::{atomic, input};

pub(crate) struct System;

impl Host for System {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn start_helpers(&self, count: usize) -> io::Result<Box<dyn Helpers>> {
        Ok(Box::new(Pool(ThreadPoolBuilder::new().num_threads(count).build().map_err(io::Error::other)?)))
    }

    fn memory_ceiling(&self) -> Option<u64> {
        memory::ceiling()
    }

    fn encoding(&self) -> Encoding {
        input::encoding()
    }

    fn files(&self) -> io::Result<&dyn Files> {
        Ok(self)
    }
}

struct Pool(ThreadPool);

impl Helpers for Pool {
    fn run(&self, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut()) {
        self.0.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| help());
            lead();
        });
    }
}

impl Files for System {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        // Standard input carries the commands, and a pipe or a device might never answer.
        if path == Path::new("-") || !path.metadata()?.is_file() {
            let cause = if path.is_dir() { "it is a folder, not a file" } else { "it is not an ordinary file" };
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        Ok(Box::new(File::open(path)?))
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn check_folder(&self, path: &Path) -> io::Result<()> {
        fs::read_dir(path).map(drop)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path).map_err(|error| atomic::naming(path, &error))
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        atomic::write(path, contents)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }
}
