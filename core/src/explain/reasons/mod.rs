//! Why a move is good or bad. Every reason is a fact about the position or about the best line.

mod attack;
mod deeds;
mod outlook;
mod safety;
mod scene;
mod takes;
#[cfg(test)]
mod tests;

use serde::Serialize;

use self::scene::Scene;
use crate::rules::{Cell, Game};
use crate::search::Line;

/// What a reason is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Wins,
    ForcesWin,
    Draws,
    OnlyMove,
    Takes,
    Catapult,
    BreaksCentre,
    BuildsCentre,
    Birth,
    FreesCell,
    Grows,
    Loads,
    StopsWin,
    Escapes,
    RemovesAttacker,
    Blocks,
    Starves,
    Outgrows,
    Guards,
    Threatens,
    DoubleHit,
    GainsSpace,
    Prepares,
    HeadsForCentre,
    WinsMass,
    Plain,
    AllowsWin,
    AllowsTake,
    AllowsCentre,
    AllowsDoubleHit,
    Hangs,
    Ignores,
    Spends,
    GivesUpCentre,
    CedesSpace,
    LosesMass,
}

impl Kind {
    fn favours(self) -> bool {
        use Kind::*;
        !matches!(
            self,
            AllowsWin
                | AllowsTake
                | AllowsCentre
                | AllowsDoubleHit
                | Hangs
                | Ignores
                | Spends
                | GivesUpCentre
                | CedesSpace
                | LosesMass
        )
    }

    /// Orders the reasons, together with the mass at stake, on whose scale it is.
    fn rank(self) -> i32 {
        use Kind::*;
        match self {
            Wins | ForcesWin | AllowsWin | Draws | OnlyMove => 1000,
            StopsWin => 500,
            BuildsCentre | BreaksCentre | Catapult | GivesUpCentre => 8,
            Takes | Birth | AllowsTake => 6,
            Blocks | Starves | Escapes | Outgrows | DoubleHit | AllowsCentre | HeadsForCentre => 4,
            AllowsDoubleHit | RemovesAttacker | Guards | Threatens | WinsMass | LosesMass | FreesCell => 3,
            Prepares | Loads | Grows | Hangs | Ignores | Spends => 2,
            GainsSpace | CedesSpace => 1,
            Plain => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reason {
    pub kind: Kind,
    /// Whether it speaks for the move.
    pub favours: bool,
    pub cells: Vec<Cell>,
    pub sentence: String,
    #[serde(skip)]
    weight: i32,
}

impl Reason {
    fn new(kind: Kind, cells: impl IntoIterator<Item = Cell>, sentence: String) -> Reason {
        Reason { kind, favours: kind.favours(), cells: cells.into_iter().collect(), sentence, weight: kind.rank() }
    }

    fn at_stake(self, mass: i32) -> Reason {
        Reason { weight: self.weight + mass, ..self }
    }
}

/// The reasons for and against the first move of a line, the weightiest first. At least one of
/// them is not against it.
pub fn reasons(game: &Game, line: &Line) -> Vec<Reason> {
    let scene = Scene::new(game, line);
    let mut found = outlook::of_the_result(&scene);
    found.extend(deeds::reasons(&scene));
    if scene.outcome.is_none() {
        found.extend(deeds::prospects(&scene));
        found.extend(safety::reasons(&scene));
        found.extend(attack::reasons(&scene));
        found.extend(outlook::of_the_line(&scene));
    }
    if !found.iter().any(|reason| reason.favours) {
        found.push(deeds::plain(&scene));
    }
    found.sort_by_key(|reason| -reason.weight);
    found
}
