//! The level by which a game is judged. Among beginners a lead is worth far less than between engines.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use dualchess_core::engine::Options;
use dualchess_core::explain::{Chances, Model};
use dualchess_core::rules::Game;
use dualchess_core::search::{Line, Score};
use serde::{Deserialize, Serialize};

/// The chances in each level's games against itself, which `python -m dualchess_tools.reviews chances` fits.
const FILES: [&str; 9] = [
    include_str!("levels/1.toml"),
    include_str!("levels/2.toml"),
    include_str!("levels/3.toml"),
    include_str!("levels/4.toml"),
    include_str!("levels/5.toml"),
    include_str!("levels/6.toml"),
    include_str!("levels/7.toml"),
    include_str!("levels/8.toml"),
    include_str!("levels/9.toml"),
];

static MODELS: LazyLock<[Model; FILES.len()]> =
    LazyLock::new(|| FILES.map(|text| Model::from_toml(text).expect("a test reads the levels' models")));

/// A level of play, from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Level(u8);

impl Level {
    /// Full strength, whose chances are the engine's own.
    pub const TOP: Level = Level(FILES.len() as u8 + 1);

    /// The level in the players' names, as in `dualchess, level 3`; the mean if both have one.
    pub fn in_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Level> {
        let read = |name: &str| name.to_lowercase().rsplit_once("level ")?.1.parse::<Level>().ok();
        names.into_iter().filter_map(read).reduce(|one, other| Level(one.0.midpoint(other.0)))
    }

    /// Full strength has none, since the engine's own depends on its variant and profile.
    pub fn model(self) -> Option<Model> {
        MODELS.get(usize::from(self.0) - 1).copied()
    }

    /// The chances of the side that makes a line's first move, between players of this level.
    pub fn chances(self, options: &Options, game: &Game, line: &Line) -> Chances {
        match (options.chances_of(game, line), self.model(), line.score) {
            (estimate, Some(model), Score::Cp(_)) if estimate != Chances::DRAWN => {
                model.of(line.score, game.position())
            }
            (chances, ..) => chances,
        }
    }

    /// The level whose own moves lose about so much.
    pub(super) fn with_mean_loss(loss: f64) -> Level {
        let distance = |typical: f64| (typical.ln() - loss.max(1.0).ln()).abs();
        let nearest = (1..).zip(TYPICAL_LOSSES).min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        nearest.map_or(Level::TOP, |(level, _)| Level(level))
    }
}

impl TryFrom<u8> for Level {
    type Error = String;

    fn try_from(level: u8) -> Result<Level, String> {
        let is_known = (1..=Level::TOP.0).contains(&level);
        is_known.then_some(Level(level)).ok_or_else(|| format!("a level is from 1 to {}", Level::TOP))
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        Level::try_from(text.parse().unwrap_or(0_u8))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The median [`mean_loss`] in each level's games. `python -m dualchess_tools.reviews estimates` measures it again.
/// A short review hardly tells the last two levels apart, so theirs lie either side of their mean.
const TYPICAL_LOSSES: [f64; FILES.len()] = [359.0, 288.0, 233.0, 125.0, 95.0, 67.0, 48.0, 35.0, 33.0];

/// A move counts as losing at most this, so that one catastrophe does not outweigh the rest of the game.
const LARGEST_LOSS: i32 = 600;
/// Beyond this score the scores swing widely, whoever plays.
const DECIDED: i32 = 1000;
/// Fewer moves say nothing about their players.
const FEWEST_MOVES: usize = 6;

/// What a move loses on average, as a score: while the game is open, or if that was brief, until a win is forced.
/// `found` has the best line of each position in turn.
pub(super) fn mean_loss(found: &[Option<Line>]) -> Option<f64> {
    [DECIDED, i16::MAX.into()].into_iter().find_map(|bound| {
        let loss = |pair: &[Option<Line>]| {
            let (before, after) = (pair[0].as_ref()?.score.value(), pair[1].as_ref()?.score.value());
            (before.abs() < bound).then(|| f64::from((before + after).clamp(0, LARGEST_LOSS)))
        };
        let losses: Vec<f64> = found.windows(2).filter_map(loss).collect();
        (losses.len() >= FEWEST_MOVES).then(|| losses.iter().sum::<f64>() / losses.len() as f64)
    })
}
