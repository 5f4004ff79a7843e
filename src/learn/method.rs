//! All that differs between the tuners: what each generation learns, and how long its matches are.

use std::path::PathBuf;

use dualchess_core::coefficients::Id;

use super::{Generation, Schedule, Selection, Subject};
use crate::storage::runs::RunKind;

/// A fit's early gains are large and show in few games. Later ones need more to find and to confirm.
const FIRST_FIT_GAMES: f64 = 300.0;
const FIT_GROWTH: f64 = 1.5;
const MOST_FIT_GAMES: f64 = 20_000.0;

/// A network's trial has at most this many pairs, or one for every 64 games of its generation if that is more: a gain
/// that took many games to find is a small one.
const ENGINE_TRIAL_PAIRS: u64 = 600;
const GAMES_PER_TRIAL_PAIR: u64 = 64;
const ENGINE_FINAL_PAIRS: u64 = 2000;

/// Each of SPSA's two matches has at most a quarter of the pairs that it tuned with, but room for this many.
const FEWEST_SPSA_PAIRS: u64 = 50;

pub(crate) enum Method {
    /// The network with its policy, the search's margins when that stalls, and at the end the ratings and the chances.
    Engine {
        /// The most games of self-play in a generation.
        games: u64,
        /// More games to learn from.
        data: Vec<PathBuf>,
    },
    /// The evaluation's coefficients, fitted to self-play.
    Fit(Selection),
    /// Any coefficients, by one generation of SPSA.
    Spsa { selection: Selection, schedule: Schedule, pairs: u32 },
}

/// The size of a sequential test.
pub(super) struct TrialSize {
    /// It is designed for a gain that takes about this many games to show.
    pub games: u64,
    pub most_pairs: u64,
}

impl Method {
    pub(super) fn kind(&self) -> RunKind {
        match self {
            Method::Engine { .. } => RunKind::Engine,
            Method::Fit(_) => RunKind::Auto,
            Method::Spsa { .. } => RunKind::Spsa,
        }
    }

    /// The coefficients that the user chose.
    pub(super) fn tuned(&self) -> &[Id] {
        match self {
            Method::Engine { .. } => &[],
            Method::Fit(selection) | Method::Spsa { selection, .. } => selection.ids(),
        }
    }

    /// The network has the most to give, so the margins have their turn only when it has failed twice in a row.
    pub(super) fn next_subject(&self, so_far: &[Generation]) -> Subject {
        let is_lost_network = |generation: &Generation| generation.subject == Subject::Network && !generation.kept;
        match (self, so_far) {
            (Method::Engine { .. }, [.., one, other]) if is_lost_network(one) && is_lost_network(other) => {
                Subject::Margins
            }
            (Method::Engine { .. }, _) => Subject::Network,
            (Method::Fit(_) | Method::Spsa { .. }, _) => Subject::Coefficients,
        }
    }

    /// The most games that a generation plays before it learns.
    pub(super) fn games(&self, generation: u32) -> u64 {
        match self {
            Method::Engine { games, .. } => *games,
            Method::Fit(_) => {
                (FIRST_FIT_GAMES * FIT_GROWTH.powf(f64::from(generation) - 1.0)).min(MOST_FIT_GAMES) as u64
            }
            Method::Spsa { schedule, pairs, .. } => 2 * u64::from(schedule.steps) * u64::from(*pairs),
        }
    }

    /// For the candidate of a generation that has `played` this many games.
    pub(super) fn trial(&self, generation: u32, played: u64) -> TrialSize {
        let most_games = self.games(generation);
        match self {
            Method::Engine { .. } => {
                let pairs = ENGINE_TRIAL_PAIRS.max(played / GAMES_PER_TRIAL_PAIR);
                TrialSize { games: pairs, most_pairs: pairs.min(most_games.div_ceil(2)) }
            }
            Method::Fit(_) => TrialSize { games: most_games, most_pairs: most_games / 2 },
            Method::Spsa { .. } => {
                TrialSize { games: 2 * self.final_pairs(generation), most_pairs: self.final_pairs(generation) }
            }
        }
    }

    /// The most pairs of the match against the start, after a generation.
    pub(super) fn final_pairs(&self, generation: u32) -> u64 {
        let most_games = self.games(generation);
        match self {
            Method::Engine { .. } => ENGINE_FINAL_PAIRS.min(most_games.div_ceil(2)),
            Method::Fit(_) => most_games,
            Method::Spsa { .. } => FEWEST_SPSA_PAIRS.max(most_games / 8),
        }
    }

    /// Whether a candidate must be shown to be stronger, and not just likely to be. More data seldom makes a network
    /// worse, and a single candidate meets the start again, whereas a chain of chance changes would drift.
    pub(super) fn needs_proof(&self, subject: Subject) -> bool {
        subject == Subject::Margins || matches!(self, Method::Fit(_))
    }
}
