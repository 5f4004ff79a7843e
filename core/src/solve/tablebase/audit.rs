//! Goes through whole tables: to count their results, and to check them.

use std::ops::Range;

use super::{Ending, Tablebase, TablebaseError};
use crate::host::ThreadPool;
use crate::rules::Position;
use crate::solve::parallel::map_chunks;

/// The boards of one total mass with White to move, symmetric ones counted separately.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// The plies of the longest win, and the first position that takes them.
    pub longest_win: Option<(u8, Position)>,
}

impl Census {
    fn note_win(&mut self, plies: u8, position: Position) {
        if self.longest_win.is_none_or(|(longest, _)| plies > longest) {
            self.longest_win = Some((plies, position));
        }
    }
}

impl Tablebase {
    pub fn entries(&self, mass: u8) -> usize {
        self.index.entries(mass)
    }

    /// The position of any entry of the heaviest table.
    pub fn random_position(&self, rng: &mut fastrand::Rng) -> Position {
        self.index.position(self.max_mass(), rng.usize(..self.entries(self.max_mass())))
    }

    pub fn census(&self, mass: u8, pool: &ThreadPool) -> Result<Census, TablebaseError> {
        let count = |entries| {
            let mut census = Census::default();
            self.for_each(mass, entries, |position, ending, boards| {
                match ending {
                    Ending::Win(plies) => {
                        census.wins += boards;
                        census.note_win(plies, *position);
                    }
                    Ending::Loss(_) => census.losses += boards,
                    Ending::Draw => census.draws += boards,
                }
                Ok(())
            })?;
            Ok(census)
        };
        map_chunks::<Result<_, TablebaseError>>(self.entries(mass), pool, count).into_iter().try_fold(
            Census::default(),
            |mut sum, part| {
                let part: Census = part?;
                (sum.wins, sum.losses, sum.draws) =
                    (sum.wins + part.wins, sum.losses + part.losses, sum.draws + part.draws);
                part.longest_win.into_iter().for_each(|(plies, position)| sum.note_win(plies, position));
                Ok(sum)
            },
        )
    }

    /// Checks that every entry is what its best move makes it. Only the true table passes, since
    /// each distance rests on a shorter one. `on_progress` hears how many more entries are done.
    pub fn verify(
        &self,
        mass: u8,
        pool: &ThreadPool,
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Result<(), TablebaseError> {
        let check = |entries: Range<usize>| {
            on_progress(entries.len());
            self.for_each(mass, entries, |position, stored, _| match self.best_move(position) {
                Some((_, found)) if found == stored => Ok(()),
                Some((_, found)) => Err(TablebaseError(format!(
                    "the table of mass {mass} is wrong: it has {stored} for {position}, whose moves give {found}"
                ))),
                None => Err(damaged(mass)),
            })
        };
        map_chunks(self.entries(mass), pool, check).into_iter().collect()
    }

    /// Visits each entry in use: its position, its ending, and the boards that it stands for.
    fn for_each(
        &self,
        mass: u8,
        entries: Range<usize>,
        mut visit: impl FnMut(&Position, Ending, u64) -> Result<(), TablebaseError>,
    ) -> Result<(), TablebaseError> {
        for entry in entries {
            let value = self.tables[usize::from(mass) - 2].value(entry).ok_or_else(|| damaged(mass))?;
            let position = self.index.position(mass, entry);
            let boards = self.index.boards(&position);
            if boards > 0 {
                visit(&position, Ending::from_byte(value), boards)?;
            }
        }
        Ok(())
    }
}

fn damaged(mass: u8) -> TablebaseError {
    TablebaseError(format!("the table of mass {mass} is damaged: a block cannot be unpacked"))
}

#[cfg(test)]
mod tests {
    use super::super::table::{self, Effort};
    use super::super::{Build, MassTable};
    use crate::host::ThreadPool;

    #[test]
    fn any_one_wrong_entry_is_found() {
        let variant = "tiny".parse().unwrap();
        let build = Build {
            variant,
            max_mass: 3,
            host: &crate::host::mock::Mock,
            threads: 1,
            memory: 1 << 30,
            folder: None,
            stopped: &|| false,
        };
        let mut tablebase = build.run(&|_| ()).unwrap();
        assert_eq!(tablebase.verify(3, &ThreadPool::default(), &|_| ()), Ok(()));
        let (header, right) = (tablebase.tables[1].header, Vec::from_iter(tablebase.tables[1].values()));
        for entry in (0..right.len()).filter(|&entry| right[entry] > 0).step_by(7) {
            let mut values = right.clone();
            values[entry] = [0, right[entry] + 1, right[entry] + 2][entry % 3];
            tablebase.tables[1] =
                MassTable::decode(table::encode(header, Effort::Quick, &ThreadPool::default(), |_| values.clone()))
                    .unwrap();
            assert!(tablebase.verify(3, &ThreadPool::default(), &|_| ()).unwrap_err().to_string().contains("is wrong"));
        }
    }
}
