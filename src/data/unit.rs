//! The unit of work of self-play and the tuners: games, or pairs of games, that the engine plays in its own process.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use dualchess_core::coefficients::{Coefficients, Id};
use dualchess_core::engine::Declaration;
use dualchess_core::rules::Variant;
use serde::{Deserialize, Serialize};

use super::pair::pair_score;
use super::{Contestant, Family, PlayedGame, SearchLimit, Seat, Selfplay};
use crate::arena::adjudication::Resign;
use crate::run::Run;
use crate::work::{Executor, MoveFile, Unit, move_option_files};

/// The options that a run's own profile and its variant stand for.
const SETTLED_OPTIONS: [&str; 7] = ["Profile", "EvalFile", "Coefficients", "Set", "Evaluation", "Rules", "UCI_Variant"];

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct EngineUnit {
    pub variant: Variant,
    pub seed: u64,
    pub players: Vec<Player>,
    pub task: Task,
}

/// All that decides how one side plays, given the build.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    profile: PathBuf,
    options: Vec<(String, String)>,
    limit: SearchLimit,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Task {
    /// One player plays these games against itself.
    Selfplay(SelfplayRules, Range<u64>),
    /// The first player plays this family's strong game, and the second its cheap ones.
    Family(u64),
    /// The two players meet in these pairs.
    Pairs(Range<u64>),
}

/// See [`Selfplay`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct SelfplayRules {
    pub random_plies: u32,
    pub random_share: f64,
    pub max_moves: u32,
    pub resign: Option<Resign>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Played {
    /// A family's strong game comes last.
    pub games: Vec<PlayedGame>,
    /// The first player's in each pair, from 0 to 4.
    pub half_points: Vec<usize>,
    pub nodes: u64,
}

/// The engines that a thread keeps from one unit to the next, since reading a profile takes as long as a few moves.
#[derive(Default)]
pub(crate) struct EnginePair {
    seats: [Seat; 2],
    players: Vec<Player>,
    contestants: Vec<Contestant>,
}

impl Player {
    /// The engine that a run began with: its own profile, and the other options of its command.
    pub fn of(run: &Run, contestant: &Contestant) -> Player {
        let is_settled =
            |name: &str| Declaration::find(name).is_ok_and(|option| SETTLED_OPTIONS.contains(&option.name));
        let mut options: Vec<_> = contestant.given().iter().filter(|(name, _)| !is_settled(name)).cloned().collect();
        if run.start().is_some_and(|start| !start.has_network) {
            options.push(("Evaluation".into(), "coefficients".into()));
        }
        Player { profile: run.profile(), options, limit: contestant.limit() }
    }

    pub fn with_profile(self, profile: &Path) -> Player {
        Player { profile: profile.to_owned(), ..self }
    }

    /// The same player, taking about `factor` times as long for a move.
    pub fn stronger(self, factor: u32) -> Player {
        Player { limit: self.limit.times(factor), ..self }
    }

    /// The same player, making rough searches that take about `factor` times less.
    pub fn rough(self, factor: u32) -> Player {
        Player { limit: self.limit.rough(factor), ..self }
    }

    /// The same player with some coefficients laid over its profile's.
    pub fn with_values(mut self, values: &Coefficients, ids: impl IntoIterator<Item = Id>) -> Player {
        let pairs: Vec<_> = ids.into_iter().map(|id| format!("{}={}", id.declaration().name, values[id])).collect();
        self.options.push(("Set".into(), pairs.join(",")));
        self
    }

    pub fn contestant(&self) -> Result<Contestant> {
        ensure!(self.limit != SearchLimit::default(), "a player has no limit");
        let profile = ("Profile".into(), self.profile.to_string_lossy().into());
        Contestant::new(&[&self.options[..], &[profile]].concat(), self.limit)
    }
}

impl Default for SelfplayRules {
    fn default() -> SelfplayRules {
        SelfplayRules {
            random_plies: Selfplay::RANDOM_PLIES,
            random_share: 0.0,
            max_moves: Selfplay::MAX_MOVES,
            resign: None,
        }
    }
}

impl Unit for EngineUnit {
    const KIND: &str = "engine";
    type Played = Played;

    fn move_files(&mut self, moved: &mut MoveFile<'_>) -> Result<()> {
        for player in &mut self.players {
            player.profile = moved(&player.profile)?.unwrap_or(player.profile.clone());
            move_option_files(&mut player.options, None, moved)?;
        }
        Ok(())
    }
}

impl EngineUnit {
    /// Hands each unit's result to `take`, in their order, until it has had enough.
    pub fn play_all(
        executor: &Executor,
        units: impl IntoIterator<Item = EngineUnit>,
        mut take: impl FnMut(Played) -> Result<bool>,
    ) -> Result<()> {
        executor.play(units, EnginePair::play, |unit, played| {
            ensure!(unit.is_answered_by(&played), "a result does not fit its unit");
            take(played)
        })
    }

    fn is_answered_by(&self, Played { games, half_points, .. }: &Played) -> bool {
        let numbers = || games.iter().map(|game| game.number);
        games.iter().all(|game| game.seed == self.seed && *game.start.variant() == self.variant)
            && match &self.task {
                Task::Selfplay(_, wanted) => numbers().eq(wanted.clone()),
                Task::Family(index) => numbers().next_back() == Some(index.wrapping_mul(Family::NUMBERS)),
                Task::Pairs(pairs) => half_points.len() == pairs.clone().count() && half_points.iter().all(|&h| h <= 4),
            }
    }
}

impl EnginePair {
    pub fn play(&mut self, unit: &EngineUnit) -> Result<Played> {
        if self.players != unit.players {
            self.contestants = unit.players.iter().map(Player::contestant).collect::<Result<_>>()?;
            self.players = unit.players.clone();
        }
        let (&EngineUnit { variant, seed, .. }, seats, mut played) = (unit, &mut self.seats, Played::default());
        match (unit.task.clone(), &self.contestants[..]) {
            (
                Task::Selfplay(SelfplayRules { random_plies, random_share, max_moves, resign }, numbers),
                [contestant],
            ) => {
                let selfplay = Selfplay::new(contestant.clone(), variant, seed);
                let selfplay = Selfplay { random_plies, random_share, max_moves, resign, ..selfplay };
                played.games = numbers.map(|number| selfplay.play(&mut seats[0], number)).collect::<Result<_>>()?;
            }
            (Task::Family(index), [strong, cheap]) => {
                let Family { strong, cheap } = Family::play([strong, cheap], seats, variant, seed, index)?;
                played.games = cheap.into_iter().chain([strong]).collect();
            }
            (Task::Pairs(pairs), [first, second]) => {
                let half_points = pairs.map(|pair| pair_score([first, second], seats, variant, seed, pair));
                played.half_points = half_points.collect::<Result<_>>()?;
            }
            (_, players) => bail!("the unit has {} players, which does not suit its task", players.len()),
        }
        played.nodes = seats.iter_mut().map(|seat| std::mem::take(&mut seat.nodes)).sum();
        Ok(played)
    }
}
