//! The files of a folder of tables.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{CLOSED_MASS, Index, MassTable, Tablebase, TablebaseError};
use crate::host::Files;
use crate::rules::Variant;

pub fn table_path(folder: &Path, mass: u8) -> PathBuf {
    folder.join(format!("mass-{mass}.dtb"))
}

pub fn checkpoint_path(folder: &Path, mass: u8) -> PathBuf {
    table_path(folder, mass).with_extension("partial")
}

impl Tablebase {
    /// Reads and checks all the tables in a folder. They are unpacked as they are needed.
    pub fn open(files: &dyn Files, folder: &Path) -> Result<Tablebase, TablebaseError> {
        files
            .check_folder(folder)
            .map_err(|error| TablebaseError(format!("cannot read the folder {}: {error}", folder.display())))?;
        let Some(max_mass) = (2..=CLOSED_MASS).rfind(|&mass| files.exists(&table_path(folder, mass))) else {
            let folder = folder.display();
            return Err(TablebaseError(format!("{folder} holds no tables; 'tablebase build' makes them")));
        };
        let mut tables: Vec<MassTable> = Vec::new();
        for mass in 2..=max_mass {
            let variant = tables.first().map(|first| first.header.variant);
            tables.push(read(files, &table_path(folder, mass), mass, variant)?);
        }
        let mut tablebase = Tablebase { index: Index::new(tables[0].header.variant, max_mass), tables: Vec::new() };
        for table in tables {
            let path = table_path(folder, table.header.mass);
            tablebase.add(table).map_err(|cause| refusal(&path, cause))?;
        }
        Ok(tablebase)
    }

    /// Adds the table of the next mass.
    pub(super) fn add(&mut self, table: MassTable) -> Result<(), &'static str> {
        if table.header.next_ply != 0 {
            return Err("its build was not finished");
        }
        if table.header.entries != self.index.entries(table.header.mass) {
            return Err(WRONG_SIZE);
        }
        self.tables.push(table);
        Ok(())
    }
}

const WRONG_SIZE: &str = "it has the wrong number of entries";

/// Reads a table or a checkpoint that should be of this mass, and of this variant if one is given.
pub(super) fn read(
    files: &dyn Files,
    path: &Path,
    mass: u8,
    variant: Option<Variant>,
) -> Result<MassTable, TablebaseError> {
    let mut file = Vec::new();
    files.open(path).and_then(|mut input| input.read_to_end(&mut file)).map_err(|error| refusal(path, error))?;
    let table = MassTable::decode(file).map_err(|cause| refusal(path, cause))?;
    let found = table.header;
    if let Some(variant) = variant.filter(|&variant| variant != found.variant) {
        Err(refusal(path, format!("it is for variant {}, not {variant}", found.variant)))
    } else if found.mass != mass {
        Err(refusal(path, format!("it holds mass {}, not {mass}", found.mass)))
    } else if (found.entries as u64) < Index::least_entries(&found.variant, mass) {
        Err(refusal(path, WRONG_SIZE))
    } else {
        Ok(table)
    }
}

pub(super) fn refusal(path: &Path, cause: impl std::fmt::Display) -> TablebaseError {
    TablebaseError(format!("cannot use {}: {cause}", path.display()))
}
