//! Why a move is good or bad. Every reason is a fact about the position or about the best line.

mod attack;
mod contrast;
mod deeds;
mod outlook;
mod race;
mod safety;
mod scene;
mod searched;
mod takes;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub(super) use self::contrast::contrast;
use self::scene::Scene;
use crate::eval::{Evaluator, UNIT};
use crate::rules::{Cell, Game};
use crate::search::Line;

/// A move that scores this much under the best always has a reason against it.
const CLEARLY_WORSE: i32 = UNIT / 2;

/// What a reason is about. `docs/analysis.md` describes each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
            Prepares | Loads | Hangs | Ignores | Spends => 2,
            GainsSpace | CedesSpace => 1,
            Grows | Plain => 0,
        }
    }
}

/// A fact that speaks for or against a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reason {
    /// What it is about.
    pub kind: Kind,
    /// Whether it speaks for the move.
    pub favours: bool,
    /// The cells that it concerns.
    pub cells: Vec<Cell>,
    /// In English, addressed to the side that moves.
    pub sentence: String,
    #[serde(skip)]
    weight: i32,
}

impl Reason {
    fn new(kind: Kind, cells: impl IntoIterator<Item = Cell>, sentence: String) -> Reason {
        Reason { kind, favours: kind.favours(), cells: cells.into_iter().collect(), sentence, weight: kind.rank() }
    }

    /// Sorts the weightiest first.
    pub(crate) fn order(&self) -> i32 {
        -self.weight
    }

    /// Whether it says what a move is for, or what is wrong with it, rather than only what it does.
    pub(crate) fn is_telling(&self) -> bool {
        self.weight >= Kind::Threatens.rank()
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
        found.extend(outlook::of_the_line(&scene));
    }
    if scene.outcome.is_none() && !scene.is_crowded {
        found.extend(safety::reasons(&scene));
        found.extend(attack::reasons(&scene));
        if found.iter().all(|reason| reason.kind != Kind::HeadsForCentre) {
            found.extend(race::reason(&scene));
        }
    }
    if !found.iter().any(|reason| reason.favours) {
        found.push(deeds::plain(&scene));
    }
    found.sort_by_key(Reason::order);
    found
}

/// The same, with what the move lacks if it is clearly worse than `best`. The weightiest reason
/// against it then comes first.
pub fn judged_reasons(game: &Game, line: &Line, best: &Line, evaluator: &Evaluator) -> Vec<Reason> {
    let mut found = reasons(game, line);
    if best.pv[0] != line.pv[0] && best.score.value() - line.score.value() >= CLEARLY_WORSE {
        found.extend(contrast(game, line, best, evaluator));
        found.sort_by_key(Reason::order);
        let against = found.iter().position(|reason| !reason.favours).unwrap_or(0);
        found[..=against].rotate_right(1);
    }
    found
}
