//! A folder of self-play games, which grows in the order of their numbers.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dualchess_core::rules::Side;
use serde::Serialize;

use super::{EXTENSION, Games, PlayedGame, Seat, Selfplay, format};
use crate::run::folder::{RunDir, RunKind};
use crate::run::journal::Journal;
use crate::storage::Guard;
use crate::storage::atomic::AtomicFile;
use crate::work::Workers;

/// What a run holds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Summary {
    pub games: u64,
    pub positions: u64,
    pub white_wins: u64,
    pub black_wins: u64,
    pub draws: u64,
    pub next_game: u64,
}

impl Summary {
    fn add(&mut self, game: &PlayedGame) {
        self.games += 1;
        self.next_game += 1;
        self.positions += game.sample_count() as u64;
        *match game.winner {
            Some(Side::White) => &mut self.white_wins,
            Some(Side::Black) => &mut self.black_wins,
            None => &mut self.draws,
        } += 1;
    }

    fn check_next(&self, game: &PlayedGame, selfplay: &Selfplay) -> Result<()> {
        let (seed, variant, next) = (game.seed, *game.start.variant(), self.next_game);
        let is_ours = seed == selfplay.seed && variant == selfplay.variant;
        ensure!(is_ours, "its games are of another run, with seed {seed} and variant {variant}");
        ensure!(game.number == next, "it goes on with game {}, where game {next} is due", game.number);
        Ok(())
    }
}

pub(crate) struct Run<'a> {
    selfplay: &'a Selfplay,
    journal: Journal,
    folder: RunDir,
    summary: Summary,
    /// The nodes searched for the games that this process has added.
    pub nodes: u64,
}

impl<'a> Run<'a> {
    /// Opens or creates the folder of the run whose games are numbered from `first_game`.
    pub fn open(path: &Path, selfplay: &'a Selfplay, first_game: u64, mut guard: Guard) -> Result<Run<'a>> {
        let settings = serde_json::json!({
            "seed": selfplay.seed,
            "variant": selfplay.variant,
            "first_game": first_game,
            "random_plies": selfplay.random_plies,
            "random_share": selfplay.random_share,
            "max_moves": selfplay.max_moves,
            "resign": selfplay.resign,
            "engine": selfplay.contestant.identity(path),
        });
        let folder = RunDir::open(path, RunKind::Selfplay, &settings, &mut guard)?;
        let mut summary = Summary { next_game: first_game, ..Summary::default() };
        let journal = Journal::open(&data_file(&folder), |record| {
            let game = format::decode(record).map_err(io::Error::other)?;
            summary.check_next(&game, selfplay).map_err(io::Error::other)?;
            summary.add(&game);
            Ok(())
        })?;
        Ok(Run { selfplay, journal, folder, summary, nodes: 0 })
    }

    pub fn summary(&self) -> Summary {
        self.summary
    }

    pub fn data_file(&self) -> PathBuf {
        data_file(&self.folder)
    }

    /// Plays until the run holds `games`, or until `go_on`, which is asked after each game, says no.
    pub fn play(
        &mut self,
        games: u64,
        workers: Workers,
        mut go_on: impl FnMut(&Summary) -> Result<bool>,
    ) -> Result<()> {
        let (selfplay, next) = (self.selfplay, self.summary.next_game);
        let numbers = next..next.saturating_add(games.saturating_sub(self.summary.games));
        workers.in_order(
            numbers,
            |seat: &mut Seat, number| (selfplay.play(seat, number), std::mem::take(&mut seat.nodes)),
            |(game, nodes)| {
                self.append(&game?)?;
                self.nodes += nodes;
                go_on(&self.summary)
            },
        )
    }

    /// Adds the games of a file that were played elsewhere for this run, up to `games` in all.
    /// Those that it holds already are skipped.
    pub fn absorb(&mut self, path: &Path, games: u64) -> Result<()> {
        for game in Games::open(path)? {
            let game = game?;
            let is_known = game.seed == self.selfplay.seed && game.number < self.summary.next_game;
            if !is_known && self.summary.games < games {
                let checked = self.summary.check_next(&game, self.selfplay);
                checked.map_err(|error| error.context(format!("cannot absorb {}", path.display())))?;
                self.append(&game)?;
            }
        }
        Ok(())
    }

    /// Where the games are written as PGN. It is an error if somebody else's file is there.
    pub fn pgn_file(&self) -> Result<PathBuf> {
        Ok(self.folder.replaceable("games.pgn", &format!("[Event \"{}\"]", PlayedGame::event(self.selfplay.seed)))?)
    }

    /// Writes all the games as PGN, and returns the file's path.
    pub fn write_pgn(&self) -> Result<PathBuf> {
        let path = self.pgn_file()?;
        let mut file = AtomicFile::create(&path)?;
        for game in Games::open(&self.data_file())? {
            write!(file, "{}", game?.to_record())?;
        }
        file.commit()?;
        Ok(path)
    }

    fn append(&mut self, game: &PlayedGame) -> Result<()> {
        self.journal.append(&format::encode(game))?;
        self.summary.add(game);
        Ok(())
    }
}

fn data_file(folder: &RunDir) -> PathBuf {
    folder.file("games").with_extension(EXTENSION)
}
