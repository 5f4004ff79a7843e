//! The browser's database, through `site/database.js`.

use std::any::Any;
use std::io;

use dualchess_board::Storage;

use crate::imports::call;

/// The texts of one kind, by its name.
pub struct Shelf(pub &'static str);

struct Lock(&'static str);

impl Drop for Lock {
    fn drop(&mut self) {
        call::<()>(("unlock", self.0)).ok();
    }
}

impl Storage for Shelf {
    fn create(&self) -> io::Result<()> {
        Ok(())
    }

    fn lock(&self) -> Option<Box<dyn Any>> {
        call::<()>(("lock", self.0)).ok()?;
        Some(Box::new(Lock(self.0)))
    }

    fn place_of(&self, id: &str) -> String {
        format!("{}/{id} in this browser's storage", self.0)
    }

    fn read(&self, id: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(call::<Option<String>>(("read", self.0, id))?.map(String::into_bytes))
    }

    fn write(&self, id: &str, text: &str) -> io::Result<()> {
        call(("write", self.0, id, text))
    }

    fn write_undated(&self, id: &str, text: &str) -> io::Result<()> {
        call(("writeUndated", self.0, id, text))
    }

    fn set_discarded(&self, id: &str, discarded: bool) -> io::Result<bool> {
        call(("setDiscarded", self.0, id, discarded))
    }

    fn newest_first(&self) -> io::Result<Vec<(u64, String)>> {
        call(("newestFirst", self.0))
    }
}
