//! A JavaScript host, as the core and the board see it: one thread and no files.

use std::time::Duration;

use anyhow::Result;
use dualchess_board::review::Workers;
use dualchess_board::{BoxFuture, Platform};
use dualchess_core::host::Host;

use crate::imports::{self, Stream};
use crate::{executor, fiber};

pub struct Web;

impl Host for Web {
    fn now(&self) -> Duration {
        fiber::now()
    }

    fn yield_now(&self) {
        fiber::yield_if_due();
    }
}

impl Workers for Web {}

impl Platform for Web {
    fn spawn(&self, task: BoxFuture<'static, ()>) {
        executor::spawn(task).detach();
    }

    fn spawn_blocking(&self, work: Box<dyn FnOnce() + Send>) {
        self.spawn(Box::pin(fiber::run(work)));
    }

    fn sleep(&self, time: Duration) -> BoxFuture<'static, ()> {
        Box::pin(executor::sleep(time))
    }

    fn time_of_day(&self) -> Duration {
        Duration::from_millis(imports::time_of_day() as u64)
    }

    fn random(&self, bytes: &mut [u8]) -> Result<()> {
        bytes.copy_from_slice(&imports::call::<Vec<u8>>(("random", bytes.len()))?);
        Ok(())
    }
}

impl log::Log for Web {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        imports::write(Stream::Warnings, &record.args().to_string());
    }

    fn flush(&self) {}
}

/// Sets up what the standard library leaves out on this target.
pub fn initialise() {
    std::panic::set_hook(Box::new(|panic| imports::write(Stream::Failure, &panic.to_string())));
    log::set_logger(&Web).expect("a module is started once");
    log::set_max_level(log::LevelFilter::Warn);
    let mut seed = [0; 8];
    Web.random(&mut seed).expect("the host has random numbers");
    fastrand::seed(u64::from_le_bytes(seed));
}
