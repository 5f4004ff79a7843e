//! A folder of self-play games, which grows in the order of their numbers.

use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use dualchess_core::engine::Profile;
use dualchess_core::rules::Variant;
use serde_json::json;

use super::{Contestant, EngineUnit, GameFile, Games, PlayedGame, Player, SelfplayRules, Summary, Task};
use crate::run::{Manifest, Run, Start, this_build};
use crate::storage::Guard;
use crate::storage::atomic::AtomicFile;
use crate::storage::runs::RunKind;
use crate::work::{Executor, chunks};

const DATA: &str = "games.dcg";

pub(crate) struct SelfplayRun {
    file: GameFile,
    run: Run,
    player: Player,
    rules: SelfplayRules,
    variant: Variant,
    seed: u64,
    /// The games that it is to hold.
    numbers: Range<u64>,
    /// The nodes searched for the games that this process has added.
    pub nodes: u64,
}

impl SelfplayRun {
    pub fn open(
        path: &Path,
        (contestant, variant, seed): (&Contestant, Variant, u64),
        rules: SelfplayRules,
        numbers: Range<u64>,
        mut guard: Guard,
    ) -> Result<SelfplayRun> {
        let mut settings = json!(rules);
        settings["seed"] = seed.into();
        settings["variant"] = json!(variant);
        settings["first_game"] = numbers.start.into();
        settings["engine"] = contestant.settings();
        let manifest = Manifest::new(RunKind::Selfplay, &settings, Some(Start::new(contestant.options(), &[])))?;
        let run = Run::open(path, manifest, Some(&Profile::of(contestant.options(), &variant)), &mut guard)?;
        let mut due = numbers.start..;
        let file = GameFile::open(&run.file(DATA), |game| check(game, variant, seed, due.next().unwrap_or_default()))?;
        Ok(SelfplayRun { file, player: Player::of(&run, contestant), run, rules, variant, seed, numbers, nodes: 0 })
    }

    pub fn summary(&self) -> Summary {
        self.file.summary()
    }

    pub fn next_game(&self) -> u64 {
        self.numbers.start + self.summary().games
    }

    pub fn data_file(&self) -> PathBuf {
        self.run.file(DATA)
    }

    /// Plays the games that it lacks, and reports after each unit.
    pub fn play(&mut self, executor: &Executor, mut report: impl FnMut(Summary)) -> Result<()> {
        let missing = self.next_game()..self.numbers.end;
        if !missing.is_empty() {
            self.run.record_build(this_build(), format!("game {}", missing.start))?;
        }
        let units = chunks(missing, executor.unit_games()).map(|numbers| EngineUnit {
            variant: self.variant,
            seed: self.seed,
            players: vec![self.player.clone()],
            task: Task::Selfplay(self.rules, numbers),
        });
        EngineUnit::play_all(executor, units, |played| {
            played.games.iter().try_for_each(|game| self.file.add(game))?;
            self.nodes += played.nodes;
            report(self.file.summary());
            Ok(true)
        })
    }

    /// Adds the games that it lacks from a part of this run that was played elsewhere.
    pub fn absorb(&mut self, part: &Path) -> Result<()> {
        let (data, mut builds) = self.run.check_part(part, &["first_game"])?;
        for game in Games::open(&data)? {
            let (game, due) = (game?, self.next_game());
            if game.number >= due && due < self.numbers.end {
                check(&game, self.variant, self.seed, due)
                    .with_context(|| format!("cannot absorb {}", part.display()))?;
                builds.drain(..).try_for_each(|build| self.run.record_build(build, format!("game {due}")))?;
                self.file.add(&game)?;
            }
        }
        Ok(())
    }

    /// Where the games are written as PGN. It is an error if somebody else's file is there.
    pub fn pgn_file(&self) -> Result<PathBuf> {
        self.run.replaceable("games.pgn", &format!("[Event \"{}\"]", PlayedGame::event(self.seed)))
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
}

fn check(game: &PlayedGame, variant: Variant, seed: u64, due: u64) -> Result<()> {
    let found = (game.seed, *game.start.variant());
    ensure!(found == (seed, variant), "its games are of another run, with seed {} and variant {}", found.0, found.1);
    ensure!(game.number == due, "it goes on with game {}, where game {due} is due", game.number);
    Ok(())
}
