//! Builds tables mass by mass, in a folder from which a killed build resumes, or in memory.

use std::path::Path;
use std::time::Duration;

use super::folder::{self, checkpoint_path, refusal, table_path};
use super::retrograde::Retrograde;
use super::table::{self, Effort, Header};
use super::{CLOSED_MASS, Index, MassTable, Tablebase, TablebaseError};
use crate::host::{Host, ThreadPool};
use crate::rules::Variant;

/// What a build needs for each entry at most: the value, the suspect's bit, the index, and the
/// packed table twice while it is written.
const BYTES_PER_ENTRY: u64 = 2;

/// What to build, and with what.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub variant: Variant,
    pub max_mass: u8,
    pub host: &'a dyn Host,
    pub threads: usize,
    /// The bytes of memory that it may use.
    pub memory: u64,
    /// Where the tables are kept, and how often unfinished work is saved there.
    pub folder: Option<(&'a Path, Duration)>,
    /// Asked often; the build fails once it says so.
    pub stopped: &'a (dyn Fn() -> bool + Sync),
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// A pass through a table's entries begins, to settle one distance.
    Pass { mass: u8, ply: u8, entries: usize },
    /// This many more entries of the pass are done.
    Entries(usize),
    /// A table is ready; `reused` if it was in the folder already.
    Table { mass: u8, entries: usize, bytes: usize, reused: bool },
}

type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

impl Build<'_> {
    /// Roughly how many entries all the tables have together.
    pub fn entries(&self) -> u64 {
        (2..=self.max_mass).map(|mass| Index::least_entries(&self.variant, mass)).sum()
    }

    pub fn run(&self, listener: Listener) -> Result<Tablebase, TablebaseError> {
        self.check_size()?;
        if let Some((folder, _)) = self.folder {
            self.host.files()?.create_folder(folder)?;
        }
        let pool = ThreadPool::new(self.host, self.threads);
        let mut tablebase = Tablebase { index: Index::new(self.variant, self.max_mass), tables: Vec::new() };
        for mass in 2..=self.max_mass {
            let stored = self.stored(table_path, mass)?;
            let reused = stored.is_some();
            let table = stored.map_or_else(|| self.solve(&tablebase, &pool, listener), Ok)?;
            let done = Progress::Table { mass, entries: table.header.entries, bytes: table.file_size(), reused };
            tablebase.add(table).map_err(|cause| TablebaseError(format!("cannot use mass {mass}: {cause}")))?;
            if let Some((folder, _)) = self.folder {
                // There is none unless the table took long.
                let _ = self.host.files()?.remove(&checkpoint_path(folder, mass));
            }
            listener(done);
        }
        Ok(tablebase)
    }

    fn check_size(&self) -> Result<(), TablebaseError> {
        let Build { max_mass, variant, .. } = self;
        if !(2..=CLOSED_MASS).contains(max_mass) {
            return Err(TablebaseError(format!(
                "the total mass is {max_mass}, but must be from 2 to {CLOSED_MASS}: above that, births add mass"
            )));
        }
        let (needed, allowed) = (self.entries() * BYTES_PER_ENTRY, self.memory.min(isize::MAX as u64));
        if needed > allowed {
            let (needed, allowed) = (needed.div_ceil(1 << 20), allowed >> 20);
            return Err(TablebaseError(format!(
                "mass {max_mass} of variant {variant} is too large: it needs about {needed} MiB of memory, \
                 and {allowed} MiB are available"
            )));
        }
        Ok(())
    }

    /// The table or checkpoint that an earlier build has left.
    fn stored(&self, path: fn(&Path, u8) -> std::path::PathBuf, mass: u8) -> Result<Option<MassTable>, TablebaseError> {
        let Some((folder, _)) = self.folder else { return Ok(None) };
        let (files, path) = (self.host.files()?, path(folder, mass));
        if !files.exists(&path) {
            return Ok(None);
        }
        let table = folder::read(files, &path, mass, Some(self.variant));
        table
            .and_then(|table| if table.is_whole() { Ok(Some(table)) } else { Err(refusal(&path, "it is damaged")) })
            .map_err(|error| TablebaseError(format!("{error}; remove it, or build in another folder")))
    }

    fn solve(&self, lighter: &Tablebase, pool: &ThreadPool, listener: Listener) -> Result<MassTable, TablebaseError> {
        let mass = lighter.max_mass() + 1;
        let header = Header { variant: self.variant, mass, next_ply: 0, entries: lighter.index.entries(mass) };
        let mut solver = Retrograde::new(lighter)?;
        if let Some(saved) = self.stored(checkpoint_path, mass)?.filter(|saved| saved.header.entries == header.entries)
        {
            solver.resume(saved.values(), saved.header.next_ply);
        }
        let encode =
            |solver: &Retrograde, header, effort| table::encode(header, effort, pool, |entries| solver.values(entries));
        let mut last_saved = self.host.now();
        while !solver.is_finished() {
            listener(Progress::Pass { mass, ply: solver.ply(), entries: header.entries });
            solver.step(pool, self.stopped, &|entries| listener(Progress::Entries(entries)))?;
            if let Some((folder, _)) = self.folder.filter(|&(_, interval)| self.host.now() - last_saved >= interval) {
                let header = Header { next_ply: solver.ply(), ..header };
                self.host.files()?.write(&checkpoint_path(folder, mass), &encode(&solver, header, Effort::Quick))?;
                last_saved = self.host.now();
            }
        }
        let file = encode(&solver, header, if self.folder.is_some() { Effort::Thorough } else { Effort::Quick });
        if let Some((folder, _)) = self.folder {
            self.host.files()?.write(&table_path(folder, mass), &file)?;
        }
        MassTable::decode(file).map_err(TablebaseError)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::host::Files;
    use crate::host::mock::Mock;

    #[test]
    fn an_interrupted_build_goes_on_from_its_checkpoint_to_the_same_file() {
        let (whole, resumed) = (Path::new("whole"), Path::new("resumed"));
        let variant = "tiny".parse().unwrap();
        let build = |folder, threads| {
            let folder = Some((folder, Duration::ZERO));
            Build { variant, max_mass: 4, host: &Mock, threads, memory: 1 << 30, folder, stopped: &|| false }
        };
        let saved = Mutex::new(Vec::new());
        let keep_a_checkpoint = |progress| {
            if let Progress::Pass { mass: 4, ply: 5, .. } = progress {
                *saved.lock().unwrap() = Mock::read(checkpoint_path(whole, 4)).unwrap();
            }
        };
        build(whole, 1).run(&keep_a_checkpoint).unwrap();

        Mock.write(&checkpoint_path(resumed, 4), &saved.into_inner().unwrap()).unwrap();
        let only_the_rest = |progress| assert!(!matches!(progress, Progress::Pass { mass: 4, ply: ..5, .. }));
        build(resumed, 2).run(&only_the_rest).unwrap();
        assert_eq!(Mock::read(table_path(resumed, 4)).unwrap(), Mock::read(table_path(whole, 4)).unwrap());
        assert!(!Mock.exists(&checkpoint_path(resumed, 4)));
    }
}
