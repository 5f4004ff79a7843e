//! Plays a variant, and sums up its games.

use anyhow::Result;
use dualchess_core::rules::{Operation, Position, Spelling, Variant};
use indicatif::HumanCount;
use serde_json::{Value, json};

use super::engine::network_name;
use super::estimate::Estimate;
use super::first_move::{FirstMove, Opening, TrialResult};
use super::game_stats::GameStats;
use super::values::tower_values;
use crate::data::{Contestant, Seat, Selfplay};
use crate::work::Workers;

/// Each operation's key in JSON, and its label.
pub(super) const OPERATIONS: [(Operation, &str, &str); 6] = [
    (Operation::Move, "move", "R, move"),
    (Operation::Eat, "eat", "G, eat"),
    (Operation::Merge, "merge", "B, merge"),
    (Operation::Sow, "sow", "T, sow"),
    (Operation::Burst, "burst", "S, burst"),
    (Operation::Birth, "birth", "N, birth"),
];

/// How one variant plays.
pub(crate) struct Report {
    pub variant: Variant,
    /// The variant of the network that played, unless the coefficients played alone.
    pub(super) network: Option<Variant>,
    pub(super) games: Vec<GameStats>,
    pub(super) figures: Vec<Figure>,
    pub(super) tower_values: Vec<(u8, Estimate)>,
    first_move: FirstMove,
}

pub(super) struct Figure {
    pub key: String,
    pub label: String,
    /// Whether it runs from 0 to 1, and is shown as a percentage.
    pub is_share: bool,
    /// `None` if the games say too little.
    pub estimate: Option<Estimate>,
}

impl Report {
    /// Plays `count` games, each opening with `random_moves` of each side. `on_game` follows each.
    pub fn measure(
        (contestant, variant, seed): (&Contestant, Variant, u64),
        count: u64,
        random_moves: u32,
        first_move: FirstMove,
        workers: Workers,
        on_game: impl Fn(),
    ) -> Result<Report> {
        let usual = Selfplay::new(contestant.clone(), variant, seed);
        let selfplay = Selfplay { random_plies: 2 * random_moves, extra_ply: false, ..usual };
        let mut games = Vec::new();
        let play = |seat: &mut Seat, number| selfplay.play(seat, number).map(|game| GameStats::new(&game));
        workers.in_order(0..count, play, |game_stats| {
            games.push(game_stats?);
            on_game();
            anyhow::Ok(true)
        })?;
        let tower_values = tower_values(&Vec::from_iter(games.iter().map(|game| (&game.imbalances[..], game.score))));
        let figures = first_move.results.iter().map(first_move_figure).chain(figures(&games, &tower_values)).collect();
        Ok(Report {
            variant,
            network: network_name(contestant.options(), &variant),
            figures,
            games,
            tower_values,
            first_move,
        })
    }

    /// The moves that the engine offers in a swap.
    pub(super) fn offer(&self, spelling: Spelling) -> Option<String> {
        let moves = Position::start(self.variant).spell_line(&self.first_move.offer, spelling);
        (!moves.is_empty()).then(|| moves.join(" "))
    }

    pub fn to_json(&self) -> Value {
        let mut object = json!({
            "variant": self.variant,
            "evaluation": if self.network.is_some() { "network" } else { "coefficients" },
            "network": self.network,
            "games": self.games.len(),
        });
        for figure in &self.figures {
            object[&figure.key] = json!(figure.estimate);
        }
        object["offer"] = json!(self.offer(Spelling::Wire));
        object["strengths"] = json!(self.first_move.results);
        object
    }
}

fn first_move_figure(&TrialResult { opening, nodes, white_score, .. }: &TrialResult) -> Figure {
    let (key, label) = if opening == Opening::Swap { ("swap", "after the swap") } else { ("plain", "from the start") };
    let label = format!("White {label}, {} nodes", HumanCount(nodes));
    Figure { key: format!("{key}_{nodes}"), label, is_share: true, estimate: Some(white_score) }
}

/// Always the same figures in the same order, so that reports line up.
fn figures(games: &[GameStats], tower_values: &[(u8, Estimate)]) -> Vec<Figure> {
    let figure = |key: &str, label: &str, is_share, estimate| Figure {
        key: key.into(),
        label: label.into(),
        is_share,
        estimate,
    };
    let share =
        |key, label, of: fn(&GameStats) -> f64| figure(key, label, true, Some(Estimate::share(games.iter().map(of))));
    let length = Estimate::mean(games.iter().map(|game| game.plies() as f64));
    let choices = Estimate::ratio(games.iter().map(|game| (game.choices.iter().sum(), game.plies() as f64)));
    let mut figures = vec![
        share("white_score", "White's score after random moves", |game| game.score),
        share("draws", "Draws", |game| f64::from(game.score == 0.5)),
        share("cut_short", "Drawn at the limit of moves", |game| f64::from(game.is_cut_short)),
        figure("plies", "Length in plies", false, Some(length)),
        figure("legal_moves", "Legal moves a turn", false, Some(choices)),
        share("centres", "Games with a centre", |game| f64::from(game.first_centre.is_some())),
    ];
    for (operation, key, label) in OPERATIONS {
        let counts = games.iter().map(|game| {
            let chosen = game.operations.iter().flatten();
            (chosen.clone().filter(|&&played| played == operation).count() as f64, chosen.count() as f64)
        });
        figures.push(figure(key, &format!("Moves that are {label}"), true, Some(Estimate::ratio(counts))));
    }
    for mass in 1..=dualchess_core::rules::MASS_LIMIT {
        let value = tower_values.iter().find(|&&(known, _)| known == mass).map(|&(_, value)| value);
        figures.push(figure(&format!("tower_{mass}"), &format!("Worth of a tower of {mass}"), false, value));
    }
    figures
}
