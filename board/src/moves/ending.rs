//! How a game has ended, by the rules or otherwise.

use dualchess_core::rules::{Game, Outcome, Side};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The quiet limit is announced this many plies ahead, or at half way if that is later.
const WARNING_PLIES: u32 = 20;

const RESIGNS: &str = "resigns";
const RUNS_OUT: &str = "has run out of time";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    pub text: String,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        Ending { winner: outcome.winner(), text: outcome.to_string() }
    }
}

impl Ending {
    pub fn resignation(loser: Side) -> Ending {
        Ending::loss(loser, RESIGNS)
    }

    pub fn time_forfeit(loser: Side) -> Ending {
        Ending::loss(loser, RUNS_OUT)
    }

    fn loss(loser: Side, how: &str) -> Ending {
        Ending { winner: Some(!loser), text: format!("{} wins: {loser} {how}", !loser) }
    }

    /// With `words` that explain it, to the player of one side if `you` names one.
    pub fn view(&self, game: &Game, you: Option<Side>) -> Value {
        json!({ "winner": self.winner, "text": self.text, "words": self.words(game, you) })
    }

    fn words(&self, game: &Game, you: Option<Side>) -> String {
        let (text, limit) = (&self.text, quiet_limit(game));
        let Some((winner, you)) = self.winner.zip(you) else {
            return match game.outcome() {
                Some(Outcome::Repetition) => format!("{text}: the same position has stood three times."),
                Some(Outcome::QuietLimit) => {
                    format!("{text}: no tower was taken in {limit} half-moves.")
                }
                _ => format!("{text}."),
            };
        };
        let (result, loser, has) =
            if winner == you { ("won", (!winner).to_string(), "has") } else { ("lost", "you".into(), "have") };
        let why = match game.outcome() {
            Some(Outcome::NoTowers { .. }) => format!("{has} no tower left"),
            Some(Outcome::NoMoves { .. }) => format!("{has} no legal move"),
            _ if text.ends_with(RESIGNS) => "resigned".into(),
            _ => "ran out of time".into(),
        };
        format!("You {result}: {loser} {why}.")
    }
}

fn quiet_limit(game: &Game) -> u32 {
    game.start().variant().parameter("quiet_limit").into()
}

pub fn quiet_warning(game: &Game) -> Option<String> {
    let limit = quiet_limit(game);
    match limit.saturating_sub(game.position().quiet_plies()) {
        0 => None,
        1 => Some("It is a draw unless this move takes a tower.".into()),
        left => (left <= WARNING_PLIES.min(limit / 2))
            .then(|| format!("It is a draw in {left} half-moves unless a tower is taken.")),
    }
}
